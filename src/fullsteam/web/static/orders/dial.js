// The dial: speeds up the side, turns across, and a ghost on the table where each would end.

import { pathOf } from "../board/shapes.js";
import { button, h, svg } from "../lib/dom.js";

/** @import { Dial, Foreseen, Point } from "../lib/types.js" */
/** @import { Desk, Picker } from "./orders.js" */

/** @param {Desk} desk @param {Dial} input @returns {Picker} */
export function dialPicker(desk, { options, layout }) {
  let chosen = String(desk.start);
  /** @type {Foreseen[]} */
  let previews = [];
  const distinct = (/** @type {number[]} */ values) => [...new Set(values)].sort((a, b) => a - b);
  const speeds = distinct(layout.map(([speed]) => speed)).reverse();
  const turns = distinct(layout.map(([, turn]) => turn));
  const look = (value = chosen) =>
    desk.show(previews[options.findIndex((option) => option.value === value)]);

  const keys = options.map(({ value, label }, index) => {
    const [speed, turn] = layout[index];
    const place = {
      row: speeds.indexOf(speed) + 1,
      column: speed < 0 ? "2 / -1" : turns.indexOf(turn) + 2,
    };
    return button(speed < 0 ? label : arrow(speed, turn), () => pick(value), {
      vars: place,
      title: `${value}: ${label}`,
      "aria-label": label,
      "aria-pressed": value === chosen,
      "data-key": value,
      onpointerenter: () => look(value),
      onpointerleave: () => look(),
      onfocus: () => look(value),
      onblur: () => look(),
    });
  });

  /** @param {string} value */
  function pick(value) {
    chosen = value;
    desk.plan(value);
    keys.forEach((key, index) =>
      key.setAttribute("aria-pressed", String(options[index].value === value)),
    );
    look();
    desk.next();
  }

  desk.ask({ answers: options.map((option) => option.value) }).then((found) => {
    previews = found;
    const paths = found.flatMap(({ shapes }) => shapes.filter(({ style }) => style === "path"));
    const d = paths.map(({ points }) => pathOf(points, false)).join("");
    if (found.length) desk.board.show("reach", svg("path", { class: "shape choices", d }));
    desk.reveal([...paths.flatMap(({ points }) => points.slice(-1)), ...nearestEnemy(desk)]);
    found.forEach((preview, index) => keys[index].classList.toggle("risky", !!preview.warning));
    look();
  });
  const scale = speeds.map(
    (speed, row) => speed >= 0 && h("b", { vars: { row: row + 1, column: 1 } }, speed),
  );
  return {
    element: h("div", { class: "dial", vars: { columns: turns.length } }, scale, keys),
  };
}

/** A dial is set with an eye on whoever is nearest. @param {Desk} desk @returns {Point[]} */
function nearestEnemy({ board, prompt }) {
  const { x = 0, y = 0, side } = board.token(prompt.unit) ?? {};
  const enemies = board.scene?.tokens.filter((token) => token.side !== side) ?? [];
  enemies.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  return enemies.slice(0, 2).map((enemy) => [enemy.x, enemy.y]);
}

/** @param {number} speed @param {number} turn */
function arrow(speed, turn) {
  const size = Math.abs(turn);
  let d = "M0 9V-8M-5-3l5-6 5 6";
  if (!speed && !turn) d = "M-5-5h10v10H-5z";
  else if (size > 135) d = "M-5 9V-3a5 5 0 0 1 10 0v9M1 2l4 5 4-5";
  else if (size > 67) d = "M-6 9V2q0-5 5-5h9M3-8l6 5-6 5";
  else if (size) d = "M-4 9V5q0-4 3-7l6-6M-2-8h7v7";
  return svg(
    "svg",
    { viewBox: "-12 -12 24 24", "aria-hidden": true },
    svg("path", { d, transform: turn < 0 && "scale(-1 1)" }),
  );
}
