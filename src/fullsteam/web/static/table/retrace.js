// The game master's hold on time: undo, redo and pause, and the way out of a game in trouble.

import { button, h } from "../lib/dom.js";

/** @import { Link } from "./link.js" */

/** @param {Link} link @param {"undo" | "redo"} name */
function retrace(link, name, details = {}) {
  return link.command(name, { moment: link.state.status.moment, ...details });
}

/** Each way back, in words, since a finger cannot hover. @param {Link} link @returns {[string, () => unknown][]} */
export function waysBack(link) {
  const { retrace: ways, moment } = link.state.status;
  if (!ways?.undo) return [];
  return [
    [`Take back ${ways.undo}`, () => retrace(link, "undo", { moment })],
    [
      `Go back to the start of turn ${ways.turn}`,
      () => retrace(link, "undo", { moment, whole_turn: true }),
    ],
  ];
}

/** @param {Link} link @returns {[string, () => unknown][]} */
export function waysOn(link) {
  const { game, status } = link.state;
  const { retrace: ways, paused } = status;
  /** @type {[string, () => unknown][]} */
  const items = ways?.redo ? [[`Restore ${ways.redo}`, () => retrace(link, "redo")]] : [];
  if (game.master && !paused && !status.outcome && game.seats.some((seat) => seat.bot))
    items.push(["Stop the bots for now", () => link.command("pause", { paused: true })]);
  return items;
}

/** @param {Link} link @param {number} turn */
function turnButton(link, turn) {
  return button("⇤", () => retrace(link, "undo", { whole_turn: true }), {
    disabled: !turn,
    "aria-label": "Back to the start of the turn",
    title: turn > 0 && `Go back to the start of turn ${turn}`,
    "data-key": "undo-turn",
  });
}

/** @param {Link} link */
export function undoButtons(link) {
  const { undo = "", turn = 0, redo = "" } = link.state.status.retrace ?? {};
  return [
    ...(link.state.game.seats.length ? [turnButton(link, undo ? turn : 0)] : []),
    button("↶", () => retrace(link, "undo"), {
      disabled: !undo,
      "aria-label": "Undo",
      title: undo && `Undo ${undo}: the dice will fall the same`,
      "data-key": "undo",
    }),
    button("↷", () => retrace(link, "redo"), {
      disabled: !redo,
      "aria-label": "Redo",
      title: redo && `Redo ${redo}`,
      "data-key": "redo",
    }),
  ];
}

/** @param {Link} link */
export function pauseButton(link) {
  const { paused } = link.state.status;
  return button("❙❙", () => link.command("pause", { paused: !paused }), {
    "aria-label": "Pause",
    "aria-pressed": paused,
    title: "Pause the bots",
    "data-key": "pause",
  });
}

/** @param {Link} link */
export function pausePanel(link) {
  const redo = link.state.status.retrace?.redo;
  const playOn = () => link.command("pause", { paused: false });
  return h(
    "div",
    { class: "stack paused", "data-key": "paused" },
    h("h2", {}, "Paused"),
    !link.state.game.master && h("p", { class: "hint" }, "The game master can let it play on."),
    redo && h("p", { class: "hint" }, "If it plays on from here, there will be nothing to redo."),
    link.state.game.master &&
      h(
        "div",
        { class: "row" },
        redo && button(`Restore ${redo}`, () => retrace(link, "redo")),
        button("Play on", playOn, { class: "primary", "data-key": "play-on" }),
      ),
  );
}

/** @param {Link} link */
export function troublePanel(link) {
  return h(
    "div",
    { class: "stack trouble" },
    h("p", { class: "problem" }, link.state.status.trouble),
    h("p", { class: "hint" }, "Nothing is lost. The game master can undo, or edit what is wrong."),
    waysBack(link).map(([label, act]) => button(label, act)),
  );
}
