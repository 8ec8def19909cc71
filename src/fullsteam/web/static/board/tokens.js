// A unit on the table: its true base, its picture, and its condition at a glance.

import { svg } from "../lib/dom.js";
import { distance } from "../lib/widgets.js";

/** @import { Livery, Token, Track } from "../lib/types.js" */
/** @typedef {Map<string, Element>} Artwork */

const MOST_PIPS = 8;
const BAR = 28;

/** @type {Map<string, Promise<Artwork>>} */
const galleries = new Map();

/** A rule set's pictures, by name. @param {string} ruleset */
export function artworkOf(ruleset) {
  const known = galleries.get(ruleset) ?? fetchArtwork(ruleset);
  galleries.set(ruleset, known);
  return known;
}

/** @param {string} ruleset @returns {Promise<Artwork>} */
async function fetchArtwork(ruleset) {
  /** @type {Record<string, string>} */
  const pictures = await (await fetch(`/art/${encodeURIComponent(ruleset)}`)).json();
  const parse = (/** @type {string} */ shapes) =>
    new DOMParser().parseFromString(
      `<g xmlns="http://www.w3.org/2000/svg">${shapes}</g>`,
      "image/svg+xml",
    );
  return new Map(
    Object.entries(pictures).map(([name, shapes]) => [name, parse(shapes).documentElement]),
  );
}

/** A picture in its 100 by 100 box; a plain arrowhead if the rule set has none. @param {Artwork} art @param {string} name */
export function picture(art, name) {
  const drawn = art.get(name);
  return drawn
    ? document.importNode(drawn, true)
    : svg("path", { class: "arrowhead", d: "M50 8 84 88 50 70 16 88z" });
}

/** The base and picture, nose up. A picture too small to see is enlarged; the base never is. @param {Token} token @param {Artwork} art */
export function body({ width, length, art: name }, art) {
  const base = svg("rect", {
    class: "base",
    x: -width / 2,
    y: -length / 2,
    width,
    height: length,
    rx: Math.min(width, length) / 2,
  });
  const box = `translate(${-width / 2} ${-length / 2}) scale(${width / 100} ${length / 100})`;
  const nose = svg("path", { class: "nose", d: "M0-9 5-1H-5z" });
  const grip = svg("ellipse", { class: "grip", rx: width / 2, ry: length / 2 });
  return [
    base,
    nose,
    svg("g", { class: "figure" }, grip, svg("g", { transform: box }, picture(art, name))),
  ];
}

/** @param {Token} token @param {Livery} side @param {string} mark @param {string} measure */
export function tag({ name, tracks, badges, height }, side, mark, measure) {
  const sign = () => svg("tspan", { class: "side-sign" }, `${side.sign} `);
  const above = height ? `${height > 0 ? "↑" : "↓"}${distance(Math.abs(height), measure)}` : "";
  const note = [above, badges[0]].filter(Boolean).join(" · ");
  return svg(
    "g",
    { class: "tag" },
    svg("text", { class: "name", y: 11 }, sign(), name),
    svg("text", { class: "mark", y: 11 }, sign(), mark),
    pips(tracks.slice(0, 2)),
    note && svg("text", { class: "note", y: tracks.length ? 30 : 23 }, note),
  );
}

/** Each track as boxes, hollow if lost; or as a bar, if there would be too many. @param {Track[]} tracks */
function pips(tracks) {
  const drawn = [];
  let x = 0;
  const box = (/** @type {number} */ width, /** @type {boolean} */ lost) =>
    svg("rect", { class: lost && "lost", x, y: 15, width, height: 4.5 });
  for (const { lost, total } of tracks) {
    const left = Math.max(0, total - lost);
    if (total > MOST_PIPS) {
      drawn.push(box(BAR, true), box((BAR * left) / total, false));
      x += BAR;
    }
    for (let n = 0; n < total && total <= MOST_PIPS; n++, x += 5) drawn.push(box(4, n >= left));
    x += 4;
  }
  return svg("g", { class: "pips", transform: `translate(${(4 - x) / 2} 0)` }, drawn);
}
