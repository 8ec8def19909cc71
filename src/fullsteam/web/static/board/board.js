// One SVG with a camera, which draws any rule set's scene.

import { button, fill, fillIfChanged, h, svg } from "../lib/dom.js";
import { paceNow } from "../lib/pace.js";
import { distance, sideOf } from "../lib/widgets.js";
import { apart, Camera } from "./camera.js";
import { boxAt, fanOut, Room, widthOf } from "./elbow-room.js";
import { drawTraces, Piece } from "./piece.js";
import { caption, overlay, pathOf, placeOf } from "./shapes.js";
import { ground } from "./terrain.js";

/** @import { Drag, Hand, View } from "./camera.js" */
/** @import { Artwork } from "./artwork.js" */
/** @import { Box } from "./elbow-room.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Point, Foreseen, Scene, Livery, Size } from "../lib/types.js" */
/** @typedef {"arcs" | "reach" | "sealed" | "preview" | "ruler" | "pointing" | "effects"} Layer */

export const FLIGHT_MS = 420;
const COUNTER_PIXELS = { least: 20, phone: 36, most: 40, thumbnail: 20 };
const MOST_NAMED = 300;
const ROOMY_PIXELS = 600;
const TOOLS_PIXELS = [200, 46];
const STALK_PIXELS = 38;
const LARGEST_PIXELS = 60; // The camera comes no closer by itself than makes a usual unit this long.

export class Board {
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** @type {Scene | null} */
  scene = null;
  /** @type {Livery[]} */
  sides = [];
  /** @type {(Size & { href: string }) | null} */
  picture = null;
  measuring = false;
  /** How much larger than usual its counters and words are, as for a projector. */
  type = 1;
  /** What to write beside each target. @type {Map<string, string>} */
  #odds = new Map();
  /** The screen that counters and their labels take up. @type {Box[]} */
  #taken = [];
  #least = COUNTER_PIXELS.most;
  #scale = 0;
  #arranging = false;
  /** @type {Piece[]} */
  #ghosts = [];

