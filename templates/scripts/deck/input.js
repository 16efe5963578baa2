// Keys, clicks and swipes. The keys are those of reveal.js, and those that clickers send.

import { all, around, one } from "../shared/dom.js";
import { switchTheme } from "../shared/theme.js";
import { isSpeaker } from "./speaker.js";

/** @typedef {import("./deck.js").Deck} Deck */

/** The keys of each action. */
const KEYS = {
  forward: ["ArrowRight", "Space", "PageDown", "n", "l"],
  back: ["ArrowLeft", "Shift+Space", "PageUp", "Backspace", "p", "h"],
  down: ["ArrowDown", "j"],
  up: ["ArrowUp", "k"],
  nextSlide: ["Alt+ArrowDown"],
  previousSlide: ["Alt+ArrowUp"],
  first: ["Home", "Shift+ArrowLeft"],
  last: ["End", "Shift+ArrowRight"],
  enter: ["Enter"],
  overview: ["o", "Escape"],
  fullScreen: ["f"],
  blank: ["b", ".", "/", ";", "v"],
  speaker: ["s"],
  theme: ["d"],
  help: ["?", "F1"],
};

/** As in styles/deck.css. */
const OVERVIEW_COLUMNS = 4;
const SWIPE_PIXELS = 50;
const POINTER_CONTROL = "input:is([type=range], [type=checkbox], [type=radio]), button, summary, a";

/** @typedef {Record<keyof KEYS, () => void>} Actions */

/**
 * @param {Deck} deck
 * @param {() => void} openSpeaker
 */
export function startInput(deck, openSpeaker) {
  const help = /** @type {HTMLDialogElement} */ (one(document, "dialog.key-help"));
  // The speaker may look through the slides and come back, and the audience sees nothing of it.
  const toggleOverview = () => (deck.overview ? deck.closeOverview(!isSpeaker) : deck.openOverview());
  /** @type {Actions} */
  const actions = {
    forward: () => (deck.state.blank && !deck.overview ? deck.toggleBlank() : deck.forward()),
    back: () => (deck.state.blank && !deck.overview ? deck.toggleBlank() : deck.back()),
    down: () => (deck.overview ? deck.skip(OVERVIEW_COLUMNS) : actions.forward()),
    up: () => (deck.overview ? deck.skip(-OVERVIEW_COLUMNS) : actions.back()),
    nextSlide: () => deck.skip(1),
    previousSlide: () => deck.skip(-1),
    first: () => deck.moveTo(0),
    last: () => deck.moveTo(Infinity),
    enter: () => (deck.overview ? deck.closeOverview(true) : actions.forward()),
    overview: () => (deck.state.blank && !isSpeaker ? deck.toggleBlank() : toggleOverview()),
    fullScreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    blank: () => deck.toggleBlank(),
    speaker: openSpeaker,
    theme: switchTheme,
    help: () => help.showModal(),
  };
  listenToKeys(deck, actions, help);
  listenToClicks(deck, actions);
  listenToSwipes(deck, actions);
}

/**
 * @param {Deck} deck
 * @param {Actions} actions
 * @param {HTMLDialogElement} help
 */
function listenToKeys(deck, actions, help) {
  const letters = /** @type {HTMLInputElement} */ (one(help, "[name=letters]"));
  let typed = "";
  let pointed = false;
  document.addEventListener("pointerdown", () => (pointed = true), { capture: true });
  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return event.key === "?" && help.close();
    // A control that was dragged or clicked has the focus only by the way, so the keys are still the deck's.
    const control = pointed && event.key !== "Tab" ? around(event, POINTER_CONTROL) : null;
    pointed = false;
    control?.blur();
    const key = keyName(event);
    if (
      event.ctrlKey ||
      event.metaKey ||
      (!control && belongsToControl(event)) ||
      (key.length === 1 && !letters.checked)
    )
      return;
    const number = Number(typed);
    typed = /^\d$/.test(key) ? typed + key : "";
    const action = /** @type {(keyof KEYS)[]} */ (Object.keys(KEYS)).find((name) => KEYS[name].includes(key));
    if (!action) return;
    event.preventDefault();
    if (action === "enter" && number > 0) deck.moveTo(number - 1);
    else actions[action]();
  });
}

/** @param {KeyboardEvent} event */
function keyName({ key, altKey, shiftKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  return `${altKey ? "Alt+" : ""}${shiftKey && name.length > 1 ? "Shift+" : ""}${name}`;
}

/**
 * The focused control needs this key. A clicker's Page Up and Page Down always reach the deck.
 * @param {KeyboardEvent} event
 */
function belongsToControl(event) {
  if (event.key.startsWith("Page")) return false;
  if (around(event, "input[type=range]")) return /^(Arrow|Home|End)/.test(event.key);
  if (around(event, "input, textarea, select, video, audio, [contenteditable]")) return true;
  if (around(event, "button, summary")) return event.key === "Enter" || event.key === " ";
  return event.key === "Enter" && Boolean(around(event, "a"));
}

/**
 * @param {Deck} deck
 * @param {Actions} actions
 */
function listenToClicks(deck, actions) {
  for (const button of all(document, "[data-action]")) {
    button.addEventListener("click", (event) => {
      // The controls show for as long as they have the focus.
      if (event.detail > 0) button.blur();
      actions[/** @type {keyof KEYS} */ (button.dataset.action)]();
    });
  }
  document.addEventListener("click", (event) => {
    const chosen = deck.slides.findIndex(({ element }) => element === around(event, ".slide"));
    if (!deck.overview || chosen < 0) return;
    deck.moveTo(chosen);
    deck.closeOverview(true);
  });
}

/**
 * @param {Deck} deck
 * @param {Actions} actions
 */
function listenToSwipes(deck, actions) {
  /** @type {Touch | null} */
  let start = null;
  document.addEventListener("touchstart", (event) => {
    const zoomed = (visualViewport?.scale ?? 1) > 1.01;
    start = event.touches.length > 1 || zoomed || deck.overview || around(event, "input") ? null : event.touches[0];
  });
  document.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const across = end.clientX - start.clientX;
    if (Math.abs(across) < Math.max(SWIPE_PIXELS, Math.abs(end.clientY - start.clientY))) return;
    actions[across < 0 ? "forward" : "back"]();
  });
}
