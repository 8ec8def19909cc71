// The forms for triggers and conditions, each of which reads as a sentence.

import { button, fill, h, words } from "../lib/dom.js";
import { fieldSet, freeKey, labelled, picks, select, textBox } from "../lib/forms.js";
import { askFor } from "../lib/notices.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Known, Values } from "../lib/forms.js" */
/** @import { Field } from "../lib/types.js" */
/** @import { Book } from "./book.js" */

/** @type {Record<string, string>} */
const LABELS = {
  text: "In your own words",
  natural: "Natural faces",
  at_least: "On at least",
  has: "Marked",
  lacks: "Not marked",
  roll: "Roll",
  on: "Needing",
  to: "To whom",
  give: "Mark it",
  clear: "Rid it of",
  score: "Points",
  turns: "After so many turns",
  action: "By an action",
  costs: "Which costs",
};
/** @type {Record<string, string>} */
const WHOM = {
  unit: "The unit",
  target: "Its target",
  culprit: "Whoever did it",
  friends: "The rest of its side",
};

/** @param {Record<string, string>} titles @returns {[string, string][]} */
const choices = (titles) => Object.entries(titles).map(([key, title]) => [key, words(title)]);

/** Some of a type's fields, writing into the table at `key` of `values`, or into `values` itself.
 * @param {Book} book @param {Field[]} fields @param {string} names @param {Values} values @param {string} [key] */
function some(book, fields, names, values, key) {
  const { types, weapons, orders, wounds_mean } = book.proof.vocabulary;
  const marks = Object.entries(book.conditions).map(
    ([id, { title }]) => /** @type {[string, string]} */ ([id, title ?? id]),
  );
  /** @type {Known} */
  const known = { has: marks, lacks: marks, give: marks, clear: marks };
  if (Object.keys(types).length) known.type = choices(types);
  if (Object.keys(weapons).length) known.weapon = choices(weapons);
  known.forbids = known.costs = choices(orders);
  const every = key ? (fields.find(({ name }) => name === key)?.fields ?? []) : fields;
  const shown = names.split(" ").flatMap((wanted) =>
    every
      .filter(({ name }) => name === wanted)
      .map((field) => ({
        ...field,
        label: LABELS[field.name],
        ...(["text", "to", "give", "clear"].includes(field.name) && { about: "" }),
        ...(field.name === "to" && { titles: WHOM, required: true }),
        ...(field.name === "wounds" && { about: wounds_mean }),
      })),
  );
  return fieldSet(shown, key ? (values[key] ??= {}) : values, () => book.changed(), known);
}

/** @param {string} summary @param {Values} values Open if any of the `names` is among them. @param {string} names @param {Child[]} content */
function fold(summary, values, names, ...content) {
  const open = names
    .split(" ")
    .some(
      (name) =>
        Object.keys({ ...[values[name]].flat()[0] }).length || typeof values[name] === "number",
    );
  return h(
    "details",
    { open },
    h("summary", {}, summary),
    h("div", { class: "stack" }, ...content),
  );
}

/** A box for each of some names, writing into a table. @param {Book} book @param {[string, string][]} names @param {Values} table @param {string} placeholder */
function boxes(book, names, table, placeholder) {
  const rows = names.map(([name, label]) => {
    const set = (/** @type {string} */ text) => {
      if (text) table[name] = text;
      else delete table[name];
      return book.changed();
    };
    const props = { name, "data-key": name, placeholder };
    return labelled(label, textBox(String(table[name] ?? ""), set, props));
  });
  return h("div", { class: "fields" }, rows);
}

/** @param {string} place Where the server's problems put it. @param {Values} values @param {() => unknown} remove @param {Child[]} content */
function card(place, values, remove, ...content) {
  return h(
    "article",
    { class: "stack own-rule", "data-place": place, "aria-label": values.title },
    ...content,
    h("div", { class: "gloss", role: "status" }),
    h("div", { class: "row ends" }, h("span"), button("Remove", remove, { class: "small" })),
  );
}

