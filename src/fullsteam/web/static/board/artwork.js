// The pictures of a rule set's units.

import { svg } from "../lib/dom.js";

/** @typedef {Map<string, Element>} Artwork */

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
