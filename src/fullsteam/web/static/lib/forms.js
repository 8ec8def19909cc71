// Forms made from the server's description of a type, so that no rule set needs one of its own.

import { button, fill, h, words } from "./dom.js";
import { chooseFiles, uploadsOf } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { Field, Switch } from "./types.js" */
/** @import { Api } from "./api.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {{ api: Api, holder: Values }} Album The `holder` is given `pictures`. */

/** What a bare number means, by the form of its field. @type {Record<string, string>} */
const MEASURES = { kg: " (kg)", in: " (inches)", m: " (metres)" };

/** @param {string} label @param {Child} control @param {string} [hint] */
export function labelled(label, control, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("small", {}, hint),
  );
}

/**
 * @param {[string, string][]} choices Values and their labels.
 * @param {string} chosen @param {(value: string) => unknown} change @param {Record<string, any>} props
 */
export function select(choices, chosen, change, props = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    change(target.value);
  return h("select", { onchange, ...props }, options);
}

/** @param {string} value @param {(value: string) => unknown} change @param {Record<string, any>} props */
export function textBox(value, change, props = {}) {
  return h("input", { type: "text", value, autocomplete: "off", ...whenTyped(change), ...props });
}

/**
 * The browser's own `change` misses text that was carried over when a form was redrawn.
 * @param {(value: string) => unknown} change
 */
function whenTyped(change) {
  /** @param {{ target: HTMLInputElement | HTMLTextAreaElement }} event */
  function finish({ target }) {
    if (target.value === target.defaultValue) return;
    target.defaultValue = target.value;
    change(target.value.trim());
  }
  return { onchange: finish, onblur: finish };
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function tickBox(label, checked, change, key = label) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    change(target.checked);
  const control = h("input", { type: "checkbox", checked, "data-key": key, onchange });
  return h("label", { class: "tick" }, control, label);
}

/** A form whose Enter key and main button do the same. @param {() => unknown} submit @param {Child[]} content */
export function form(submit, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
  return h("form", { class: "stack", onsubmit }, ...content);
}

/** @param {Field} field @param {string} value */
export function titleOf(field, value) {
  return field.titles[value] ?? plainly(value);
}

/** @param {string} value */
export function plainly(value) {
  return { true: "Yes", false: "No" }[value] ?? words(value);
}

/** @param {Switch[]} switches @param {(name: string, value: string) => unknown} change */
export function switchBoard(switches, change) {
  const rows = switches.map(({ name, question, value, choices }) => {
    const set = (/** @type {string} */ chosen) => change(name, chosen);
    const labels = choices.map(
      (choice) => /** @type {[string, string]} */ ([choice, plainly(choice)]),
    );
    const props = { "data-key": name, name };
    return labelled(
      words(name),
      choices.length ? select(labels, value, set, props) : textBox(value, set, props),
      question,
    );
  });
  return h("div", { class: "fields" }, rows);
}

/**
 * Controls that write into `values`, leaving out whatever is blank.
 * @param {Field[]} fields @param {Values} values @param {() => unknown} changed
 * @param {Record<string, [string, string][]>} known Choices that the server cannot know, by field.
 * @param {Album} [album] Where a unit's own picture goes. Without it, none is offered.
 * @returns {HTMLElement}
 */
export function fieldSet(fields, values, changed = () => {}, known = {}, album) {
  /** @param {Field} field */
  function row(field) {
    /** @param {any} value */
    const set = (value) => {
      if (value === "") delete values[field.name];
      else values[field.name] = value;
      if (field.name === "type") {
        for (const stray of fields.filter((each) => !suits(each))) delete values[stray.name];
        draw();
      }
      changed();
    };
    if (field.form === "picture")
      return album && picturePicker(field, values[field.name], set, album);
    if (field.fields.length) return nested(field, values, changed, known);
    return labelled(
      labelOf(field.name) + (MEASURES[field.form] ?? ""),
      control(field, values[field.name], set, known[field.name]),
      field.about,
    );
  }
  const suits = (/** @type {Field} */ { only }) =>
    !only.length || !values.type || only.includes(values.type);
  const element = h("div", { class: "fields" });
  function draw() {
    const shown = fields.filter((field) => suits(field) || field.name in values);
    const under = (/** @type {string} */ heading) => shown.filter(({ fold }) => fold === heading);
    const open = [...element.querySelectorAll(":scope > details[open] > summary")].map(
      (each) => each.textContent,
    );
    const folds = [...new Set(shown.map(({ fold }) => fold))]
      .filter(Boolean)
      .map((heading) =>
        h(
          "details",
          { class: "nested", open: open.includes(heading) },
          h("summary", {}, heading),
          h("div", { class: "fields" }, under(heading).map(row)),
        ),
      );
    fill(element, under("").map(row), folds);
  }
  draw();
  return element;
}

