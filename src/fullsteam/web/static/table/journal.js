// The log. Each line opens to show its dice and the rule behind it.

import { fill, h } from "../lib/dom.js";
import { originTag } from "../lib/widgets.js";
import { briefing } from "./briefing.js";

/** @import { Line } from "../lib/types.js" */
/** @import { Link, News } from "./link.js" */

const FOLD_FROM = 5;
const NEAR_END_PIXELS = 40;
const LINES_SHOWN = 1500; // Earlier ones are in the downloaded log.

export class Journal {
  #turn = 0;
  /** The last step to show, which is not the latest while a replay runs. */
  #upTo = Infinity;
  /** Whether to keep the latest line in sight, as it is until somebody scrolls back. */
  #following = true;
  #remarks = 0;

  /** @param {Link} link @param {boolean} eventful Whether to leave out lines with no dice or loss. */
  constructor(link, eventful = false) {
    this.link = link;
    this.eventful = eventful;
    this.element = h("div", { class: "journal", role: "log", "aria-label": "Log", tabindex: 0 });
    let before = 0;
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS) this.#following = true;
      else if (scrollTop < before) this.#following = false;
      before = scrollTop;
    });
    // The panel above grows and shrinks with each order.
    new ResizeObserver(() => this.#following && this.toEnd()).observe(this.element);
  }

  /** @param {News} news */
  update({ fresh, cut, added }) {
    if (fresh || cut || this.#remarks !== this.link.game.remarks.length)
      return this.showUpTo(this.#upTo);
    if (this.#upTo < Infinity) return;
    this.add(added);
    if (added.length && this.#following) this.toEnd();
  }

  /** @param {number} step */
  showUpTo(step) {
    this.#turn = 0;
    this.#upTo = step;
    const { game } = this.link;
    fill(this.element, game.seats.length > 0 && briefing(game));
    this.#remarks = game.remarks.length;
    const lines = [...this.link.journal, ...game.remarks].sort(
      (a, b) => (a.step ?? 0) - (b.step ?? 0),
    );
    this.add(lines.filter((line) => (line.step ?? 0) <= step).slice(-LINES_SHOWN));
    this.toEnd();
  }

  toEnd() {
    this.#following = true;
    requestAnimationFrame(() => {
      // Before anything has happened, it is the start of the briefing that matters.
      this.element.scrollTop = this.#turn ? this.element.scrollHeight : 0;
    });
  }

  /** @param {Line[]} lines */
  add(lines) {
    for (const run of runs(lines.filter((line) => !this.eventful || lookOf(line) !== "quiet"))) {
      const { turn } = run[0];
      if (turn !== this.#turn) this.element.append(h("h3", {}, `Turn ${turn}`));
      this.#turn = turn;
      const drawn = run.map((line) => logLine(this.link, line));
      const more = h("summary", {}, `${run[0].text} And ${run.length - 1} more…`);
      this.element.append(
        ...(run.length < FOLD_FROM ? drawn : [h("details", { class: "fold" }, more, drawn)]),
      );
    }
  }
}

/** In an old save, an edit is known only by its having no rule. @param {Line} line */
function lookOf({ kind, rolls, origin }) {
  if (kind === "lost") return "loss";
  if (kind === "attacked" || rolls?.length) return "rolled";
  return kind === "edited" || !origin ? "master" : "quiet";
}

/** Lines with no dice in them, such as everybody's moves, are gathered by step. @param {Line[]} lines */
function runs(lines) {
  /** @type {Line[][]} */
  const gathered = [];
  for (const line of lines) {
    const run = gathered.at(-1);
    const alike =
      run &&
      [run[0], line].every((each) => lookOf(each) === "quiet") &&
      run[0].step === line.step &&
      run[0].rule === line.rule;
    if (alike) run.push(line);
    else gathered.push([line]);
  }
  return gathered;
}

/** @param {Link} link @param {Line} line */
export function logLine(link, line) {
  if (line.kind === "remark") return h("p", { class: "remark" }, line.text);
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
