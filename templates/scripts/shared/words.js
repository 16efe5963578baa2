// The words that scripts put on a page: the messages of `templates/words` that start with `script-`.

/**
 * @param {string} name
 * @param {Record<string, string | number>} slots A `count` among them chooses the plural form.
 */
export function phrase(name, slots = {}) {
  const forms = window.notesWords[name] ?? {};
  const text = ("count" in slots && forms[category(Number(slots.count))]) || forms.other || name;
  return text.replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}

/** @param {number} count */
function category(count) {
  try {
    return new Intl.PluralRules(document.documentElement.lang).select(count);
  } catch {
    return count === 1 ? "one" : "other";
  }
}
