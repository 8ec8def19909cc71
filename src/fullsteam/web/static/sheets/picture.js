// A vehicle from the side, bow to the right: its parts, and its crew at their posts.

import { svg } from "../lib/dom.js";
import { sideOf } from "../lib/widgets.js";

/** @import { Card, Livery, Part } from "../lib/types.js" */
/** @typedef {{ hull: string, trim: string, deck: number, from: number, to: number, keel: number }} Frame */
/** @typedef {{ x: number, y: number, art: SVGElement[] }} Drawn Where a part's note goes, and its strokes. */

const [WIDTH, HEIGHT, GROUND] = [320, 156, 146];
const MOST_FIGURES = 6;
const LETTER = 5.6;

/** The `deck` is the level that the crew stand on, `from` stern `to` bow. @type {Record<string, Frame>} */
const FRAMES = {
  boat: {
    hull: "M16 86h34v10h216l42-12q-12 46-58 56H54Q22 130 16 86z",
    trim: "M20 102H300",
    ...{ deck: 96, from: 52, to: 268, keel: 140 },
  },
  airship: {
    hull: "M50 116H272l14-6q-6 30-34 34H70q-18-6-20-28z",
    trim: "M52 120H282",
    ...{ deck: 116, from: 56, to: 268, keel: 144 },
  },
  wagon: {
    hull: "M18 78H206l8-10v26l-14 24H30Q18 104 18 78z",
    trim: "M19 83H212",
    ...{ deck: 78, from: 24, to: 204, keel: 118 },
  },
  litter: {
    hull: "M70 72H250v34H70zM20 106H300v4H20z",
    trim: "M70 77H250",
    ...{ deck: 72, from: 76, to: 244, keel: 106 },
  },
  flyer: {
    hull: "M14 70l36 30H270q36 6 38 18-40 22-120 18Q80 130 30 110z",
    trim: "M44 105H290",
    ...{ deck: 100, from: 140, to: 268, keel: 134 },
  },
  ironclad: {
    hull: "M14 60l14-14H262l40 36v38H14z",
    trim: "M22 50H268",
    ...{ deck: 92, from: 60, to: 290, keel: 120 },
  },
};
const FIGURES = ["driver", "hand", "fighter", "gunner", "enemy"];
/** What a figure holds. @type {Record<string, string>} */
const TOOLS = {
  driver: "M7-12a4 4 0 1 0 .1 0M7-4v4M3-8h8",
  gunner: "M2-12l8 3",
  fighter: "M2-11l7-10",
  enemy: "M2-11l7-10M5-17l3 2",
};

const path = (/** @type {string} */ ink, /** @type {string} */ d) => svg("path", { class: ink, d });
/** @template T @param {number} count @param {(n: number) => T} each */
const times = (count, each) => Array.from({ length: count }, (_, n) => each(n));

