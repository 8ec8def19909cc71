// Finds room on the screen, in pixels: stacks of counters fan out, and no label covers another.

/** @typedef {{ x: number, y: number, r: number, fixed: boolean }} Disc */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const NUDGES = 24;
const MOST_FANNED = 300;
const GAP = 2;
const GOLDEN_ANGLE = 2.4;
/** Which way a label goes from its token, in order of preference. */
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** Push discs apart, but for the fixed ones, on which others may stand. @param {Disc[]} discs */
export function fanOut(discs) {
  const loose = discs.filter((disc) => !disc.fixed);
  for (let nudge = 0, moved = loose.length <= MOST_FANNED; nudge < NUDGES && moved; nudge++) {
    moved = false;
    loose.forEach((a, n) => {
      for (let other = n + 1; other < loose.length; other++) {
        const b = loose[other];
        const [dx, dy] = [b.x - a.x, b.y - a.y];
        const overlap = a.r + b.r + GAP - Math.hypot(dx, dy);
        if (overlap < 0.5) continue;
        // A slight twist makes a stack open as a ring, and not as a row.
        const twist = other * GOLDEN_ANGLE;
        const way = Math.atan2(dy + Math.sin(twist), dx + Math.cos(twist));
        const [right, down] = [(Math.cos(way) * overlap) / 2, (Math.sin(way) * overlap) / 2];
        [a.x, a.y, b.x, b.y] = [a.x - right, a.y - down, b.x + right, b.y + down];
        moved = true;
      }
    });
  }
}

/** The boxes that are spoken for. */
export class Room {
  /** @param {Box} window @param {Box[]} taken @param {Box[]} busy Those to be covered only if need be. */
  constructor(window, taken, busy = []) {
    this.busy = busy;
    this.window = window;
    this.taken = taken;
  }

  /** Take a box beside a disc, if one is free. @param {Disc} disc @param {number} width @param {number} height */
  beside({ x, y, r }, width, height) {
    const boxes = SIDES.map(([right, down]) => {
      const reach = (right && down ? 0.75 : 1) * r + GAP;
      return boxAt(x + right * (reach + width / 2), y + down * (reach + height / 2), width, height);
    });
    const inSight = boxes.filter((box) => encloses(this.window, box));
    const clear = inSight.filter((box) => !this.busy.some((other) => overlaps(box, other)));
    const isSeen = encloses(this.window, boxAt(x, y, 0, 0));
    const rest = isSeen ? boxes.map((box) => this.#slidIn(box)) : boxes;
    return this.first([...clear, ...inSight, ...rest]);
  }

  /** So that the edge of the screen does not cut it short. @param {Box} box @returns {Box} */
  #slidIn(box) {
    const by =
      Math.max(0, this.window.left - box.left) + Math.min(0, this.window.right - box.right);
    return { ...box, left: box.left + by, right: box.right + by };
  }

  /** Take a box on a point, or some lines from it. @param {number} x @param {number} y @param {number} width @param {number} height @param {number} leeway */
  near(x, y, width, height, leeway) {
    const { left, right } = this.window;
    const inSight = x > left && x < right;
    const at = inSight ? Math.min(right - width / 2, Math.max(left + width / 2, x)) : x;
    const lines = [0, 1, -1, 2, -2].filter((line) => Math.abs(line) <= leeway);
    return this.first(lines.map((line) => boxAt(at, y + line * height, width, height)));
  }

  /** @param {Box[]} boxes */
  first(boxes) {
    const free = boxes.find((box) => !this.taken.some((other) => overlaps(box, other)));
    if (free) this.taken.push(free);
    return free;
  }
}

/** @param {number} x @param {number} y @param {number} width @param {number} height @returns {Box} */
export function boxAt(x, y, width, height) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** @param {Box} a @param {Box} b */
function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Box} outer @param {Box} box */
function encloses({ left, top, right, bottom }, box) {
  return box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom;
}

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** How wide words are in a CSS font, with their halo. @param {string} words @param {string} font */
export function widthOf(words, font) {
  const key = `${font}\n${words}`;
  if (ruler && !widths.has(key)) {
    ruler.font = font;
    widths.set(key, ruler.measureText(words).width * 1.04 + 5);
  }
  return widths.get(key) ?? 0;
}
