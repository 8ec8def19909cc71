// What to ask the lab: which question, what may vary, who plays and under which rulings.

import { rulePicker } from "../house/picker.js";
import { button, fill, h, words } from "../lib/dom.js";
import { form, labelled, select, switchBoard, textBox } from "../lib/forms.js";

/** @import { Chosen } from "../house/picker.js" */
/** @import { Api } from "../lib/api.js" */
/** @import { Livery, Suggestion, Switch } from "../lib/types.js" */
/**
 * @typedef {"sim" | "sweep" | "balance"} Kind
 * @typedef {{ scenario: string, kind: Kind, games: number, seed: number | null, vary: string[],
 *   target: number | null, bots: Record<string, string>, settings: string[],
 *   house_rules: Chosen[], against: Chosen[] }} Question
 * @typedef {{ title: string, sides: Livery[], bots: string[], switches: Switch[],
 *   ruleset: string, suggestions: Suggestion[], latest: { study: number, question: Question } | null }} Offer
 */

/** @type {[Kind, string, string][]} */
const KINDS = [
  ["sim", "Is it fair, and fun?", "Who wins, the pace, and each player's share of the action."],
  ["sweep", "What matters?", "Tries each change on the same dice; every switch, unless told."],
  ["balance", "Make it even", "Searches all that may vary, and confirms the best on fresh dice."],
];

/** @param {string} scenario @returns {Question} */
export function blankQuestion(scenario) {
  const lists = { vary: [], settings: [], house_rules: [], against: [] };
  return { scenario, kind: "sim", games: 1000, seed: null, target: null, bots: {}, ...lists };
}

/** @param {Api} api @param {Offer} offer @param {Question} question @param {(question: Question) => unknown} ask */
export function questionForm(api, offer, question, ask) {
  const kinds = h("div", { class: "stack kinds" });
  const varying = variables(offer, question);
  const against = h(
    "fieldset",
    {},
    h("legend", {}, "House rules to try"),
    rulePicker(api, offer.ruleset, question.against),
  );
  const target = labelled(
    "Wanted win rate, %",
    numberBox(100 * (question.target ?? 0.5), 1, 99, (rate) => {
      question.target = rate && rate / 100;
    }),
  );

  /** @param {Kind} chosen */
  function choose(chosen) {
    question.kind = chosen;
    varying.hidden = chosen === "sim";
    against.hidden = chosen !== "sweep";
    target.hidden = chosen !== "balance" || offer.sides.length > 1;
    const buttons = KINDS.map(([kind, label, hint]) =>
      button([label, h("small", {}, hint)], () => choose(kind), {
        "aria-pressed": kind === chosen,
        "data-key": kind,
      }),
    );
    fill(kinds, buttons);
  }

  const games = numberBox(question.games, 1, 1e6, (count) => (question.games = count ?? 0));
  const seed = numberBox(question.seed, 0, 999_999, (number) => (question.seed = number));
  games.required = true;
  seed.placeholder = "Any";
  choose(question.kind);
  return form(
    () => ask(structuredClone(question)),
    kinds,
    against,
    varying,
    h("div", { class: "fields" }, labelled("Games", games), labelled("Seed", seed), target),
    h(
      "details",
      {},
      h("summary", {}, "Bots, rulings and house rules"),
      setting(api, offer, question),
    ),
    h("button", { class: "primary" }, "Run"),
  );
}

/**
 * @param {number | null} value @param {number} min @param {number} max
 * @param {(value: number | null) => unknown} change
 */
function numberBox(value, min, max, change) {
  const box = h("input", { type: "number", value: value && Math.round(value), min, max });
  box.addEventListener("input", () => change(box.value ? box.valueAsNumber : null));
  return box;
}

/** A row for each thing that may vary, and a list to add another from. @param {Offer} offer @param {Question} question */
function variables(offer, question) {
  const offered = offer.suggestions.map(({ key, now, values }) => ({
    key,
    label: `${key.split(".").map(words).join(": ")} (now ${now})`,
    values: values.join(", "),
  }));
  const group = h("fieldset", { class: "stack" });

  function draw() {
    const rows = question.vary.map((written, index) =>
      h(
        "div",
        { class: "variable" },
        textBox(written, (typed) => (question.vary[index] = typed), { "aria-label": "Values" }),
        button("✕", () => (question.vary.splice(index, 1), draw()), {
          class: "plain",
          "aria-label": `Remove ${written}`,
        }),
      ),
    );
    const choices = offered.map(
      ({ key, label, values }) => /** @type {[string, string]} */ ([`${key}=${values}`, label]),
    );
    const add = select(
      [["", "Add a force or a ruling…"], ...choices],
      "",
      (written) => (question.vary.push(written), draw()),
      { "aria-label": "Add something to vary", "data-key": "add" },
    );
    const hint = rows.length > 0 && h("small", {}, "List values with commas, or give a range.");
    fill(group, h("legend", {}, "What may vary"), rows, hint, add);
  }

  draw();
  return group;
}

/** @param {Api} api @param {Offer} offer @param {Question} question */
function setting(api, offer, question) {
  const named = offer.bots.map((bot) => /** @type {[string, string]} */ ([bot, words(bot)]));
  const bots = offer.sides.map(({ id, name }) =>
    labelled(
      `Bot for ${name}`,
      select(named, question.bots[id] ?? offer.bots[0], (bot) => (question.bots[id] = bot)),
    ),
  );
  const switched = new Map(question.settings.map((each) => [each.split("=")[0], each]));
  const switches = offer.switches.map((each) => ({
    ...each,
    value: switched.get(each.name)?.split("=")[1] ?? each.value,
  }));
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "fields" }, bots),
    switchBoard(switches, (name, value) => {
      question.settings = [...switched.set(name, `${name}=${value}`).values()];
    }),
    h(
      "fieldset",
      {},
      h("legend", {}, "House rules in every game"),
      rulePicker(api, offer.ruleset, question.house_rules),
    ),
  );
}
