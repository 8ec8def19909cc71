// The final score, and whether anybody has a right to blame the dice.

import { h } from "../lib/dom.js";
import { seatName, sideOf, sign } from "../lib/widgets.js";

/** @import { Outcome } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @typedef {{ seat: string, sides: number, rolls: number, average: number, low: number, high: number }} Luck */

/** @param {Link} link @param {Outcome} outcome */
export function finale(link, { reason, scores, winners }) {
  const rows = Object.entries(scores)
    .sort(([, a], [, b]) => b - a)
    .map(([id, score]) => {
      const side = sideOf(link.game.sides, id);
      return h(
        "li",
        { class: winners.includes(id) && "winner" },
        h("span", {}, sign(side), side.name, winners.includes(id) && " ★"),
        h("b", {}, score),
      );
    });
  const panel = h("div", { class: "stack finale" }, h("h2", {}, reason), h("ul", {}, rows));
  luckChart(link).then((chart) => panel.append(h("h3", {}, "Luck"), chart));
  return panel;
}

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
