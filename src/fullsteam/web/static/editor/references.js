// Keeps a draft's names whole: when a side, a seat or a unit is renamed or removed, the rest follow.

import { toast } from "../lib/notices.js";
import { withEntries } from "../shipyard/designs.js";

/** @import { Values } from "../lib/forms.js" */
/** @import { Field } from "../lib/types.js" */

/** As the server reads an id. @param {unknown} written */
const idOf = (written) =>
  String(written ?? "")
    .trim()
    .toLowerCase()
    .replace(/[ _]/g, "-");

/** A list may be typed as one text, with commas. @param {unknown} written */
const idsIn = (written) =>
  [written ?? []]
    .flat()
    .flatMap((each) => String(each).split(","))
    .map(idOf)
    .filter(Boolean);

/** @param {Values} side */
const seatsOf = (side) => (idsIn(side.seats).length ? idsIn(side.seats) : [idOf(side.id)]);

/** Every field that is filled in, at any depth, with the table that holds it.
 * @param {Field[]} fields @param {Values} values @returns {[Field, Values][]} */
function filledIn(fields, values) {
  return fields
    .filter(({ name }) => values[name] !== undefined)
    .flatMap((field) =>
      field.fields.length
        ? [values[field.name]].flat().flatMap((entry) => filledIn(field.fields, entry))
        : [/** @type {[Field, Values]} */ ([field, values])],
    );
}

/** @param {Field[]} fields @param {Values} content */
export function unitsNamed(fields, content) {
  return filledIn(fields, content).flatMap(([{ form, name }, values]) =>
    form === "unit" ? idsIn(values[name]) : [],
  );
}

/** After a form has changed one value of `content`. @param {Field[]} fields @param {Values} before @param {Values} content */
export function follow(fields, before, content) {
  /** @param {string} list @returns {[Values, Values][]} */
  const pairs = (list) =>
    before[list]?.length === content[list]?.length
      ? (before[list] ?? []).map((/** @type {Values} */ was, /** @type {number} */ index) => [
          was,
          content[list][index],
        ])
      : [];
  for (const [was, side] of pairs("sides")) followSide(fields, was, side, content);
  for (const [was, unit] of pairs("units")) {
    followOwner(was, unit, content.sides ?? []);
    if (was.id && was.id !== unit.id && unitsNamed(fields, content).includes(idOf(was.id)))
      rename(fields, content, idOf(was.id), idOf((unit.id ??= was.id)));
  }
}

/** @param {Field[]} fields @param {Values} was @param {Values} side @param {Values} content */
function followSide(fields, was, side, content) {
  side.id ??= was.id;
  const [from, to, oldSeats, seats] = [idOf(was.id), idOf(side.id), seatsOf(was), seatsOf(side)];
  if (!from || (from === to && `${oldSeats}` === `${seats}`)) return;
  const others = content.sides.filter((/** @type {Values} */ each) => each !== side);
  // Its units must not be merged with another side's, which could not be told apart again.
  if (others.some((/** @type {Values} */ each) => idOf(each.id) === to)) {
    toast(`Another side is called ${to} already.`);
    side.id = was.id;
    return;
  }
  for (const [{ name }, values] of filledIn(fields, content)) {
    if (name === "side" && idOf(values.side) === from) values.side = to;
    const place = name === "seat" ? oldSeats.indexOf(idOf(values.seat)) : -1;
    if (place < 0 || seats.includes(oldSeats[place])) continue;
    if (seats.length === oldSeats.length && !oldSeats.includes(seats[place]))
      values.seat = seats[place];
    else {
      delete values.seat;
      if (content.units?.includes(values)) values.side = to;
    }
  }
}

/** Whichever of a unit's side and seat was just chosen, the other agrees. @param {Values} was @param {Values} unit @param {Values[]} sides */
function followOwner(was, unit, sides) {
  const sideOf = (/** @type {unknown} */ seat) =>
    sides.find((side) => seatsOf(side).includes(idOf(seat)))?.id;
  if (unit.seat && unit.seat !== was.seat && unit.side) unit.side = sideOf(unit.seat) ?? unit.side;
  if (!unit.side || idOf(unit.side) === idOf(was.side ?? sideOf(was.seat))) return;
  for (const each of withEntries(unit))
    if (idOf(sideOf(each.seat)) !== idOf(unit.side)) delete each.seat;
}

/** @param {Field[]} fields @param {Values} content @param {string} from @param {string} to Empty, to leave it out. */
function rename(fields, content, from, to) {
  for (const [{ form, name, many }, values] of filledIn(fields, content)) {
    if (form !== "unit" || !idsIn(values[name]).includes(from)) continue;
    const ids = idsIn(values[name])
      .map((id) => (id === from ? to : id))
      .filter(Boolean);
    if (ids.length) values[name] = many ? ids : ids[0];
    else delete values[name];
  }
}

/**
 * Take a unit out, with the objectives that hang on it, and set down whoever was aboard.
 * @param {Field[]} fields @param {Values} content @param {number} index @returns {number} How many objectives went.
 */
export function removeUnit(fields, content, index) {
  const [unit] = content.units.splice(index, 1);
  const id = idOf(unit.id);
  let dropped = 0;
  for (const list of fields.filter(
    ({ name, many }) => many && name !== "units" && content[name]?.filter,
  )) {
    const needs = list.fields.filter(({ form, required }) => form === "unit" && required);
    const kept = content[list.name].filter(
      (/** @type {Values} */ entry) => !unitsNamed(needs, entry).includes(id),
    );
    dropped += content[list.name].length - kept.length;
    content[list.name] = kept;
  }
  const ofUnits = fields.find(({ name }) => name === "units")?.fields ?? [];
  for (const rider of content.units)
    if (unitsNamed(ofUnits, rider).includes(id) && rider.x === undefined)
      Object.assign(rider, { x: unit.x, y: unit.y });
  rename(fields, content, id, "");
  return dropped;
}
