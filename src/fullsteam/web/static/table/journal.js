// The log, as a story. Each headline opens into its dice, and each figure into its rule.

import { thrown } from "../lib/dice.js";
import { button, fill, h } from "../lib/dom.js";
import { originTag } from "../lib/widgets.js";
import { define, Panel } from "./panel.js";

/** @import { Action, Entry, Paragraph } from "../lib/types.js" */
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
    let [before, room] = [0, 0];
    this.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS) this.#following = true;
      // The browser scrolls too, when the log changes size.
      else if (scrollTop < before && scrollHeight - clientHeight === room) this.#following = false;
      [before, room] = [scrollTop, scrollHeight - clientHeight];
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
    const until = story[shown.told]?.step ?? Infinity;
    const remarks = goesOn
      ? []
      : game.remarks.filter(({ step }) => !this.state.replaying || step < until);
    for (const told of [...added, ...remarks].sort((a, b) => a.step - b.step)) {
      const routine = "weight" in told && told.weight === "routine";
      if (routine && (this.eventful || !told.headline)) continue;
      if (told.turn !== this.#turn) this.append(h("h3", {}, `Turn ${told.turn}`));
      this.#turn = told.turn;
      if ("text" in told) this.append(h("p", { class: "remark" }, told.text));
      else if (routine && this.state.game.seats.length) this.fold(headline(this.link, told));
      else this.append(headline(this.link, told));
    }
    if (added.length || !goesOn) this.follow();
  }

  /** A run of routine goes under one line, so that the story stands out. @param {HTMLElement} line */
  fold(line) {
    const last = this.lastElementChild;
    const run = last?.matches(".fold")
      ? last
      : this.appendChild(h("details", { class: "fold" }, h("summary")));
    run.append(line);
    const [summary, first, ...rest] = run.children;
    const opening = first.querySelector("summary")?.textContent;
    fill(summary, h("span", {}, opening), rest.length > 0 && h("small", {}, `+${rest.length}`));
  }

  follow() {
    if (this.#following) requestAnimationFrame(() => (this.scrollTop = this.scrollHeight));
  }
}
define("journal", Journal);

/** @param {Link} link @param {Action} action */
function headline(link, { headline, weight, events }) {
  const look = events[0].kind === "edited" ? "master" : weight;
  return opening(
    link,
    headline,
    look,
    events.filter((event) => event.text),
  );
}

/** One event alone. @param {Link} link @param {Entry} line */
export function logLine(link, line) {
  return opening(link, line.text, line.kind === "lost" ? "decisive" : "notable", [line]);
}

/** @param {Link} link @param {string} words @param {string} look @param {Entry[]} events */
function opening(link, words, look, events) {
  const why = h("div", { class: "why" });
  const details = h("details", { class: `line ${look}` }, h("summary", {}, words), why);
  const explain = async () => {
    const rules = (await link.rulebook()).chapters.flatMap((chapter) => chapter.rules);
    fill(
      why,
      events.map((event) => working(event, rules)),
    );
  };
  details.addEventListener("toggle", explain, { once: true });
  return details;
}

/** An event's line and dice. A tap on a figure shows the rule that it came from. @param {Entry} event @param {Paragraph[]} rules */
function working({ text, rolls = [], rule: slug, origin, changed }, rules) {
  const quoted = h("p", { class: "quoted", hidden: true });
  const own = rules.find((rule) => rule.slug === slug);
  const cite = (/** @type {string} */ words, /** @type {Paragraph} */ rule) =>
    button(
      words,
      () => {
        quoted.hidden = !quoted.hidden && quoted.dataset.rule === rule.slug;
        quoted.dataset.rule = rule.slug;
        fill(
          quoted,
          h("b", {}, `${rule.title}. `),
          rule.text,
          " ",
          originTag(rule.origin, rule.changed),
        );
      },
      { class: "cite", title: rule.title },
    );
  /** @type {Map<string, Paragraph | undefined>} */
  const sources = new Map(
    rolls.map((roll) => [roll.text, rules.find((rule) => rule.slug === roll.rule)]),
  );
  for (const [figure, name] of text.matchAll(/\b([A-Za-z][A-Za-z ]*) [+-]\d+(?=[,)])/g))
    sources.set(figure, rules.find((rule) => rule.words.includes(name)) ?? own);

  const pieces = [];
  let rest = text;
  for (;;) {
    const found = [...sources].filter(([figure, rule]) => rule && rest.includes(figure));
    const [figure, rule] = found.sort(([a], [b]) => rest.indexOf(a) - rest.indexOf(b))[0] ?? [];
    if (!figure || !rule) break;
    pieces.push(rest.slice(0, rest.indexOf(figure)), cite(figure, rule));
    rest = rest.slice(rest.indexOf(figure) + figure.length);
  }
  return h(
    "div",
    { class: "working" },
    h("p", {}, pieces, rest),
    h(
      "div",
      { class: "row" },
      rolls.map(thrown),
      own && cite(own.title, own),
      originTag(origin, changed),
    ),
    quoted,
  );
}
