// Drawing terrain corner by corner, and reshaping it.

import { apart } from "../board/camera.js";
import { overlay } from "../board/shapes.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { fieldSet, labelled, select, textBox, titleOf } from "../lib/forms.js";
import { toast } from "../lib/notices.js";
import { tidy } from "./units.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/camera.js" */
/** @import { Point } from "../lib/types.js" */
/** @import { Draft } from "./draft.js" */

const HANDLE_PIXELS = 16;

export class TerrainTool {
  #index = -1;
  #type = "";
  #open = false;
  #listed = "";
  /** The corners so far, while an area is being drawn. @type {Point[] | null} */
  #corners = null;

  /** @param {Draft} draft @param {Board} board */
  constructor(draft, board) {
    this.draft = draft;
    this.board = board;
    this.element = h("div", { class: "stack" });
  }

  get #areas() {
    return this.draft.field("terrain") ? this.draft.list("terrain") : [];
  }

  /** @param {boolean} open */
  showing(open) {
    this.#open = open;
    this.outline();
  }

  /** @param {boolean} anew */
  update(anew) {
    const fields = this.draft.field("terrain")?.fields ?? [];
    const kinds = fields.find((field) => field.name === "type");
    const area = this.#areas[this.#index];
    this.outline();
    const listed = JSON.stringify(this.#areas.map(({ name, type }) => [name, type]));
    if (!kinds || !(anew || listed !== this.#listed)) return;
    this.#listed = listed;
    this.#type ||= kinds.choices[0];
    const types = kinds.choices.map(
      (type) => /** @type {[string, string]} */ ([type, titleOf(kinds, type)]),
    );
    const names = this.#areas.map(
      ({ name, type }, index) =>
        /** @type {[string, string]} */ ([`${index}`, `${index + 1}. ${name ?? type}`]),
    );
    const draw = (/** @type {Point[] | null} */ corners) => () => {
      this.#corners = corners;
      this.choose(-1);
    };
    const { width, height } = this.draft.sketch.scene;
    const patch = () =>
      this.finish(
        [
          [0.45, 0.45],
          [0.55, 0.45],
          [0.55, 0.55],
          [0.45, 0.55],
        ].map(([x, y]) => [tidy(x * width), tidy(y * height)]),
      );
    const typed = (/** @type {string} */ text) => {
      const corners = cornersIn(text);
      if (corners) this.reshape(corners);
      else toast("Each corner needs two numbers, such as: 10 5; 20 5; 20 12.5");
    };
    fill(
      this.element,
      labelled(
        "Draw",
        select(types, this.#type, (type) => (this.#type = type), {
          name: "new-terrain",
          "data-key": "new-terrain",
        }),
      ),
      this.#corners
        ? [
            h("p", { class: "hint" }, "Tap each corner on the table."),
            h(
              "div",
              { class: "row" },
              button("Finish", () => this.finish(this.#corners ?? []), {
                class: "primary",
                "data-key": "draw",
              }),
              button("Cancel", draw(null)),
            ),
          ]
        : h(
            "div",
            { class: "row" },
            button("Draw by tapping", draw([]), { "data-key": "draw" }),
            button("Put in the middle", patch),
          ),
      names.length > 0 &&
        select(
          [["-1", "Tap an area, or pick it here"], ...names],
          `${this.#index}`,
          (index) => this.choose(Number(index)),
          { "aria-label": "Area", "data-key": "area" },
        ),
      area && [
        h("p", { class: "hint" }, "Drag it, or any of its corners."),
        fieldSet(
          fields.filter((field) => field.name !== "points"),
          area,
          () => this.draft.filledIn(),
        ),
        labelled(
          "Corners",
          textBox(
            area.points.map((/** @type {Point} */ point) => point.join(" ")).join("; "),
            typed,
          ),
          "x y; x y; x y",
        ),
        button("Remove", () => this.remove()),
      ],
    );
  }

  /** @param {Point[]} points */
  outline(points = this.#corners ?? this.#areas[this.#index]?.points ?? []) {
    const handles = points.map(([x, y]) =>
      svg(
        "g",
        { transform: `translate(${x} ${y})` },
        svg("circle", { class: "handle steady", r: 6 }),
      ),
    );
    this.board.show(
      "preview",
      this.#open && [
        overlay({ points, style: "path", label: "", closed: true, look: "" }),
        ...handles,
      ],
    );
  }

  /** @param {number} index */
  choose(index) {
    this.#index = index;
    this.update(true);
  }

  remove() {
    this.#areas.splice(this.#index, 1);
    this.#index = -1;
    return this.draft.changed(true);
  }

  /** @param {Point[]} points */
  finish(points) {
    this.#corners = null;
    if (points.length > 1) this.#index = this.#areas.push({ type: this.#type, points }) - 1;
    return this.draft.changed(true);
  }

  /** @param {Point[]} points */
  reshape(points) {
    this.#areas[this.#index].points = points;
    return this.draft.changed(true);
  }

  /** @param {Point} at @param {string | null} _ */
  tap(at, _) {
    if (!this.#corners)
      return this.choose(this.#areas.map((area) => inside(at, area.points)).lastIndexOf(true));
    this.#corners.push([tidy(at[0]), tidy(at[1])]);
    this.outline();
  }

  /** @param {Point} at @param {string | null} _ @returns {Drag | null} */
  grab(at, _) {
    /** @type {Point[]} */
    const points = this.#areas[this.#index]?.points ?? [];
    const corner = points.findIndex(
      (point) => apart(point, at) * this.board.camera.scale < HANDLE_PIXELS,
    );
    if (corner < 0 && !inside(at, points)) return null;
    /** @param {Point} to @returns {Point[]} */
    const shifted = (to) =>
      points.map(([x, y], index) =>
        corner < 0 || index === corner
          ? [tidy(x + to[0] - at[0]), tidy(y + to[1] - at[1])]
          : [x, y],
      );
    return { move: (to) => this.outline(shifted(to)), drop: (to) => this.reshape(shifted(to)) };
  }
}

/** @param {string} text @returns {Point[] | null} */
function cornersIn(text) {
  const pairs = text
    .split(";")
    .filter((pair) => pair.trim())
    .map((pair) => pair.trim().split(/\s+/).map(Number));
  const sound =
    pairs.length > 1 && pairs.every((pair) => pair.length === 2 && pair.every(Number.isFinite));
  return sound ? pairs.map(([x, y]) => [x, y]) : null;
}

/** @param {Point} point @param {Point[]} corners */
function inside([x, y], corners) {
  const crossings = corners.filter(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}
