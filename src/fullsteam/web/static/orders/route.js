// Steering: point at the table, and the server finds a legal path there.

import { overlay, placeOf } from "../board/shapes.js";
import { h } from "../lib/dom.js";
import { distance } from "../lib/widgets.js";

/** @import { Point, Foreseen, Route } from "../lib/types.js" */
/** @import { Desk, Picker } from "./orders.js" */

const NEARLY = 0.99999; // Dead astern, left and right could not be told apart.
const DEGREE = Math.PI / 180;

/** @param {Desk} desk @param {Route} input @returns {Picker} */
export function routePicker(desk, { least, most, rise }) {
  const { board, prompt } = desk;
  const { x = 0, y = 0, heading = 0, side } = board.token(prompt.unit) ?? {};
  const measure = board.scene?.measure ?? "in";
  /** The newest wish, which waits while the one before is being answered. @type {number[] | null} */
  let wish = null;
  /** @type {Point | null} */
  let aim = null;

  const turn = slider(
    "Towards",
    -180,
    180,
    0,
    (value) => (value ? `${Math.abs(value)}° ${value < 0 ? "left" : "right"}` : "ahead"),
    "5",
  );
  const far = slider("Distance", least, most, most, (value) => distance(value, measure));
  const climb = slider("Climb", -rise, rise, 0, (value) => distance(value, measure));

  /** @param {Foreseen | undefined} preview */
  function show(preview) {
    if (aim && preview?.answer != null) desk.plan(preview.answer);
    desk.show(preview);
  }

  let settled = desk.ask({ answers: [null, desk.start] }).then(([area, usual]) => {
    if (!area) return;
    board.show("reach", area.shapes.map(overlay));
    show(usual);
    if (!aim) readOff(usual);
    const others = (board.scene?.tokens ?? []).filter((token) => token.side !== side);
    others.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    const near = others
      .slice(0, 1)
      .filter((other) => Math.hypot(other.x - x, other.y - y) < 8 * most);
    const reach = [area, usual].flatMap(({ shapes }) =>
      shapes.filter(({ style }) => style !== "arc"),
    );
    desk.reveal([...reach.flatMap(({ points }) => points), ...near.map(placeOf)]);
  });

  /** Set the sliders to an order that was not given by them. @param {Foreseen} preview */
  function readOff({ answer, ghost }) {
    const legs = Array.isArray(answer) ? answer : [];
    const run = legs.reduce((sum, leg) => sum + Math.abs(leg.length), 0);
    far.set(run);
    climb.set(legs.reduce((sum, leg) => sum + leg.climb, 0));
    if (ghost && run) turn.set(offNose([ghost[0], ghost[1]]));
  }

  /** Degrees to the right of where the unit faces. @param {Point} to */
  function offNose(to) {
    return ((Math.atan2(to[0] - x, y - to[1]) / DEGREE - heading + 900) % 360) - 180;
  }

  /** @param {Point} to */
  function steer(to) {
    aim = to;
    const waiting = wish !== null;
    wish = [...to, climb.input.valueAsNumber];
    if (waiting) return;
    settled = settled
      .catch(() => {})
      .then(async () => {
        const newest = wish ?? [];
        wish = null;
        show((await desk.ask({ to: newest }))[0]);
      });
  }

  /** @param {Point} to */
  function point(to) {
    turn.set(offNose(to));
    far.set(Math.hypot(to[0] - x, to[1] - y));
    steer(to);
  }

  /** @returns {Point} */
  function dialled() {
    const [bearing, run] = [
      (heading + turn.input.valueAsNumber * NEARLY) * DEGREE,
      far.input.valueAsNumber,
    ];
    return [x + run * Math.sin(bearing), y - run * Math.cos(bearing)];
  }

  far.input.addEventListener("input", () => steer(dialled()));
  turn.input.addEventListener("input", () => {
    // From a standstill, a direction alone would go nowhere.
    if (!aim && !far.input.valueAsNumber) far.set(most);
    steer(dialled());
  });
  climb.input.addEventListener("input", () => steer(aim ?? dialled()));
  const hint = h("p", { class: "hint" }, "Tap the table where you want to go, or use these.");
  return {
    element: h(
      "div",
      { class: "steering" },
      hint,
      turn.element,
      least < most && far.element,
      rise > 0 && climb.element,
    ),
    settled: () => settled.catch(() => {}), // If the line dropped, the ghost in sight is the order.
    tap(at, unit) {
      const other = board.token(unit);
      // A counter covers more ground than its unit does, and may have been fanned out from it.
      point(other ? placeOf(other) : at);
      return true;
    },
    grab: (_, unit) => (unit === prompt.unit ? { move: point, drop: point } : null),
  };
}

/** @param {string} label @param {number} min @param {number} max @param {number} value @param {(value: number) => string} say */
function slider(label, min, max, value, say, step = "any") {
  // A range with an end such as 99.99999999999999 holds a rounded value past it, and so is invalid.
  const ends = {
    min: Math.ceil(min * 1000 - 1e-6) / 1000,
    max: Math.floor(max * 1000 + 1e-6) / 1000,
  };
  const input = h("input", { type: "range", ...ends, step, value });
  const reading = h("output", {}, say(value));
  const set = (/** @type {number} */ to) => {
    input.valueAsNumber = to;
    reading.textContent = say(input.valueAsNumber);
  };
  input.addEventListener("input", () => set(input.valueAsNumber));
  return { input, set, element: h("label", {}, label, input, reading) };
}
