// Chooses the breaks at which a slide is cut, as TeX chooses line breaks: at the least total cost.

const ONE_MORE_SLIDE = 10;
const HALF_EMPTY = 3;
const NEARLY_EMPTY = 18;

/** How much a piece can hold, as a share of the room, at the smallest comfortable size and at the smallest size. */
const SHRUNK = 1.15;
const SMALLEST = 1.38;

/**
 * @param {import("./breaks.js").Break[]} breaks
 * @param {{ top: number, bottom: number, room: number }} content where it starts and ends, and the height of a slide's body
 * @param {boolean} strict at least one cut must be made, if there is any
 */
export function planCuts(breaks, { top, bottom, room }, strict) {
  const points = [{ start: top, end: top, penalty: 0 }, ...breaks, { start: bottom, end: bottom, penalty: 0 }];
  const last = points.length - 1;
  const best = points.map((_, index) => ({ cost: index === 0 ? 0 : Infinity, from: 0 }));
  for (let to = 1; to <= last; to++) {
    for (let from = to - 1; from >= 0; from--) {
      if (strict && from === 0 && to === last && breaks.length > 0) continue;
      const fill = (points[to].end - points[from].start) / room;
      const cost = best[from].cost + pieceCost(fill) + points[to].penalty;
      if (cost < best[to].cost) best[to] = { cost, from };
      // A thing that is too tall by itself may still keep its title or its caption.
      if (fill > SMALLEST && to - from > 4) break;
    }
  }
  const cuts = [];
  for (let point = best[last].from; point > 0; point = best[point].from) cuts.unshift(breaks[point - 1]);
  return cuts;
}

/** @param {number} fill the height of a piece over the room for it */
function pieceCost(fill) {
  if (fill < 0.2) return ONE_MORE_SLIDE + NEARLY_EMPTY;
  if (fill <= 1) return ONE_MORE_SLIDE + HALF_EMPTY * (2 * (1 - fill)) ** 2;
  if (fill <= SHRUNK) return ONE_MORE_SLIDE + 2 + 30 * (fill - 1);
  if (fill <= SMALLEST) return 4 * ONE_MORE_SLIDE + 30 * (fill - 1);
  return 20 * ONE_MORE_SLIDE * fill;
}
