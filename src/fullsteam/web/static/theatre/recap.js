// What happened while nobody was watching, or with the animation off.

import { thrown } from "../lib/dice.js";
import { button, h } from "../lib/dom.js";
import { define, Panel } from "../table/panel.js";

/** @import { Link } from "../table/link.js" */

const RANKS = ["decisive", "notable", "fruitless"];
const MOST_DICE = 2;

export class Recap extends Panel {
  /** @param {Link} link */
  constructor(link) {
    super(link, ["missed", "replaying"]);
    this.setAttribute("role", "status");
  }

  render() {
    const { missed, replaying } = this.state;
    if (replaying || !missed.length) return null;
    const room = matchMedia("(max-width: 899px)").matches ? 3 : 6;
    const chief = [...missed]
      .reverse()
      .sort((a, b) => RANKS.indexOf(a.weight) - RANKS.indexOf(b.weight))
      .slice(0, room);
    const lines = missed
      .filter((action) => chief.includes(action))
      .map(({ headline, weight, events }) => {
        const rolls = events.flatMap((event) => event.rolls ?? []).slice(0, MOST_DICE);
        return h("li", { class: weight }, h("span", {}, headline), rolls.map(thrown));
      });
    const more = missed.length - lines.length;
    const title = missed[0].turn === missed.at(-1)?.turn ? "What happened" : "What you missed";
    const close = button("✕", () => this.store.set({ missed: [] }), {
      class: "plain small",
      "aria-label": `Close: ${title}`,
    });
    return [
      h(
        "div",
        { class: "row ends" },
        h("h2", {}, title, more > 0 && h("small", {}, `and ${more} more in the Log`)),
        close,
      ),
      h("ul", {}, lines),
    ];
  }
}
define("recap", Recap);
