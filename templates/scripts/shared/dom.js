// Small typed wrappers around the DOM.

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * An element that the templates always write.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function one(root, selector) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A deep copy without ids, which stay with the original.
 * @param {Element} element
 */
export function copy(element) {
  const twin = /** @type {HTMLElement} */ (element.cloneNode(true));
  for (const named of [twin, ...all(twin, "[id]")]) named.removeAttribute("id");
  return twin;
}

/** @param {Node} root */
export function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts;
}

/**
 * The element at or around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 */
export function around(event, selector) {
  return event.target instanceof Element ? /** @type {HTMLElement | null} */ (event.target.closest(selector)) : null;
}

/**
 * The id that the fragment of an address names.
 * @param {string} hash
 */
export function idIn(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

/** Resolves once the fonts that the page uses are in place, so that measurements hold. */
export async function fontsLoaded() {
  // Laying the page out is what starts the downloads.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}
