// The table seen from the side, for when some units are higher than others.

import { svg } from "../lib/dom.js";
import { distance, sideOf } from "../lib/widgets.js";

/** @import { Livery, Scene } from "../lib/types.js" */

const [WIDTH, HEIGHT, EDGE] = [200, 84, 12];

/** Nothing, if all are on one level. @param {Scene} scene @param {Livery[]} sides @param {(string | null | undefined)[]} notable */
export function sideView({ tokens, measure }, sides, notable) {
  const heights = tokens.map((token) => token.height);
  const [low, high] = [Math.min(0, ...heights), Math.max(...heights)];
  const tallest = Math.max(...tokens.map((token) => token.length));
  if (!(high - Math.min(...heights) > tallest / 4)) return null;
  const xs = tokens.map((token) => token.x);
  const [west, span] = [Math.min(...xs), Math.max(...xs) - Math.min(...xs) || 1];
  const level = (/** @type {number} */ height) =>
    HEIGHT - 8 - ((height - low) / (high - low)) * (HEIGHT - 34);
  const marks = tokens.map(({ unit, side, x, height }) => {
    const [left, top] = [EDGE + ((x - west) / span) * (WIDTH - 2 * EDGE), level(height)];
    const { colour, sign } = sideOf(sides, side);
    return svg(
      "g",
      { vars: { side: colour } },
      svg("path", { d: `M${left} ${level(0)}V${top}` }),
      notable.includes(unit) && svg("circle", { cx: left, cy: top, r: 8 }),
      svg("text", { x: left, y: top + 4, class: "unit" }, sign),
    );
  });
  const title = `From the south, up to ${distance(high, measure)}`;
  return svg(
    "svg",
    { class: "side-view", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    svg("rect", { y: level(0), width: WIDTH, height: HEIGHT }),
    svg("text", { x: 6, y: 13 }, title),
    marks,
  );
}
