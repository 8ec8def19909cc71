// One SVG with a camera, which draws any rule set's scene.

import { button, fill, fillIfChanged, h, svg } from "../lib/dom.js";
import { distance, sideOf } from "../lib/widgets.js";
import { apart, Camera } from "./camera.js";
import { caption, ground, overlay, pathOf } from "./shapes.js";
import { body, tag } from "./tokens.js";

/** @import { Drag, Hand } from "./camera.js" */
/** @import { Artwork } from "./tokens.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Point, Foreseen, Scene, Livery, Size, Token } from "../lib/types.js" */
/** @typedef {"arcs" | "reach" | "sealed" | "preview" | "ruler" | "effects"} Layer */

const NAME_PIXELS = 70; // A token with a neighbour nearer than this shows its short mark instead.
const MARK_PIXELS = 19; // Nearer still, it shows only its side's sign.
const MOST_NAMED = 300;
const ROOMY_PIXELS = 700;

export class Board {
  /** @type {Map<string, { token: Token, node: SVGGElement, turned: SVGGElement, label: SVGGElement }>} */
  pieces = new Map();
  /** @type {Scene | null} */
  scene = null;
  /** @type {Livery[]} */
  sides = [];
  /** @type {(Size & { href: string }) | null} */
  picture = null;
  measuring = false;
  /** How far each token is from its nearest neighbour. @type {Map<string, number>} */
  elbowRoom = new Map();

  /** With no `hand` it is only a picture. @param {Artwork} art @param {Hand} [hand] */
  constructor(art, hand) {
    this.art = art;
    this.ground = svg("g");
    this.tokens = svg("g");
    /** @type {Record<Layer, SVGGElement>} */
    this.layers = {
      arcs: svg("g"),
      reach: svg("g"),
      sealed: svg("g"),
      preview: svg("g"),
      ruler: svg("g"),
      effects: svg("g", { class: "effects" }),
    };
    const { arcs, reach, ...above } = this.layers;
    const world = svg(
      "g",
      {},
      this.ground,
      svg("g", { class: "untouchable" }, arcs, reach),
      this.tokens,
      svg("g", { class: "untouchable" }, Object.values(above)),
    );
    const label = "The table. Arrow keys pan, plus and minus zoom, and 0 shows it all.";
    this.element = svg(
      "svg",
      hand
        ? { class: "board", tabindex: 0, role: "application", "aria-label": label }
        : { class: "board still", "aria-hidden": true },
      world,
    );
    this.camera = new Camera(
      this.element,
      ({ left, top, scale, size }) => {
        world.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
        this.element.style.setProperty("--px", String(1 / scale));
        this.element.classList.toggle("roomy", scale * size.width > ROOMY_PIXELS);
        this.name(scale);
      },
      hand ? 28 : 0,
    );
    if (hand) {
      this.camera.listen({
        tap: (at, unit) => hand.tap(at, unit),
        grab: (at, unit) => (this.measuring ? this.ruler(at) : hand.grab(at, unit)),
      });
    }
  }

  /** @param {Scene} scene @param {Livery[]} sides */
  draw(scene, sides) {
    [this.scene, this.sides] = [scene, sides];
    const { width, height, backdrop, shapes } = scene;
    fillIfChanged(this.ground, [width, height, backdrop, shapes, this.picture], () =>
      ground(scene, this.picture),
    );
    const present = new Set(scene.tokens.map((token) => token.unit));
    for (const [unit, { node }] of this.pieces) {
      if (present.has(unit)) continue;
      this.pieces.delete(unit);
      node.remove();
    }
    for (const token of scene.tokens) this.place(token, scene);
    this.elbowRoom = elbowRoom(scene.tokens);
    this.name(this.camera.scale);
    this.camera.size = { width, height };
    if (this.camera.following) this.camera.fit();
  }

