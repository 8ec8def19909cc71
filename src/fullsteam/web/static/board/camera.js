// Where the table sits in its window: panning, zooming and pinching.

/** @import { Point } from "../lib/types.js" */
/** @typedef {{ scale: number, left: number, top: number }} View */
/** @typedef {{ move(to: Point): void, drop(at: Point): void }} Drag */
/** @typedef {{ tap(at: Point, unit: string | null): void, grab(at: Point, unit: string | null): Drag | null }} Hand */

const TAP_PIXELS = 7;
const ELBOW_PIXELS = 120; // Left round whatever is framed, for counters and their labels.
const WIDE_PIXELS = 600;
const CLOSEST = 60;

export class Camera {
  scale = 1;
  left = 0;
  top = 0;
  size = { width: 1, height: 1 };
  /** The most that it zooms in by itself, in pixels to the table's measure. */
  closest = Infinity;
  /** The pixels at the foot of the window that something else is covering. */
  covered = 0;
  /** Until somebody moves it, the camera goes where it is sent. */
  following = true;
  /** What it is keeping in sight; none is the whole table. @type {Point[]} */
  #subject = [];

  /** @param {SVGSVGElement} window @param {(camera: Camera, from?: View) => void} moved @param {number} margin */
  constructor(window, moved, margin) {
    this.window = window;
    this.moved = moved;
    this.margin = margin;
    new ResizeObserver(() => this.refit()).observe(window);
  }

  get fitted() {
    return this.scaleFor(this.size.width, this.size.height, this.margin);
  }

  /** @param {number} width @param {number} height @param {number} margin */
  scaleFor(width, height, margin, covered = 0) {
    const { clientWidth, clientHeight } = this.window;
    return Math.max(
      1e-9,
      Math.min((clientWidth - margin) / width, (clientHeight - covered - margin) / height),
    );
  }

  fit() {
    [this.following, this.#subject] = [true, []];
    this.refit();
  }

  /** After the window or the table has changed its size. */
  refit() {
    if (this.following) Object.assign(this, this.viewOf(this.#subject));
    this.moved(this);
  }

  /**
   * Fly to some points. If the player has taken the camera over, only bring the first into sight.
   * Returns whether it had to move. @param {Point[]} points
   */
  frame(points) {
    const from = { scale: this.scale, left: this.left, top: this.top };
    if (this.following) this.#subject = points;
    const view = this.following ? this.viewOf(points) : this.viewOf(points.slice(0, 1), from.scale);
    const closeEnough = from.scale > 0.75 * view.scale && from.scale < 1.1 * view.scale;
    const needed = this.following ? points : points.slice(0, 1);
    if (!points.length || (closeEnough && needed.every((point) => this.sees(point)))) return false;
    Object.assign(this, view);
    this.moved(this, from);
    return true;
  }

  /** @param {Point} point */
  sees([x, y]) {
    const { clientWidth, clientHeight } = this.window;
    const within = (/** @type {number} */ pixel, /** @type {number} */ most) =>
      pixel > ELBOW_PIXELS / 4 && pixel < most - ELBOW_PIXELS / 4;
    return (
      within(x * this.scale + this.left, clientWidth) &&
      within(y * this.scale + this.top, clientHeight - this.covered)
    );
  }

  /** @param {Point[]} points @param {number} [atScale] @returns {View} */
  viewOf(points, atScale) {
    const { width, height } = this.size;
    const [[west, east], [north, south]] = [width, height].map((most, axis) => {
      const along = points.map((point) => Math.min(most, Math.max(0, point[axis])));
      return points.length ? [Math.min(...along), Math.max(...along)] : [0, most];
    });
    const close = Math.min(
      this.scaleFor(east - west, south - north, ELBOW_PIXELS, this.covered),
      this.closest,
      (this.window.clientWidth > WIDE_PIXELS ? 3.5 : 6) * this.fitted,
    );
    const scale = atScale ?? (close > 1.15 * this.fitted ? close : this.fitted);
    // As nearly central as it can be, without showing more than a margin beyond the table's edge.
    const place = (
      /** @type {number} */ at,
      /** @type {number} */ table,
      /** @type {number} */ room,
    ) => {
      const spare = room - table * scale;
      return spare >= 0
        ? spare / 2
        : Math.min(this.margin, Math.max(spare - this.margin, room / 2 - at * scale));
    };
    return {
      scale,
      left: place((west + east) / 2, width, this.window.clientWidth),
      top: place((north + south) / 2, height, this.window.clientHeight - this.covered),
    };
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.following = false;
    this.left += right;
    this.top += down;
    this.moved(this);
  }

  /** @param {number} factor @param {Point} about In the window's pixels. */
  zoom(factor, about = [this.window.clientWidth / 2, this.window.clientHeight / 2]) {
    const scale = Math.min(Math.max(this.scale * factor, this.fitted / 2), this.fitted * CLOSEST);
    const grown = scale / this.scale - 1;
    this.scale = scale;
    this.pan(-(about[0] - this.left) * grown, -(about[1] - this.top) * grown);
  }

  /** @param {Point} pixel @returns {Point} */
  onTable([x, y]) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  /** Take mouse, touch and keys. A drag that `hand` does not grab pans. @param {Hand} hand */
  listen(hand) {
    const { window } = this;
    /** @type {Map<number, Point>} */
    const fingers = new Map();
    /** @type {{ from: Point, unit: string | null, drag?: Drag | null } | null} */
    let press = null;
    /** @param {MouseEvent} event @returns {Point} */
    const pixel = (event) => {
      const box = window.getBoundingClientRect();
      return [event.clientX - box.left, event.clientY - box.top];
    };

    window.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      const token = event.target instanceof Element ? event.target.closest("[data-unit]") : null;
      window.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, pixel(event));
      press =
        fingers.size === 1
          ? { from: pixel(event), unit: token?.getAttribute("data-unit") ?? null }
          : null;
    });
    window.addEventListener("pointermove", (event) => {
      const [was, now] = [fingers.get(event.pointerId), pixel(event)];
      if (!was) return;
      if (press && press.drag === undefined) {
        if (apart(press.from, now) < TAP_PIXELS) return;
        press.drag = hand.grab(this.onTable(press.from), press.unit);
      }
      fingers.set(event.pointerId, now);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other)
        this.zoom(apart(now, other) / (apart(was, other) || 1), [
          (now[0] + other[0]) / 2,
          (now[1] + other[1]) / 2,
        ]);
      if (press?.drag) press.drag.move(this.onTable(now));
      else this.pan((now[0] - was[0]) / fingers.size, (now[1] - was[1]) / fingers.size);
    });
    window.addEventListener("pointerup", (event) => {
      if (press?.drag) press.drag.drop(this.onTable(pixel(event)));
      else if (press && press.drag === undefined) hand.tap(this.onTable(press.from), press.unit);
    });
    for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(ending, (event) => {
        fingers.delete(event.pointerId);
        press = null;
      });
    }
    window.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pixel(event));
      },
      { passive: false },
    );
    window.addEventListener("keydown", (event) => {
      const act = {
        ArrowLeft: () => this.pan(60, 0),
        ArrowRight: () => this.pan(-60, 0),
        ArrowUp: () => this.pan(0, 60),
        ArrowDown: () => this.pan(0, -60),
        "+": () => this.zoom(1.3),
        "=": () => this.zoom(1.3),
        "-": () => this.zoom(1 / 1.3),
        0: () => this.fit(),
      }[event.key];
      if (!act || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    });
  }
}

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
