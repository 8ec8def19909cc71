// Placing, turning and fitting out units.

import { button, fill, fillIfChanged, h } from "../lib/dom.js";
import { fieldSet, labelled, select, titleOf } from "../lib/forms.js";
import { toast } from "../lib/notices.js";
import { seatName, sideOf } from "../lib/widgets.js";
import { cardHead, cardLines } from "../sheets/cards.js";
import { makeRoomFor } from "../shipyard/designs.js";
import { removeUnit } from "./references.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/camera.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Point } from "../lib/types.js" */
/** @import { Kept } from "../shipyard/designs.js" */
/** @import { Draft } from "./draft.js" */

const DESIGN = "design:";

/** @param {number} length */
export const tidy = (length) => Math.round(length * 10) / 10;

export class UnitTool {
  /** The index of the chosen unit in the draft, or -1. */
  #index = -1;
  #placing = false;
  /** @type {Values} */
  #next = {};

  /** @param {Draft} draft @param {Board} board @param {Kept[]} designs */
  constructor(draft, board, designs) {
    this.designs = designs;
    this.draft = draft;
    this.board = board;
    this.palette = h("div", { class: "stack" });
    this.list = h("div", { class: "stack" });
    this.card = h("div", { class: "stack fitted-out" });
    this.form = h("div", { class: "stack" });

    this.element = h("div", { class: "stack" }, this.palette, this.list, this.card, this.form);
  }