  /** @param {Token} token @param {Scene} scene */
  place(token, scene) {
    const side = sideOf(this.sides, token.side);
    const old = this.pieces.get(token.unit);
    const [turned, label] = [old?.turned ?? svg("g"), old?.label ?? svg("g")];
    const node = old?.node ?? svg("g", { class: "token", "data-unit": token.unit }, turned, label);
    this.pieces.set(token.unit, { token, node, turned, label });
    this.tokens.append(node);
    dye(node, token, side);
    fillIfChanged(turned, [token.art, token.width, token.length], () => body(token, this.art));
    const words = [
      token.name,
      token.tracks,
      token.badges,
      token.height,
      side,
      scene.marks[token.unit],
    ];
    fillIfChanged(label, words, () => [
      svg("title", {}, token.name),
      tag(token, side, scene.marks[token.unit], scene.measure),
    ]);
    this.move(token.unit, [token.x, token.y]);
    turned.style.transform = `rotate(${token.heading}deg)`;
  }

  /** Lay a map under the terrain, or take it away. @param {Promise<Response> | undefined} fetched @param {Size} size */
  async lay(fetched, { width, height } = { width: 0, height: 0 }) {
    const blob = await (await fetched)?.blob();
    if (this.picture) URL.revokeObjectURL(this.picture.href);
    this.picture = blob ? { href: URL.createObjectURL(blob), width, height } : null;
    if (this.scene) this.draw(this.scene, this.sides);
  }

  /** Show names where there is room for them. @param {number} scale */
  name(scale) {
    for (const [unit, { node }] of this.pieces) {
      const room = (this.elbowRoom.get(unit) ?? 0) * scale;
      node.classList.toggle("named", room > NAME_PIXELS);
      node.classList.toggle("crowded", room < MARK_PIXELS);
    }
  }

  /** Shift a token, as while it is dragged. @param {string} unit @param {Point} to */
  move(unit, [x, y]) {
    const node = this.pieces.get(unit)?.node;
    if (node) node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {string | null | undefined} unit */
  token(unit) {
    return this.pieces.get(unit ?? "")?.token;
  }

  /** Give these tokens a class, and take it from the rest. @param {string} name @param {(string | null)[]} units */
  flag(name, units) {
    for (const [unit, { node }] of this.pieces) node.classList.toggle(name, units.includes(unit));
  }

  /** Bring a token, and so its name, to the top of a crowd. @param {string | null | undefined} unit */
  raise(unit) {
    const node = this.pieces.get(unit ?? "")?.node;
    if (node?.nextSibling) this.tokens.append(node);
  }

  /** @param {Layer} layer @param {Child[]} nodes */
  show(layer, ...nodes) {
    fill(this.layers[layer], ...nodes);
  }

  /** A preview's shapes, and a ghost of the unit where it would end. @param {string} unit @param {Foreseen} preview */
  foresee(unit, { ghost, shapes, warning }) {
    const token = this.token(unit);
    if (!token || !ghost) return shapes.map(overlay);
    const transform = `translate(${ghost[0]} ${ghost[1]}) rotate(${ghost[2]})`;
    const node = svg(
      "g",
      { class: `token ghost ${warning ? "risky" : ""}`, transform },
      body(token, this.art),
    );
    dye(node, token, sideOf(this.sides, token.side));
    return [...shapes.map(overlay), node];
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

/** @param {Token[]} tokens */
function elbowRoom(tokens) {
  const gaps = (/** @type {Token} */ token) =>
    tokens.map((other) =>
      other === token ? Infinity : apart([token.x, token.y], [other.x, other.y]),
    );
  return new Map(
    tokens.length > MOST_NAMED ? [] : tokens.map((token) => [token.unit, Math.min(...gaps(token))]),
  );
}

/** @param {SVGGElement} node @param {Token} token @param {Livery} side */
function dye(node, { width, length, heading }, side) {
  const drop = (width + Math.abs(Math.cos((heading * Math.PI) / 180)) * (length - width)) / 2;
  node.style.setProperty("--side", side.colour);
  node.style.setProperty("--size", String(Math.max(width, length)));
  node.style.setProperty("--drop", String(drop));
}
