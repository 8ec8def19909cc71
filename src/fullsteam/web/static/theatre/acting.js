// One step, acted out on the board: everything moves, and then each action has its moment.

import { FLIGHT_MS } from "../board/board.js";
import { apart } from "../board/camera.js";
import { placeOf } from "../board/shapes.js";

/** @import { Motion } from "./motion.js" */
/** @import { Action, Entry, Point, Scene } from "../lib/types.js" */

const MOST_TRACERS = 5;
const THRONG = 40;
const READING_MS = { routine: 0, fruitless: 250, notable: 750, decisive: 1100 };
/** @type {Partial<Record<NonNullable<Entry["kind"]>, string>>} */
const FLOATERS = { hurt: "Hit!", fault: "Trouble!", mended: "Mended", spotted: "!", scored: "★" };

/** The scene before, with everyone where they stand after: still unhurt, and none yet lost. @param {Scene} before @param {Scene} after @returns {Scene} */
export function afterMoving(before, after) {
  const was = new Map(before.tokens.map((token) => [token.unit, token]));
  const stay = new Set(after.tokens.map((token) => token.unit));
  const moved = after.tokens.map((token) => {
    const { tracks, badges, smoking, down } = was.get(token.unit) ?? token;
    return { ...token, tracks, badges, smoking, down };
  });
  const tokens = [...moved, ...before.tokens.filter((token) => !stay.has(token.unit))];
  return { ...before, tokens, shapes: after.shapes, marks: { ...before.marks, ...after.marks } };
}

/** A scene in which these units are as they will be after. @param {Scene} scene @param {Scene} after @param {Set<string>} units @returns {Scene} */
export function settled(scene, after, units) {
  /** @template {{ unit: string }} T @param {T[]} now @param {T[]} then */
  const swap = (now, then) =>
    now.flatMap((each) =>
      units.has(each.unit) ? then.filter(({ unit }) => unit === each.unit) : each,
    );
  return {
    ...scene,
    tokens: swap(scene.tokens, after.tokens),
    cards: swap(scene.cards, after.cards),
  };
}

/** The units that an action leaves changed. @param {Action} action */
export function touchedBy({ events }) {
  return events.flatMap(({ kind, unit }) => (unit && kind !== "attacked" ? unit : []));
}

export class Actor {
  /** @param {Motion} motion */
  constructor(motion) {
    this.motion = motion;
    this.board = motion.board;
  }

  /** A unit's piece, or that of the vehicle that it is in. @param {string | null | undefined} unit */
  pieceOf(unit) {
    const { pieces, scene } = this.board;
    const carrier = () => scene?.cards.find(({ parts }) => parts.some(({ key }) => key === unit));
    return pieces.get(unit ?? "") ?? pieces.get(carrier()?.unit ?? "");
  }

  /** @param {Point[]} points */
  async frame(points) {
    if (this.board.camera.frame(points)) await this.motion.pause(FLIGHT_MS);
  }

  /** The pieces are in their new places already. @param {Scene} before */
  async move(before) {
    const moves = before.tokens.flatMap((from) => {
      const piece = this.board.pieces.get(from.unit);
      const to = piece?.token;
      return piece && to && (apart(placeOf(from), placeOf(to)) || from.heading !== to.heading)
        ? { piece, from }
        : [];
    });
    if (!moves.length) return;
    this.board.camera.frame(
      moves.flatMap(({ piece, from }) => [placeOf(piece.token), placeOf(from)]),
    );
    const traces = this.motion.play(this.board.traces, { opacity: [0, 0, 1] }, { duration: 850 });
    // Words and turning are slow to draw, and nobody can follow them in a crowd on the move.
    const throng = this.board.element.classList.toggle("thronging", moves.length > THRONG);
    const glides = moves.map(({ piece, from }) =>
      this.motion.glide(piece, throng ? { ...from, heading: piece.token.heading } : from),
    );
    await Promise.all([traces, ...glides]);
    this.board.element.classList.remove("thronging");
  }

  /** Go to an action, and make its attack. @param {Action} action */
  async attempt({ events, weight }) {
    const cast = events.flatMap(({ unit, target }) => [this.pieceOf(unit), this.pieceOf(target)]);
    await this.frame(cast.flatMap((piece) => (piece ? [placeOf(piece.token)] : [])));
    const attacks = events.filter(({ kind }) => kind === "attacked");
    const [from, to] = [this.pieceOf(attacks[0]?.unit), this.pieceOf(attacks[0]?.target)];
    const [start, end] = [from, to].map((piece) => piece && this.board.spot(piece.token.unit));
    if (!from || !to || !start || !end || from === to) return;
    const touching =
      apart(placeOf(from.token), placeOf(to.token)) <= (from.token.length + to.token.length) / 2;
    const dice = attacks.reduce((sum, { rolls }) => sum + (rolls?.[0]?.faces.length ?? 1), 0);
    if (touching) await this.motion.lunge(from, placeOf(to.token));
    else await this.motion.shoot(start, end, Math.min(dice, MOST_TRACERS), weight === "fruitless");
  }

  /** Show what came of it. @param {Action} action @param {Scene} after */
  async outcome({ events }, after) {
    const { motion } = this;
    /** @type {Map<string, Entry>} The last word on each piece, of which a loss is the most final. */
    const upshots = new Map();
    for (const event of events) {
      const unit = this.pieceOf(event.kind === "spotted" ? event.target : event.unit)?.token.unit;
      const news = event.kind === "lost" || (event.kind ?? "") in FLOATERS;
      if (unit && news && upshots.get(unit)?.kind !== "lost") upshots.set(unit, event);
    }
    const shown = [...upshots].map(([unit, { kind = "" }]) => {
      const [piece, spot] = [this.board.pieces.get(unit), this.board.spot(unit)];
      if (!piece || !spot) return [];
      const harmed = ["hurt", "lost", "fault"].includes(kind);
      const gone = kind === "lost" && !after.tokens.some((token) => token.unit === unit);
      return [
        harmed ? [motion.flash(spot, gone ? 1.7 : 1), motion.shake(piece)] : motion.ripple(spot),
        gone ? motion.wreck(piece) : motion.float(spot, FLOATERS[kind] ?? "Down!", kind),
        gone && piece.token.medium === "water" && motion.ripple(spot),
      ].flat();
    });
    await Promise.all(shown.flat());
  }

  /** Leave time to read the headline. @param {Action} action */
  linger({ weight, headline }) {
    return this.motion.pause(READING_MS[weight] + 4 * headline.length);
  }
}
