// A slide's background, and the picture that has a slide to itself.

import { all, one } from "../shared/dom.js";
import { bodyOf } from "./sizes.js";

/** A photograph or a screenshot blurs beyond this many times its own size. */
const MOST_ENLARGED = 2.5;
/** The luminance at which black and white text have the same contrast. */
const MID_LUMINANCE = 0.179;

/**
 * Takes the picture behind a slide out of its text, and chooses the theme that reads on the slide's own colour.
 * @param {HTMLElement} slide
 */
export function setBackground(slide) {
  for (const backdrop of all(bodyOf(slide), ":scope > p > img.backdrop")) {
    backdrop.parentElement?.remove();
    // Continuations repeat the header.
    one(slide, ":scope > header").append(backdrop);
  }
  if (!slide.matches('[style*="--ground"], [style*="--gradient"]')) return;
  const { backgroundImage, backgroundColor } = getComputedStyle(slide);
  const channels = (backgroundImage + backgroundColor).match(/rgba?\((.*?)\)/)?.[1].split(",") ?? [];
  const [red, green, blue, alpha = 1] = channels.map(Number);
  const linear = (/** @type {number} */ channel) => (1 - alpha + (alpha * channel) / 255) ** 2.2;
  const luminance = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  slide.style.colorScheme = luminance < MID_LUMINANCE ? "dark" : "light";
}

/**
 * Lets a fitted slide's only picture take the room that is left.
 * @param {HTMLElement} slide
 */
export function growPicture(slide) {
  const body = bodyOf(slide);
  const [picture, ...others] = all(body, ":is(img, video, iframe, .plot):not(.speaker-notes *)");
  if (!(picture instanceof HTMLImageElement) || others.length > 0 || !mayGrow(picture)) return;
  picture.classList.remove("grown");
  const shape = picture.naturalWidth / picture.naturalHeight;
  const drawn = Math.min(picture.offsetWidth, picture.offsetHeight * shape);
  const sharp = /\.svg$/i.test(picture.src) ? Infinity : MOST_ENLARGED * picture.naturalWidth;
  const widest = Math.min(sharp, picture.parentElement?.clientWidth ?? 0);
  picture.classList.add("grown");
  picture.style.setProperty("--grown", `${widest}px`);
  const over = body.scrollHeight - body.clientHeight;
  const width = Math.floor(over > 0 ? widest - (over + 1) * shape : widest);
  picture.style.setProperty("--grown", `${width}px`);
  picture.classList.toggle("grown", width > drawn && body.scrollHeight <= body.clientHeight + 1);
}

/**
 * The picture stands alone, and its size is not the author's choice. knitr gives every plot a width in pixels.
 * @param {HTMLImageElement} picture
 */
function mayGrow(picture) {
  if (!picture.naturalWidth || picture.closest(".nostretch, table, li") || picture.parentElement?.textContent.trim()) {
    return false;
  }
  const { width, height } = picture.style;
  const isPlot = /\/figure(-\w+)?\/[^/]*$/.test(picture.src) && width.endsWith("px");
  const isSized = Boolean(width || height) || picture.matches("[width], [height]");
  return picture.matches(".r-stretch, .stretch") || isPlot || !isSized;
}
