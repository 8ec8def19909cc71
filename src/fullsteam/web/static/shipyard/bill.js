// What a design costs, and what it carries.

import { h } from "../lib/dom.js";

/** @import { Item } from "../lib/types.js" */

/** @param {Item[]} bill @param {boolean} wages Whether those count, as they do in a campaign. */
export function costOf(bill, wages) {
  return bill.reduce((sum, item) => sum + (wages || !item.wages ? item.amount : 0), 0);
}

/** @param {Item[]} bill @param {{ wages: boolean, paid: number, budget: number | null, coin: string }} terms */
export function billOf(bill, { wages, paid, budget, coin }) {
  const row = (/** @type {string} */ label, /** @type {number} */ amount, kind = "") =>
    h("li", { class: kind }, h("span", {}, label), h("b", {}, amount.toLocaleString()));
  const cost = Math.max(0, costOf(bill, wages) - paid);
  return h(
    "ul",
    { class: "account bill", "aria-label": "The bill" },
    bill.filter((item) => wages || !item.wages).map(({ label, amount }) => row(label, amount)),
    paid > 0 && row("Less what it was worth", -paid),
    row(`In all, in ${coin}`, cost, "total"),
    budget !== null &&
      (cost > budget ? row("Too much by", cost - budget, "over") : row("Left", budget - cost)),
  );
}

/** @param {[number, number]} load Kilograms aboard, and the most that there can be. */
export function loadGauge([kilos, most]) {
  const figures = `${Math.round(kilos).toLocaleString()} of ${Math.round(most).toLocaleString()} kg`;
  return h(
    "label",
    { class: kilos > most ? "load over" : "load" },
    kilos > most ? "Overloaded" : "Load",
    h("progress", { max: Math.max(1, most), value: kilos }),
    h("b", {}, figures),
  );
}
