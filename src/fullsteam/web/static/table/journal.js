// The log. Each line opens to show its dice and the rule behind it.

import { fill, h } from "../lib/dom.js";
import { originTag } from "../lib/widgets.js";
import { define, Panel } from "./panel.js";

/** @import { Entry } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

const NEAR_END_PIXELS = 40;
const ACTIONS_SHOWN = 1500; // Earlier ones are in the downloaded log.

export class Journal extends Panel {
  #turn = 0;
  /** Whether to keep the latest line in sight, as it is until somebody scrolls back. */
  #following = true;

  /** @param {Link} link @param {boolean} eventful Whether to leave out what is routine. */
  constructor(link, eventful = false) {
    super(link, ["shown", "game"]);
    this.eventful = eventful;
    this.className = "journal";
    this.tabIndex = 0;
    this.setAttribute("role", "log");
    this.setAttribute("aria-label", "Log");
    let before = 0;
    this.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS) this.#following = true;
      else if (scrollTop < before) this.#following = false;
      before = scrollTop;
    });
    // The panel above grows and shrinks with each order.
    new ResizeObserver(() => this.follow()).observe(this);
  }

  /** @param {State | null} before */
  update(before) {
    const { story, shown, game } = this.state;
    const last = (before?.shown.told ?? 0) - 1;
    const goesOn = before?.game === game && last < shown.told && before.story[last] === story[last];
    if (!goesOn) {
      this.#turn = 0;
      this.replaceChildren();
    }
    const added = story.slice(goesOn ? last + 1 : 0, shown.told).slice(-ACTIONS_SHOWN);
    const remarks = goesOn ? [] : game.remarks;
    for (const told of [...added, ...remarks].sort((a, b) => a.step - b.step)) {
      if (this.eventful && "weight" in told && told.weight === "routine") continue;
      if (told.turn !== this.#turn) this.append(h("h3", {}, `Turn ${told.turn}`));
      this.#turn = told.turn;
      if ("text" in told) this.append(h("p", { class: "remark" }, told.text));
      else this.append(...told.events.map((event) => logLine(this.link, event)));
    }
    this.follow();
  }

  follow() {
    if (this.#following) requestAnimationFrame(() => (this.scrollTop = this.scrollHeight));
  }
}
define("journal", Journal);

/** In an old save, an edit is known only by its having no rule. @param {Entry} line */
function lookOf({ kind, rolls, origin }) {
  if (kind === "lost") return "loss";
  if (kind === "attacked" || rolls?.length) return "rolled";
  return kind === "edited" || !origin ? "master" : "quiet";
}

/** @param {Link} link @param {Entry} line */
export function logLine(link, line) {
  const why = h("div", { class: "why" });

  const details = h("details", { class: `line ${lookOf(line)}` }, h("summary", {}, line.text), why);
  details.addEventListener(
    "toggle",
    async () => {
      const rules = line.rule
        ? (await link.rulebook()).chapters.flatMap((chapter) => chapter.rules)
        : [];
      const rule = rules.find(({ slug }) => slug === line.rule);
      const rolls = (line.rolls ?? []).map(({ faces, sides }) =>
        h(
          "div",
          { class: "row dice" },
          h("small", {}, `d${sides}`),
          faces.map((face) => h("span", { class: "die" }, face)),
        ),
      );
      fill(
        why,
        rolls,
        h(
          "p",
          {},
          originTag(line.origin, line.changed),
          " ",
          rule && [h("b", {}, `${rule.title}. `), rule.text],
        ),
      );
    },
    { once: true },
  );
  return details;
}
