// Finds and ranks the sections that hold every term of a query.

import { locate, stemmed } from "./stems.js";

/**
 * @typedef {object} Section
 * @property {string} lesson
 * @property {string} heading empty for the text before the first heading
 * @property {string} url from the top of the site
 * @property {string} text what an excerpt may quote
 * @property {Record<keyof WEIGHTS | "lesson", string>} stems
 */

/**
 * A word, words joined by hyphens, or a phrase in quotes, as patterns for stemmed text.
 * @typedef {object} Term
 * @property {RegExp} whole
 * @property {RegExp} start also matches a longer word, unless the term was in quotes
 */

/** What a match counts in each field of the index, and how many matches count. */
const WEIGHTS = {
  heading: { each: 10, most: 1 },
  terms: { each: 8, most: 1 },
  text: { each: 1, most: 5 },
  unquoted: { each: 0.3, most: 2 },
  cited: { each: 0.05, most: 1 },
};
const FIELDS = /** @type {(keyof WEIGHTS)[]} */ (Object.keys(WEIGHTS));

/** The anchors of sections in which an author lists works by hand. */
const READING_LIST = /^#(references|bibliography|further-reading)(-\d+)?$/;

/** A word this long may be written with a hyphen or without. */
const COMPOUND_LENGTH = 8;
const CHARACTERS_BEFORE = 50;
const EXCERPT_LENGTH = 140;

/**
 * @param {NonNullable<Window["notesSearch"]>} lessons
 * @returns {Section[]}
 */
export function sectionsOf(lessons) {
  return lessons.flatMap(([lesson, url, sections]) =>
    sections.map(([anchor, heading, { text = "", terms = "", unquoted = "", cited = "" }]) => {
      if (READING_LIST.test(anchor)) [text, terms, cited] = ["", "", `${text} ${cited}`.trim()];
      const fields = Object.entries({ lesson, heading: heading || lesson, text, terms, unquoted, cited });
      const stems = Object.fromEntries(fields.map(([name, words]) => [name, stemmed(words)]));
      const quotable = `${text} ${cited}`.trim();
      return { lesson, heading, url: url + anchor, text: quotable, stems: /** @type {Section["stems"]} */ (stems) };
    }),
  );
}

/**
 * @param {string} query
 * @returns {Term[]}
 */
export function termsOf(query) {
  return [...query.matchAll(/["“„«]([^"“”»]*)(["“”»]?)|[^\s"“„«]+/g)].flatMap(([typed, , closed]) => {
    const words = stemmed(typed).trim().replaceAll(".", "\\.").split(" ");
    const spelling = (/** @type {string} */ word) =>
      /^\p{L}+$/u.test(word) && word.length >= COMPOUND_LENGTH ? [...word].join(" ?") : word;
    const source = ` ${words.map(spelling).join(/^\p{L}+-\p{L}+$/u.test(typed) ? " ?" : " ")}`;
    const whole = new RegExp(`${source}(?= )`, "gu");
    return words[0] ? [{ whole, start: closed ? whole : new RegExp(source, "gu") }] : [];
  });
}

/**
 * The best first; equals stay in course order.
 * @param {Section[]} sections
 * @param {Term[]} terms
 */
export function find(sections, terms) {
  const phrase = phraseOf(terms);
  const scored = sections.map((section) => ({ section, score: terms.length ? score(section, terms, phrase) : 0 }));
  const found = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return found.map(({ section }) => section);
}

/**
 * The text around the best match, cut so that the matches have odd indices.
 * @param {Section} section
 * @param {Term[]} terms
 */
export function excerpt({ text }, terms) {
  const matches = matchesIn(text, terms);
  const [first] = locate(text, [phraseOf(terms).start])[0] ?? matches[0] ?? [0];
  const space = text.lastIndexOf(" ", first - CHARACTERS_BEFORE) + 1;
  const start = first <= CHARACTERS_BEFORE ? 0 : Math.max(space, first - CHARACTERS_BEFORE - 20);
  const restOfWord = text.slice(start + EXCERPT_LENGTH).match(/^\S{0,20}/)?.[0] ?? "";
  const end = start + EXCERPT_LENGTH + restOfWord.length;
  const cuts = [start, ...matches.filter(([from, to]) => from >= start && to <= end).flat(), end];
  const pieces = cuts.slice(1).map((cut, index) => text.slice(cuts[index], cut));
  if (start > 0) pieces[0] = `… ${pieces[0]}`;
  if (end < text.length) pieces[pieces.length - 1] += " …";
  return pieces;
}

/**
 * @param {string} text
 * @param {Term[]} terms
 */
export function matchesIn(text, terms) {
  return locate(
    text,
    terms.map(({ start }) => start),
  );
}

/**
 * The terms side by side.
 * @param {Term[]} terms
 * @returns {Term}
 */
function phraseOf(terms) {
  const start = terms.map((term) => term.start.source).join("[^ ]*");
  return { whole: new RegExp(terms.map(({ whole }) => whole.source).join(""), "gu"), start: new RegExp(start, "gu") };
}

/**
 * A whole word counts for more than the start of one, and the whole phrase counts again.
 * @param {Section} section
 * @param {Term[]} terms
 * @param {Term} phrase
 */
function score({ stems }, terms, phrase) {
  const weigh = (/** @type {RegExp} */ pattern) =>
    FIELDS.reduce((sum, field) => {
      const { each, most } = WEIGHTS[field];
      return sum + each * Math.min(stems[field].match(pattern)?.length ?? 0, most);
    }, 0);
  const own = (/** @type {Term} */ { whole, start }) => 2 * weigh(whole) + weigh(start);
  const scores = terms.map(own);
  const complete = terms.every(({ start }, index) => scores[index] > 0 || stems.lesson.search(start) >= 0);
  return complete ? scores.reduce((sum, part) => sum + part, 2 * own(phrase)) : 0;
}
