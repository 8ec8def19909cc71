// A seat's own characters, and what those aboard with them have ordered.

import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { boxes, seatName } from "../lib/widgets.js";
import { cardLines } from "../sheets/cards.js";
import { define, Panel } from "./panel.js";
import { isLive } from "./state.js";

/** @import { Card } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

export class Crewmates extends Panel {
  /** @param {Link} link */
  constructor(link) {
    super(link, ["game", "status", "shown"]);
    this.className = "crewmates";
  }

  render() {
    const { game, status, shown } = this.state;
    if (status.outcome) return null;
    const own = shown.scene.characters.filter(({ seat }) => seat === game.seat);
    const told = isLive(this.state) ? status.intentions : [];
    const sheet = (/** @type {Card} */ card) =>
      button(
        [
          h("strong", {}, card.name),
          h("small", {}, card.gone ?? card.kind),
          card.tracks.map(boxes),
        ],
        () =>
          dialog(
            card.name,
            h("p", {}, card.kind),
            h("article", { class: "card sheet" }, card.tracks.map(boxes), cardLines(card)),
          ),
        { class: "character", "data-key": card.unit },
      );
    return [
      own.map(sheet),
      told.length > 0 &&
        h(
          "ul",
          { class: "intentions", "aria-label": "What the others intend" },
          told.map(({ seat, text }) => h("li", {}, h("b", {}, seatName(seat)), " ", text)),
        ),
    ];
  }
}
define("crewmates", Crewmates);
