// The end: who won and why, how it went, and what to do next.

import { button, fillIfChanged, h } from "../lib/dom.js";
import { define, Panel } from "../table/panel.js";
import { isLive } from "../table/state.js";
import { onward } from "./onward.js";
import { luckChart } from "./luck.js";
import { downloadReport } from "./report.js";
import { moments, reckoning, scoreboard, scoreChart } from "./retrospect.js";
import { swings } from "./swings.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Outcome } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

export class Finale extends Panel {
  /** @param {Link} link @param {Artwork} art @param {boolean} projector */
  constructor(link, art, projector) {
    super(link, ["status", "shown", "replaying"]);
    this.art = art;
    this.projector = projector;
  }

  update() {
    const { status, game } = this.state;
    const outcome = isLive(this.state) && status.outcome;
    fillIfChanged(this, [outcome, outcome && game.seat], () => outcome && this.finale(outcome));
    if (document.activeElement === document.body || document.activeElement?.closest(".order"))
      this.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @param {Outcome} outcome */
  finale(outcome) {
    const { link, state } = this;
    const { game } = state;
    const own = game.seats.find(({ id, outsider }) => id === game.seat && !outsider)?.side;
    const won = own && outcome.winners.includes(own);
    const drawn = game.sides.length > 1 && outcome.winners.length !== 1;
    const best = Math.max(...Object.values(outcome.scores));
    const verdict = !own
      ? "The end"
      : drawn && (won || (!outcome.winners.length && outcome.scores[own] === best))
        ? "A draw"
        : won
          ? "You win!"
          : "You lose";
    const [chart, luck] = [h("div"), h("div")];
    link.get("standings").then((standings) => chart.append(scoreChart(standings, game.sides)));
    luckChart(link).then((drawn) => luck.append(drawn));
    const rematch = async () => {
      const { id } = await link.post("rematch", {});
      location.hash = `#/table/${encodeURIComponent(id)}`;
    };
    const told = moments(state, own ?? outcome.winners[0] ?? game.sides[0].id).map(
      ({ title, action }) =>
        h(
          "div",
          { class: "moment" },
          h("h3", {}, title),
          h("p", {}, h("small", {}, `Turn ${action.turn}. `), action.headline),
        ),
    );
    return h(
      "div",
      { class: "stack finale" },
      h("h2", { tabindex: -1 }, verdict, h("small", {}, `${outcome.reason}.`)),
      scoreboard(outcome, game.sides),
      !this.projector &&
        h(
          "div",
          { class: "row ends" },
          button("After-action report", () => downloadReport(link, this.art, outcome)),
          game.master && button("Rematch", rematch, { class: "primary rematch" }),
        ),
      game.master && !this.projector && onward(link, own),
      !game.master &&
        game.seat &&
        h(
          "p",
          { class: "hint" },
          "Any rematch or next game will be under ",
          h("a", { href: "#/games" }, "Your games"),
          ".",
        ),
      !game.miniatures && [h("h3", {}, "Chance of winning"), swings(link)],
      h("h3", {}, "Score by turn"),
      chart,
      told,
      reckoning(state),
      h("details", {}, h("summary", {}, "How the dice fell"), luck),
    );
  }
}
define("finale", Finale);
