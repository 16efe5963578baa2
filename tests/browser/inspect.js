// Judges a deck from outside: by where its letters and pictures are drawn, not by what its script believes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { visit } from "./harness.js";

export const SCREENS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
];

/**
 * @typedef {object} Seen
 * @property {string} id
 * @property {string} title
 * @property {string} text all that is drawn below the title, once every step is revealed
 * @property {string[]} outside what is drawn beyond the slide or the window
 * @property {number} smallest the size of the smallest prose, in pixels on the screen
 */

/**
 * Steps through the open deck with the keyboard.
 * @param {{ evaluate: Function }} page
 * @returns {Promise<Seen[]>}
 */
export function walk(page) {
  return page.evaluate(() => {
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const current = () => document.querySelector(".deck > section:not([hidden])");
    const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });

    function look(slide) {
      const frame = slide.getBoundingClientRect();
      const beyond = ({ left, top, right, bottom, width }) =>
        width > 0 &&
        (left < Math.max(frame.left, 0) - 1 ||
          top < Math.max(frame.top, 0) - 1 ||
          right > Math.min(frame.right, innerWidth) + 1 ||
          bottom > Math.min(frame.bottom, innerHeight) + 1);
      const seen = {
        id: slide.id,
        title: slide.querySelector("h1, h2")?.textContent ?? "",
        text: "",
        outside: [],
        smallest: 99,
      };
      const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode());) {
        const parent = node.parentElement;
        // A button on the slide shows the middle of a long output.
        if (parent.matches(".elided") && isDrawn(parent.parentElement)) seen.text += node.data;
        if (!isDrawn(parent)) continue;
        if (!parent.closest("header")) seen.text += node.data;
        if (!node.data.trim()) continue;
        const range = new Range();
        range.selectNode(node);
        if (beyond((parent.closest("math") ? parent : range).getBoundingClientRect())) seen.outside.push(node.data);
        if (
          parent.closest(
            "math, code, svg, table, sub, sup, small, .footnote-mark, .badge, [style*=font-size]:not(header)",
          )
        )
          continue;
        const size =
          (parseFloat(getComputedStyle(parent).fontSize) * (parent.currentCSSZoom ?? 1) * frame.width) /
          slide.offsetWidth;
        seen.smallest = Math.min(seen.smallest, size);
      }
      for (const picture of slide.querySelectorAll("img, svg, video, iframe, input")) {
        if (isDrawn(picture) && beyond(picture.getBoundingClientRect())) seen.outside.push(picture.localName);
      }
      return seen;
    }

    const slides = [];
    press("Home");
    for (let count = document.querySelectorAll(".deck > section").length; count > 0; count--) {
      const slide = current();
      const steps = slide.querySelectorAll("[data-step], [data-cue]").length;
      for (let step = 0; step < steps && slide === current(); step++) press("ArrowRight");
      if (slide !== current()) press("ArrowLeft");
      slides.push(look(slide));
      press("ArrowRight");
    }
    return slides;
  });
}

/**
 * The words of a deck's file that are on none of its slides.
 * @param {import("playwright-core").Page} page
 * @param {string} html
 * @param {Seen[]} slides
 */
async function missingWords(page, html, slides) {
  const written = await page.evaluate((html) => {
    const deck = new DOMParser().parseFromString(html, "text/html").querySelector(".deck");
    for (const unseen of deck.querySelectorAll(
      `header, .speaker-notes, style, script, mphantom, annotation, title, desc, iframe, video,
      .fade-out, .fade-in-then-out, .current-visible`,
    )) {
      unseen.remove();
    }
    const walker = document.createTreeWalker(deck, NodeFilter.SHOW_TEXT);
    const texts = [];
    for (let node; (node = walker.nextNode());) texts.push(node.data);
    return texts.join(" ").split(/\s+/).filter(Boolean);
  }, html);
  const shown = slides.map(({ text }) => text).join("");
  const counts = new Map();
  for (const word of written) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].filter(([word, count]) => shown.split(word).length - 1 < count).map(([word]) => word);
}

/**
 * Opens a deck on every screen, and lists what is wrong with it.
 * @param {import("playwright-core").Page} page
 * @param {string} output
 * @param {string} path
 */
export async function inspectDeck(page, output, path) {
  await page.setViewportSize(SCREENS[0]);
  await visit(page, output, path);
  const slides = await walk(page);
  const cutOff = new Map();
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (const { id, outside } of screen === SCREENS[0] ? slides : await walk(page)) {
      if (outside.length > 0) cutOff.set(id, `${id} at ${screen.width}: ${outside[0]}`);
    }
  }
  const faults = {
    cutOff: [...cutOff.values()],
    tooSmall: slides.filter(({ smallest }) => smallest < 19.99).map(({ id, smallest }) => `${id}: ${smallest}`),
    missing: await missingWords(page, readFileSync(join(output, path), "utf8"), slides),
  };
  return { slides, faults };
}

export const NO_FAULTS = { cutOff: [], tooSmall: [], missing: [] };
