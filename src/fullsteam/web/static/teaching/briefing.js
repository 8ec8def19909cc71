// What the game is about, and what this seat is there to do.

import { h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { seatName, sideOf, sign } from "../lib/widgets.js";

/** @import { Game } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

/** @param {Game} game */
export function briefing(game) {
  const seat = game.seats.find(({ id }) => id === game.seat);
  return [
    game.briefing && h("p", { class: "briefing" }, game.briefing),
    seat && h("h3", {}, "You play ", sign(sideOf(game.sides, seat.side)), seatName(seat.id)),
    game.orders && h("p", { class: "briefing" }, game.orders),
  ];
}

/** @param {Link} link @returns {[string, () => unknown][]} */
export function teachingItems(link) {
  const { game } = link.state;
  return [["Briefing", () => dialog(game.title, briefing(game))]];
}
