// Text as search compares it: whatever its case, accents, plurals and side of the Atlantic.

/** Greek letters, and the characters of scripts that have no spaces, are each a word. */
const SINGLE = String.raw`\p{sc=Greek}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`[${SINGLE}]\p{M}*|\p{Nd}+(?:\.\p{Nd}+)?|(?:(?![${SINGLE}])[\p{L}\p{M}])+(?:['’]s\b)?`,
  "gu",
);

/** From α to ω, in the order of Unicode, which has two sigmas. */
const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau
  upsilon phi chi psi omega`.split(/\s+/);

/**
 * No rule changes the start of a word by what may follow it, so half a word still matches the whole.
 * @type {[RegExp, string][]}
 */
const ENGLISH = [
  [/y/g, "i"],
  [/z/g, "s"],
  [/sk/g, "sc"],
  [/ll/g, "l"],
  [/(?<=...)our/g, "or"],
  [/(?<=..[^s])s$/, ""],
  [/(?<=...)e$/, ""],
];

/** @type {Map<string, string>} */
const stems = new Map();

/**
 * The stems of a text's words, each with a space on both sides.
 * @param {string} text
 */
export function stemmed(text) {
  return ` ${(text.match(WORD) ?? []).map(stem).join(" ")} `;
}

/**
 * Where the matches of patterns for stemmed text stand in the text itself, in order and apart.
 * @param {string} text
 * @param {RegExp[]} patterns
 * @returns {[start: number, end: number][]}
 */
export function locate(text, patterns) {
  const words = [...text.matchAll(WORD)];
  const searched = stemmed(text);
  const wordAt = (/** @type {number} */ index) => words[searched.slice(0, index + 1).split(" ").length - 2];
  const any = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gu");
  return [...searched.matchAll(any)].map(({ index, 0: match }) => {
    const last = wordAt(index + match.length - 1);
    return [wordAt(index).index, last.index + last[0].length];
  });
}

/** @param {string} word */
function stem(word) {
  let known = stems.get(word);
  if (known === undefined) {
    const plain = word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['’]s$|[\u0300-\u036f\u20d0-\u20ff\s]/g, "");
    const named = GREEK[plain.charCodeAt(0) - "α".charCodeAt(0)] ?? plain;
    known = named.length > 1 ? ENGLISH.reduce((text, [from, to]) => text.replace(from, to), named) : named || word;
    stems.set(word, known);
  }
  return known;
}
