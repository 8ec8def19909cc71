// Whether anybody has a right to blame the dice.

import { h } from "../lib/dom.js";
import { seatName } from "../lib/widgets.js";

/** @import { Luck } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

/** @param {Link} link */
export async function luckChart(link) {
  /** @type {Luck[]} */
  const lucks = await link.get("luck");
  const rows = lucks.map(({ seat, sides, rolls, average, low, high }) => {
    const at = (/** @type {number} */ face) => `${(100 * (face - 1)) / (sides - 1)}%`;
    const verdict = average < low ? "low" : average > high ? "high" : "normal";
    const range = `fair dice give ${low.toFixed(1)} to ${high.toFixed(1)}`;
    const gauge = h("span", {
      class: "gauge",
      vars: { low: at(low), high: at(high), at: at(average) },
    });
    const who = h("span", {}, h("b", {}, seatName(seat)), ` ${rolls}d${sides}`);
    return h(
      "li",
      {},
      who,
      gauge,
      h("small", {}, `Average ${average.toFixed(1)}: ${verdict}; ${range}`),
    );
  });
  const note = rows.length
    ? "Fair dice land in the band 19 times in 20."
    : "No dice have been thrown yet.";
  return h("div", {}, h("ul", { class: "luck" }, rows), h("p", { class: "hint" }, note));
}
