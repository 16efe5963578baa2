// Added to each page by `notes watch`, and never to the output folder.
// It reloads the page when that changes, and shows the news of the build over it meanwhile.

import { NewsBar } from "./news.js";
import { keepPlace, restorePlace } from "./place.js";

/** @typedef {import("./news.js").News & { version: string, newsVersion: string }} Answer */

const RETRY_MS = 1000;
const { version, instructor = "" } = /** @type {HTMLElement} */ (document.querySelector("script[data-instructor]"))
  .dataset;

/**
 * @param {NewsBar} bar
 * @param {AbortSignal} signal
 */
async function follow(bar, signal) {
  let [newsVersion, failures] = ["", 0];
  while (!signal.aborted) {
    try {
      const address = `/.notes-wait/${version}/${newsVersion}${location.pathname}`;
      const response = await fetch(address, { signal, cache: "no-store" });
      const answer = /** @type {Answer} */ (await response.json());
      if (answer.version !== version) {
        keepPlace();
        return location.reload();
      }
      [newsVersion, failures] = [answer.newsVersion, 0];
      bar.show(answer);
    } catch {
      // Leaving the page cuts one request off too.
      if (++failures > 1 && !signal.aborted) bar.show({ hasStopped: true, isBuilding: false });
      newsVersion = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// A page in a frame, as in the speaker view, is reloaded with the page around it.
if (window.top === window) {
  const bar = new NewsBar(instructor);
  // A browser opens only six connections to a server, so a hidden tab gives its own up.
  let request = new AbortController();
  const restart = () => {
    request.abort();
    request = new AbortController();
    if (!document.hidden) void follow(bar, request.signal);
  };
  document.addEventListener("visibilitychange", restart);
  restorePlace();
  restart();
}
