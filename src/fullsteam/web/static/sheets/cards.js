// Record sheets: a line for each unit, which opens into its picture and figures.

import { picture } from "../board/artwork.js";
import { button, h, svg, words } from "../lib/dom.js";
import { menu, toast } from "../lib/notices.js";
import { boxes, sideOf, sign } from "../lib/widgets.js";
import { define, Panel } from "../table/panel.js";
import { sheetPicture } from "./picture.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Card, Livery, Part, Token } from "../lib/types.js" */
/** @import { Orders } from "../orders/orders.js" */
/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

export class Cards extends Panel {
  /** @param {Link} link @param {Artwork} art @param {(card: Card) => Child} extras What else an open card offers. @param {Orders} [orders] */
  constructor(link, art, extras, orders) {
    super(link, ["shown", "game", "selected", "inHand", "tab"]);
    this.art = art;
    this.extras = extras;
    this.orders = orders;
    this.className = "cards";
  }

  /** @param {State | null} before */
  update(before) {
    if (this.orders && this.state.tab !== "Units") return; // With many units, it is slow to keep up unseen.
    super.update(before);
    if (before?.selected === this.state.selected && before.tab === this.state.tab) return;
    requestAnimationFrame(() => {
      const open = this.querySelector(".card.open");
      if (open instanceof HTMLElement) this.scrollTop = open.offsetTop - 8;
    });
  }

  render() {
    const { shown, game, selected } = this.state;
    const { scene } = shown;
    const rank = (/** @type {Card} */ card) => (card.gone ? 2 : card.seat === game.seat ? 0 : 1);
    const tokens = new Map(scene.tokens.map((token) => [token.unit, token]));
    return [...scene.cards]
      .sort((a, b) => rank(a) - rank(b))
      .map((card) => {
        const open = card.unit === selected;
        const props = {
          type: "button",
          "aria-expanded": open,
          "data-key": card.unit,
          onclick: () => this.store.set({ selected: open ? null : card.unit }),
        };
        const side = sideOf(game.sides, card.side);
        const head = h(
          "button",
          props,
          portrait(this.art, tokens.get(card.unit)),
          cardHead(card, side),
        );
        return h(
          "article",
          {
            class: `card ${open ? "open" : ""} ${card.gone ? "gone" : ""}`,
            vars: { side: side.colour },
            "data-key": card.unit,
          },
          head,
          open && [
            ...this.sheet(card),
            h("div", { class: "row" }, this.extras(card)),
            cardLines(card),
          ],
        );
      });
  }

  /** Its picture, and the same parts as a list. @param {Card} card */
  sheet(card) {
    const offers = (/** @type {Part} */ part) => this.ordersFor(card, part).length > 0;
    const tap = (/** @type {Part} */ part) => {
      const items = this.ordersFor(card, part);
      if (items.length === 1 && !part.jobs) items[0][1]();
      else menu(words(part.label), items);
    };
    const rows = card.parts.map((part) => {
      const { label, count = 1, out = 0, track, note, timer } = part;
      const figures = track ?? (count > 1 && { label: "", lost: out, total: count });
      const remark = [note, timer && `${timer} turn${timer > 1 ? "s" : ""}`]
        .filter(Boolean)
        .join(", ");
      const name = offers(part)
        ? button(words(label), () => tap(part), { class: "small" })
        : words(label);
      return h(
        "li",
        { class: part.trouble && "trouble" },
        name,
        figures && boxes({ ...figures, label: "" }),
        remark && h("small", {}, remark),
      );
    });
    return [
      sheetPicture(card, this.state.game.sides, { tap, offers }),
      rows.length > 0 && h("ul", { class: "parts" }, rows),
    ];
  }

  /** What this seat can do with a part: aim at it, or give it a job. @param {Card} card @param {Part} part */
  ordersFor(card, { key, asked = "", jobs = [] }) {
    const { orders, state } = this;
    const { inHand } = state;
    const shots = inHand && "options" in inHand.input ? inHand.input.options : [];
    const aimed = shots
      .filter(({ target, part }) => target === card.unit && part === key)
      .slice(0, 1);
    const own = card.seat === state.game.seat && !state.status.outcome;
    return (own ? jobs : aimed).map((option) => {
      const give = () => {
        if (orders?.propose(own ? asked : (inHand?.id ?? ""), option))
          this.store.set({ drawerOpen: false });
        else toast(`Noted for next turn: ${option.label}.`, "news");
      };
      return /** @type {[string, () => unknown]} */ ([option.label, give]);
    });
  }
}
define("cards", Cards);

/** @param {Artwork} art @param {Token | undefined} token */
export function portrait(art, token) {
  const squeeze = token ? Math.min(1, token.width / token.length) : 1;
  const drawn =
    token &&
    svg(
      "g",
      { transform: `translate(${50 - 50 * squeeze} 0) scale(${squeeze} 1)` },
      picture(art, token.art),
    );
  return svg("svg", { class: "portrait", viewBox: "0 0 100 100", "aria-hidden": true }, drawn);
}

/** @param {Card} card @param {Livery} side */
export function cardHead(card, side) {
  const badges = (card.gone ? [card.gone] : card.badges).map((badge) =>
    h("span", { class: "badge" }, badge),
  );
  const name = h(
    "strong",
    {},
    side.id && sign(side),
    card.name,
    card.kind !== card.name && h("small", {}, card.kind),
  );
  return h(
    "span",
    { class: "card-head" },
    name,
    h("span", { class: "row" }, !card.gone && card.tracks.map(boxes), badges),
  );
}

/** @param {Card} card */
export function cardLines(card) {
  return h(
    "dl",
    {},
    card.lines.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
  );
}