  /** With no `hand` it is only a picture, which may go without names. @param {Artwork} art @param {Hand} [hand] */
  constructor(art, hand, named = !!hand) {
    this.art = art;
    this.named = named;
    this.ground = svg("g", { class: "ground" });
    this.traces = svg("g");
    this.tokens = svg("g");
    /** @type {Record<Layer, SVGGElement>} */
    this.layers = {
      arcs: svg("g"),
      reach: svg("g"),
      sealed: svg("g", { class: "planned" }),
      preview: svg("g"),
      ruler: svg("g"),
      pointing: svg("g"),
      effects: svg("g", { class: "effects" }),
    };
    const { ruler, pointing, effects, ...below } = this.layers;
    this.world = svg(
      "g",
      {},
      this.ground,
      this.traces,
      svg("g", { class: "untouchable" }, Object.values(below)),
      this.tokens,
      svg("g", { class: "untouchable" }, ruler, effects, pointing),
    );
    const label = "The table. Arrow keys pan, plus and minus zoom, and 0 shows it all.";
    this.element = svg(
      "svg",
      hand
        ? { class: "board", tabindex: 0, role: "application", "aria-label": label }
        : { class: named ? "board" : "board still", "aria-hidden": true },
      this.world,
    );
    this.camera = new Camera(this.element, (view, from) => this.#look(view, from), hand ? 28 : 0);
    if (hand) {
      this.camera.listen({
        tap: (at, unit) => hand.tap(at, unit),
        grab: (at, unit) => (this.measuring ? this.ruler(at) : hand.grab(at, unit)),
      });
    }
  }

  /** @param {View} view @param {View} [from] Where it flies from. */
  #look(view, from) {
    const through = (/** @type {View} */ { left, top, scale }) =>
      `translate(${left}px, ${top}px) scale(${scale})`;
    this.world.style.transform = through(view);
    for (const flight of this.world.getAnimations()) flight.cancel();
    if (from && paceNow())
      this.world.animate(
        { transform: [through(from), through(view)] },
        { duration: FLIGHT_MS / paceNow(), easing: "ease-in-out" },
      );
    if (from || view.scale !== this.#scale) this.arrange();
  }

  /** @param {Scene} scene @param {Livery[]} sides */
  draw(scene, sides) {
    const before = this.scene;
    [this.scene, this.sides] = [scene, sides];
    const { width, height, backdrop, shapes, tokens } = scene;
    fillIfChanged(this.ground, [width, height, backdrop, shapes, this.picture], () =>
      ground(scene, this.picture),
    );
    const present = new Set(tokens.map((token) => token.unit));
    for (const [unit, { node }] of this.pieces) {
      if (present.has(unit)) continue;
      this.pieces.delete(unit);
      node.remove();
    }
    let next = this.tokens.firstChild;
    for (const token of tokens) {
      const side = sideOf(sides, token.side);
      const piece = this.pieces.get(token.unit) ?? new Piece(token, side, this.art);
      this.pieces.set(token.unit, piece);
      if (piece.token !== token || piece.side !== side) piece.become(token, side);
      else piece.move(placeOf(token)); // It may have been dragged.
      piece.node.dataset.unit ??= token.unit;
      if (piece.node === next) next = next.nextSibling;
      else this.tokens.insertBefore(piece.node, next);
    }
    drawTraces(tokens, this.traces);
    const lengths = tokens.map((token) => token.length).sort((a, b) => a - b);
    this.camera.closest = LARGEST_PIXELS / (lengths[lengths.length >> 1] ?? Infinity);
    this.camera.size = { width, height };
    if (width !== before?.width || height !== before.height) this.camera.refit();
    this.arrange();
  }

  /** Lay a map under the terrain, or take it away. @param {Promise<Response> | undefined} fetched @param {Size} size */
  async lay(fetched, { width, height } = { width: 0, height: 0 }) {
    const blob = await (await fetched)?.blob();
    if (this.picture) URL.revokeObjectURL(this.picture.href);
    this.picture = blob ? { href: URL.createObjectURL(blob), width, height } : null;
    if (this.scene) this.draw(this.scene, this.sides);
  }

  /** Find room for every counter and label, once for all that has changed just now. */
  arrange() {
    if (this.#arranging) return;
    this.#arranging = true;
    queueMicrotask(() => {
      this.#arranging = false;
      this.#arrange();
    });
  }

  #arrange() {
    const { clientWidth } = this.element;
    const { scale } = this.camera;
    if (!this.scene || !clientWidth) return;
    this.#scale = scale;
    // All that is measured is read before anything is changed, which spares the browser a layout.
    const font = `600 12px ${getComputedStyle(this.element).fontFamily}`;
    const room = this.#room([]);
    const captions = this.#captions();
    this.element.style.setProperty("--px", String(1 / scale));
    this.element.style.setProperty("--type", String(this.type));
    const pieces = [...this.pieces.values()];
    const roomy = clientWidth > ROOMY_PIXELS;
    const table = this.scene.width * this.scene.height * scale ** 2;
    const share = Math.sqrt(table / (9 * pieces.length));
    const { least, phone, most, thumbnail } = COUNTER_PIXELS;
    this.#least = this.named
      ? Math.max(least, Math.min(share, this.type * (roomy ? most : phone)))
      : thumbnail;
    const highest = Math.max(...pieces.map(({ token }) => token.height), 1e-9);
    const discs = pieces.map((piece) => {
      const disc = piece.size(scale, this.#least);
      const { medium, height } = piece.token;
      if (medium === "air" && height > 0 && this.named)
        disc.y -= disc.r / 2 + STALK_PIXELS * Math.sqrt(height / highest);
      return disc;
    });
    fanOut(discs);
    pieces.forEach((piece, n) => piece.standAt(discs[n], scale));
    this.#ghosts = this.#ghosts.filter((ghost) => ghost.node.isConnected);
    for (const ghost of this.#ghosts) ghost.size(scale, this.#least);
    if (!this.named) return;

    const boxes = (/** @type {boolean} */ fixed) =>
      discs
        .filter((disc) => disc.fixed === fixed)
        .map(({ x, y, r }) => boxAt(x, y, 1.6 * r, 1.6 * r));
    room.taken.push(...boxes(false));
    room.busy.push(...boxes(true));
    const urgency = (/** @type {Piece} */ { node }) =>
      ["target", "selected", "active"].findIndex((name) => node.classList.contains(name));
    const inTurn = pieces.map((piece, n) => ({ piece, disc: discs[n] }));
    inTurn.sort((a, b) => urgency(b.piece) - urgency(a.piece));
    for (const { piece, disc } of inTurn.slice(0, MOST_NAMED)) {
      const { unit } = piece.token;
      const [odds, mark] = [this.#odds.get(unit) ?? "", this.scene.marks[unit] ?? ""];
      const { measure } = this.scene;
      piece.label(disc, room, { odds, mark, measure, font, type: this.type, roomy });
    }
    for (const { piece } of inTurn.slice(MOST_NAMED)) fillIfChanged(piece.tag, null, () => null);
    this.#taken = room.taken;
    this.#placeCaptions(captions, new Room(room.window, [...room.taken]));
  }

  /** @param {Box[]} taken */
  #room(taken) {
    const { left, top } = this.camera;
    const { clientWidth, clientHeight } = this.element;
    const window = {
      left: -left,
      top: -top,
      right: clientWidth - left,
      bottom: clientHeight - top,
    };
    const tools = {
      ...window,
      left: window.right - TOOLS_PIXELS[0],
      bottom: window.top + TOOLS_PIXELS[1],
    };
    return new Room(window, taken, [tools]);
  }

  /** The names of places and arcs, the latest first, each with its width. */
  #captions() {
    return [...this.element.querySelectorAll("text.caption:not(.reading)")]
      .reverse()
      .map((text) => {
        const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(text);
        const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
        return { text, width: this.type * widthOf(text.textContent ?? "", font) };
      });
  }

  /** They go where the units have left room. @param {{ text: Element, width: number }[]} captions @param {Room} room */
  #placeCaptions(captions, room) {
    const [{ scale }, { type }] = [this.camera, this];
    captions.forEach(({ text, width }, n) => {
      const [x, y] = ["data-x", "data-y"].map((name) => Number(text.getAttribute(name)) * scale);
      const leeway = text.classList.contains("square") ? 1 : 2; // Or it would name the next square.
      const box = n < MOST_NAMED && room.near(x, y, width, type * 17, leeway);
      text.classList.toggle("no-room", !box);
      if (!box) return;
      text.setAttribute("x", String((box.left + width / 2 - x) / type));
      text.setAttribute("y", String((box.top - y) / type + 12.5));
    });
  }

  /** Shift a token, as while it is dragged. @param {string} unit @param {Point} to */
  move(unit, to) {
    this.pieces.get(unit)?.move(to);
  }

  /** @param {string | null | undefined} unit */
  token(unit) {
    return this.pieces.get(unit ?? "")?.token;
  }

  /** Where a unit's counter is drawn, which may be a little way from the unit. @param {string} unit @returns {Point | undefined} */
  spot(unit) {
    const { token, offset } = this.pieces.get(unit) ?? {};
    const { scale } = this.camera;
    return token && offset && [token.x + offset[0] / scale, token.y + offset[1] / scale];
  }

  /** Give these tokens a class, and take it from the rest. @param {string} name @param {(string | null)[]} units */
  flag(name, units) {
    for (const [unit, { node }] of this.pieces) {
      if (node.classList.contains(name) === units.includes(unit)) continue;
      node.classList.toggle(name);
      this.arrange();
    }
  }

  /** Write the chance of harming each target beside it. @param {Map<string, string>} odds */
  quote(odds) {
    if (odds.size || this.#odds.size) this.arrange();
    this.#odds = odds;
  }

  /** @param {Layer} layer @param {Child[]} nodes */
  show(layer, ...nodes) {
    fill(this.layers[layer], ...nodes);
    if (this.named && this.layers[layer].querySelector(".caption"))
      this.#placeCaptions(this.#captions(), this.#room([...this.#taken]));
  }

  /** A preview's shapes, and a ghost of the unit where it would end. @param {string} unit @param {Foreseen} preview */
  foresee(unit, { ghost, shapes, warning }) {
    const drawn = shapes.map((shape) =>
      overlay(shape.style === "arc" ? { ...shape, label: "" } : shape),
    );
    const real = this.pieces.get(unit);
    if (!real || !ghost) return drawn;
    const [x, y, heading] = ghost;
    const token = { ...real.token, x, y, heading, tracks: [], smoking: false };
    const piece = new Piece(token, real.side, this.art);
    piece.node.classList.add("ghost");
    piece.node.classList.toggle("risky", !!warning);
    piece.size(this.camera.scale, this.#least);
    this.#ghosts.push(piece);
    return [...drawn, piece.node];
  }

  /** @param {Point} from @returns {Drag} */
  ruler(from) {
    const move = (/** @type {Point} */ to) => {
      const reading = distance(apart(from, to), this.scene?.measure ?? "in");
      this.show(
        "ruler",
        svg("path", { class: "tape", d: pathOf([from, to], false) }),
        caption(to, reading, "reading"),
      );
    };
    return { move, drop: move };
  }

  /** Buttons for the camera and the ruler. */
  tools() {
    const ruler = button(
      "Ruler",
      () => {
        this.measuring = !this.measuring;
        ruler.setAttribute("aria-pressed", String(this.measuring));
        this.show("ruler");
      },
      { "aria-pressed": false, title: "Drag across the table to measure" },
    );
    return h(
      "div",
      { class: "board-tools", "data-repeats": true },
      button("+", () => this.camera.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("Fit", () => this.camera.fit(), { title: "Show the whole table" }),
      ruler,
    );
  }
}
