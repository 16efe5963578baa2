// The state of a presentation, and its showing in the page.

import { all, create } from "../shared/dom.js";
import { growPicture } from "./pictures.js";
import { refit } from "./sizes.js";
import { reveal, stepsBeforeAnswers } from "./steps.js";

/** @typedef {{ index: number, step: number, blank: boolean }} State */

const STAGE = { width: 1280, height: 720 };

/** Fires `change` whenever its state does. */
export class Deck extends EventTarget {
  /** @type {State} */
  state = { index: 0, step: 0, blank: false };
  /**
   * The slide that is marked in the overview, or null outside it. It is no part of the state until it is chosen.
   * @type {number | null}
   */
  #cursor = null;
  /**
   * The most steps that each slide has shown, by its index.
   * @type {Map<number, number>}
   */
  #seen = new Map();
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

  get overview() {
    return this.#cursor !== null;
  }

  /**
   * Both numbers are clamped, so `Infinity` means the last.
   * @param {number} index
   */
  goTo(index, step = 0, blank = false) {
    const left = this.slide.element;
    const slide = this.slides[clamp(index, this.slides.length - 1)];
    this.state = { index: this.slides.indexOf(slide), step: clamp(step, slide.steps.length), blank };
    this.#seen.set(this.state.index, Math.max(this.state.step, this.#seen.get(this.state.index) ?? 0));
    if (left !== slide.element) {
      for (const media of all(left, "video, audio")) /** @type {HTMLMediaElement} */ (media).pause();
      this.#announcer.textContent = `${slide.element.dataset.number}. ${slide.element.firstElementChild?.textContent}`;
    }
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Goes to a slide or, in the overview, marks it.
   * @param {number} index
   */
  moveTo(index) {
    if (!this.overview) return this.goTo(index);
    this.#cursor = clamp(index, this.slides.length - 1);
    this.#show();
  }

  /** @param {number} slides */
  skip(slides) {
    this.moveTo((this.#cursor ?? this.state.index) + slides);
  }

  forward() {
    const { index, step } = this.state;
    if (this.overview) this.skip(1);
    else if (step < this.slide.steps.length) this.goTo(index, step + 1);
    else if (index + 1 < this.slides.length) this.goTo(index + 1);
  }

  back() {
    const { index, step } = this.state;
    if (this.overview) this.skip(-1);
    else if (step > 0) this.goTo(index, step - 1);
    else if (index > 0) this.goTo(index - 1, this.#stepOnReturn(index - 1));
  }

  toggleBlank() {
    this.goTo(this.state.index, this.state.step, !this.state.blank);
  }

  openOverview() {
    this.#cursor = this.state.index;
    this.slides.forEach((slide, index) => {
      const isAhead = index > this.state.index;
      slide.element.classList.toggle("unseen", !this.#seen.has(index));
      slide.element.classList.toggle("ahead", isAhead);
      reveal(slide, isAhead ? (this.#seen.get(index) ?? 0) : this.#stepOnReturn(index));
    });
    this.#show();
  }

  /** @param {boolean} choose go to the marked slide */
  closeOverview(choose) {
    const marked = this.#cursor ?? this.state.index;
    this.#cursor = null;
    if (choose && marked !== this.state.index) this.goTo(marked);
    else this.#show();
  }

  /**
   * Going back over a slide gives away no answer that going forward has not.
   * @param {number} index
   */
  #stepOnReturn(index) {
    return stepsBeforeAnswers(this.slides[index], this.#seen.get(index) ?? 0);
  }

  #show() {
    const { classList } = document.documentElement;
    classList.toggle("blank", this.state.blank);
    classList.toggle("overview", this.overview);
    const marked = this.slides[this.#cursor ?? this.state.index].element;
    for (const { element } of this.slides) {
      element.classList.toggle("current", element === marked);
      element.hidden = !this.overview && element !== marked;
    }
    reveal(this.slide, this.state.step);
    // A slider or a late picture may have changed it while it was hidden.
    refit(this.slide.element);
    growPicture(this.slide.element);
    if (this.overview) marked.scrollIntoView({ block: "nearest" });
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
