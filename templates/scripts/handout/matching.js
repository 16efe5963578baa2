// Finds and ranks the sections that hold every word of a query.

/**
 * @typedef {object} Section
 * @property {string} lesson
 * @property {string} heading empty for the text before the first heading
 * @property {string} url from the top of the site
 * @property {string} text
 * @property {{ lesson: string, heading: string, text: string }} folded
 */

const CHARACTERS_BEFORE = 50;
const EXCERPT_LENGTH = 140;

/**
 * @param {NonNullable<Window["notesSearch"]>} lessons
 * @returns {Section[]}
 */
export function sectionsOf(lessons) {
  return lessons.flatMap(([lesson, url, sections]) =>
    sections.map(([anchor, heading, text]) => {
      const folded = { lesson: fold(lesson), heading: fold(heading || lesson), text: fold(text) };
      return { lesson, heading, url: url + anchor, text, folded };
    }),
  );
}

/** @param {string} query */
export function termsOf(query) {
  return fold(query).split(/\s+/).filter(Boolean);
}

/**
 * The best first; equals stay in course order.
 * @param {Section[]} sections
 * @param {string[]} terms
 */
export function find(sections, terms) {
  const scored = sections.map((section) => ({ section, score: terms.length ? score(section, terms) : 0 }));
  const found = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return found.map(({ section }) => section);
}

/**
 * The text around the first match, cut so that the matches have odd indices.
 * @param {Section} section
 * @param {string[]} terms
 */
export function excerpt({ text, folded }, terms) {
  const pattern = new RegExp(terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  const first = folded.text.search(pattern);
  const start = first > CHARACTERS_BEFORE ? text.lastIndexOf(" ", first - CHARACTERS_BEFORE) + 1 : 0;
  const restOfWord = text.slice(start + EXCERPT_LENGTH).match(/^\S{0,20}/)?.[0] ?? "";
  const end = start + EXCERPT_LENGTH + restOfWord.length;
  const matches = [...folded.text.slice(start, end).matchAll(pattern)];
  const cuts = [
    start,
    ...matches.flatMap((match) => [start + match.index, start + match.index + match[0].length]),
    end,
  ];
  const pieces = cuts.slice(1).map((cut, index) => text.slice(cuts[index], cut));
  if (start > 0) pieces[0] = `… ${pieces[0]}`;
  if (end < text.length) pieces[pieces.length - 1] += " …";
  return pieces;
}

/**
 * A word counts most in a heading, and the whole phrase counts again.
 * @param {Section} section
 * @param {string[]} terms
 */
function score({ folded }, terms) {
  const own = (/** @type {string} */ term) =>
    10 * Number(folded.heading.includes(term)) + Math.min(folded.text.split(term, 6).length - 1, 5);
  const scores = terms.map(own);
  const complete = terms.every((term, index) => scores[index] > 0 || folded.lesson.includes(term));
  return complete ? scores.reduce((sum, part) => sum + part, 2 * own(terms.join(" "))) : 0;
}

/**
 * Without case, accents or curly quotes, and of the same length, so that positions carry over.
 * @param {string} text
 */
function fold(text) {
  const plain = text.replace(/[À-ɏΆ-ώ]/g, (letter) => letter.normalize("NFD")[0]);
  return plain
    .replace(/[‘’]/g, "'")
    .replace(/\u00a0/g, " ")
    .toLowerCase();
}
