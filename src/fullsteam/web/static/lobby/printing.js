// Choosing the paper, and the pages, of a kit.

import { button, h } from "../lib/dom.js";
import { tickBox } from "../lib/forms.js";
import { dialog } from "../lib/notices.js";

const PAGES = {
  "how-to-play": "How to play",
  reference: "The one-page reference",
  briefings: "A briefing for each seat",
  cards: "Unit cards",
  aids: "Dials, templates and rulers",
  counters: "Counters",
  rules: "The rules in full",
};

/** The menu's item for the kit. @param {(query: string) => unknown} print @returns {[string, () => unknown][]} */
export function printItems(print) {
  return [["Print the kit…", () => choosePages(print)]];
}

/** @param {(query: string) => unknown} print */
function choosePages(print) {
  const without = new Set();
  const ticks = Object.entries(PAGES).map(([page, label]) =>
    h(
      "div",
      {},
      tickBox(label, true, (wanted) => (wanted ? without.delete(page) : without.add(page))),
    ),
  );
  const on = (/** @type {string} */ paper) => async () => {
    await print(
      String(
        new URLSearchParams([["paper", paper], ...[...without].map((page) => ["without", page])]),
      ),
    );
    box.close();
  };
  const hint =
    "Printed from a game, with phones allowed to join, each briefing has its seat's QR code.";
  const box = dialog(
    "Print the kit",
    h("div", {}, ticks),
    h("p", { class: "hint" }, hint),
    h(
      "div",
      { class: "row ends" },
      button("On Letter", on("letter")),
      button("On A4", on("a4"), { class: "primary" }),
    ),
  );
  box.classList.add("narrow");
}