/** @param {Book} book @param {Values} trigger @param {number} index */
function triggerCard(book, trigger, index) {
  const { trigger: fields, occasions } = book.proof.vocabulary;
  const on = [trigger.on ?? []].flat();
  const when = (trigger.when ??= {});
  const offered = occasions.map(
    ({ name, group, title }) =>
      /** @type {[string, string, string]} */ ([
        name,
        group ? `${group}: ${title}` : words(title),
        group || "In general",
      ]),
  );
  /** @param {string[]} names */
  function listen(names) {
    if (!names.length)
      for (const key in trigger) if (!["title", "text"].includes(key)) delete trigger[key];
    if (names.length) trigger.on = names;
    return book.changed(true);
  }
  const heard = occasions.filter(({ name }) => on.includes(name));
  const results = [...new Set(heard.flatMap((each) => each.results))];
  const tested = Object.keys(when.results ?? {});
  const test = (/** @type {string} */ name) => ((when.results[name] ??= "1+"), book.changed(true));
  const hasDice = on.some((name) => !name.startsWith("turn-")) || when.natural || when.weapon;
  const remove = () => (book.triggers.splice(index, 1), book.changed(true));
  const invent = () =>
    addCondition(book, (id) => (trigger.give = [...[trigger.give ?? []].flat(), id]));
  const first = select(
    [["", "Never: it is only words"], ...offered],
    on[0] ?? "",
    (name) => listen(name ? [name] : []),
    { name: "occasion", "data-key": "occasion" },
  );
  return card(
    `triggers.${index + 1}`,
    trigger,
    remove,
    some(book, fields, "title text", trigger),
    h("h3", {}, "When"),
    on.length > 1
      ? picks(offered, on, listen, { name: "occasion" })
      : labelled("It happens", first),
    on.length > 0 && [
      hasDice &&
        fold(
          "If the dice show…",
          when,
          "natural",
          some(book, fields, "natural at_least", trigger, "when"),
        ),
      results.length > 0 &&
        fold(
          "If the result is…",
          when,
          "results",
          h("small", {}, "A figure, a range such as 2+ or 1-3, yes or no, or a word from the log."),
          boxes(
            book,
            tested.map((name) => [name, words(name)]),
            (when.results ??= {}),
            "Any",
          ),
          select(
            [
              ["", "Add a test of…"],
              ...results.map((name) => /** @type {[string, string]} */ ([name, words(name)])),
            ],
            "",
            test,
            { "aria-label": "A result to test" },
          ),
        ),
      fold(
        "If the unit, weapon or turn is…",
        when,
        "type side has lacks weapon turn",
        some(book, fields, `type side has lacks ${hasDice ? "weapon " : ""}turn`, trigger, "when"),
      ),
      fold(
        "If a roll of its own is…",
        when,
        "roll on",
        some(book, fields, "roll on", trigger, "when"),
      ),
      h("h3", {}, "Then"),
      some(book, fields, "to give clear wounds score say", trigger),
      h("p", {}, button("Mark it with a new condition…", invent, { class: "small" })),
      fold(
        "But only if that unit is…",
        (trigger.only ??= {}),
        "type side has lacks",
        some(book, fields, "type side has lacks", trigger, "only"),
      ),
    ],
  );
}

/** @param {Book} book @param {string} id @param {Values} condition */
function conditionCard(book, id, condition) {
  const { condition: fields, figures } = book.proof.vocabulary;
  function remove() {
    delete book.conditions[id];
    for (const trigger of book.triggers)
      for (const table of [trigger, trigger.when ?? {}, trigger.only ?? {}])
        for (const key of ["give", "clear", "has", "lacks"]) {
          table[key] = [table[key] ?? []].flat().filter((name) => name !== id);
          if (!table[key].length) delete table[key];
        }
    return book.changed(true);
  }
  return card(
    `conditions.${id}`,
    condition,
    remove,
    some(book, fields, "title forbids text", condition),
    Object.keys(figures).length > 0 &&
      fold(
        "It adds to…",
        condition,
        "figures",
        boxes(book, choices(figures), (condition.figures ??= {}), "0"),
      ),
    h("h3", {}, "It ends"),
    some(book, fields, "roll on turns action costs", condition, "clears"),
  );
}

/** @param {Book} book @param {(id: string) => unknown} [use] */
function addCondition(book, use) {
  askFor("A new condition", "What is it called? Such as Gun jammed.", "", (title) => {
    const id = freeKey(title, Object.keys(book.conditions));
    book.conditions[id] = { title };
    use?.(id);
    return book.changed(true);
  });
}

/** @param {Book} book @param {HTMLElement} element */
export function drawOwnRules(book, element) {
  const addTrigger = () =>
    askFor("A new rule", "What is it called? Such as Jam.", "", (title) => {
      const shot = book.proof.vocabulary.occasions.find(({ name }) =>
        name.endsWith("shooting.to-hit"),
      );
      book.triggers.push({ title, on: [shot?.name ?? "attacked"] });
      return book.changed(true);
    });
  fill(
    element,
    h("h2", {}, "Rules"),
    h(
      "p",
      { class: "hint" },
      "A rule waits for something to happen, and then marks a unit with a condition, wounds it, scores, or tells the players.",
    ),
    book.triggers.map((trigger, index) => triggerCard(book, trigger, index)),
    h("p", {}, button("Add a rule…", addTrigger)),
    h("h2", {}, "Conditions"),
    h(
      "p",
      { class: "hint" },
      "A condition stays on a unit until it ends. The game master can put one on by hand too.",
    ),
    Object.entries(book.conditions).map(([id, condition]) => conditionCard(book, id, condition)),
    h(
      "p",
      {},
      button("Add a condition…", () => addCondition(book)),
    ),
  );
}
