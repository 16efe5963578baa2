// The state of a presentation, and its showing in the page.

import { all, create } from "../shared/dom.js";
import { refit } from "./sizes.js";
import { reveal } from "./steps.js";

/** @typedef {{ index: number, step: number, blank: boolean }} State */

const STAGE = { width: 1280, height: 720 };

/** Fires `change` whenever its state does. */
export class Deck extends EventTarget {
  /** @type {State} */
  state = { index: 0, step: 0, blank: false };
  overview = false;
  #announcer = create("p", { class: "announcer", role: "status" });

  /** @param {import("./layout.js").Slide[]} slides */
  constructor(slides) {
    super();
    this.slides = slides;
    document.body.append(this.#announcer);
    addEventListener("resize", scaleStage);
    scaleStage();
  }

  get slide() {
    return this.slides[this.state.index];
  }

  /**
   * Both numbers are clamped, so `Infinity` means the last.
   * @param {number} index
   */
  goTo(index, step = 0, blank = false) {
    const left = this.slide.element;
    const slide = this.slides[clamp(index, this.slides.length - 1)];
    this.state = { index: this.slides.indexOf(slide), step: clamp(step, slide.steps.length), blank };
    if (left !== slide.element) {
      for (const media of all(left, "video, audio")) /** @type {HTMLMediaElement} */ (media).pause();
      this.#announcer.textContent = `${slide.element.dataset.number}. ${slide.element.firstElementChild?.textContent}`;
    }
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  forward() {
    const { index, step } = this.state;
    if (step < this.slide.steps.length && !this.overview) this.goTo(index, step + 1);
    else if (index + 1 < this.slides.length) this.goTo(index + 1);
  }

  back() {
    const { index, step } = this.state;
    if (step > 0 && !this.overview) this.goTo(index, step - 1);
    else if (index > 0) this.goTo(index - 1, this.overview ? 0 : Infinity);
  }

  toggleBlank() {
    this.goTo(this.state.index, this.state.step, !this.state.blank);
  }

  toggleOverview() {
    this.overview = !this.overview;
    this.#show();
  }

  #show() {
    const { classList } = document.documentElement;
    classList.toggle("blank", this.state.blank);
    classList.toggle("overview", this.overview);
    for (const { element } of this.slides) {
      element.classList.toggle("current", element === this.slide.element);
      element.hidden = !this.overview && element !== this.slide.element;
    }
    reveal(this.slide, this.state.step);
    // A slider or a late picture may have changed it while it was hidden.
    refit(this.slide.element);
    if (this.overview) this.slide.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.max(0, Math.min(Math.trunc(value) || 0, most));
}

function scaleStage() {
  const { style } = document.documentElement;
  style.setProperty("--across", String(innerWidth / STAGE.width));
  style.setProperty("--down", String(innerHeight / STAGE.height));
}
