// All of a seat's plans at a glance: on the table, as tabs, and as the word on the button.

import { pathOf, placeOf } from "../board/shapes.js";
import { h, svg } from "../lib/dom.js";
import { kindOf, nameOf } from "../table/state.js";

/** @import { Board } from "../board/board.js" */
/** @import { Foreseen, Prompt } from "../lib/types.js" */
/** @import { Plans } from "./plans.js" */

const SHORT_LABEL = 16;

/** A line to a plan's target, or its path and ghost. @param {Board} board @param {Plans} plans @param {Prompt} prompt @param {Foreseen | undefined} seen */
export function traceOf(board, plans, prompt, seen) {
  const [from, to] = [prompt.unit, plans.optionFor(prompt)?.target].map((unit) =>
    board.token(unit),
  );
  if (from && to) return [svg("path", { class: "aim", d: pathOf([from, to].map(placeOf), false) })];
  const paths = seen?.shapes.filter(({ style }) => style === "path") ?? [];
  return seen ? board.foresee(prompt.unit, { ...seen, shapes: paths }) : [];
}

/** What tells a prompt from the others, over what is planned for it. @param {Plans} plans @param {Prompt} prompt @param {Prompt[]} among @param {boolean} risky */
export function tabLabel(plans, prompt, among, risky) {
  const { state } = plans.link;
  const own = among.filter((other) => other.unit === prompt.unit).length;
  const title = [
    own < among.length && nameOf(state, prompt.unit),
    own > 1 && prompt.title.replace(/^Fire the |^Attack: |:.*/g, ""),
  ];
  const option = plans.optionFor(prompt);
  const plan = option?.target
    ? `→ ${nameOf(state, option.target)}`
    : option?.label.replace(/^speed /, "");
  return h(
    "span",
    {},
    h("span", {}, risky && "⚠ ", title.filter(Boolean).join(": ")),
    plan && h("small", {}, plan),
  );
}

/** What giving them all is called. @param {Plans} plans @param {Prompt[]} prompts @param {Prompt} active */
export function verbFor(plans, prompts, active) {
  if (active.input.type === "route") return "Move";
  if (active.input.type === "dial") return "Fly";
  if (prompts.some((prompt) => kindOf(prompt) === "fire" && plans.optionFor(prompt)?.target))
    return "Fire";
  const [label, ...others] = new Set(prompts.map((prompt) => plans.optionFor(prompt)?.label));
  if (label && !others.length && label.length <= SHORT_LABEL) return label;
  return prompts.length > 1 ? "Give the orders" : "Give the order";
}