/** `hp` and `ad` are read letter by letter. @param {string} name */
function labelOf(name) {
  return name.length === 2 && name !== "id" ? name.toUpperCase() : words(name);
}

/** @param {Field} field @param {string | undefined} name @param {(name: string) => void} set @param {Album} album */
function picturePicker(field, name, set, { api, holder }) {
  const row = h("div", { class: "row" });
  /** @param {string} chosen */
  function draw(chosen) {
    const change = (/** @type {string} */ to) => {
      draw(to);
      set(to);
    };
    /** @param {File[]} files */
    async function upload(files) {
      const { name, data } = await api.post("counters", (await uploadsOf(files))[0]);
      holder.pictures = { ...holder.pictures, [name]: data };
      change(name);
    }
    const src = holder.pictures?.[chosen];
    fill(
      row,
      src && h("img", { src, alt: "Its picture", width: 36, height: 36 }),
      chosen
        ? button("Remove", () => change(""), { class: "small" })
        : button("Choose a picture…", () => chooseFiles(upload), { class: "small" }),
    );
  }
  draw(name ?? "");
  return h("div", { class: "field" }, h("span", {}, "Picture"), row, h("small", {}, field.about));
}

/** @param {Field} field @param {any} value @param {(value: any) => void} set @param {[string, string][]} [known] */
function control(field, value, set, known) {
  const props = { name: field.name, "data-key": field.name };
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const choices =
    known ??
    field.choices.map((each) => /** @type {[string, string]} */ ([each, titleOf(field, each)]));
  if (choices.length && !field.many) {
    const usual =
      field.default == null ? "—" : `As usual (${titleOf(field, String(field.default))})`;
    const offered = new Map(field.required && text ? choices : [["", usual], ...choices]);
    // What is written is shown even if it is no choice, such as a unit that cannot be drawn.
    if (!offered.has(text)) offered.set(text, text);
    return select([...offered], text, set, props);
  }
  if (field.form === "prose") return h("textarea", { rows: 4, ...whenTyped(set), ...props }, text);
  if (field.form === "table")
    return textBox(pairsText(value), (typed) => set(typed && pairs(typed)), {
      placeholder: "key=value, ...",
      ...props,
    });
  const placeholder =
    field.many && choices.length ? choices.map(([each]) => each).join(", ") : field.default;
  return textBox(text, set, { placeholder, ...props });
}

/** @param {Values | undefined} table */
function pairsText(table) {
  return Object.entries(table ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");
}

/** @param {string} text */
function pairs(text) {
  return Object.fromEntries(
    text.split(",").map((pair) => [...pair.split("="), ""].slice(0, 2).map((part) => part.trim())),
  );
}

/**
 * A table within a table, or a list of them.
 * @param {Field} field @param {Values} values @param {() => unknown} changed
 * @param {Record<string, [string, string][]>} known
 */
function nested(field, values, changed, known) {
  const group = h("fieldset", { class: "nested" });
  if (!field.many && !field.fields.some(({ required }) => required)) {
    const entry = values[field.name] ?? {};
    const kept = () => {
      if (Object.keys(entry).length) values[field.name] = entry;
      else delete values[field.name];
      changed();
    };
    fill(
      group,
      h("legend", {}, field.about || words(field.name)),
      fieldSet(field.fields, entry, kept, known),
    );
    return group;
  }
  /** @param {Values[]} entries */
  function draw(entries) {
    const keep = (/** @type {Values[]} */ kept) => {
      if (kept.length) values[field.name] = field.many ? kept : kept[0];
      else delete values[field.name];
      draw(kept);
      changed();
    };
    const rows = entries.map((entry) => {
      const remove = button("Remove", () => keep(entries.filter((other) => other !== entry)), {
        class: "small",
      });
      return h("div", { class: "entry" }, fieldSet(field.fields, entry, changed, known), remove);
    });
    const add = button(
      `Add to ${words(field.name).toLowerCase()}`,
      () => keep([...entries, starter(field.fields, known)]),
      {
        class: "small",
        "data-key": `add-${field.name}`,
      },
    );
    const hint = field.about && h("small", {}, field.about);
    fill(
      group,
      h("legend", {}, words(field.name)),
      hint,
      rows,
      (field.many || !entries.length) && add,
    );
  }
  draw([values[field.name] ?? []].flat());
  return group;
}

/** The first choice for each field that must have one. @param {Field[]} fields @param {Record<string, [string, string][]>} known */
export function starter(fields, known = {}) {
  const firsts = fields.map((field) => [
    field.name,
    field.required && (known[field.name]?.[0]?.[0] ?? field.choices[0]),
  ]);
  return /** @type {Values} */ (Object.fromEntries(firsts.filter(([, first]) => first)));
}
