// The scenario being edited: plain values, with undo, kept through a reload and drawn by the server.

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Field, Scene, Side, Switch } from "../lib/types.js" */
/**
 * @typedef {{ problems: string[], scene: Scene, owners: Record<string, number>, sides: Side[],
 *   seats: Record<string, string>, fields: Field[], switches: Switch[] }} Sketch
 */

export class Draft {
  /** What was last sound enough to draw, with the problems of the draft as it is. */
  sketch = /** @type {Sketch} */ ({});
  /** Called when the sketch changes; `anew` if the values were swapped for others. @type {(anew: boolean) => void} */
  drawn = () => {};
  /** @type {string[]} */
  #history = [];

  /** @param {Api} api @param {string} memory Where it is stored. @param {Values} content @param {string} savedAs */
  constructor(api, memory, content, savedAs) {
    this.api = api;
    this.memory = memory;
    this.content = content;
    this.savedAs = savedAs;
  }

  /** Take up unsaved work on this scenario, game or rule set; or else begin from it. @param {Api} api @param {Values} from */
  static async open(api, from, afresh = false) {
    const memory = `draft/${JSON.stringify(from)}`;
    const unsaved = afresh ? null : JSON.parse(localStorage.getItem(memory) ?? "null");
    localStorage.removeItem(memory);
    const content = unsaved?.content ?? (await api.post("editor/begin", from));
    const draft = new Draft(api, memory, content, unsaved?.savedAs ?? from.scenario ?? "");
    await draft.changed();
    if (unsaved) draft.#remember();
    if (!draft.sketch.scene) throw new Error(draft.sketch.problems.join("\n"));
    return draft;
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get unsaved() {
    return localStorage.getItem(this.memory) !== null;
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
    const units = pairs(
      this.list("units")
        .map((unit) => unit.id)
        .filter(Boolean),
    );
    return {
      side: pairs(this.sketch.sides.map((side) => side.id)),
      seat: pairs(Object.keys(this.sketch.seats)),
      unit: units,
      aboard: units,
    };
  }

  /** Call after changing `content`. */
  async changed(anew = false) {
    const text = JSON.stringify(this.content, (_, value) =>
      Array.isArray(value) && !value.length ? undefined : value,
    );
    if (text !== this.#history.at(-1)) this.#history.push(text);
    if (this.canUndo) this.#remember();
    const sketch = await this.api.post("editor/sketch", { content: JSON.parse(text) });
    if (text !== this.#history.at(-1)) return;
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

  /** A stock scenario is saved as a new one of the host's own. */
  async save() {
    if (this.unsaved || !this.savedAs) {
      this.savedAs = (
        await this.api.post("editor/save", this.request({ replacing: this.savedAs }))
      ).id;
    }
    localStorage.removeItem(this.memory);
    this.drawn(false);
    return this.savedAs;
  }

  #remember() {
    localStorage.setItem(
      this.memory,
      JSON.stringify({ content: this.content, savedAs: this.savedAs }),
    );
  }
}
