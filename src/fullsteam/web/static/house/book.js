// The set of house rules being edited: plain values, with undo, kept through a reload.

import { recall, remember } from "../lib/memory.js";
import { isOwn } from "./picker.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Proof } from "../lib/types.js" */

export class Book {
  proof = /** @type {Proof} */ ({});
  /** The group of figures that is open, and any entry of it. @type {[string, string]} */
  page = ["general", ""];
  /** Called when the proof changes; `anew` if the forms must be made again. @type {(anew: boolean) => void} */
  drawn = () => {};
  /** @type {string[]} */
  #history = [];
  #saved;
  #asked = 0;

  /** @param {Api} api @param {string} id Empty for a new set. @param {Values} content As it was saved. */
  constructor(api, id, content) {
    this.api = api;
    this.id = id;
    this.#saved = textOf(content);
    /** @type {Values} */
    this.content = recall(`house/${content.ruleset}/${id}`, null) ?? content;
    this.#history.push(this.#saved);
  }

  get unsaved() {
    return textOf(this.content) !== this.#saved;
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get request() {
    return { content: JSON.parse(textOf(this.content)) };
  }

  /** @returns {Values[]} */
  get triggers() {
    return (this.content.triggers ??= []);
  }

  /** @returns {Record<string, Values>} */
  get conditions() {
    return (this.content.conditions ??= {});
  }

  /** Call after changing `content` or `page`. */
  async changed(anew = false) {
    const [asked, text] = [++this.#asked, textOf(this.content)];
    if (text !== this.#history.at(-1)) this.#history.push(text);
    this.#remember();
    const [group, entry] = this.page;
    const page = [group, entry, this.content[group]?.[entry]?.like ?? ""];
    try {
      const proof = await this.api.post("house-rules/proof", { ...this.request, page });
      if (asked === this.#asked) this.proof = proof;
    } finally {
      if (asked === this.#asked || anew) this.drawn(anew);
    }
  }

  /** @param {Values} content */
  replace(content) {
    this.content = content;
    this.page = ["general", ""];
    return this.changed(true);
  }

  undo() {
    this.#history.pop();
    return this.replace(JSON.parse(this.#history.at(-1) ?? this.#saved));
  }

  revert() {
    return this.replace(JSON.parse(this.#saved));
  }

  /** An example, or a set that is to be kept `apart`, is saved as a new one. */
  async save(apart = false) {
    const replacing = apart || !isOwn(this) ? "" : this.id;
    const { id, title } = await this.api.post("house-rules/save", { ...this.request, replacing });
    remember(this.#key, null);
    this.id = id;
    this.content.title = title;
    this.#saved = textOf(this.content);
    await this.changed(true);
  }

  get #key() {
    return `house/${this.content.ruleset}/${this.id}`;
  }

  #remember() {
    remember(this.#key, this.unsaved ? this.content : null);
  }
}

/** Without the empty lists and tables that forms leave about. @param {Values} content */
function textOf(content) {
  const { triggers, ...rest } = content;
  return JSON.stringify({
    ...pruned(rest),
    ...(triggers?.length && { triggers: triggers.map(pruned) }),
  });
}

/** @param {Values} table @returns {Values} */
function pruned(table) {
  const isTable = (/** @type {unknown} */ value) => value?.constructor === Object;
  const entries = Object.entries(table).map(([key, value]) => [
    key,
    isTable(value) ? pruned(value) : value,
  ]);
  return Object.fromEntries(
    entries.filter(([, value]) => !isTable(value) || Object.keys(value).length),
  );
}
