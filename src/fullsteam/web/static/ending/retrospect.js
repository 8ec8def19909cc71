// Looking back on a game: how the score went, and the moments that made it.

import { h, svg } from "../lib/dom.js";
import { sideOf, sign } from "../lib/widgets.js";

/** @import { Action, Livery, Outcome, Standing } from "../lib/types.js" */
/** @import { State } from "../table/state.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [360, 150, 38, 26, 10, 34];
/** @type {Record<string, number>} */
const WORTH = { lost: 10, scored: 6, fault: 2, hurt: 1, mended: 1 };

/** @param {Outcome} outcome @param {Livery[]} sides */
export function scoreboard({ scores, winners }, sides) {
  const rows = Object.entries(scores)
    .sort(([, a], [, b]) => b - a)
    .map(([id, score]) => {
      const [side, won] = [sideOf(sides, id), winners.includes(id)];
      return h(
        "li",
        { class: won && "winner" },
        h("span", {}, sign(side), side.name, won && " ★"),
        h("b", {}, score),
      );
    });
  return h("ul", { class: "scoreboard" }, rows);
}

/** What each side lost, by what became of it. @param {State} state */
export function reckoning({ scene, game, story }) {
  const lost = new Set(
    story.flatMap(({ events }) =>
      events.flatMap(({ kind, unit }) => (kind === "lost" && unit) || []),
    ),
  );
  const owners = [...game.sides, sideOf([], "")];
  const lines = owners.map((side) => {
    const cards = scene.cards.filter((card) => card.side === side.id && lost.has(card.unit));
    const names = cards.map(
      ({ name, gone, badges }) =>
        `${name} (${gone ?? badges.find((badge) => badge === "taken") ?? badges.at(-1) ?? "lost"})`,
    );
    return names.length > 0 && h("li", {}, side.id && sign(side), names.join(", "));
  });
  return (
    lines.some(Boolean) && [
      h("h3", {}, "Lost, taken or bagged"),
      h("ul", { class: "reckoning" }, lines),
    ]
  );
}

/** @param {Standing[]} standings @param {Livery[]} sides */
export function scoreChart(standings, sides) {
  const all = standings.flatMap(({ scores }) => Object.values(scores));
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const rows = standings.map(({ turn, scores }) => ({ turn, values: scores }));
  return lineChart("Score", rows, sides, [...new Set([low, 0, Math.round(high / 2), high])]);
}

/**
 * A line for each side, through its value as each turn ended. `levels` are ruled, the lowest first.
 * @param {string} title @param {{ turn: number, values: Record<string, number> }[]} rows
 * @param {Livery[]} sides @param {number[]} levels @param {(value: number) => string} written
 */
export function lineChart(title, rows, sides, levels, written = String) {
  const [low, high, last] = [levels[0], Math.max(...levels), Math.max(1, rows.at(-1)?.turn ?? 1)];
  const x = (/** @type {number} */ turn) => LEFT + (turn / last) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ value) =>
    TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - FOOT);
  const every = Math.ceil(last / 12);
  const turns = Array.from({ length: Math.floor(last / every) }, (_, n) => (n + 1) * every);
  const lines = sides.map(({ id, colour, sign }, n) => {
    // Level lines are drawn a little apart, so that each can be seen.
    const shift = 2.5 * (n - (sides.length - 1) / 2);
    const points = rows.map(({ turn, values }) => [x(turn), y(values[id] ?? 0) + shift]);
    const [endX, endY] = points.at(-1) ?? [0, 0];
    return svg(
      "g",
      { fill: colour },
      svg("path", {
        d: `M${points.join("L")}`,
        fill: "none",
        stroke: colour,
        "stroke-width": 2.5,
        "stroke-linejoin": "round",
      }),
      svg("text", { x: endX + 8 + 7 * (n % 3), y: endY + 4 }, sign),
    );
  });
  const said = sides.map(
    ({ id, name }) =>
      `${name}: ${rows
        .slice(1)
        .map(({ values }) => written(values[id] ?? 0))
        .join(", ")}`,
  );
  return svg(
    "svg",
    {
      class: "score-chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${title} by turn. ${said.join(". ")}`,
    },
    levels.map((level) => [
      svg("path", { d: `M${LEFT} ${y(level)}H${WIDTH - RIGHT}`, stroke: "#d8ccb0" }),
      svg("text", { x: LEFT - 19, y: y(level) + 4 }, written(level)),
    ]),
    turns.map((turn) => svg("text", { x: x(turn), y: HEIGHT - 18 }, turn)),
    svg("text", { x: WIDTH / 2, y: HEIGHT - 3 }, "Turn"),
    lines,
  );
}

/** The action that went best for a side, and the one that went worst. @param {State} state @param {string} side */
export function moments({ story, scene, game }, side) {
  const sides = new Map(scene.cards.map((card) => [card.unit, card.side]));
  // A prize has changed sides by the end, and is counted for whoever holds it.
  const taken = new Set(
    scene.cards
      .filter(({ badges }) => badges.some((badge) => /^(taken|captured)$/.test(badge)))
      .map(({ unit }) => unit),
  );
  const worth = (/** @type {Action} */ { events }) =>
    events.reduce((sum, { kind, unit }) => {
      if (!unit || !kind || !(kind in WORTH)) return sum;
      const ours = (sides.get(unit) === side) !== taken.has(unit);
      const good = ["scored", "mended"].includes(kind) === ours;
      return sum + WORTH[kind] * (good ? 1 : -1);
    }, 0);
  const ranked = story
    .filter(({ headline }) => headline)
    .map((action) => ({ action, worth: worth(action) }));
  ranked.sort((a, b) => b.worth - a.worth);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  const whose = game.sides.length > 1 ? ` for ${sideOf(game.sides, side).name}` : "";
  return [
    best?.worth > 0 && { title: `Best moment${whose}`, action: best.action },
    worst && worst.worth < 0 && { title: `Worst moment${whose}`, action: worst.action },
  ].flatMap((moment) => moment || []);
}
