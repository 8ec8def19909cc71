// One of the rulebook's diagrams.

import { picture } from "../board/artwork.js";
import { boxAt, Room, widthOf } from "../board/elbow-room.js";
import { cornersOf, pathOf } from "../board/shapes.js";
import { h, svg } from "../lib/dom.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Diagram, Point } from "../lib/types.js" */

const [WIDTH, HEIGHT, MARGIN] = [360, 230, 26];

/** @param {Diagram} diagram @param {Artwork} art */
export function diagram({ caption, tokens, shapes }, art) {
  const points = [...tokens.flatMap(cornersOf), ...shapes.flatMap((shape) => shape.points)];
  const [[west, east], [north, south]] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return [Math.min(...along), Math.max(...along)];
  });
  const scale = Math.min(
    (WIDTH - 2 * MARGIN) / (east - west),
    (HEIGHT - 2 * MARGIN) / (south - north),
  );
  /** @param {Point} point @returns {Point} */
  const onPage = ([x, y]) => [
    WIDTH / 2 + (x - (west + east) / 2) * scale,
    HEIGHT / 2 + (y - (north + south) / 2) * scale,
  ];
  const room = new Room(boxAt(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT), []);
  const labels = shapes.map(({ points, label, closed }) => {
    const far = (/** @type {Point} */ [x, y]) => Math.round(1e3 * Math.hypot(x, y));
    const rim = points.filter((point) => far(point) === Math.max(...points.map(far)));
    const [x, y] = onPage(closed ? rim[rim.length >> 1] : points[points.length - 1]);
    const box =
      label && room.beside({ x, y, r: 0, fixed: false }, widthOf(label, "600 11px sans-serif"), 13);
    return box && svg("text", { x: (box.left + box.right) / 2, y: box.bottom - 3 }, label);
  });
  const figures = tokens.map(({ x, y, heading, width, length, art: name }) => {
    const size = `scale(${(scale * width) / 100} ${(scale * length) / 100})`;
    return svg(
      "g",
      { transform: `translate(${onPage([x, y])}) rotate(${heading}) ${size} translate(-50 -50)` },
      picture(art, name),
    );
  });
  const outlines = shapes.map(({ points, style, closed }) =>
    svg("path", {
      class: `shape ${style} ${closed ? "" : "line"}`,
      d: pathOf(points.map(onPage), closed),
    }),
  );
  return h(
    "figure",
    { class: "diagram" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
      outlines,
      figures,
      labels,
    ),
    h("figcaption", { class: "hint" }, caption),
  );
}
