// Teaches by doing: a guided game's lessons, and in any game a tip for each new kind of order.

import { button, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { define, Panel } from "../table/panel.js";
import { kindOf } from "../table/state.js";
import { isTeaching } from "./briefing.js";

/** @import { Teaching } from "../lib/types.js" */
/** @import { Orders } from "../orders/orders.js" */
/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

/** For a rule set that has no tips of its own. */
const PLAIN_TIPS = {
  choice: "Pick one from the list, or tap its target on the table.",
  dial: "Rows are speeds, and arrows are turns. The ghost shows where you will end.",
  route: "Tap the table where you want to go. The ghost shows where you will stop.",
  number: "Slide or type a figure.",
};

export class Coach extends Panel {
  /** @type {Teaching | null} */
  #teaching = null;
  /** How to put away what is on show, which giving an order also does. */
  #learnt = () => {};

  /** The lesson whose option was last picked for the player. */
  #picked = -1;

  /** @param {Link} link @param {Orders} orders */
  constructor(link, orders) {
    super(link, ["inHand", "prompts", "given"]);
    this.orders = orders;
    this.setAttribute("role", "status");
    link.get("guide").then((teaching) => {
      this.#teaching = teaching;
      this.update(null);
    });
  }

  /** @param {State | null} before */
  update(before) {
    if (!before || before.given === this.state.given) return super.update(before);
    this.#learnt();
    this.#learnt = () => {};
  }

  render() {
    const { inHand, prompts, scene, game } = this.state;
    this.#learnt = () => {};
    if (!this.#teaching || !inHand || !isTeaching()) return null;
    const { lessons, guide } = this.#teaching;
    const key = `lessons.${this.link.id}`;
    const done = recall(key, /** @type {number[]} */ ([]));
    const learnt = done.map((n) => lessons[n]?.title);
    for (const [n, { prompt: kind, turn, after, pick, title, text }] of lessons.entries()) {
      const ready = !done.includes(n) && turn <= scene.turn && (!after || learnt.includes(after));
      for (const prompt of ready ? prompts.filter((open) => kindOf(open) === kind) : []) {
        const options = "options" in prompt.input ? prompt.input.options : [];
        const option = options.find(({ value }) => pick && value.startsWith(pick));
        if (pick && !option) continue;
        if (option && this.#picked !== n)
          queueMicrotask(() => this.orders.propose(prompt.id, option));
        this.#picked = n;
        return this.#note(title, `Lesson ${done.length + 1}`, text, () =>
          remember(key, [...done, n]),
        );
      }
    }
    const [kind, told] = [kindOf(inHand), recall("tips", /** @type {string[]} */ ([]))];
    const name = `${game.ruleset}.${kind}`;
    if (told.includes(name) || lessons.some(({ prompt }) => prompt === kind)) return null;
    return this.#note("", "Tip", guide.tips[kind] ?? PLAIN_TIPS[inHand.input.type], () =>
      remember("tips", [...told, name]),
    );
  }

  /** @param {string} title @param {string} label @param {string} text @param {() => void} learnt */
  #note(title, label, text, learnt) {
    this.#learnt = learnt;
    const close = () => {
      learnt();
      this.update(null);
    };
    return [
      h(
        "p",
        {},
        h("span", { class: "badge" }, label),
        " ",
        title && h("b", {}, `${title}. `),
        text,
      ),
      button("✕", close, { class: "plain", "aria-label": `Close: ${label}` }),
    ];
  }
}
define("coach", Coach);
