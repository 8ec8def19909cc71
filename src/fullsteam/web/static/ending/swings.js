// Each side's chance of winning by turn, and the turns that decided it. It sharpens as bots play on.

import { fill, h } from "../lib/dom.js";
import { sideOf, sign } from "../lib/widgets.js";
import { lineChart } from "./retrospect.js";

/** @import { Livery, Review } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

const percent = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;

/** @param {Link} link */
export function swings(link) {
  const element = h("div", { class: "stack swings" }, h("p", { class: "hint" }, "Working it out…"));
  let games = -1;
  async function sharpen() {
    /** @type {Review} */
    const review = await link.get("review");
    if (review.games === games) return;
    games = review.games;
    fill(element, swingsOf(review, link.state.game.sides));
    if (element.isConnected) await sharpen();
  }
  sharpen().catch((error) => fill(element, h("p", { class: "hint" }, error.message)));
  return element;
}

/** @param {Review} review @param {Livery[]} sides */
export function swingsOf({ turns, result, turning_points, games }, sides) {
  // A turn's start is drawn where the turn before it ended, as the score is.
  const rows = turns.map(({ turn, chances }) => ({ turn: turn - 1, values: chances }));
  if (result) rows.push({ turn: turns.at(-1)?.turn ?? 1, values: result });
  const points = turning_points.map(({ turn, side, before, after, headlines }) => {
    const livery = sideOf(sides, side);
    const swing = `${livery.name} from ${percent(before)} to ${percent(after)}`;
    return h(
      "div",
      { class: "moment" },
      h("h3", {}, `Turn ${turn}: `, sign(livery), swing),
      h("p", {}, headlines.join(" ")),
    );
  });
  return [
    lineChart("Chance of winning", rows, sides, [0, 0.5, 1], percent),
    h(
      "p",
      { class: "hint" },
      `From ${games} games between bots, played on from the end of each turn.`,
    ),
    ...points,
  ];
}
