// Lines, areas and words drawn over the table.

import { svg } from "../lib/dom.js";

/** @import { Point, Shape, Token } from "../lib/types.js" */

/** @param {Point[]} points @param {boolean} closed */
export function pathOf(points, closed) {
  return points.length
    ? `M${points.map((point) => point.join(" ")).join("L")}${closed ? "Z" : ""}`
    : "";
}

/** @param {{ x: number, y: number }} token @returns {Point} */
export function placeOf({ x, y }) {
  return [x, y];
}

/** Two corners of a square that holds a token, whichever way it faces. @param {Token} token @returns {Point[]} */
export function cornersOf({ x, y, length }) {
  return [-0.5, 0.5].map((way) => [x + way * length, y + way * length]);
}

/** @param {Point[]} points @returns {Point} */
export function middle(points) {
  const mean = (/** @type {0 | 1} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** Text of one size at any zoom. The board finds it a place near `at`, or hides it. @param {Point} at @param {string} text */
export function caption([x, y], text, kind = "") {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("text", { class: `caption steady ${kind}`, "data-x": x, "data-y": y }, text),
  );
}

/** An arc, path or warning. @param {Shape} shape */
export function overlay({ points, style, label, closed }) {
  const outline = svg("path", {
    class: `shape ${style} ${closed ? "" : "line"}`,
    d: pathOf(points, closed),
  });
  const top = points.reduce((a, b) => (b[1] < a[1] ? b : a), points[0]);
  return svg("g", {}, outline, label && top && caption(top, label, "faint"));
}
