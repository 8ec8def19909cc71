// Small pieces that several pages share.

import { button, fill, h, svg, words } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Invitation, Livery, Track } from "./types.js" */

const NEAR_MS = 3 * 24 * 3600 * 1000;

/** @type {Livery} */
export const NEUTRAL = { id: "", name: "", colour: "#5d5547", sign: "◇" };

/** @param {Livery[]} sides @param {string} id */
export function sideOf(sides, id) {
  return sides.find((side) => side.id === id) ?? NEUTRAL;
}

/** A side's sign in its colour, so that neither has to be told apart alone. @param {Livery} side */
export function sign(side) {
  return h("span", { class: "sign", vars: { side: side.colour }, "aria-hidden": true }, side.sign);
}

/** The bar across the top of a page. @param {Child[]} content */
export function masthead(...content) {
  const icon = h("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 });
  const home = h(
    "a",
    { href: "#/", class: "home", "aria-label": "Full Steam: to the lobby" },
    icon,
  );
  return h("header", { class: "masthead" }, home, ...content);
}

/** A chance, never rounding a possibility away. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1) return ">99.9%";
  return `${+(100 * chance).toFixed(1)}%`;
}

/** One value of a ruling's result. @param {unknown} value */
export function outcomeOf(value) {
  if (value === null) return "never";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value).replace(/([a-z])-/g, "$1 ") || "none";
}

/** @param {number} length @param {string} measure */
export function distance(length, measure) {
  return measure === "in" ? `${+length.toFixed(1)}″` : `${+length.toFixed(length < 20 ? 1 : 0)} m`;
}

/** A row of boxes, crossed off from the right. @param {Track} track */
export function boxes({ label, lost, total }) {
  const left = Math.max(0, total - lost);
  const drawn = Array.from({ length: total > 14 ? 0 : total }, (_, n) =>
    h("i", { class: n >= left && "lost" }),
  );
  const count = `${left} of ${total}`;
  const row = h(
    "span",
    { class: "boxes", role: "img", "aria-label": count },
    drawn.length ? drawn : count,
  );
  return h("span", { class: "track" }, label, row);
}

/** @param {string | null | undefined} origin @param {boolean} [changed] */
export function originTag(origin, changed) {
  const text = origin ? origin + (changed ? ", with changes" : "") : "game master";
  return h("span", { class: `origin ${changed ? "changed" : (origin ?? "")}` }, text);
}

/** One panel at a time. @param {Record<string, HTMLElement>} panels @param {(name: string) => unknown} [shown] */
export function tabs(panels, shown) {
  const list = h("div", { class: "tab-list" });
  const element = h("div", { class: "tabs" }, list, Object.values(panels));
  /** @param {string} chosen */
  function open(chosen) {
    const tab = (/** @type {string} */ name) =>
      button(name, () => open(name), { "aria-pressed": name === chosen, "data-key": name });
    fill(list, Object.keys(panels).map(tab));
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== chosen;
    shown?.(chosen);
  }
  open(Object.keys(panels)[0]);
  return { element, open };
}

/** A link with its QR code, on whichever of the server's addresses is picked. @param {Invitation} invitation */
export function invitationCard({ links, codes }, label = "Open this link") {
  const card = h("div", { class: "invitation" });
  /** @param {number} index */
  function show(index) {
    const other = button("Try another address", () => show((index + 1) % links.length), {
      class: "small",
    });
    const link = h("a", { href: links[index], target: "_blank", rel: "noopener" }, label);
    const copy = button(
      "Copy the link",
      async () => {
        await navigator.clipboard.writeText(links[index]);
        copy.textContent = "Copied";
      },
      { class: "small" },
    );
    fill(
      card,
      codes.length > 0 && qr(codes[index]),
      link,
      isSecureContext && copy,
      links.length > 1 && other,
    );
  }
  show(0);
  return card;
}

/** @param {string[]} rows */
function qr(rows) {
  const cells = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "QR code" },
    svg("path", { d: cells.join("") }),
  );
}

/** @param {number} seconds Since 1970. @param {"short" | "medium"} timeStyle */
export function dateOf(seconds, timeStyle = "short") {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle });
}

/** As short as will do: with no day if it is today, and no date if it is near. @param {number} seconds */
export function timeOf(seconds) {
  const then = new Date(seconds * 1000);
  if (Math.abs(Date.now() - then.getTime()) > NEAR_MS) return dateOf(seconds);
  const weekday = then.toDateString() === new Date().toDateString() ? undefined : "long";
  return then.toLocaleString([], { weekday, hour: "numeric", minute: "2-digit" });
}

/** @param {string} seat */
export function seatName(seat) {
  return { gm: "Game master", "": "Onlooker" }[seat] ?? words(seat);
}
