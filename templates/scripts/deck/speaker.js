// The speaker's window: the same deck opened again, with the next slide, the notes and a timer.
//
// The two windows talk by messages, which work from `file://` and outlast a reload of either.

import { all, around, copy, one } from "../shared/dom.js";
import { positions, setSliders } from "../shared/sliders.js";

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
  const send = (/** @type {object} */ message) => obeying || other?.postMessage(message, "*");

  deck.addEventListener("change", () => send({ state: deck.state }));
  document.addEventListener("input", (event) => {
    const controls = around(event, ".sliders");
    if (controls) send(sliderMessage(controls));
  });
  addEventListener("message", (event) => {
    const source = /** @type {Window | null} */ (event.source);
    if (!source || (isSpeaker ? source !== other : source.opener !== window)) return;
    const { greeting, state, block, stops } = event.data;
    if (greeting && (source !== other || greeting === "first")) {
      other = source;
      [...all(document, ".sliders").map(sliderMessage), { state: deck.state }].forEach(send);
    }
    obeying = true;
    if (stops) setSliders(block, stops);
    if (state) deck.goTo(state.index, state.step, state.blank);
    obeying = false;
  });

  if (isSpeaker) {
    showConsole(deck);
    send({ greeting: "first" });
    // A reload makes the audience's window forget this one.
    setInterval(() => send({ greeting: "again" }), 1000);
  }
  return () => isSpeaker || open(`?speaker${location.hash}`, "notes-speaker", "popup,width=1200,height=700");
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
    const next = deck.slides.at(deck.state.index + 1)?.element;
    const shown = [...deck.slide.notes, ...(next ? [next] : [])].map(copy);
    for (const element of shown) element.hidden = false;
    one(panel, ".upcoming").replaceChildren(...(next ? shown.splice(-1) : []));
    one(panel, ".spoken").replaceChildren(...shown);
    const left = deck.slide.steps.length - deck.state.step;
    one(panel, ".position").textContent =
      `Slide ${deck.slide.element.dataset.number}${left ? `, ${left} more to reveal` : ""}`;
  };
  deck.addEventListener("change", update);
  update();
  startTimer(panel);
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
