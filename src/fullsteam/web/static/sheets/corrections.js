// The game master's pencil on a record sheet. Each change is made at once, and can be undone.

import { button, h, patch, words } from "../lib/dom.js";
import { select, textBox, tickBox } from "../lib/forms.js";
import { seatName } from "../lib/widgets.js";
import { define, Panel } from "../table/panel.js";
import { cardOf } from "../table/state.js";
import { sheetPicture } from "./picture.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Correction, Sheet } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

const FEW = 8; // With more, those of each part wait until it is picked.

export class Corrections extends Panel {
  /** @type {Correction[]} */
  #offered = [];
  /** @type {Omit<Sheet, "corrections">} */
  #marks = { conditions: {}, held: [], note: "" };
  #part = "";

  /** @param {Link} link @param {string} unit @param {Child} more What else can be done to it. @param {(unit: string) => unknown} turnTo Open another's sheet. */
  constructor(link, unit, more, turnTo) {
    super(link, ["scene"]);
    this.unit = unit;
    this.more = more;
    this.turnTo = turnTo;
    this.className = "stack corrections";
  }

  async update() {
    const { scene } = this.state;
    if (!cardOf(this.state, this.unit)) return this.closest("dialog")?.close();
    const { corrections, ...marks } = await this.link.get(
      `units/${encodeURIComponent(this.unit)}/corrections`,
    );
    if (scene !== this.state.scene) return;
    this.#offered = corrections;
    this.#marks = marks;
    patch(this, this.render());
  }

  /** @param {Record<string, string>} values */
  async set(values) {
    const settings = Object.entries(values).map(
      ([path, value]) => `units.${this.unit}.${path}=${value}`,
    );
    await this.link.command("edit", { settings });
  }

  render() {
    const card = cardOf(this.state, this.unit);
    if (!card) return null;
    const { seats } = this.state.game;
    const pick = (/** @type {string} */ key) => {
      if (cardOf(this.state, key)) return this.turnTo(key); // One of the crew has a sheet of their own.
      this.#part = key;
      patch(this, this.render());
    };
    const parts = card.parts.filter(
      ({ key }) => cardOf(this.state, key) || this.#offered.some(({ part }) => part === key),
    );
    const folded = this.#offered.length > FEW || parts.some(({ key }) => cardOf(this.state, key));
    const chosen = this.#part || this.#offered.find(({ part }) => part)?.part;
    const shown = this.#offered.filter(({ part }) => !folded || !part || part === chosen);
    const chips = parts.map(({ key, label }) =>
      button(words(label), () => pick(key), {
        class: "small",
        "aria-pressed": key === chosen,
        "data-key": key,
      }),
    );
    const name = h("input", {
      type: "text",
      value: card.name,
      onchange: (/** @type {Event} */ event) => this.set({ name: valueOf(event) }),
    });
    const commander = select(
      seats.map(({ id }) => [id, seatName(id)]),
      card.seat,
      (seat) => this.set({ seat, side: seats.find(({ id }) => id === seat)?.side ?? "" }),
    );
    return [
      sheetPicture(
        card,
        this.state.game.sides,
        folded
          ? { tap: ({ key }) => pick(key), offers: (part) => parts.includes(part), chosen }
          : {},
      ),
      folded && h("div", { class: "row" }, chips),
      ...shown.map((correction) => this.row(correction)),
      ...this.marks(),
      h("label", { class: "correction", "data-key": "name" }, "Name", name),
      card.seat &&
        seats.length > 1 &&
        h("label", { class: "correction", "data-key": "seat" }, "Played by", commander),
      h(
        "div",
        { class: "row" },
        card.gone && button("Bring it back", () => this.set({ gone: "none" })),
        this.more,
      ),
    ];
  }

  /** The conditions of house rules, and a note. */
  marks() {
    const { conditions, held, note } = this.#marks;
    const ticks = Object.entries(conditions).map(([id, title]) => {
      const others = held.filter((each) => each !== id);
      const mark = (/** @type {boolean} */ on) =>
        this.set({ conditions: `${on ? [...others, id] : others}` });
      return tickBox(title, held.includes(id), mark, `${id}=${held.includes(id)}`);
    });
    const props = { placeholder: "Such as: gun jammed", maxlength: 120, "data-key": note };
    return [
      ticks.length > 0 && h("div", { class: "rule-picker", "data-key": "conditions" }, ticks),
      h(
        "label",
        { class: "correction", "data-key": "note" },
        "A note, for all to see",
        textBox(note, (note) => this.set({ note }), props),
      ),
    ];
  }

  /** @param {Correction} correction */
  row({ label, path, value, choices, boxes, measure, hint }) {
    const set = (/** @type {string} */ to) => this.set({ [path]: to });
    const props = { class: "correction", "data-key": path };
    if (boxes) {
      const values = choices.map(([each]) => each);
      const lost = values.indexOf(value);
      // A tap on the last box that is crossed off rubs it out.
      const drawn = choices.slice(1).map(([, reading], n) =>
        button("", () => set(values[n + 1 === lost ? n : n + 1]), {
          class: "box",
          "aria-pressed": n < lost,
          "aria-label": `${words(label)}: ${reading}`,
        }),
      );
      return h(
        "div",
        props,
        h("span", {}, words(label), " ", h("b", {}, choices[lost]?.[1] ?? value)),
        h("div", { class: "row" }, drawn),
      );
    }
    const onchange = (/** @type {Event} */ event) => set(valueOf(event));
    const control = choices.length
      ? select(choices, value, set)
      : h("input", { type: "number", step: "any", value, onchange, "data-key": value });
    return h(
      "label",
      props,
      words(label) + (measure || hint ? ` (${measure || hint})` : ""),
      control,
    );
  }
}
define("corrections", Corrections);

/** @param {Event} event */
function valueOf({ target }) {
  return target instanceof HTMLInputElement ? target.value : "";
}
