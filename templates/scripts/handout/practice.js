// Checks the answers to practice exercises. The keys are in the page, so nothing is sent or stored.

import { all, around, create } from "../shared/dom.js";
import { showFrame } from "../shared/sliders.js";
import { phrase } from "../shared/words.js";
import { readings } from "./typed.js";

/** @typedef {"right" | "wrong" | "empty" | "unreadable"} Verdict */

/** The set of numbers that the page shows. */
let deal = 0;
let groups = 0;

/** @param {(changed: HTMLElement[]) => void} onChange gets the elements whose content was replaced */
export function startPractice(onChange) {
  for (const exercise of all(document, ".exercise[data-practice]")) {
    const isAsking = responses(exercise).length > 0;
    const bar = create("div", { class: "practice-bar" });
    if (isAsking)
      bar.append(
        button("check", () => check(exercise)),
        button("show-answer", () => giveAway(exercise)),
      );
    if (exercise.dataset.deals) bar.append(button("new-numbers", () => dealAgain(exercise, onChange)));
    if (!bar.firstChild) continue;
    bar.append(create("span", { role: "status" }));
    exercise.insertBefore(bar, exercise.querySelector(":scope > .solution"));
    nameControls(exercise);
    exercise.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && around(event, ".response") && check(exercise),
    );
    exercise.addEventListener("input", (event) =>
      judged(around(event, ".choices") ?? around(event, ".response"), null),
    );
  }
}

/**
 * @param {string} name
 * @param {() => void} action
 */
function button(name, action) {
  const element = create("button", { type: "button", class: name }, phrase(name));
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
function responses(root, selector = "") {
  return /** @type {HTMLInputElement[]} */ (all(root, `.response${selector}`));
}

/**
 * Makes each choice's text the label of its box, and a list with one right choice into radio buttons.
 * @param {HTMLElement} exercise
 */
function nameControls(exercise) {
  for (const choices of all(exercise, ".choices")) {
    const name = `choices-${groups++}`;
    const isSingle = responses(choices, '[data-right="true"]').length === 1;
    for (const box of responses(choices, "[data-right]:not([name])")) {
      Object.assign(box, { name, type: isSingle ? "radio" : "checkbox" });
      box.removeAttribute("aria-label");
      const line = /** @type {HTMLElement} */ (box.parentElement);
      line.append(create("label", {}, ...line.childNodes));
    }
  }
}

/** @param {HTMLElement} exercise */
function questions(exercise) {
  return all(exercise, ".choices, .response[data-value]").filter((own) => own.matches("input") || responses(own)[0]);
}

/**
 * @param {HTMLElement} question
 * @returns {Verdict}
 */
function judge(question) {
  if (!(question instanceof HTMLInputElement)) {
    const boxes = responses(question, "[data-right]");
    if (!boxes.some((box) => box.checked)) return "empty";
    return boxes.every((box) => box.checked === (box.dataset.right === "true")) ? "right" : "wrong";
  }
  const { value, tolerance, percent } = question.dataset;
  const numbers = readings(question.value, percent === "true");
  if (numbers.length === 0) return question.value.trim() ? "unreadable" : "empty";
  const room = Number(tolerance) + 1e-11 * Math.abs(Number(value));
  return numbers.some((number) => Math.abs(number - Number(value)) <= room) ? "right" : "wrong";
}

/**
 * @param {HTMLElement | null} question
 * @param {Verdict | null} verdict
 */
function judged(question, verdict) {
  if (!question) return;
  question.dataset.verdict = verdict ?? "";
  if (question.matches("input")) question.ariaInvalid = String(verdict === "wrong" || verdict === "unreadable");
}

/**
 * @param {HTMLElement} exercise
 * @param {string} words
 * @param {boolean} isDone Whether its solutions are to be open.
 */
function report(exercise, words, isDone) {
  exercise.querySelector(".practice-bar [role=status]")?.replaceChildren(words);
  const solutions = all(document, `details.solution[data-practice="${exercise.dataset.practice}"]`);
  solutions.forEach((solution) => solution.toggleAttribute("open", isDone));
}

/** @param {HTMLElement} exercise */
function check(exercise) {
  const verdicts = questions(exercise).map((question) => {
    const verdict = judge(question);
    judged(question, verdict);
    return verdict;
  });
  const right = verdicts.filter((verdict) => verdict === "right").length;
  if (right === verdicts.length) report(exercise, phrase("right"), true);
  else if (verdicts.includes("unreadable")) report(exercise, phrase("unreadable"), false);
  else if (verdicts.every((verdict) => verdict === "empty")) report(exercise, phrase("unanswered"), false);
  else if (right > 0) report(exercise, phrase("partly-right", { right, total: verdicts.length }), false);
  else report(exercise, phrase("wrong"), false);
}

/** @param {HTMLElement} exercise */
function giveAway(exercise) {
  for (const input of responses(exercise)) {
    if (input.dataset.shown) input.value = input.dataset.shown;
    else input.checked = input.dataset.right === "true";
  }
  questions(exercise).forEach((question) => judged(question, null));
  report(exercise, phrase("answer-shown"), true);
}

/**
 * The whole page is dealt at once, since exercises may share their numbers.
 * @param {HTMLElement} asking
 * @param {(changed: HTMLElement[]) => void} onChange
 */
function dealAgain(asking, onChange) {
  deal = (deal + 1) % Number(asking.dataset.deals);
  const changed = showFrame(Number(asking.dataset.dealer), deal);
  for (const exercise of all(document, ".exercise[data-practice]")) {
    if (exercise !== asking && !changed.some((element) => exercise.contains(element))) continue;
    nameControls(exercise);
    for (const input of responses(exercise)) {
      if (input.dataset.value) input.value = "";
      else input.checked = false;
    }
    questions(exercise).forEach((question) => judged(question, null));
    report(exercise, exercise === asking ? phrase("dealt") : "", false);
  }
  onChange(changed);
}
