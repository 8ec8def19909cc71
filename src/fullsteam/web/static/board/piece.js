// A unit on the table. It is drawn at its true size, or as a counter if that is too small to tap.

import { fillIfChanged, svg } from "../lib/dom.js";
import { distance } from "../lib/widgets.js";
import { picture } from "./artwork.js";
import { widthOf } from "./elbow-room.js";

/** @import { Artwork } from "./artwork.js" */
/** @import { Disc, Room } from "./elbow-room.js" */
/** @import { Livery, Point, Token } from "../lib/types.js" */

const LINE_PIXELS = 15;
const LONGEST_NAME = 24;

export class Piece {
  /** Where the counter is drawn, in pixels from its true place. @type {Point} */
  offset = [0, 0];
  /** The size that it was last drawn at. */
  #size = "";
  /** And how it stood. Setting an attribute has it drawn again, even if nothing changes. */
  #stance = "";

  /** @param {Token} token @param {Livery} side @param {Artwork} art */
  constructor(token, side, art) {
    this.token = token;
    this.side = side;
    this.art = art;
    this.rims = ["halo", "grip", "harm"].map((name) =>
      svg("rect", { class: name, pathLength: 100 }),
    );
    this.figure = svg("g", { class: "figure" });
    this.nose = svg("path", { class: "nose", d: "M0-7 6 2H-6z" });
    this.turned = svg("g", {}, this.rims, this.figure, this.nose);
    this.smoke = svg("g", { class: "smoke" });
    this.tag = svg("g", { class: "tag" });
    this.stand = svg("g", { class: "stand" }, this.turned, this.smoke, this.tag);
    this.shadow = svg("ellipse", { class: "shadow" });
    this.stalk = svg("path", { class: "stalk" });
    const pixels = svg("g", { class: "in-pixels" }, this.shadow, this.stalk, this.stand);
    this.node = svg("g", { class: "token" }, pixels);
    this.become(token, side);
  }

  /** @param {Token} token @param {Livery} side */
  become(token, side) {
    [this.token, this.side] = [token, side];
    const { node } = this;
    const harm = Math.max(0, ...token.tracks.map(({ lost, total }) => lost / total || 0));
    node.style.setProperty("--side", side.colour);
    node.style.setProperty("--harm", String(100 * harm));
    node.classList.toggle("unhurt", !harm);
    node.classList.toggle("down", token.down);
    node.classList.toggle("aloft", token.medium === "air");
    fillIfChanged(this.figure, [token.art, this.art.has(token.art)], () =>
      picture(this.art, token.art),
    );
    fillIfChanged(this.smoke, token.smoking, () =>
      [0, 1, 2].map(
        (n) => token.smoking && svg("circle", { cx: 5 + 6 * n, cy: -9 - 8 * n, r: 5 + 1.5 * n }),
      ),
    );
    this.move([token.x, token.y]);
    this.turned.style.transform = `rotate(${token.heading}deg)`;
  }

