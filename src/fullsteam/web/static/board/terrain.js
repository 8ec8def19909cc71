// The ground, as a painted map. An area's true outline is always drawn, since the rules go by it.

import { svg } from "../lib/dom.js";
import { caption, middle, pathOf } from "./shapes.js";

/** @import { Point, Scene, Shape } from "../lib/types.js" */
/** @typedef {(x: number, y: number, size: number) => string} Mark The strokes of one tree, tuft or ripple. */
/** @typedef {[ink: string, d: string][]} Strokes */

/** A table in metres is looked at more closely, so its marks are finer. @type {Record<string, number>} */
const MARKS_ACROSS = { in: 54, m: 96 };
const MOST_PAINTED = 150; // An imported map may have thousands of areas.

let boards = 0;

/** @param {TemplateStringsArray} words @param {number[]} figures */
function d(words, ...figures) {
  return String.raw(words, ...figures.map((figure) => +figure.toPrecision(5)));
}

/** @type {Mark} */
const disc = (x, y, r) => d`M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** @type {Mark} */
const pool = (x, y, r) =>
  d`M${x - r} ${y}a${r} ${r / 2.4} 0 1 0 ${2 * r} 0a${r} ${r / 2.4} 0 1 0 ${-2 * r} 0`;
/** @type {Mark} */
const tuft = (x, y, r) =>
  d`M${x} ${y}l${-r / 2} ${-0.8 * r}M${x} ${y}v${-r}M${x} ${y}l${r / 2} ${-0.8 * r}`;
/** @type {Mark} */
const ripple = (x, y, r) => d`M${x - r} ${y}q${r / 2} ${-r / 2} ${r} 0t${r} 0`;
/** @type {Mark} */
const tent = (x, y, r) => d`M${x - r} ${y + 0.7 * r}l${r} ${-1.6 * r}l${r} ${1.6 * r}z`;
/** @type {Mark} */
const footprint = (x, y, r) =>
  d`M${x} ${y}l${-r} ${-0.7 * r}M${x} ${y}v${-1.3 * r}M${x} ${y}l${r} ${-0.7 * r}`;
/** @type {Mark} */
const boulder = (x, y, r) =>
  d`M${x - r} ${y + r / 2}l${r / 3} ${-r}l${r} ${-r / 3}l${0.7 * r} ${r}l${-r / 2} ${r / 2}z`;
/** @type {Mark} */
const palm = (x, y, r) =>
  [0, 1, 2, 3, 4, 5, 6]
    .map((leaf) => {
      const [c, s] = [Math.cos(leaf * 0.9 + x) * r, Math.sin(leaf * 0.9 + x) * r];
      return d`M${x} ${y}q${c / 2 - s / 2.6} ${s / 2 + c / 2.6} ${c} ${s}q${s / 9 - c / 2} ${-s / 2 - c / 9} ${-c} ${-s}`;
    })
    .join("");
/** @type {Mark} */
const cloud = (x, y, r) =>
  [-1, -0.35, 0.4, 1.05]
    .map((at, n) => disc(x + at * r, y - (n % 3 ? r / 4 : 0), r * (n % 3 ? 0.7 : 0.45)))
    .join("");

/** The marks that one area is painted with. The same area always gets the same ones. */
class Brush {
  /** @param {Point[]} points @param {number} unit The size of a tree. @param {Scene} table */
  constructor(points, unit, table) {
    this.points = points;
    this.unit = unit;
    this.table = table;
  }

  /** One mark in each cell of a grid so many units `apart`. @param {Mark} mark @param {number} apart @param {number} size */
  scatter(mark, apart, size, nudge = 0) {
    const step = apart * this.unit;
    const [[west, east], [north, south]] = [this.table.width, this.table.height].map((most, n) => {
      const along = this.points.map((point) => point[n]);
      return [Math.max(0, Math.min(...along)), Math.min(most, Math.max(...along))];
    });
    let strokes = "";
    for (let row = 0; north + row * step < south; row++) {
      for (let column = 0; west + column * step < east; column++) {
        const luck = (/** @type {number} */ n) =>
          Math.abs(Math.sin(row * 127.1 + column * 311.7 + n * 74.7 + apart) * 43758.5) % 1;
        const [x, y] = [west + (column + luck(1)) * step, north + (row + luck(2)) * step];
        const [r, shift] = [size * this.unit * (0.75 + luck(3) / 2), nudge * this.unit];
        if (this.holds(x, y)) strokes += mark(x + shift, y + shift, r);
      }
    }
    return strokes;
  }

  /** @param {number} x @param {number} y */
  holds(x, y) {
    let inside = false;
    this.points.forEach(([ax, ay], n) => {
      const [bx, by] = this.points[(n + 1) % this.points.length];
      if (ay <= y !== by <= y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
    });
    return inside;
  }

  /** The outline, drawn in towards its middle. @param {number} share @returns {Point[]} */
  shrunk(share) {
    const [x, y] = middle(this.points);
    return this.points.map(([px, py]) => [x + (px - x) * share, y + (py - y) * share]);
  }

  /** @param {number} share */
  contour(share) {
    const ring = this.shrunk(share);
    const bends = ring.map(([x, y], n) => {
      const [nx, ny] = ring[(n + 1) % ring.length];
      return { at: `${x} ${y}`, to: `${(x + nx) / 2} ${(y + ny) / 2}` };
    });
    return `M${bends.at(-1)?.to}${bends.map(({ at, to }) => `Q${at} ${to}`).join("")}Z`;
  }

  /** The slopes up to a summit, lit from the north-west. @param {number} share @returns {Strokes} */
  faces(share) {
    const [top, [x, y]] = [this.shrunk(share), middle(this.points)];
    const slopes = { "face lit": "", "face shaded": "" };
    this.points.forEach((foot, n) => {
      const next = (n + 1) % top.length;
      const lit = foot[0] + this.points[next][0] + foot[1] + this.points[next][1] < 2 * (x + y);
      slopes[lit ? "face lit" : "face shaded"] += pathOf(
        [foot, this.points[next], top[next], top[n]],
        true,
      );
    });
    return [...Object.entries(slopes), ["summit", pathOf(top, true)]];
  }

  /** @param {number} apart @param {number} size @param {string} ink @returns {Strokes} */
  trees(apart, size, ink) {
    return [
      ["tree-shadow", this.scatter(disc, apart, size, 0.18)],
      [`canopy ${ink}`, this.scatter(disc, apart, size)],
      [`sunlit ${ink}`, this.scatter(disc, apart, 0.55 * size, -0.2 * size)],
    ];
  }
}

/** By a shape's look, or else its style. @type {Record<string, (brush: Brush) => Strokes>} */
const PAINTINGS = {
  forest: (b) => b.trees(1.15, 0.62, "oak"),
  jungle: (b) => [...b.trees(1, 0.7, "fig"), ["palm", b.scatter(palm, 1.9, 1.05)]],
  scrub: (b) => [["grass", b.scatter(tuft, 1.3, 0.4)], ...b.trees(1.7, 0.3, "bush")],
  swamp: (b) => [
    ["pool", b.scatter(pool, 1.5, 0.75)],
    ["reeds", b.scatter(tuft, 1.1, 0.6)],
  ],
  water: (b) => [["ripples", b.scatter(ripple, 1.35, 0.42)]],
  sand: (b) => [["grit", b.scatter(disc, 0.8, 0.045) + b.scatter(pool, 2.6, 0.16)]],
  island: (b) => [["palm", b.scatter(palm, 2.4, 0.6)]],
  hill: (b) => [0.92, 0.66, 0.38].map((share) => ["contour", b.contour(share)]),
  cliff: (b) => [...b.faces(0.5), ["boulders", b.scatter(boulder, 1.7, 0.3)]],
  rock: (b) => b.faces(0.4),
  building: (b) => b.faces(0.15),
  road: (b) => [["grit", b.scatter(pool, 1.2, 0.1)]],
  lane: (b) => [["stumps", b.scatter(disc, 0.9, 0.14)]],
  camp: (b) => [
    ["tree-shadow", b.scatter(tent, 3, 0.6, 0.12)],
    ["tents", b.scatter(tent, 3, 0.6)],
  ],
  spoor: (b) => [["prints", b.scatter(footprint, 1.2, 0.3)]],
  open: (b) => [["grass", b.scatter(tuft, 2.6, 0.3)]],
  land: (b) => [
    ["meadow", b.scatter(pool, 9, 5)],
    ["grass", b.scatter(tuft, 2.6, 0.3)],
  ],
  sea: (b) => [
    ["deeps", b.scatter(pool, 11, 7)],
    ["ripples", b.scatter(ripple, 3.2, 0.45)],
  ],
  sky: (b) => [["ripples far", b.scatter(ripple, 2.8, 0.3)]],
};

/** The table and all that lies still on it. @param {Scene} scene @param {object | null} picture A map's attributes. */
export function ground(scene, picture) {
  const { width, height, backdrop, shapes } = scene;
  const [edge, unit] = [
    `board-${++boards}`,
    Math.max(width, height) / (MARKS_ACROSS[scene.measure] ?? MARKS_ACROSS.in),
  ];
  /** @type {Point[]} */
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const whole = pathOf(corners, true);
  const paint = (/** @type {Point[]} */ points, /** @type {string} */ look) =>
    picture || shapes.length > MOST_PAINTED || !Object.hasOwn(PAINTINGS, look)
      ? []
      : PAINTINGS[look](new Brush(points, unit, scene)).map(([ink, d]) =>
          svg("path", { class: ink, d }),
        );
  const shores = shapes
    .filter(
      ({ style, closed }) =>
        closed && backdrop !== "land" && ["sand", "rock", "open"].includes(style),
    )
    .map(({ points }) => svg("path", { class: "shallows", d: pathOf(points, true) }));
  const areas = shapes.map(({ points, style, closed, look }) => {
    const kind = Object.hasOwn(PAINTINGS, look) ? look : style;
    const outline = {
      class: `shape ${style} ${kind} ${closed ? "" : "line"}`,
      d: pathOf(points, closed),
    };
    return svg("g", { class: "terrain" }, svg("path", outline), closed && paint(points, kind));
  });
  const clouds = backdrop === "sky" && !picture && new Brush(corners, unit, scene);
  return [
    svg("defs", {}, svg("clipPath", { id: edge }, svg("path", { d: whole }))),
    svg("path", { class: `backdrop ${backdrop}`, d: whole }),
    svg(
      "g",
      {
        "clip-path": `url(#${edge})`,
        class: picture ? "painted pictured" : "painted",
        vars: { unit },
      },
      paint(corners, backdrop),
      picture ? svg("image", { ...picture, preserveAspectRatio: "none" }) : shores,
      areas,
      clouds && [
        svg("path", { class: "cloud-shadow", d: clouds.scatter(cloud, 15, 2.2, 1.1) }),
        svg("path", { class: "cloud", d: clouds.scatter(cloud, 15, 2.2) }),
      ],
    ),
    svg("path", { class: "edge", d: whole }),
    svg("g", { class: "place-names" }, placeNames(shapes)),
  ];
}

/** @param {Shape[]} shapes */
function placeNames(shapes) {
  const named = shapes.filter(({ label, points }) => label && points.length);
  return named.map(({ points, label, style }) =>
    caption(middle(points), label, style === "arc" ? "place square" : "place"),
  );
}
