// Dice, showing their faces.

import { h, svg } from "./dom.js";

/** @import { Rolled } from "./types.js" */

const MOST_SHOWN = 14;
/** The pips of each face, as places in a grid of nine. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const TEN = "M16 1 30 12 30 20 16 31 2 20 2 12z";
const CUBE = "M7 2h18q5 0 5 5v18q0 5-5 5H7q-5 0-5-5V7q0-5 5-5z";

/** @param {number} face @param {number} sides */
export function die(face, sides, order = 0) {
  const pips = [...((sides === 6 && PIPS[face - 1]) || "")].map((place) =>
    svg("circle", { cx: 9 + 7 * (+place % 3), cy: 9 + 7 * Math.floor(+place / 3), r: 2.7 }),
  );
  return svg(
    "svg",
    { class: `rolled-die d${sides}`, viewBox: "0 0 32 32", vars: { order } },
    svg("path", { d: sides > 6 ? TEN : CUBE }),
    pips.length ? pips : svg("text", { x: 16, y: 21, class: face > 99 && "long" }, face),
  );
}

/** A throw, in a row. @param {Rolled} roll */
export function thrown({ faces, sides }) {
  const more = faces.length - MOST_SHOWN;
  return h(
    "span",
    { class: "thrown", role: "img", "aria-label": `d${sides}: ${faces.join(", ")}` },
    faces.slice(0, MOST_SHOWN).map((face, order) => die(face, sides, order)),
    more > 0 && `+${more}`,
  );
}
