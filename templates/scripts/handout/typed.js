// The numbers that a student may mean by what they type.

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*$/;

/**
 * `1,250` has two readings, and both are given.
 * @param {string} text
 */
function plain(text) {
  const readings = [text.replace(",", ".")];
  if (GROUPED.test(text)) readings.push(text.replaceAll(",", ""));
  if (GROUPED_BY_POINTS.test(text)) readings.push(text.replaceAll(".", "").replace(",", "."));
  return readings.filter((reading) => DECIMAL.test(reading)).map(Number);
}

/**
 * The readings of `0.35`, `0,35`, `35%`, `7/20` or `3.5 × 10^-1`. None if it is no number.
 * @param {string} typed
 * @param {boolean} inPercent Whether a per cent sign follows the blank.
 */
export function readings(typed, inPercent) {
  const text = typed
    .replace(/(\d)\s+(?=\d+\s*\/)/, "$1?")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[×x*·]10\^\(?([+-]?\d+)\)?/, "e$1");
  const hasSign = text.endsWith("%");
  const [top, bottom = "1", extra] = (hasSign ? text.slice(0, -1) : text).split(/[/⁄]/);
  if (extra !== undefined) return [];
  const scale = hasSign && !inPercent ? 0.01 : 1;
  return plain(top)
    .flatMap((above) => plain(bottom).map((below) => (scale * above) / below))
    .filter(Number.isFinite);
}
