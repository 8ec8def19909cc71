// Where the table sits in its window: panning, zooming and pinching.

/** @import { Point } from "../lib/types.js" */
/** @typedef {{ move(to: Point): void, drop(at: Point): void }} Drag */
/** @typedef {{ tap(at: Point, unit: string | null): void, grab(at: Point, unit: string | null): Drag | null }} Hand */

const TAP_PIXELS = 7;
const SMALL_PIXELS = 420;
const CLOSEST = 60;

export class Camera {
  scale = 1;
  left = 0;
  top = 0;
  size = { width: 1, height: 1 };
  /** Until somebody moves it, the camera keeps the whole table in sight. */
  following = true;
  /** Whether it was `reveal` that moved it last. */
  guided = false;

  /** @param {SVGSVGElement} window @param {(camera: Camera) => void} moved @param {number} margin */
  constructor(window, moved, margin) {
    this.window = window;
    this.moved = moved;
    this.margin = margin;
    new ResizeObserver(() => this.following && this.fit()).observe(window);
  }

  get fitted() {
    const { clientWidth, clientHeight } = this.window;
    const room = [
      (clientWidth - this.margin) / this.size.width,
      (clientHeight - this.margin) / this.size.height,
    ];
    return Math.max(1e-9, Math.min(...room));
  }

  fit() {
    this.scale = this.fitted;
    this.centre([this.size.width / 2, this.size.height / 2]);
    this.following = true;
    this.guided = false;
  }

  /** @param {Point} point */
  centre([x, y]) {
    // As nearly as it can be, without showing more than a margin beyond the table's edge.
    const place = (
      /** @type {number} */ at,
      /** @type {number} */ table,
      /** @type {number} */ room,
    ) => {
      const spare = room - table * this.scale;
      return spare >= 0
        ? spare / 2
        : Math.min(this.margin, Math.max(spare - this.margin, room / 2 - at * this.scale));
    };
    this.left = place(x, this.size.width, this.window.clientWidth);
    this.top = place(y, this.size.height, this.window.clientHeight);
    this.moved(this);
  }

  /**
   * Bring some points into sight. Unless the player has taken the camera over, also come in close
   * if the screen is small, or if they are `fiddly` and too near each other to steer between.
   * @param {Point[]} points
   */
  reveal(points, fiddly = false) {
    const { clientWidth, clientHeight } = this.window;
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [west, east, north, south] = [
      Math.min(...xs),
      Math.max(...xs),
      Math.min(...ys),
      Math.max(...ys),
    ];
    const shorter = Math.min(clientWidth, clientHeight);
    const extent = Math.max(east - west, south - north);
    const [x, y] = [points[0][0] * this.scale + this.left, points[0][1] * this.scale + this.top];
    const small = shorter < SMALL_PIXELS;
    if (this.following || this.guided) {
      const close = Math.min(
        ((small ? 0.55 : 0.14) * shorter) / extent,
        (small ? 3 : 2) * this.fitted,
      );
      if (!(small || fiddly) || close < 1.5 * this.fitted) {
        if (!this.following) this.fit();
        return;
      }
      [this.scale, this.following, this.guided] = [close, false, true];
    } else if (x > 30 && y > 30 && x < clientWidth - 30 && y < clientHeight - 30) return;
    this.centre([(west + east) / 2, (north + south) / 2]);
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.following = this.guided = false;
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
