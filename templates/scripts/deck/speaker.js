// The speaker's window: the same deck opened again, with the next slide, the notes and a timer.
//
// The two windows talk by messages, which work from `file://` and outlast a reload of either.

import { all, around, copy, one } from "../shared/dom.js";
import { positions, setSliders } from "../shared/sliders.js";
import { phrase } from "../shared/words.js";
import { reveal } from "./steps.js";

/** @typedef {import("./deck.js").Deck} Deck */

export const isSpeaker = location.search === "?speaker";

/**
 * Keeps this window in step with the other. Returns what opens the speaker's window.
 * @param {Deck} deck
 */
export function startSpeaker(deck) {
  /** @type {Window | null} */
  let other = isSpeaker ? opener : null;
  let obeying = false;
  const send = (/** @type {object} */ message) =>
    obeying || other?.postMessage({ ...message, path: location.pathname }, "*");

  deck.addEventListener("change", () => send({ state: deck.state }));
  document.addEventListener("input", (event) => {
    const controls = around(event, ".sliders");
    if (controls) send(sliderMessage(controls));
  });
  addEventListener("message", (event) => {
    const source = /** @type {Window | null} */ (event.source);
    if (!source || !isOwnSite(event) || (isSpeaker ? source !== other : source.opener !== window)) return;
    const { path, greeting, state, block, stops } = event.data;
    if (greeting && (source !== other || greeting === "first" || path !== location.pathname)) {
      other = source;
      [...all(document, ".sliders").map(sliderMessage), { state: deck.state }].forEach(send);
    }
    if (path !== location.pathname) return isSpeaker && state && follow(path);
    obeying = true;
    if (stops) setSliders(block, stops);
    if (state) deck.goTo(state.index, state.step, state.blank);
    obeying = false;
  });

  if (isSpeaker) {
    showConsole(deck);
    send({ greeting: "first" });
    // A reload, or another deck, makes the audience's window forget this one.
    setInterval(() => send({ greeting: "again" }), 1000);
  }
  return () => isSpeaker || open(`?speaker${location.hash}`, "notes-speaker", "popup,width=1200,height=700");
}

/**
 * Files have no origin to compare.
 * @param {MessageEvent} event
 */
function isOwnSite({ origin }) {
  return origin === location.origin || (location.protocol === "file:" && /^(null|file:\/\/)$/.test(origin));
}

/** @param {string} path of the deck that the audience's window has opened */
function follow(path) {
  const address = new URL("?speaker", location.href);
  address.pathname = path;
  location.replace(address);
}

/** @param {HTMLElement} controls */
function sliderMessage(controls) {
  return { block: Number(controls.dataset.block), stops: positions(controls) };
}

/** @param {Deck} deck */
function showConsole(deck) {
  const template = /** @type {HTMLTemplateElement} */ (one(document, "#notes-console"));
  document.body.append(template.content);
  document.documentElement.classList.add("speaker");
  const panel = one(document, ".speaker-console");
  const update = () => {
    const notes = deck.slide.notes.map(copy);
    for (const note of notes) note.hidden = false;
    one(panel, ".spoken").replaceChildren(...notes);
    const count = deck.slide.steps.length - deck.state.step;
    const number = deck.slide.element.dataset.number ?? "";
    one(panel, ".position").textContent = phrase(count ? "position-with-steps" : "position", { number, count });
    showUpcoming(deck, one(panel, ".upcoming"));
  };
  deck.addEventListener("change", update);
  update();
  startTimer(panel);
}

/**
 * Draws what the forward key would leave on the screen.
 * @param {Deck} deck
 * @param {HTMLElement} pane
 */
function showUpcoming(deck, pane) {
  const { index, step } = deck.state;
  const stays = step < deck.slide.steps.length;
  const next = stays ? deck.slide : deck.slides.at(index + 1);
  pane.dataset.caption = phrase(stays ? "next-step" : next ? "next-slide" : "end");
  if (!next) return pane.replaceChildren();
  // A footnote is held with its mark, which finds it by its id.
  const element = /** @type {HTMLElement} */ (next.element.cloneNode(true));
  reveal({ element, steps: next.steps }, stays ? step + 1 : 0);
  const shown = copy(element);
  shown.hidden = false;
  pane.replaceChildren(shown);
}

/** @param {HTMLElement} panel */
function startTimer(panel) {
  // Kept in the window's session, so that a reload does not restart it.
  const restart = () => sessionStorage.setItem("notesStarted", String(Date.now()));
  const tick = () => {
    const elapsed = new Date(Date.now() - Number(sessionStorage.getItem("notesStarted")));
    one(panel, ".timer").textContent = elapsed.toISOString().slice(11, 19).replace(/^00:/, "");
    one(panel, ".clock").textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
  };
  if (!sessionStorage.getItem("notesStarted")) restart();
  one(panel, ".restart").addEventListener("click", (event) => {
    /** @type {HTMLElement} */ (event.target).blur();
    restart();
    tick();
  });
  setInterval(tick, 1000);
  tick();
}
