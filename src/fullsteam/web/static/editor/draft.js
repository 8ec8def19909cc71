// The scenario being edited: plain values, with undo, kept through a reload and drawn by the server.

import { follow, unitsNamed } from "./references.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Field, Scene, Livery, Switch } from "../lib/types.js" */
/**
 * @typedef {{ problems: string[], scene: Scene, owners: Record<string, number>, sides: Livery[], art: Record<string, string>,
 *   seats: Record<string, string>, fields: Field[], switches: Switch[], changes: string[] }} Sketch
 */

export class Draft {
  /** What was last sound enough to draw, with the problems of the draft as it is. */
  sketch = /** @type {Sketch} */ ({});
  /** Called when the sketch changes; `anew` if the values were swapped for others. @type {(anew: boolean) => void} */
  drawn = () => {};
  /** @type {string[]} */
  #history = [];
  /** The last content that could be drawn, to fall back on after a reload. @type {Values} */
  #sound;

  /** @param {Api} api @param {Values} from A scenario, game or rule set. @param {Values} content */
  constructor(api, from, content) {
    this.api = api;
    this.from = from;
    this.content = content;
    this.#sound = structuredClone(content);
  }

  /** Take up unsaved work on this scenario, game or rule set; or else begin from it. @param {Api} api @param {Values} from */
  static async open(api, from) {
    const unsaved = JSON.parse(localStorage.getItem(memoryOf(from)) ?? "null");
    const draft = new Draft(api, from, unsaved?.sound ?? (await api.post("editor/begin", from)));
    await draft.changed();
    if (!draft.sketch.scene) throw new Error(draft.sketch.problems.join("\n"));
    if (unsaved) await draft.replace(unsaved.content);
    return draft;
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get unsaved() {
    return localStorage.getItem(memoryOf(this.from)) !== null;
  }

  /** One of the scenario's lists, such as its units. @param {string} name @returns {Values[]} */
  list(name) {
    return (this.content[name] ??= []);
  }

  /** @param {string} name */
  field(name) {
    return this.sketch.fields.find((field) => field.name === name);
  }

  /** Choices that only the draft knows, by the fields that take them. */
  get known() {
    const pairs = (/** @type {string[]} */ ids) =>
      ids.map((id) => /** @type {[string, string]} */ ([id, id]));
    return {
      side: pairs(this.sketch.sides.map((side) => side.id)),
      seat: pairs(Object.keys(this.sketch.seats)),
    };
  }

  /** Call after a form changes `content`. A unit that is now referred to needs its id written down. */
  filledIn() {
    const { fields, owners } = this.sketch;
    const before = this.request().content;
    const named = unitsNamed(fields, before);
    for (const id of unitsNamed(fields, this.content).filter((each) => !named.includes(each))) {
      const unit = this.list("units")[owners[id]];
      if (unit) unit.id ??= id;
    }
    const typed = JSON.stringify(this.content);
    follow(fields, before, this.content);
    return this.changed(typed !== JSON.stringify(this.content));
  }

  /** Call after changing `content`. */
  async changed(anew = false) {
    const text = JSON.stringify(this.content, (_, value) =>
      Array.isArray(value) && !value.length ? undefined : value,
    );
    if (text !== this.#history.at(-1)) {
      this.#history.push(text);
      if (this.canUndo) this.#remember();
    }
    const sketch = await this.api
      .post("editor/sketch", { content: JSON.parse(text) })
      .catch((error) => {
        if (this.sketch.scene) this.drawn(anew); // It is kept in the browser, and must say that it is not saved.
        throw error;
      });
    if (text !== this.#history.at(-1)) return;
    if (sketch.scene) this.#sound = JSON.parse(text);
    this.sketch = { ...this.sketch, ...sketch };
    this.drawn(anew);
  }

  /** @param {Values} content */
  replace(content) {
    this.content = content;
    return this.changed(true);
  }

  undo() {
    if (!this.canUndo) return;
    this.#history.pop();
    this.content = JSON.parse(this.#history.at(-1) ?? "");
    this.#remember();
    return this.changed(true);
  }

  /** Ask the server something about the draft as it stands. @param {Values} more */
  request(more = {}) {
    return { content: JSON.parse(this.#history.at(-1) ?? ""), ...more };
  }

  /** A stock scenario, or one given a new `title`, is saved as a new one, which is then the one being edited. */
  async save(title = "") {
    if (title || this.unsaved || !this.from.scenario) {
      const { content } = this.request();
      const saved = this.#history.at(-1);
      const kept = await this.api.post("editor/save", {
        content: title ? { ...content, title } : content,
        replacing: title ? "" : (this.from.scenario ?? ""),
      });
      const editedSince = saved !== this.#history.at(-1);
      if (kept.title !== content.title) await this.replace({ ...this.content, title: kept.title });
      localStorage.removeItem(memoryOf(this.from));
      this.from = { scenario: kept.id };
      if (editedSince) this.#remember();
    }
    this.drawn(false);
    return this.from.scenario;
  }

  /** An id to play, print or simulate it by as it stands, which saves over nothing. @returns {Promise<string>} */
  async lend() {
    if (this.from.scenario && !this.unsaved) return this.from.scenario;
    return (await this.api.post("editor/lend", this.request())).id;
  }

  /** Go back to what was last saved. Undo brings the changes back. */
  async revert() {
    await this.replace(await this.api.post("editor/begin", this.from));
    localStorage.removeItem(memoryOf(this.from));
    this.drawn(false);
  }

  /** Take up an earlier version, as an edit that has yet to be saved. @param {string} version */
  async restore(version) {
    await this.replace(await this.api.post("editor/begin", { ...this.from, version }));
  }

  #remember() {
    localStorage.setItem(
      memoryOf(this.from),
      JSON.stringify({ content: this.content, sound: this.#sound }),
    );
  }
}

/** The way to a scenario's editor; or `back` to the draft that it is a trial of. @param {string} scenario @param {URLSearchParams} query */
export function editorOf(scenario, query) {
  return `#/editor?${query.get("back") || new URLSearchParams({ scenario })}`;
}

/** @param {Values} from */
function memoryOf(from) {
  return `draft/${JSON.stringify(from)}`;
}
