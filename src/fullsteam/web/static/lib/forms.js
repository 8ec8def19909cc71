// Forms made from the server's description of a type, so that no rule set needs one of its own.

import { button, fill, h, words } from "./dom.js";
import { chooseFiles, uploadsOf } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { Field, Switch } from "./types.js" */
/** @import { Api } from "./api.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {[string, string] | [string, string, string]} Choice A value, its label, and any heading to list it under. */
/** @typedef {Record<string, Choice[]>} Known Choices that the server cannot know, by field. */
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
 * @param {Choice[]} choices
 * @param {string} chosen @param {(value: string) => unknown} change @param {Record<string, any>} props
 */
export function select(choices, chosen, change, props = {}) {
  const under = (/** @type {string | undefined} */ heading) =>
    choices
      .filter((choice) => choice[2] === heading)
      .map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const options = [...new Set(choices.map((choice) => choice[2]))].flatMap((label) =>
    label ? h("optgroup", { label }, under(label)) : under(label),
  );
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    change(target.value);
  return h("select", { onchange, ...props }, options);
}

/**
 * Several of some choices: those that are picked, and a list to pick another from.
 * @param {Choice[]} choices @param {string[]} picked @param {(picked: string[]) => unknown} change @param {Record<string, any>} props
 */
export function picks(choices, picked, change, props = {}) {
  const element = h("div", { class: "picked" });
  /** @param {string[]} values */
  function draw(values) {
    const set = (/** @type {string[]} */ to) => (draw(to), change(to));
    const chips = values.map((value) => {
      const label = choices.find(([each]) => each === value)?.[1] ?? value;
      const drop = () => set(values.filter((each) => each !== value));
      return button(`${label} ✕`, drop, { class: "small", "aria-label": `Remove ${label}` });
    });
    const rest = choices.filter(([value]) => !values.includes(value));
    const prompt = values.length ? "Add another…" : "—";
    const add = select([["", prompt], ...rest], "", (value) => set([...values, value]), props);
    // First, since a tap on a label goes to the first control in it.
    fill(element, add, chips);
  }
  draw(picked);
  return element;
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
 * @param {(Field & { label?: string })[]} fields @param {Values} values @param {() => unknown} changed
 * @param {Known} known
 * @param {Album} [album] Where a unit's own picture goes. Without it, none is offered.
 * @returns {HTMLElement}
 */
export function fieldSet(fields, values, changed = () => {}, known = {}, album) {
  /** @param {Field & { label?: string }} field */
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
    if (
      field.form === "picks" &&
      !(known[field.name] ?? field.choices).length &&
      !values[field.name]
    )
      return null;
    return labelled(
      (field.label ?? labelOf(field.name)) + (MEASURES[field.form] ?? ""),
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

/** @param {Field} field @param {any} value @param {(value: any) => void} set @param {Choice[]} [known] */
function control(field, value, set, known) {
  const props = { name: field.name, "data-key": field.name };
  if (field.required) value ??= field.default;
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const choices =
    known ??
    field.choices.map((each) => /** @type {[string, string]} */ ([each, titleOf(field, each)]));
  if (field.form === "picks" || (field.many && known))
    return picks(
      choices,
      text ? text.split(/\s*,\s*/) : [],
      (to) => set(to.length ? to : ""),
      props,
    );
  if (choices.length && !field.many) {
    const usual =
      field.default == null ? "—" : `${titleOf(field, String(field.default))} (as usual)`;
    const offered = new Map(choices.map(([value, label]) => [value, label]));
    const blank = /** @type {Choice[]} */ (field.required && text ? [] : [["", usual]]);
    // What is written is shown even if it is no choice, such as a unit that cannot be drawn.
    if (text && !offered.has(text)) offered.set(text, text);
    return select([...blank, ...offered], text, set, props);
  }
  if (field.form === "prose") return h("textarea", { rows: 4, ...whenTyped(set), ...props }, text);
  if (field.form === "table")
    return textBox(pairsText(value), (typed) => set(typed && pairs(typed)), {
      placeholder: pairsText(field.default) || "key=value, ...",
      ...props,
    });
  const rounded = (/** @type {unknown} */ each) =>
    typeof each === "number" ? +each.toFixed(3) : each;
  const usual = [field.default ?? []].flat().map(rounded).join(", ");
  const placeholder = field.many && !usual ? choices.map(([each]) => each).join(", ") : usual;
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
 * @param {Known} known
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
  /** A list that has a stock value is shown filled in, and kept whole once it is changed. @type {Values[]} */
  const usual = field.many ? structuredClone(field.default ?? []) : [];
  /** @param {Values[]} entries */
  function draw(entries) {
    const keep = (/** @type {Values[]} */ kept) => {
      if (kept.length || usual.length) values[field.name] = field.many ? kept : kept[0];
      else delete values[field.name];
      draw(kept);
      changed();
    };
    const edited = () => {
      if (field.many) values[field.name] = entries;
      return changed();
    };
    const rows = entries.map((entry) => {
      const remove = button("Remove", () => keep(entries.filter((other) => other !== entry)), {
        class: "small",
      });
      return h("div", { class: "entry" }, fieldSet(field.fields, entry, edited, known), remove);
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
  draw([values[field.name] ?? usual].flat());
  return group;
}

/** The first choice for each field that must have one. @param {Field[]} fields @param {Known} known */
export function starter(fields, known = {}) {
  const firsts = fields.map((field) => [
    field.name,
    field.required && (field.example || known[field.name]?.[0]?.[0] || field.choices[0]),
  ]);
  return /** @type {Values} */ (Object.fromEntries(firsts.filter(([, first]) => first)));
}

/** A key for a new entry, made from its title. @param {string} title @param {string[]} taken */
export function freeKey(title, taken) {
  const stem =
    title
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "own";
  let key = stem;
  for (let number = 2; taken.includes(key); number++) key = `${stem}-${number}`;
  return key;
}

/** One of the server's problems, with its place as a form's labels have it. @param {string} problem */
export function inWords(problem) {
  const [, path, cause] = problem.match(/^([^\s:"]+): (.*)$/s) ?? [];
  if (!path) return words(problem[0]) + problem.slice(1);
  const keys = path
    .replace(/^options\.[^.]+\.[^.]+\./, "")
    .replace(/s\.(\d+)/g, " $1")
    .split(".");
  return `${keys.map(labelOf).join(" › ")}: ${cause}`;
}

/** The pictures that a type's `art` can name. @param {Map<string, unknown>} art @returns {Choice[]} */
export function pictureChoices(art) {
  return [...art.keys()].filter((name) => !name.includes(":")).map((name) => [name, words(name)]);
}