  /** @param {Point} to */
  move([x, y]) {
    this.node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** Draw it at a scale, and at `least` so many pixels across. @param {number} scale @param {number} least @returns {Disc} */
  size(scale, least) {
    const { token } = this;
    const counter = token.width * scale < least && token.length * scale < 1.6 * least;
    const [width, length] = counter ? [least, least] : [token.width * scale, token.length * scale];
    const disc = {
      x: token.x * scale,
      y: token.y * scale,
      r: (counter ? least : (width + length) / 2) / 2,
      fixed: length > 2.6 * least,
    };
    const size = [width, length, token.width / token.length].join();
    if (size === this.#size) return disc;
    this.#size = size;
    const box = { x: -width / 2, y: -length / 2, width, height: length, rx: width / 2 };
    for (const rim of this.rims)
      for (const [name, value] of Object.entries(box)) rim.setAttribute(name, String(value));
    const long = 0.9 * length;
    const wide = (long * token.width) / token.length;
    this.figure.style.transform = `translate(${-wide / 2}px, ${-long / 2}px) scale(${wide / 100}, ${long / 100})`;
    this.nose.style.transform = `translateY(${-length / 2}px)`;
    return disc;
  }

  /** Stand the counter where a disc has come to rest, tied to its true place. @param {Disc} disc @param {number} scale */
  standAt({ x, y, r }, scale) {
    const [right, down] = (this.offset = [x - this.token.x * scale, y - this.token.y * scale]);
    const aloft = this.token.medium === "air";
    const apart = Math.hypot(right, down) > 4;
    const onStalk = aloft && this.token.height > 0;
    const shade = onStalk ? [0, 0, 0.55 * r, 0.25 * r] : apart ? [0, 0, 2.5, 2.5] : [0, 0, 0, 0];
    const stance = [right, down, shade].join();
    if (stance === this.#stance) return;
    this.#stance = stance;
    ["cx", "cy", "rx", "ry"].forEach((name, n) => this.shadow.setAttribute(name, String(shade[n])));
    this.shadow.classList.toggle("spot", !onStalk);
    this.stalk.setAttribute("d", apart ? `M0 0L${right} ${down}` : "");
    this.stand.style.transform = `translate(${right}px, ${down}px)`;
  }

  /**
   * Write the fullest label that there is room for.
   * @param {Disc} disc @param {Room} room
   * @param {{ odds: string, mark: string, measure: string, font: string, type: number, roomy: boolean }} how
   */
  label(disc, room, { odds, mark, measure, font, type, roomy }) {
    const { name: whole, height, badges, flag } = this.token;
    const name = whole.length > LONGEST_NAME ? `${whole.slice(0, LONGEST_NAME - 1)}…` : whole;
    const above = height ? `${height > 0 ? "↑" : "↓"}${distance(Math.abs(height), measure)}` : "";
    const note = [above, flag, roomy && badges[0]].filter(Boolean).join(" · ");
    // Initials alone say nothing; with a number they tell one of a flight or herd from the next.
    const wordings = [
      [name, note],
      [name, ""],
      [/\d/.test(mark) ? mark : "", ""],
    ];
    if (odds) wordings.push(["", ""]);
    for (const [words, under] of wordings.filter(([words]) => words || odds)) {
      const line = `${odds && `${odds} `}${words && `${this.side.sign} ${words}`}`;
      const width = type * Math.max(widthOf(line, font), 0.9 * widthOf(under, font));
      const box = room.beside(disc, width, type * LINE_PIXELS * (under ? 1.95 : 1.1));
      if (!box) continue;
      const at = [(box.left + box.right) / 2 - disc.x, box.top - disc.y];
      this.tag.style.transform = `translate(${at[0]}px, ${at[1]}px) scale(${type})`;
      return fillIfChanged(this.tag, [line, under], () => [
        svg(
          "text",
          { class: "name", y: 12.5 },
          odds && svg("tspan", { class: "odds" }, `${odds} `),
          words && [svg("tspan", { class: "side-sign" }, `${this.side.sign} `), words],
        ),
        under && svg("text", { class: "note", y: 26 }, under),
      ]);
    }
    fillIfChanged(this.tag, null, () => null);
  }
}

/** What a unit's last move left behind it: a wake, tracks or a vapour trail. @param {Token[]} tokens @param {Element} layer */
export function drawTraces(tokens, layer) {
  const moved = tokens.filter(({ trail }) => trail.length > 1);
  fillIfChanged(
    layer,
    moved.map(({ trail, medium }) => [trail, medium]),
    () =>
      moved.map(({ trail, medium, width }) => {
        const d = `M${trail.map((point) => point.join(" ")).join("L")}`;
        const strokes = ["spread", "core"].map((part) => svg("path", { class: part, d }));
        return svg("g", { class: `trace on-${medium}`, vars: { width } }, strokes);
      }),
  );
}
