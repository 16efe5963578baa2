// What a lecturer does with an open deck, and what the room sees.

import { ready } from "./harness.js";

export const DECK = "lesson-slides.html";
export const CURRENT = ".deck > section:visible";

export function current(page) {
  return page.locator(CURRENT).getAttribute("id");
}

export async function shows(page, text) {
  return (await page.locator(CURRENT).getByText(text).filter({ visible: true }).count()) > 0;
}

/** The words, such as s1x, that are drawn inside `selector`, joined by spaces. */
export async function marks(page, selector = ".deck") {
  return (await page.locator(selector).innerText()).match(/\b\w+\dx\b/g)?.join(" ") ?? "";
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function openSpeaker(page) {
  const [speaker] = await Promise.all([page.waitForEvent("popup"), press(page, "s")]);
  await ready(speaker);
  return speaker;
}
