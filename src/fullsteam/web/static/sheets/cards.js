// Unit cards.

import { picture } from "../board/tokens.js";
import { h, svg } from "../lib/dom.js";
import { boxes, sideOf, sign } from "../lib/widgets.js";
import { define, Panel } from "../table/panel.js";

/** @import { Artwork } from "../board/tokens.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Card, Livery, Token } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

export class Cards extends Panel {
  /** @param {Link} link @param {Artwork} art @param {(card: Card) => Child} [extras] What else an open card offers. */
  constructor(link, art, extras = () => null) {
    super(link, ["shown", "game", "selected"]);
    this.art = art;
    this.extras = extras;
    this.className = "cards";
  }

  /** @param {State | null} before */
  update(before) {
    super.update(before);
    if (before?.selected === this.state.selected) return;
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
          open && [cardLines(card), h("div", { class: "row" }, this.extras(card))],
        );
      });
  }
}
define("cards", Cards);

/** @param {Artwork} art @param {Token | undefined} token */
function portrait(art, token) {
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
