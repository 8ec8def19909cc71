// The designs that have been kept, and putting one into a scenario or a game.

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @typedef {{ id: string, title: string, design: Values }} Kept */

/** @param {Api} api @param {string} ruleset @returns {Promise<Kept[]>} */
export async function designsFor(api, ruleset) {
  return (await api.get("designs")).filter(
    (/** @type {Kept} */ { design }) => design?.ruleset === ruleset,
  );
}

/** A unit, and each entry of its lists, such as its crew. @param {Values} unit @returns {Values[]} */
export function withEntries(unit) {
  const entries = Object.values(unit).flatMap((value) => (Array.isArray(value) ? value : []));
  return [unit, ...entries.filter((entry) => typeof entry === "object")];
}

/** Give a scenario what a design needs: its types, its picture, and seats for its crew. @param {Values} scenario @param {Values} design @param {string} side */
export function makeRoomFor(scenario, design, side) {
  for (const [section, types] of Object.entries(design.options ?? {})) {
    const options = (scenario.options ??= {});
    options[section] = typeof types === "object" ? { ...options[section], ...types } : types;
  }
  if (design.pictures) scenario.pictures = { ...scenario.pictures, ...design.pictures };
  const seats = withEntries(design.units[0]).flatMap(({ seat }) => seat ?? []);
  const own = scenario.sides?.find((/** @type {Values} */ { id }) => id === side);
  if (!own || !seats.length) return;
  const before = typeof own.seats === "string" ? own.seats.split(/\s*,\s*/) : (own.seats ?? []);
  own.seats = [...new Set([...before, ...seats])];
}
