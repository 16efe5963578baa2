// The words that scripts put on a page.

const PHRASES = {
  close: "Close",
  output: "The whole output",
  elided: "⋯ Show the lines left out here ({count})",
  nextStep: "Next step",
  nextSlide: "Next slide",
  end: "This is the end of the deck.",
  position: "Slide {number}",
  positionWithSteps: "Slide {number}, {count} more to reveal",
};

/**
 * @param {keyof PHRASES} name
 * @param {Record<string, string | number>} slots
 */
export function phrase(name, slots = {}) {
  return PHRASES[name].replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}
