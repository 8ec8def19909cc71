// Changing a rule set's figures, one weapon, type or table at a time. What is blank stays as stock.

import { button, fill, h, words } from "../lib/dom.js";
import { fieldSet, freeKey, labelled, select, textBox, titleOf } from "../lib/forms.js";
import { askFor } from "../lib/notices.js";

/** @import { Known, Values } from "../lib/forms.js" */
/** @import { Field } from "../lib/types.js" */
/** @import { Book } from "./book.js" */

/** @param {Book} book @param {HTMLElement} element @param {Known} known */
export function drawFigures(book, element, known) {
  const { groups, page } = book.proof;
  const [group, entry] = book.page;
  const entriesOf = (/** @type {string} */ key) => {
    const { entries } = groups.find((each) => each.key === key) ?? {};
    const own = Object.entries(book.content[key] ?? {}).map(([id, { title }]) => [
      id,
      title ?? entries?.[id],
    ]);
    return (
      entries && /** @type {Record<string, string>} */ ({ ...entries, ...Object.fromEntries(own) })
    );
  };
  /** @param {string} key @param {string} name */
  const turnTo = (key, name = Object.keys(entriesOf(key) ?? {})[0] ?? "") => {
    book.page = [key, name];
    return book.changed(true);
  };
  const entries = entriesOf(group);
  const holder = page.path.slice(0, -1).reduce((table, key) => (table[key] ??= {}), book.content);
  const last = page.path.at(-1);
  const values = last && !page.rows ? (holder[last] ??= {}) : holder;

  const copy = () =>
    askFor("A new one", "What is it called?", "", (title) => {
      const id = freeKey(title, Object.keys(entries ?? {}));
      const own = structuredClone(holder[entry] ?? {});
      const titled = page.fields.some(({ name }) => name === "title");
      holder[id] = page.rows
        ? { ...(holder[entry] ?? page.rows) }
        : { ...(page.is_stock && { like: entry }), ...own, ...(titled && { title }) };
      return turnTo(group, id);
    });
  const reset = () => {
    if (last) delete holder[last];
    else for (const { name } of page.fields) delete holder[name];
    return turnTo(group, page.is_stock ? entry : undefined);
  };
  const named = Object.entries(entries ?? {}).map(
    ([id, title]) => /** @type {[string, string]} */ ([id, words(title || id)]),
  );
  fill(
    element,
    h(
      "div",
      { class: "fields" },
      labelled(
        "Change",
        select(
          groups.map(({ key }) => [key, words(key)]),
          group,
          (key) => turnTo(key),
          { name: "group", "data-key": "group" },
        ),
      ),
      entries &&
        labelled(
          "Which",
          select(named, entry, (name) => turnTo(group, name), {
            name: "entry",
            "data-key": "entry",
          }),
        ),
    ),
    h(
      "article",
      { class: "stack own-rule", "data-place": page.path.join(".") || "general" },
      page.rows && last
        ? rowsOf(book, page.fields[0], holder, last, page.rows)
        : [
            h("p", { class: "hint" }, "Type over a grey figure to change it."),
            fieldSet(page.fields, values, () => book.changed(), known),
          ],
      h("div", { class: "gloss", role: "status" }),
      h(
        "div",
        { class: "row ends" },
        entries ? button("Add a new one, like this…", copy, { class: "small" }) : h("span"),
        button(page.is_stock ? "Back to stock" : "Remove", reset, { class: "small" }),
      ),
    ),
  );
}

/** A table of rows, which is kept whole once any is changed.
 * @param {Book} book @param {Field} field @param {Values} holder @param {string} key @param {Values} stock */
function rowsOf(book, field, holder, key, stock) {
  const lowest = (/** @type {string} */ label) => Number.parseInt(label) || 0;
  const rows = Object.entries(holder[key] ?? stock).sort(([a], [b]) => lowest(a) - lowest(b));
  const element = h("div", { class: "stack table-rows" });
  const seen = [...new Set([...Object.values(stock), ...rows.map(([, result]) => result)])];
  function keep() {
    holder[key] = Object.fromEntries(rows);
    return book.changed();
  }
  /** @param {[string, any]} row @returns {HTMLElement} */
  function drawRow(row) {
    const set = (/** @type {number} */ part) => (/** @type {string} */ text) => {
      row[part] = text;
      return keep();
    };
    const props = { "aria-label": `Result of ${row[0]}`, list: "results" };
    const drop = () => (rows.splice(rows.indexOf(row), 1), draw(), keep());
    return h(
      "div",
      {},
      textBox(row[0], set(0), { "aria-label": "Scores" }),
      field.choices.length
        ? select(
            field.choices.map((each) => [each, titleOf(field, each)]),
            row[1],
            set(1),
            props,
          )
        : textBox(String(row[1]), set(1), props),
      button("✕", drop, { class: "plain", "aria-label": `Remove ${row[0]}` }),
    );
  }
  /** @returns {void} */
  const draw = () =>
    fill(
      element,
      h("p", { class: "hint" }, "Scores are such as 4, 6-8 or 10+, and must leave no gap."),
      rows.map(drawRow),
      h(
        "datalist",
        { id: "results" },
        seen.map((value) => h("option", { value })),
      ),
      h(
        "p",
        {},
        button("Add a row", () => (rows.push(["", seen[0]]), draw()), { class: "small" }),
      ),
    );
  draw();
  return element;
}
