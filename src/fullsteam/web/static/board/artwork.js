// The pictures of a rule set's units.

import { svg } from "../lib/dom.js";

/** @typedef {Map<string, Element>} Artwork */

/** @type {Map<string, Promise<Artwork>>} */
const galleries = new Map();

/** A rule set's pictures by name, with any of a scenario's `own`. @param {string} ruleset @param {Record<string, string>} own */
export async function artworkOf(ruleset, own = {}) {
  const known = galleries.get(ruleset) ?? fetchArtwork(ruleset);
  galleries.set(ruleset, known);
  return hang(new Map(await known), own);
}

/** @param {string} ruleset */
async function fetchArtwork(ruleset) {
  return hang(new Map(), await (await fetch(`/art/${encodeURIComponent(ruleset)}`)).json());
}

/** Add pictures to a collection. @param {Artwork} art @param {Record<string, string>} pictures */
export function hang(art, pictures) {
  for (const [name, shapes] of Object.entries(pictures)) {
    const drawing = `<g xmlns="http://www.w3.org/2000/svg">${shapes}</g>`;
    art.set(name, new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement);
  }
  return art;
}

/** A picture in its 100 by 100 box; a plain arrowhead if the rule set has none. @param {Artwork} art @param {string} name */
export function picture(art, name) {
  const drawn = art.get(name);
  return drawn
    ? document.importNode(drawn, true)
    : svg("path", { class: "arrowhead", d: "M50 8 84 88 50 70 16 88z" });
}
