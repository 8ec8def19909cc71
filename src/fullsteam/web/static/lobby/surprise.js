// Have a fresh scenario made, and offer to start it.

import { fill, h } from "../lib/dom.js";
import { form, labelled, select } from "../lib/forms.js";
import { recall, remember } from "../lib/memory.js";
import { dialog } from "../lib/notices.js";

/** @import { Api } from "../lib/api.js" */
/** @import { RuleSet } from "./lobby.js" */

/** @type {[string, string][]} */
const SIZES = [
  ["small", "Small"],
  ["medium", "Medium"],
  ["large", "Large"],
];
/** @type {[string, string][]} */
const DIFFICULTIES = [
  ["easy", "Easy: you have the edge"],
  ["even", "Even"],
  ["hard", "Hard: the odds are against you"],
];

/** @param {Api} api @param {RuleSet} rules */
export function surprise(api, rules) {
  const wish = recall("surprise", { size: "medium", difficulty: "even" });
  const status = h("div", { class: "stack", role: "status" });
  const go = h("button", { class: "primary", autofocus: true }, "Make one");

  async function make() {
    remember("surprise", wish);
    go.disabled = true;
    fill(status, h("progress"), "Bots are trying it out. That can take up to a minute.");
    try {
      const { id } = await api.post("surprises", { ruleset: rules.name, ...wish });
      if (status.closest("dialog[open]")) location.hash = `#/?play=${encodeURIComponent(id)}`;
    } finally {
      go.disabled = false;
      fill(status);
    }
  }

  dialog(
    `${rules.title}: surprise me`,
    form(
      make,
      h("p", {}, "New ground, forces and objectives. It is kept among your own scenarios."),
      labelled(
        "Size",
        select(SIZES, wish.size, (size) => (wish.size = size)),
      ),
      labelled(
        "Difficulty",
        select(DIFFICULTIES, wish.difficulty, (difficulty) => (wish.difficulty = difficulty)),
      ),
      status,
      h("div", { class: "row ends" }, h("span"), go),
    ),
  );
}
