// Moves, shots, hits and wrecks, as animations. Each returns a promise of its end.

import { apart } from "../board/camera.js";
import { svg } from "../lib/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Piece } from "../board/piece.js" */
/** @import { Point, Token } from "../lib/types.js" */

const BURST = "M0-22 5-8l13-8-7 14 13 5-15 3 5 14-12-9-9 13 0-16-16-1 14-8-8-13 13 6z";
const at = (/** @type {Point} */ [x, y]) => `translate(${x}px, ${y}px)`;

/** How a wreck goes. @type {Record<Token["medium"], PropertyIndexedKeyframes>} */
const ENDS = {
  air: { transform: ["none", "translateY(46px) rotate(400deg) scale(0.15)"], opacity: [1, 1, 0] },
  water: {
    transform: ["none", "rotate(24deg) scale(0.9, 0.5)", "rotate(40deg) scale(0.5, 0.1)"],
    opacity: [1, 0.8, 0],
  },
  ground: { transform: ["none", "scale(1.2)", "rotate(80deg) scale(0.8)"], opacity: [1, 1, 0] },
};

/** Plays on one board, at a speed that can be changed at any time. */
export class Motion {
  speed = 1;
  /** @type {Set<Animation>} */
  #running = new Set();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Element} node @param {Keyframe[] | PropertyIndexedKeyframes | null} frames @param {KeyframeAnimationOptions} timing */
  async play(node, frames, timing) {
    const animation = node.animate(frames, timing);
    animation.playbackRate = this.speed;
    this.#running.add(animation);
    await animation.finished.catch(() => {});
    this.#running.delete(animation);
  }

  /** @param {number} duration */
  pause(duration) {
    return this.play(this.board.layers.effects, null, { duration });
  }

  /** @param {number} speed */
  hurry(speed) {
    this.speed = speed;
    for (const animation of this.#running) animation.updatePlaybackRate(speed);
  }

  stop() {
    for (const animation of this.#running) animation.cancel();
  }

  /** Bring a piece along its trail to where it already is. @param {Piece} piece @param {Token} from */
  glide({ token: to, node, turned }, from) {
    /** @type {[Point, Point]} */
    const ends = [
      [from.x, from.y],
      [to.x, to.y],
    ];
    const turn = ((to.heading - from.heading + 540) % 360) - 180;
    const followsTrail = to.trail.length > 1 && apart(to.trail[0], ends[0]) < 1e-3;
    const points = followsTrail ? [...to.trail, ends[1]] : ends;
    let run = 0;
    const runs = points.map((point, n) => (run += n && apart(points[n - 1], point)));
    const timing = { duration: 850, easing: "ease-in-out" };
    const angles = [to.heading - turn, to.heading].map((angle) => `rotate(${angle}deg)`);
    return Promise.all([
      run &&
        this.play(
          node,
          points.map((point, n) => ({ transform: at(point), offset: runs[n] / run })),
          timing,
        ),
      turn && this.play(turned, { transform: angles }, timing),
    ]);
  }

  /** A burst of shots, which fly wide if they `miss`. @param {Point} from @param {Point} to @param {number} count @param {boolean} miss */
  shoot(from, to, count, miss) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const wide = (miss ? 30 : 4) / this.board.camera.scale / (apart(from, to) || 1);
    const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
    const shots = Array.from({ length: count }, (_, n) => {
      const [past, aside] = [miss ? 1 + wide : 1, n % 2 ? wide : -wide];
      /** @type {Point} */
      const end = [from[0] + dx * past - dy * aside, from[1] + dy * past + dx * aside];
      const tracer = svg("path", { class: "tracer", d: "M-16 0H2", transform: `rotate(${angle})` });
      return this.effect(
        from,
        tracer,
        { transform: [at(from), at(end)], opacity: [1, 1, 1] },
        { duration: 420, delay: 90 * n },
      );
    });
    return Promise.all([this.flash(from, 0.55), ...shots]);
  }

  /** Close with a target, and fall back. @param {Piece} piece @param {Point} to */
  lunge({ token, node }, to) {
    const home = at([token.x, token.y]);
    return this.play(
      node,
      { transform: [home, at(to), home] },
      { duration: 520, easing: "ease-in-out" },
    );
  }

  /** @param {Point} where */
  flash(where, size = 1) {
    const grown = [0.3, 1.2, 1].map((scale) => `${at(where)} scale(${scale * size})`);
    return this.effect(
      where,
      svg("path", { class: "burst", d: BURST }),
      { transform: grown, opacity: [1, 1, 0] },
      { duration: 480 },
    );
  }

  /** @param {Point} where */
  ripple(where) {
    const grown = [0.4, 2].map((scale) => `${at(where)} scale(${scale})`);
    return this.effect(
      where,
      svg("circle", { class: "ring", r: 24 }),
      { transform: grown, opacity: [1, 0] },
      { duration: 800 },
    );
  }

  /** A word that rises from a unit. @param {Point} where @param {string} word */
  float(where, word, kind = "") {
    const heights = [18, 40, 46].map((rise) =>
      at([where[0], where[1] - rise / this.board.camera.scale]),
    );
    return this.effect(
      where,
      svg("text", { class: `floater ${kind}` }, word),
      { transform: heights, opacity: [1, 1, 0] },
      { duration: 1000 },
    );
  }

  /** @param {Piece} piece */
  shake({ stand, offset: [x, y] }) {
    const frames = [0, -5, 5, -3, 0].map((by) => at([x + by, y]));
    return this.play(stand, { transform: frames }, { duration: 320 });
  }

  /** @param {Piece} piece */
  wreck({ token, node }) {
    const drawn = node.querySelector(".stand > g");
    const { transform, opacity } = ENDS[token.medium];
    const turned = [transform ?? []]
      .flat()
      .map((end) => `${end === "none" ? "" : end} rotate(${token.heading}deg)`);
    return (
      drawn &&
      this.play(drawn, { transform: turned, opacity }, { duration: 950, easing: "ease-in" })
    );
  }

  /** @param {Point} where @param {SVGElement} mark @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
  async effect(where, mark, frames, timing) {
    const node = svg("g", {}, svg("g", { class: "steady" }, mark));
    Object.assign(node.style, { opacity: 0, transform: at(where) });
    this.board.layers.effects.append(node);
    await this.play(node, frames, timing);
    node.remove();
  }
}
