// Choosing house rules for a game: sets that the server has, and files.

import { button, fill, h } from "../lib/dom.js";
import { tickBox } from "../lib/forms.js";
import { chooseFiles, uploadsOf } from "../lib/notices.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/**
 * @typedef {string | { name: string, data: string }} Chosen The id of a set, or a file.
 * @typedef {{ id: string, content: Values, problem?: string }} RuleSet
 */

/** The host's own first. @param {Api} api @param {string} ruleset @returns {Promise<RuleSet[]>} */
export function setsFor(api, ruleset) {
  return api.get(`rules/${encodeURIComponent(ruleset)}/sets`);
}

/** Those that can be read. @param {Api} api @param {string} ruleset */
export async function soundSetsFor(api, ruleset) {
  return (await setsFor(api, ruleset)).filter(({ problem }) => !problem);
}

/** @param {Api} api @param {File[]} files @returns {Promise<Values>} */
export async function readSet(api, files) {
  return api.post("house-rules/import", (await uploadsOf(files))[0]);
}

/** @param {{ id: string }} set */
export function isOwn({ id }) {
  return id.startsWith("mine/");
}

/** @param {RuleSet} set */
export function nameOf(set) {
  return set.content.title + (isOwn(set) ? "" : " (example)");
}

/** Tick boxes that keep a list up to date. @param {Api} api @param {string} ruleset @param {Chosen[]} chosen */
export function rulePicker(api, ruleset, chosen) {
  const element = h("div", { class: "rule-picker" });
  /** @type {RuleSet[]} */
  let sets = [];
  /** @param {string} label @param {Chosen} each */
  const box = (label, each) =>
    tickBox(label, chosen.includes(each), (on) =>
      on ? chosen.push(each) : chosen.splice(chosen.indexOf(each), 1),
    );
  /** @param {File[]} files */
  async function add(files) {
    chosen.push(...(await uploadsOf(files)));
    draw();
  }
  const draw = () =>
    fill(
      element,
      sets.map((set) => box(nameOf(set), set.id)),
      chosen.map((each) => typeof each !== "string" && box(each.name, each)),
      button("From a file…", () => chooseFiles(add, true), { class: "small" }),
    );
  draw();
  soundSetsFor(api, ruleset).then((found) => {
    sets = found;
    const lost = chosen.filter(
      (each) => typeof each === "string" && !sets.some((s) => s.id === each),
    );
    for (const each of lost) chosen.splice(chosen.indexOf(each), 1);
    draw();
  });
  return element;
}