  get #fields() {
    return this.draft.field("units")?.fields ?? [];
  }

  /** @param {boolean} anew */
  update(anew) {
    const { draft, board } = this;
    const { scene, owners, sides } = draft.sketch;
    const placed = draft.list("units");
    if (this.#index >= placed.length) this.#index = -1;
    const cards = new Map([...scene.cards].reverse().map((card) => [owners[card.unit], card]));
    const card = cards.get(this.#index);
    board.flag(
      "selected",
      Object.keys(owners).filter((unit) => owners[unit] === this.#index),
    );
    this.drawPalette();
    const names = placed.map(
      (unit, index) =>
        /** @type {[string, string]} */ ([
          `${index}`,
          `${index + 1}. ${cards.get(index)?.name ?? unit.name ?? unit.type}`,
        ]),
    );
    fill(
      this.list,
      placed.length > 0 &&
        select(
          [["-1", "Tap a unit, or pick it here"], ...names],
          `${this.#index}`,
          (index) => this.choose(Number(index)),
          { "aria-label": "Unit", "data-key": "unit" },
        ),
      card && this.buttons(),
    );
    const side = sideOf(sides, card?.side ?? "");
    fill(
      this.card,
      card
        ? h(
            "article",
            { class: "card", vars: { side: side.colour } },
            cardHead(card, side),
            cardLines(card),
          )
        : this.#index >= 0 && this.buttons(),
    );
    if (anew) this.drawForm();
  }

  drawPalette() {
    const kinds = this.#fields.find((field) => field.name === "type");
    const seats = Object.keys(this.draft.sketch.seats);
    if (!kinds) return;
    this.#next = { type: kinds.choices[0], seat: seats[0], ...this.#next };
    if (this.#next.seat && !seats.includes(this.#next.seat)) this.#next.seat = seats[0];
    fillIfChanged(this.palette, [kinds.choices, seats, this.#placing], () => {
      const types = kinds.choices.map(
        (type) => /** @type {[string, string]} */ ([type, titleOf(kinds, type)]),
      );
      for (const { id, title } of this.designs) types.push([DESIGN + id, `Your design: ${title}`]);
      const owners = [...seats, ""].map(
        (seat) => /** @type {[string, string]} */ ([seat, seat ? seatName(seat) : "Nobody"]),
      );
      const { width, height } = this.draft.sketch.scene;
      const toggle = () => {
        this.#placing = !this.#placing;
        this.drawPalette();
      };
      return [
        h(
          "div",
          { class: "fields" },
          labelled(
            "Add a",
            select(types, this.#next.type, (type) => (this.#next.type = type), {
              name: "new-type",
            }),
          ),
          labelled(
            "For",
            select(owners, this.#next.seat, (seat) => (this.#next.seat = seat), {
              name: "new-seat",
            }),
          ),
        ),
        h(
          "div",
          { class: "row" },
          button("Place by tapping", toggle, {
            "aria-pressed": this.#placing,
            "data-key": "place",
          }),
          button("Put in the middle", () => this.place([width / 2, height / 2])),
        ),
      ];
    });
  }

  buttons() {
    const placed = this.draft.list("units");
    const unit = placed[this.#index];
    const turn = (/** @type {number} */ by) => () =>
      this.set({ heading: ((Number.parseFloat(unit.heading) || 0) + by + 360) % 360 });
    const { id, name, ...twin } = structuredClone(unit);
    const beside = { x: tidy(Number.parseFloat(unit.x ?? 0) + this.draft.sketch.scene.width / 25) };
    return h(
      "div",
      { class: "row" },
      button("⟲ 15°", turn(-15), { "data-key": "left" }),
      button("⟳ 15°", turn(15), { "data-key": "right" }),
      button("Copy", () => this.add({ ...twin, ...beside }), { "data-key": "copy" }),
      button("Remove", () => this.remove()),
    );
  }

  drawForm() {
    const unit = this.draft.list("units")[this.#index];
    fill(
      this.form,
      unit &&
        fieldSet(this.#fields, unit, () => this.draft.filledIn(), this.draft.known, {
          api: this.draft.api,
          holder: this.draft.content,
        }),
    );
  }

  /** @param {number} index */
  choose(index) {
    this.#index = index;
    this.update(true);
  }

  /** @param {Values} values */
  set(values) {
    Object.assign(this.draft.list("units")[this.#index], values);
    return this.draft.changed(true);
  }

  /** @param {Values} unit */
  add(unit) {
    this.#index = this.draft.list("units").push(unit) - 1;
    return this.draft.changed(true);
  }

  remove() {
    const dropped = removeUnit(this.draft.sketch.fields, this.draft.content, this.#index);
    if (dropped)
      toast(
        `${dropped > 1 ? "The objectives" : "The objective"} that named it went with it.`,
        "news",
      );
    this.#index = -1;
    return this.draft.changed(true);
  }

  /** A new unit faces the middle of the table. @param {Point} at */
  place([x, y]) {
    const { width, height } = this.draft.sketch.scene;
    const { type, seat } = this.#next;
    const heading =
      ((Math.round(Math.atan2(width / 2 - x, y - height / 2) / (Math.PI / 4)) + 8) % 8) * 45;
    const at = { x: tidy(x), y: tidy(y), heading };
    const design = this.designs.find(({ id }) => DESIGN + id === type)?.design;
    const side = this.draft.sketch.seats[seat];
    const { only = [] } = this.#fields.find(({ name }) => name === "side") ?? {};
    const owner =
      seat && (!only.length || only.includes(type)) && (seat === side ? { side } : { seat });
    if (!design) return this.add({ type, ...owner, ...at });
    makeRoomFor(this.draft.content, design, side);
    // A side that has been given its first seats no longer has one of its own name.
    if (this.draft.list("sides").some(({ id, seats }) => id === seat && seats?.length))
      for (const unit of this.draft.list("units").filter((each) => each.seat === side)) {
        unit.side = side;
        delete unit.seat;
      }
    return this.add({
      ...structuredClone(design.units[0]),
      ...(seat === side ? { side } : { seat }),
      ...at,
    });
  }

  /** @param {Point} at @param {string | null} unit */
  tap(at, unit) {
    if (unit || !this.#placing) this.choose(this.draft.sketch.owners[unit ?? ""] ?? -1);
    else this.place(at);
  }

  /** @param {Point} _ @param {string | null} unit @returns {Drag | null} */
  grab(_, unit) {
    if (!unit) return null;
    this.choose(this.draft.sketch.owners[unit]);
    return {
      move: (to) => this.board.move(unit, to),
      drop: ([x, y]) => this.set({ x: tidy(x), y: tidy(y) }),
    };
  }
}
