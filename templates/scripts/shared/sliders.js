// Selects the frame that a block's sliders point at. Every frame was computed when the page was built.

import { all, around } from "./dom.js";

/** @type {{ block: number, frames: string[] }[]} */
let slots = [];

/**
 * Unpacks the frames and enables the controls.
 * @param {(changed: HTMLElement[]) => void} onChange gets the elements whose content was replaced
 */
export async function startSliders(onChange) {
  const packed = document.getElementById("notes-frames")?.textContent;
  if (packed) slots = await unpack(packed);
  for (const input of inputs(document)) input.disabled = false;
  document.addEventListener("input", (event) => {
    const controls = around(event, ".sliders");
    if (controls) onChange(setSliders(Number(controls.dataset.block), positions(controls)));
  });
}

/**
 * The stop at which each of a block's sliders stands.
 * @param {HTMLElement} controls
 */
export function positions(controls) {
  return inputs(controls).map((input) => input.valueAsNumber);
}

/**
 * Shows a block at these stops, wherever it or a copy of it stands, and returns what changed.
 * @param {number} block
 * @param {number[]} stops
 */
export function setSliders(block, stops) {
  const copies = all(document, `.sliders[data-block="${block}"]`).map(inputs);
  for (const copy of copies) copy.forEach((input, index) => moveTo(input, stops[index]));
  const frame = copies[0].reduce((before, input, index) => before * (Number(input.max) + 1) + stops[index], 0);
  return showFrame(block, frame);
}

/**
 * Fills a block's slots from one of its frames, and returns what changed.
 * @param {number} block
 * @param {number} frame
 */
export function showFrame(block, frame) {
  // A slot has a higher number than the slots inside it, and must be filled before them.
  return [...slots.keys()].reverse().flatMap((number) => {
    const elements = slots[number].block === block ? all(document, `[data-slot="${number}"]`) : [];
    for (const element of elements) element.innerHTML = slots[number].frames[frame];
    return elements;
  });
}

/**
 * @param {HTMLInputElement} input
 * @param {number} stop
 */
function moveTo(input, stop) {
  const value = input.dataset.stops?.split("|")[stop] ?? "";
  input.valueAsNumber = stop;
  input.setAttribute("aria-valuetext", value);
  input.nextElementSibling?.replaceChildren(value);
}

/** @param {ParentNode} root */
function inputs(root) {
  return /** @type {HTMLInputElement[]} */ (all(root, ".sliders input"));
}

/** @param {string} base64 */
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
