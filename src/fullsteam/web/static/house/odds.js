// The exact odds of one ruling, under the stock rules and under these, side by side.

import { fill, h, words } from "../lib/dom.js";
import { fieldSet, labelled, select } from "../lib/forms.js";
import { outcomeOf, percent } from "../lib/widgets.js";

/** @import { Values } from "../lib/forms.js" */
/** @import { Book } from "./book.js" */
/** @typedef {Record<string, [unknown, number][]> | string} Chances Or why there are none. */

const RARE = 0.0005;

export class Comparison {
  #name = "";
  /** For each procedure. @type {Record<string, Values>} */
  #keys = {};
  #asked = 0;
  #shown = "";

  /** @param {Book} book */
  constructor(book) {
    this.book = book;
    this.question = h("div", { class: "stack" });
    this.answer = h("div", { class: "scrolls", "aria-live": "polite" });
    this.element = h(
      "section",
      { class: "stack", "aria-label": "Odds" },
      h("h2", {}, "Before and after"),
      this.question,
      this.answer,
    );
  }

  /** Ask about whatever has just been turned to, if any ruling can. */
  #follow() {
    const { procedures } = this.book.proof;
    const [, entry] = this.book.page;
    const first = procedures.filter(({ name }) => name === (this.#name || "shoot"));
    this.#name ||= (first[0] ?? procedures[0]).name;
    for (const each of procedures) this.#keys[each.name] ??= { ...each.example };
    if (entry === this.#shown) return;
    for (const { name, keys } of [...first, ...procedures]) {
      const key = keys.find(({ choices }) => choices.includes(entry));
      if (!key) continue;
      this.#shown = entry;
      this.#name = name;
      this.#keys[name][key.name] = entry;
      return;
    }
  }

  update() {
    this.#follow();
    const { procedures } = this.book.proof;
    const { keys = [], example = {} } = procedures.find(({ name }) => name === this.#name) ?? {};
    const values = this.#keys[this.#name];
    const fields = keys.map((field) => ({
      ...field,
      about: "",
      fold: field.required || field.name in example || field.name in values ? "" : "More",
    }));
    const choose = (/** @type {string} */ name) => {
      this.#name = name;
      this.update();
    };
    fill(
      this.question,
      labelled(
        "The odds of",
        select(
          procedures.map(({ name }) => [name, words(name)]),
          this.#name,
          choose,
          { name: "procedure", "data-key": "procedure" },
        ),
      ),
      fieldSet(fields, values, () => this.#reckon()),
    );
    return this.#reckon();
  }

  async #reckon() {
    const { book } = this;
    const asked = ++this.#asked;
    if (book.proof.problems.length)
      return fill(
        this.answer,
        h("p", { class: "hint" }, "The odds come back once the rules are finished."),
      );
    const keys = Object.entries(this.#keys[this.#name]).map(([key, value]) => `${key}=${value}`);
    /** @type {{ before: Chances, after: Chances }} */
    const { before, after } = await book.api.post("house-rules/odds", {
      ...book.request,
      procedure: this.#name,
      keys,
    });
    if (asked !== this.#asked) return;
    if (typeof after === "string")
      return fill(
        this.answer,
        h(
          "p",
          { class: "hint" },
          after.replace(
            "Estimate them with `sim`.",
            "Ask about fewer dice, or measure a game under Try.",
          ),
        ),
      );
    const head = ["", "Stock", "Yours"].map((title) =>
      h(title ? "th" : "td", { scope: title && "col" }, title),
    );
    const parts = Object.entries(after).map(([name, chances]) => {
      const untouched = /** @type {[unknown, number][]} */ ([[name === "conditions" ? [] : 0, 1]]);
      return this.#rows(
        name,
        typeof before === "string" ? null : (before[name] ?? untouched),
        chances,
      );
    });
    fill(this.answer, h("table", { class: "compared" }, h("thead", {}, h("tr", {}, head)), parts));
  }

  /** @param {string} name @param {[unknown, number][] | null} before @param {[unknown, number][]} after */
  #rows(name, before, after) {
    const { conditions } = this.book;
    const label = (/** @type {unknown} */ value) =>
      Array.isArray(value) && value.length
        ? value.map((id) => conditions[id]?.title ?? id).join(", ")
        : outcomeOf(value);
    const [was, now] = [before ?? [], after].map(
      (each) => new Map(each.map(([value, chance]) => [label(value), chance])),
    );
    const outcomes = [...new Set([...was.keys(), ...now.keys()])]
      .filter((each) => Math.max(was.get(each) ?? 0, now.get(each) ?? 0) >= RARE)
      .sort((a, b) => Number(a) - Number(b) || 0);
    const rows = outcomes.map((outcome) => {
      const [old, fresh] = [was.get(outcome) ?? 0, now.get(outcome) ?? 0];
      const moved = before && Math.abs(old - fresh) > 1e-12;
      return h(
        "tr",
        { class: moved && "moved" },
        h("th", { scope: "row" }, outcome),
        h("td", { vars: { chance: old } }, before ? percent(old) : "–"),
        h("td", { vars: { chance: fresh } }, percent(fresh)),
      );
    });
    const heading = h("tr", {}, h("th", { colspan: 3, scope: "rowgroup" }, words(name)));
    return rows.length > 1 && h("tbody", {}, heading, rows);
  }
}