/** How each kind of part is drawn, as the `nth` of so many of its kind. @type {Record<string, (part: Part, frame: Frame, nth: number, of: number) => Drawn>} */
const FITTINGS = {
  mast({ count = 1, out = 0 }, { deck, from, to }) {
    const masts = times(Math.min(count, 6), (n) => {
      const x = from + ((to - from) * (n + 0.5)) / Math.min(count, 6);
      if (n < out) return [path("timber broken", `M${x - 2} ${deck}v-36l2 4 2-8v40z`)];
      return [
        path("timber", `M${x - 1.5} ${deck}V6h3V${deck}z`),
        path(
          "sail",
          `M${x - 20} 14h38q9 11 0 22h-38q7-11 0-22zM${x - 26} 39h50q11 13 0 27h-50q9-14 0-27z`,
        ),
        path("flag", `M${x + 1.5} 5l13 3-13 4z`),
      ];
    });
    return { x: (from + to) / 2, y: 32, art: masts.flat() };
  },
  gasbag: (_, { deck }) => ({
    x: 160,
    y: 46,
    art: [
      path("rope", `M70 70 62 ${deck}M250 70l14 ${deck - 70}`),
      path("flag", "M44 44 8 12l6 32-6 32z"),
      path("sail", "M20 44Q40 6 170 6T308 44Q300 82 170 82T20 44z"),
      path(
        "seam",
        "M20 44H308M26 34Q170 12 304 32M26 54Q170 76 304 56M90 11v66M170 6v76M250 12v64",
      ),
    ],
  }),
  bilge({ level = 0, trouble }, { hull, keel }) {
    const holes = trouble ? [path("hole", `M92 ${keel - 12}l6-5 3 4 6-2-3 7 4 4-9-1-5 3z`)] : [];
    const dry = `${80 - 55 * level}%`;
    const water = level ? [svg("path", { class: "water", d: hull, vars: { dry } })] : [];
    return {
      x: 160,
      y: keel - 6,
      art: [path("copper", `M38 ${keel - 16}H280q-14 13-30 16H54z`), ...water, ...holes],
    };
  },
  wheel({ count = 1, out = 0 }, frame, nth, of) {
    if (frame === FRAMES.ironclad) {
      const rollers = times(9, (n) =>
        svg("circle", { class: "iron", cx: 34 + 31 * n, cy: 134, r: 8 }),
      );
      return {
        x: 160,
        y: 138,
        art: [path("track", "M32 121H284a13 13 0 0 1 0 26H32a13 13 0 0 1 0-26z"), ...rollers],
      };
    }
    const xOf = (/** @type {number} */ n) => 36 + (150 * (n * of + nth + 0.5)) / (count * of);
    const wheels = times(Math.min(count, 6), (n) => wheel(xOf(n), GROUND - 17, 17, n < out));
    return { x: xOf(0), y: GROUND - 12, art: wheels };
  },
  paddle({ out = 0 }, { keel }, nth) {
    const x = 120 + 70 * nth;
    return { x, y: keel - 2, art: [wheel(x, keel - 8, 17, out > 0)] };
  },
  wing({ out = 0 }, { deck }, nth) {
    const x = 84 + 44 * nth;
    const whole = `M${x} ${deck}q-50-40-56-88 44 6 84 88zM${x + 12} ${deck}l-50-78`;
    return {
      x: x - 14,
      y: 50 + 14 * nth,
      art: [
        out ? path("sail broken", `M${x} ${deck}l-10-20 12 6 4-10 22 24z`) : path("sail", whole),
      ],
    };
  },
  engine({ out = 0 }, frame, nth) {
    const inside = frame === FRAMES.ironclad;
    const [x, y] = inside ? [24, 70] : [frame.from - 28, frame.deck - 14 - 14 * nth];
    const boiler = `M${x} ${y}h30q4 0 4 4v${inside ? 38 : 9}h-34z`;
    const funnel = inside ? [path("iron", `M${x + 10} ${y}V22l-4-8h20l-4 8V${y}z`)] : [];
    return { x: x + 17, y: y + 10, art: [...funnel, path(out ? "brass broken" : "brass", boiler)] };
  },
  gun({ count = 1, out = 0 }, frame, nth, of) {
    const y = frame === FRAMES.ironclad ? 44 : frame.deck + 2;
    const xOf = (/** @type {number} */ n) =>
      Math.min(frame.to, 268) - 22 - Math.min(30, 190 / (of * count)) * (nth * count + n);
    const guns = times(Math.min(count, 6), (n) => {
      const x = xOf(n);
      return path(
        n < out ? "iron broken" : "iron",
        `M${x - 2} ${y}a8 8 0 0 1 10-10l20-7 2 4-17 8v5z`,
      );
    });
    return { x: xOf(0) + 10, y: y - 20, art: guns };
  },
  puller({ count = 1, out = 0 }, frame, nth, of) {
    const shown = Math.min(count, 4);
    const beasts = times(shown, (n) => {
      const share = (nth * shown + n + 0.5) / (of * shown);
      const fallen = n < Math.ceil((out * shown) / count);
      if (frame !== FRAMES.wagon) return figure(24 + 272 * share, GROUND, "hand", fallen, 1.6);
      const d = `M${208 + 56 * share} ${GROUND - 3 * n}v-22q-4-14 8-16h20l8-16 4-4 2 4 10 8-3 4-8-2-5 14v30h-4v-20h-24l-4 20z`;
      return path(fallen ? "beast broken" : "beast", d);
    });
    return { x: 262, y: 84, art: beasts };
  },
};

/** @param {number} x @param {number} y @param {number} r @param {boolean} broken */
function wheel(x, y, r, broken) {
  const spokes = times(4, (n) => {
    const [dx, dy] = [Math.cos((n * Math.PI) / 4) * r, Math.sin((n * Math.PI) / 4) * r];
    return `M${x - dx} ${y - dy}L${x + dx} ${y + dy}`;
  });
  return path(
    broken ? "wheel broken" : "wheel",
    `M${x - r} ${y}a${r} ${r} 0 1 0 0-.1z${spokes.join("")}`,
  );
}

/** @param {number} x @param {number} y @param {string} art @param {boolean} fallen */
function figure(x, y, art, fallen, size = 1.15) {
  return svg(
    "g",
    {
      class: `person ${art} ${fallen ? "broken" : ""}`,
      transform: `translate(${x} ${y}) scale(${size})`,
    },
    path("coat", "M-3.500 0l1-7-2-1 1-7h7l1 7-2 1 1 7h-2.500L0-6l-1 6z"),
    svg("circle", { class: "head", cy: -18, r: 3.2 }),
    art in TOOLS && path("tool", TOOLS[art]),
  );
}

