// The scenario being edited: plain values, with undo, kept through a reload and drawn by the server.

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Field, Scene, Livery, Switch } from "../lib/types.js" */
/**
 * @typedef {{ problems: string[], scene: Scene, owners: Record<string, number>, sides: Livery[], art: Record<string, string>,
 *   seats: Record<string, string>, fields: Field[], switches: Switch[] }} Sketch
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
    for (const id of unitsNamed(this.sketch.fields, this.content)) {
      const unit = this.list("units")[this.sketch.owners[id]];
      if (unit) unit.id ??= id;
    }
    return this.changed();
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
    const sketch = await this.api.post("editor/sketch", { content: JSON.parse(text) });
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

  /** A stock scenario is saved as a new one of the host's own, which is then the one being edited. */
  async save() {
    if (this.unsaved || !this.from.scenario) {
      const saved = this.#history.at(-1);
      const { id } = await this.api.post(
        "editor/save",
        this.request({ replacing: this.from.scenario ?? "" }),
      );
      localStorage.removeItem(memoryOf(this.from));
      this.from = { scenario: id };
      if (saved !== this.#history.at(-1)) this.#remember();
    }
    this.drawn(false);
    return this.from.scenario;
  }

  /** Go back to what was last saved. Undo brings the changes back. */
  async revert() {
    await this.replace(await this.api.post("editor/begin", this.from));
    localStorage.removeItem(memoryOf(this.from));
    this.drawn(false);
  }

  #remember() {
    localStorage.setItem(
      memoryOf(this.from),
      JSON.stringify({ content: this.content, sound: this.#sound }),
    );
  }
}

/** @param {Field[]} fields @param {Values} values @returns {string[]} */
function unitsNamed(fields, values) {
  return fields.flatMap((field) => {
    const held = [values[field.name] ?? []].flat();
    // A list of them is typed as one text, with commas.
    if (field.form === "unit") return held.flatMap((ids) => String(ids).split(/\s*,\s*/));
    return held.flatMap((entry) => unitsNamed(field.fields, entry));
  });
}

/** @param {Values} from */
function memoryOf(from) {
  return `draft/${JSON.stringify(from)}`;
}
