// Teaches by doing: a guided game's lessons, and in any game a tip for each new kind of order.

import { button, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { define, Panel } from "../table/panel.js";
import { kindOf } from "../table/state.js";
import { isTeaching } from "./briefing.js";

/** @import { Teaching } from "../lib/types.js" */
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

  /** @param {Link} link */
  constructor(link) {
    super(link, ["inHand", "prompts", "given"]);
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
    if (!this.#teaching || !inHand) return null;
    const { lessons, guide } = this.#teaching;
    const key = `lessons.${this.link.id}`;
    const done = recall(key, /** @type {number[]} */ ([]));
    const due = lessons.findIndex(
      ({ prompt, turn }, n) =>
        !done.includes(n) && turn <= scene.turn && prompts.some((open) => kindOf(open) === prompt),
    );
    if (due >= 0) {
      const { title, text } = lessons[due];
      return this.#note(title, `Lesson ${done.length + 1}`, text, () =>
        remember(key, [...done, due]),
      );
    }
    const [kind, told] = [kindOf(inHand), recall("tips", /** @type {string[]} */ ([]))];
    const name = `${game.ruleset}.${kind}`;
    if (!isTeaching() || told.includes(name) || lessons.some(({ prompt }) => prompt === kind))
      return null;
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
