// Terrain and overlays. Each kind of ground has a texture as well as a colour.

import { svg } from "../lib/dom.js";

/** @import { Point, Scene, Shape } from "../lib/types.js" */

/** Strokes in a tile 20 across. @type {Record<string, string>} */
const TEXTURES = {
  hill: "M2 8q4-5 8 0M11 18q4-5 8 0",
  cliff: "M1 9l4-7 4 7M11 19l4-7 4 7M5 2v3M15 12v3",
  scrub: "M4 7l-1-3M5 7V3M6 7l1-3M14 17l-1-3M15 17v-4M16 17l1-3",
  forest: "M2 6a3.5 3.5 0 1 1 7 0 3.5 3.5 0 1 1-7 0M12 15a3 3 0 1 1 6 0 3 3 0 1 1-6 0",
  swamp: "M1 7h8M5 7V3M3 7 2 4M7 7l1-3M12 16h7M13 18h4",
  sand: "M3 4h.5M12 7h.5M7 13h.5M17 16h.5M16 2h.5M2 18h.5",
  water: "M1 6q2-2 4 0t4 0M11 16q2-2 4 0t4 0",
  rock: "M2 7l3-4 4 2M11 17l2-4 5 1",
  building: "M0 5h20M0 15h20M5 5v10M15 15v5M15 0v5",
  sea: "M3 6q1-1 2 0t2 0M13 15q1-1 2 0t2 0",
  land: "M4 6l-.4-1M5 6V4.600M14 16l-.4-1M15 16v-1.4",
};
const GROUND = new Set([...Object.keys(TEXTURES), "open", "road"]);
const TILES_ACROSS = 26;

let boards = 0;

/** @param {Point[]} points @param {boolean} closed */
export function pathOf(points, closed) {
  return points.length
    ? `M${points.map((point) => point.join(" ")).join("L")}${closed ? "Z" : ""}`
    : "";
}

/** Text that stays the same size at any zoom. @param {Point} at @param {string} text */
export function caption([x, y], text, kind = "", linesDown = 0) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("text", { class: `caption steady ${kind}`, y: 14 * linesDown }, text),
  );
}

/** An arc, path or warning drawn over the table. @param {Shape} shape */
export function overlay({ points, style, label, closed }) {
  const outline = svg("path", {
    class: `shape ${style} ${closed ? "" : "line"}`,
    d: pathOf(points, closed),
  });
  const top = points.reduce((a, b) => (b[1] < a[1] ? b : a), points[0]);
  return svg("g", {}, outline, label && top && caption(top, label, "faint"));
}

/** The table and all that lies still on it. @param {Scene} scene @param {object | null} picture A map's attributes. */
export function ground({ width, height, backdrop, shapes }, picture) {
  const prefix = `board-${++boards}`;
  const tile = Math.max(width, height) / TILES_ACROSS;
  const patterns = Object.entries(TEXTURES).map(([name, d]) => {
    const size = name in { sea: 1, land: 1 } ? 3 * tile : tile;
    const props = {
      id: `${prefix}-${name}`,
      width: size,
      height: size,
      viewBox: "0 0 20 20",
      patternUnits: "userSpaceOnUse",
    };
    return svg("pattern", props, svg("path", { class: `texture ${name}`, d }));
  });
  const textured = (/** @type {string} */ d, /** @type {string} */ name) =>
    name in TEXTURES && svg("path", { d, fill: `url(#${prefix}-${name})` });
  const whole = pathOf(
    [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ],
    true,
  );
  const areas = shapes.map(({ points, style, closed }) => {
    const d = pathOf(points, closed);
    const area = svg("path", { class: `shape ${style} ${closed ? "" : "line"}`, d });
    return svg("g", { class: GROUND.has(style) && "terrain" }, area, closed && textured(d, style));
  });
  return [
    svg("defs", {}, patterns, svg("clipPath", { id: `${prefix}-edge` }, svg("path", { d: whole }))),
    svg("path", { class: `backdrop ${backdrop}`, d: whole }),
    svg(
      "g",
      { "clip-path": `url(#${prefix}-edge)`, class: picture && "pictured" },
      backdrop === "sky" ? clouds(width, height) : textured(whole, backdrop),
      picture && svg("image", { ...picture, preserveAspectRatio: "none" }),
      areas,
    ),
    svg("path", { class: "edge", d: whole }),
    svg("g", { class: "place-names" }, placeNames(shapes, tile)),
  ];
}

/** Each name goes in the middle of its area, or a line lower for each that is there already. @param {Shape[]} shapes @param {number} near */
function placeNames(shapes, near) {
  const named = shapes.filter(({ label, points }) => label && points.length);
  const spots = named.map(({ points }) => middle(points));
  return spots.map(([x, y], index) => {
    const above = spots
      .slice(0, index)
      .filter((spot) => Math.abs(spot[0] - x) < 2 * near && Math.abs(spot[1] - y) < near / 3);
    return caption([x, y], named[index].label, "place", above.length);
  });
}

/** @param {Point[]} points @returns {Point} */
function middle(points) {
  const mean = (/** @type {0 | 1} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** @param {number} width @param {number} height */
function clouds(width, height) {
  const spots = [
    [0.14, 0.16, 1],
    [0.62, 0.1, 0.7],
    [0.86, 0.5, 1.1],
    [0.4, 0.52, 0.8],
    [0.12, 0.8, 0.75],
    [0.68, 0.88, 1],
  ];
  const d =
    "M-5 1.500a2 2 0 0 1 1.2-3.3 2.6 2.6 0 0 1 4.6-1.3 2.1 2.1 0 0 1 3.3 1.4 1.7 1.7 0 0 1 .9 3.200z";
  return spots.map(([x, y, size]) =>
    svg("path", {
      class: "cloud",
      d,
      transform: `translate(${x * width} ${y * height}) scale(${(size * width) / 64})`,
    }),
  );
}
