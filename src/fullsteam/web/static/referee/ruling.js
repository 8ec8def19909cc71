// One ruling: tap who and what, read the odds, then roll or type the dice.

import { Refusal } from "../lib/api.js";
import { button, fill, fillIfChanged, h, words } from "../lib/dom.js";
import { labelled, textBox, titleOf } from "../lib/forms.js";
import { outcomeOf, percent } from "../lib/widgets.js";
import { logLine } from "../table/journal.js";
import { needPanel } from "../table/keypad.js";
import { define, Panel } from "../table/panel.js";

/** @import { Field, Forms, Procedure } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

const RARE = 0.001;

export class Ruling extends Panel {
  /** @type {Procedure[]} */
  #procedures = [];
  #name = "";
  /** The keys chosen for each procedure, which start as its example. @type {Record<string, Record<string, string>>} */
  #keys = {};
  #asked = 0;
  /** @type {string[]} */
  #gone = [];
  /** The keys that no longer hold their example, as `procedure/key`. @type {Set<string>} */
  #touched = new Set();

  /** @param {Link} link @param {boolean} alone Whether it is the page's only panel, and so asks for dice itself. */
  constructor(link, alone = true) {
    super(link, ["status", "scene", "story", "tab"]);
    this.alone = alone;
    this.picker = h("div", { class: "stack" });
    this.odds = h("div", { class: "odds-chart", "aria-live": "polite" });
    this.verdict = h("div", { class: "verdict", "aria-live": "polite" });
    const rule = (/** @type {boolean} */ dice) => () =>
      link.command("rule", { ...this.question, dice });
    this.actions = h(
      "div",
      { class: "row ends sticky" },
      alone && button("I'll throw my own dice", rule(true)),
      button("Roll", rule(false), { class: "primary" }),
    );
    this.className = "stack ruling";
    this.append(this.picker, this.odds, h("div", { class: "dock" }, this.verdict, this.actions));
  }

  get question() {
    const given = Object.entries(this.#keys[this.#name] ?? {}).filter(([, value]) => value !== "");
    return { procedure: this.#name, keys: given.map(([key, value]) => `${key}=${value}`) };
  }

  /** @param {State | null} before */
  async update(before) {
    const { link } = this;
    if (!this.alone && this.state.tab !== "Rulings") return;
    const { need, step, trouble } = link.state.status;
    const latest = link.state.story
      .filter((action) => action.step === step)
      .flatMap(({ events }) => events)
      .filter((line) => line.text && line.rule);
    this.actions.hidden = !!need;
    fillIfChanged(this.verdict, [need, latest, step, trouble], () => {
      if (trouble) return h("p", { class: "problem" }, trouble);
      return need ? this.alone && needPanel(link, need) : latest.map((line) => logLine(link, line));
    });
    if (
      before?.scene === this.state.scene &&
      before.story === this.state.story &&
      before.tab === this.state.tab
    )
      return;
    this.#procedures = /** @type {Forms} */ (await link.get("forms")).procedures;
    this.open(this.#name || this.#procedures[0].name);
  }

  /** @param {string} name */
  open(name) {
    const procedure = this.#procedures.find((each) => each.name === name) ?? this.#procedures[0];
    this.#name = name;
    const keys = (this.#keys[name] ??= { ...procedure.example });
    this.#unpickTheLost();
    const tabs = this.#procedures.map((each) =>
      button(words(each.name), () => this.open(each.name), {
        "aria-pressed": each.name === name,
        "data-key": each.name,
      }),
    );
    const roster = this.link.state.scene.cards.some((card) => !card.gone);
    const main = (/** @type {Field} */ field) =>
      field.required || field.name in procedure.example || (field.takes_units && roster);
    const rest = procedure.keys.filter((field) => !main(field));
    const controls = (/** @type {Field[]} */ fields) =>
      h(
        "div",
        { class: "fields" },
        fields.map((field) => this.control(field, keys)),
      );
    const takers = procedure.keys.filter((field) => field.takes_units);
    const named = takers.flatMap((field) => (keys[field.name] ?? "").split(/\s*,\s*/));
    const forgotten =
      roster &&
      takers.length > 0 &&
      !this.link.state.scene.cards.some((card) => !card.gone && named.includes(card.unit));
    const opened = this.picker.querySelector("details")?.open;
    fill(
      this.picker,
      h("div", { class: "row procedures" }, tabs),
      h("p", { class: "hint" }, procedure.summary),
      controls(procedure.keys.filter(main)),
      forgotten &&
        h(
          "p",
          { class: "warning" },
          "Nobody on the roster is picked, so the result will not be kept.",
        ),
      rest.length > 0 && h("details", { open: opened }, h("summary", {}, "More"), controls(rest)),
    );
    this.reckon();
  }

  /** Nothing is picked in their place. From then on an id that is also a type's means that type. */
  #unpickTheLost() {
    const gone = this.link.state.scene.cards.filter((card) => card.gone).map((card) => card.unit);
    const lost = gone.filter((unit) => !this.#gone.includes(unit));
    this.#gone = gone;
    for (const { name: procedure, keys: fields } of lost.length ? this.#procedures : []) {
      const keys = this.#keys[procedure] ?? {};
      for (const { name, takes_units } of fields)
        if (takes_units && keys[name])
          keys[name] = keys[name]
            .split(/\s*,\s*/)
            .filter((unit) => !lost.includes(unit))
            .join(", ");
    }
  }

  /** @param {Field} field @param {Record<string, string>} keys */
  control(field, keys) {
    const { name, many, required } = field;
    const chosen = keys[name] ?? String(field.default ?? "");
    const tag = `${this.#name}/${name}`;
    const write = (/** @type {string} */ value) => {
      this.#touched.add(tag);
      keys[name] = value;
      this.reckon();
    };
    const choose = (/** @type {string} */ value) => {
      keys[name] = value;
      this.open(this.#name);
    };
    const box = textBox(keys[name] ?? "", write, {
      name,
      placeholder: field.default,
      "data-key": `key-${name}`,
    });
    box.addEventListener("input", () => write(box.value));
    if (!field.choices.length) return labelled(words(name), box, field.about);
    const inPlay = this.link.state.scene.cards.filter((card) => !card.gone);
    const own = new Map(inPlay.map((card) => [card.unit, card.name]));
    const chips = field.choices.map((value) => {
      const mine = field.takes_units && own.has(value);
      const pick = () => {
        if (mine) this.dropExample(keys);
        // The first tap replaces the example, and later ones add to the list.
        const sofar = this.#touched.has(tag) ? keys[name] : "";
        this.#touched.add(tag);
        if (many) choose([sofar, value].filter(Boolean).join(", "));
        else choose(value === chosen && !required ? "" : value);
      };
      const props = {
        class: `small ${mine ? "mine" : ""}`,
        "aria-pressed": !many && value === chosen,
        "data-key": `${name}=${value}`,
      };
      return button(mine ? own.get(value) : titleOf(field, value), pick, props);
    });
    const [ours, stock] = [true, false].map((mine) =>
      chips.filter((chip) => chip.classList.contains("mine") === mine),
    );
    const clear = button("Clear", () => choose(""), { class: "small" });
    box.setAttribute("aria-label", words(name));
    return h(
      "fieldset",
      {},
      h("legend", {}, words(name), field.about && h("small", {}, ` ${field.about}`)),
      many && h("div", { class: "row number" }, box, clear),
      ours.length > 0 && h("div", { class: "row picks" }, h("small", {}, "In this game:"), ours),
      h(
        "div",
        { class: "row picks" },
        ours.length > 0 && stock.length > 0 && h("small", {}, "Or any, not kept:"),
        stock,
      ),
    );
  }

  /** A unit's own figures must not be overridden by the example's. @param {Record<string, string>} keys */
  dropExample(keys) {
    const procedure = this.#procedures.find((each) => each.name === this.#name);
    for (const { name, required, choices, default: usual } of procedure?.keys ?? []) {
      const overrides = !required && !choices.length && usual === null;
      if (overrides && keys[name] === procedure?.example[name]) delete keys[name];
    }
  }

  async reckon() {
    const asked = ++this.#asked;
    const { keys: fields = [] } = this.#procedures.find((each) => each.name === this.#name) ?? {};
    const missing = fields.find(({ name, required }) => required && !this.#keys[this.#name][name]);
    for (const roll of this.actions.querySelectorAll("button")) roll.disabled = !!missing;
    if (missing) return fill(this.odds, h("p", { class: "hint" }, `Pick the ${missing.name}.`));
    this.odds.setAttribute("aria-busy", "true");
    /** @type {Record<string, [unknown, number][]> | Refusal} */
    const found = await this.link
      .post("odds", this.question)
      .catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
    if (asked !== this.#asked) return;
    this.odds.removeAttribute("aria-busy");
    if (found instanceof Refusal)
      return fill(this.odds, h("p", { class: "problem" }, found.message));
    // Beside results that can vary, those that cannot need only a line.
    const all = Object.entries(found);
    const open = all.filter(([, chances]) => chances.length > 1);
    const certain = all
      .filter(([, chances]) => open.length && chances.length === 1)
      .map(([name, [[value]]]) => `${words(name).toLowerCase()} ${outcomeOf(value)}`);
    fill(
      this.odds,
      certain.length > 0 &&
        h("p", { class: "certain" }, h("b", {}, "Certain: "), certain.join(", ")),
      (open.length ? open : all).map(([name, chances]) =>
        h("section", {}, h("h3", {}, words(name)), shortened(chances).map(bar)),
      ),
    );
  }
}
define("ruling", Ruling);

/** Gather a long tail of rare numbers into one row. @param {[unknown, number][]} chances @returns {[unknown, number][]} */
function shortened(chances) {
  const cut = chances.map(([, chance]) => chance >= RARE).lastIndexOf(true) + 1;
  const tail = chances.slice(cut);
  if (tail.length < 3 || tail.some(([value]) => typeof value !== "number")) return chances;
  return [
    ...chances.slice(0, cut),
    [`${tail[0][0]}+`, tail.reduce((sum, [, chance]) => sum + chance, 0)],
  ];
}

/** @param {[unknown, number]} outcome */
function bar([value, chance]) {
  return h(
    "div",
    { class: "bar" },
    h("span", {}, outcomeOf(value)),
    h("i", { vars: { chance } }),
    h("b", {}, percent(chance)),
  );
}
