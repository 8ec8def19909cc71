// Unit cards, and the list of what is about to happen by itself.

import { picture } from "../board/tokens.js";
import { fillIfChanged, h, svg } from "../lib/dom.js";
import { boxes, sideOf, sign } from "../lib/widgets.js";

/** @import { Artwork } from "../board/tokens.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Card, Scene, Side, Token } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

export class Cards {
  /** @type {string | null} */
  #selected = null;

  /**
   * @param {Link} link @param {Artwork} art @param {(unit: string | null) => unknown} chosen
   * @param {(card: Card) => Child} [extras] What else an open card offers.
   */
  constructor(link, art, chosen, extras = () => null) {
    this.link = link;
    this.art = art;
    this.chosen = chosen;
    this.extras = extras;
    this.element = h("div", { class: "cards" });
  }

  /** @param {string | null} unit */
  select(unit) {
    this.#selected = unit;
    this.update();
    requestAnimationFrame(() => {
      const open = this.element.querySelector(".card.open");
      if (open instanceof HTMLElement) this.element.scrollTop = open.offsetTop - 8;
    });
  }

  update() {
    const { scene, game } = this.link;
    const rank = (/** @type {Card} */ card) => (card.gone ? 2 : card.seat === game.seat ? 0 : 1);
    fillIfChanged(this.element, [scene.cards, game.seat, this.#selected], () => {
      const tokens = new Map(scene.tokens.map((token) => [token.unit, token]));
      return [...scene.cards]
        .sort((a, b) => rank(a) - rank(b))
        .map((card) => {
          const open = card.unit === this.#selected;
          const props = {
            type: "button",
            "aria-expanded": open,
            "data-key": card.unit,
            onclick: () => this.chosen(open ? null : card.unit),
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
            },
            head,
            open && [cardLines(card), h("div", { class: "row" }, this.extras(card))],
          );
        });
    });
  }
}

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

/** @param {Card} card @param {Side} side */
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

/** @param {Scene} scene */
export function dueList({ due }) {
  return (
    due.length > 0 && [
      h("h3", {}, "Due now"),
      h(
        "ul",
        {},
        due.map(({ text }) => h("li", {}, text)),
      ),
    ]
  );
}
