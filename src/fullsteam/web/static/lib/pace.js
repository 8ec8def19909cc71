// How quickly things are played out on this screen.

import { recall, remember } from "./memory.js";

export const PACES = { "Play it out": 1, Quickly: 2.5, "No animation": 0 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** A multiple of the usual speed, or 0 for no animation at all. */
export function paceNow() {
  return recall("pace", calm.matches ? 0 : 1);
}

/** @param {number} pace */
export function setPace(pace) {
  remember("pace", pace);
}
