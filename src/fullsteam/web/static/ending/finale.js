// The final score.

import { fillIfChanged, h } from "../lib/dom.js";
import { sideOf, sign } from "../lib/widgets.js";
import { define, Panel } from "../table/panel.js";
import { isLive } from "../table/state.js";
import { luckChart } from "./luck.js";

/** @import { Artwork } from "../board/tokens.js" */
/** @import { Outcome } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

export class Finale extends Panel {
  /** @param {Link} link @param {Artwork} art */
  constructor(link, art) {
    super(link, ["status", "shown", "replaying"]);
    this.art = art;
  }

  update() {
    const outcome = isLive(this.state) && this.state.status.outcome;
    fillIfChanged(this, outcome, () => outcome && finale(this.link, outcome));
  }
}
define("finale", Finale);

/** @param {Link} link @param {Outcome} outcome */
function finale(link, { reason, scores, winners }) {
  const rows = Object.entries(scores)
    .sort(([, a], [, b]) => b - a)
    .map(([id, score]) => {
      const side = sideOf(link.state.game.sides, id);
      return h(
        "li",
        { class: winners.includes(id) && "winner" },
        h("span", {}, sign(side), side.name, winners.includes(id) && " ★"),
        h("b", {}, score),
      );
    });
  const panel = h("div", { class: "stack finale" }, h("h2", {}, reason), h("ul", {}, rows));
  luckChart(link).then((chart) => panel.append(h("h3", {}, "Luck"), chart));
  return panel;
}
