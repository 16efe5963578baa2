// Added to each page by `notes watch`, and never to the output folder.
// It reloads the page when that changes, and shows errors over it meanwhile.
(() => {
  /** @typedef {{ version: string, errors: string, errorsVersion: string }} Answer */

  const RETRY_MS = 1000;
  const version = document.currentScript?.dataset["version"];
  const overlay = document.createElement("pre");
  overlay.id = "notes-errors";
  overlay.setAttribute("role", "alert");
  overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; box-sizing: border-box;
    max-width: none; max-height: 60vh; margin: 0; padding: 1rem 1.5rem; overflow: auto; white-space: pre;
    border: 0; border-top: 4px solid #e5484d; border-radius: 0; background: #1f1517; color: #ffeceb;
    font: 14px/1.45 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; text-align: left`;

  /** @param {string} errors */
  function show(errors) {
    overlay.textContent = errors;
    if (errors) document.documentElement.append(overlay);
    else overlay.remove();
  }

  // A browser opens only six connections to a server, so a hidden tab gives its own up.
  let request = new AbortController();
  let errorsVersion = "";

  /** @param {AbortSignal} signal */
  async function follow(signal) {
    while (!signal.aborted) {
      try {
        const address = `/.notes-wait/${version}/${errorsVersion}${location.pathname}`;
        const response = await fetch(address, { signal, cache: "no-store" });
        const answer = /** @type {Answer} */ (await response.json());
        if (answer.version !== version) return location.reload();
        errorsVersion = answer.errorsVersion;
        show(answer.errors);
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  function restart() {
    request.abort();
    request = new AbortController();
    if (!document.hidden) void follow(request.signal);
  }

  // A page in a frame, as in the speaker view, is reloaded with the page around it.
  if (window.top === window) {
    document.addEventListener("visibilitychange", restart);
    restart();
  }
})();