/** Like creatures stand together, with their name on the hull below. @param {Part} part @param {Frame} frame @param {number} nth @param {number} of @returns {Drawn} */
function crew({ art, label, note, count = 1, out = 0 }, { deck, from, to }, nth, of) {
  const slot = Math.min(64, (to - from) / of);
  const x = (from + to) / 2 + slot * (nth + 0.5 - of / 2);
  const shown = Math.max(1, Math.min(count, MOST_FIGURES, Math.floor(slot / 9)));
  const fallen = Math.floor((out * shown) / count);
  const people = times(shown, (n) =>
    figure(x + 8.5 * (n - (shown - 1) / 2), deck, art, n < fallen),
  );
  const name = label.length * LETTER <= slot ? label : (label.split(" ").at(-1) ?? "");
  const lines = [name, count > 1 ? `${count - out} of ${count}` : (note ?? "")];
  const grip = svg("rect", {
    class: "reach",
    x: x - slot / 2,
    y: deck - 28,
    width: slot,
    height: 52,
    rx: 5,
  });
  const names = lines.map((words, n) => {
    const shown = words.slice(0, (1.6 * slot) / LETTER);
    const squeezed = shown.length * LETTER > slot - 3 && {
      textLength: slot - 3,
      lengthAdjust: "spacingAndGlyphs",
    };
    return svg("text", { x, y: deck + 15 + 9 * n, ...squeezed }, shown);
  });
  return { x, y: deck - 30, art: [grip, ...people, ...names] };
}

/**
 * For the pointer alone: whatever it offers is also in a list. A part with a `note` shows it.
 * @param {Card} card @param {Livery[]} sides
 * @param {{ tap?(part: Part): unknown, offers?(part: Part): boolean, note?(part: Part): string, chosen?: string }} how
 */
export function sheetPicture({ chassis, parts, side }, sides, { tap, offers, note, chosen } = {}) {
  const frame = FRAMES[chassis];
  if (!frame) return null;
  const people = FIGURES.flatMap((art) => parts.filter((part) => part.art === art));
  /** @param {Part} part @returns {Drawn | undefined} */
  const draw = (part) => {
    if (people.includes(part)) return crew(part, frame, people.indexOf(part), people.length);
    if (part.art === "body") return { x: frame.to + 4, y: frame.deck + 22, art: hull };
    const alike = parts.filter((other) => other.art === part.art);
    return FITTINGS[part.art]?.(part, frame, alike.indexOf(part), alike.length);
  };
  const hull = [path(`hull ${chassis}`, frame.hull), path("trim", frame.trim)];
  const behind = parts.filter(({ art }) => ["mast", "gasbag", "wing"].includes(art));
  const body = parts.filter(({ art }) => art === "body");
  const rest = parts.filter((part) => ![behind, body, people].some((some) => some.includes(part)));
  const notes = svg("g", { class: "notes" });
  const group = (/** @type {Part} */ part) => {
    const drawn = draw(part);
    if (!drawn) return null;
    const words = note?.(part) || (part.timer ? `${part.timer} to go` : "");
    const width = 8 + 6.4 * words.length;
    const offered = !!tap && (offers?.(part) ?? true);
    const onclick = () => offered && tap(part);
    if (words)
      notes.append(
        svg(
          "g",
          { class: part.key === chosen && "chosen", onclick },
          svg("rect", { x: drawn.x - width / 2, y: drawn.y - 11, width, height: 15, rx: 7 }),
          svg("text", { x: drawn.x, y: drawn.y }, words),
        ),
      );
    const looks = { part: true, offered, trouble: part.trouble, chosen: part.key === chosen };
    const props = {
      class: Object.entries(looks)
        .flatMap(([name, holds]) => (holds ? name : []))
        .join(" "),
      "data-part": part.key,
      onclick,
    };
    return svg("g", props, svg("title", {}, part.label), drawn.art);
  };
  const top = behind.length || frame === FRAMES.ironclad ? 0 : 40;
  return svg(
    "svg",
    {
      class: "sheet-picture",
      vars: { side: sideOf(sides, side).colour },
      viewBox: `0 ${top} ${WIDTH} ${HEIGHT - top - 6}`,
      "aria-hidden": true,
    },
    behind.map(group),
    body.length ? body.map(group) : hull,
    [...rest, ...people].map(group),
    notes,
  );
}
