// The orders that a player has picked but not yet given. They outlast a reload, and an edit.

import { recall, remember } from "../lib/memory.js";

/** @import { Answer, Option, Prompt } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/** @typedef {{ answer: Answer, label?: string, turn: number }} Plan A `label` is for one that is not among the options. */

export class Plans {
  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  get #key() {
    return `plans.${this.link.id}.${this.link.state.game.seat}`;
  }

  /** @returns {Record<string, Plan>} */
  get #all() {
    return recall(this.#key, {}, sessionStorage);
  }

  /** @param {Prompt} prompt */
  #planFor({ id, input }) {
    const plan = this.#all[id];
    if (!plan || plan.turn !== this.link.state.scene.turn) return undefined;
    const listed = (/** @type {string} */ pick) =>
      !("options" in input) || input.options.some(({ value }) => value === pick);
    return plan.label || String(plan.answer).split(" ").every(listed) ? plan : undefined;
  }

  /** @param {Prompt} prompt */
  isMade(prompt) {
    return !!this.#planFor(prompt) || prompt.id in this.link.state.status.sealed;
  }

  /** @param {Prompt} prompt */
  answerTo(prompt) {
    return (
      this.#planFor(prompt)?.answer ?? this.link.state.status.sealed[prompt.id] ?? prompt.default
    );
  }

  /** The option that is planned, if one is. @param {Prompt} prompt @returns {Option | undefined} */
  optionFor(prompt) {
    const { input } = prompt;
    const [value, label] = [
      String(this.answerTo(prompt)).split(" ")[0],
      this.#planFor(prompt)?.label,
    ];
    const listed =
      "options" in input ? input.options.find((option) => option.value === value) : undefined;
    return listed ?? (label ? { value, label, target: null, part: "", group: "" } : undefined);
  }

  /** @param {string} prompt @param {Answer} answer @param {string} [label] */
  make(prompt, answer, label, turn = this.link.state.scene.turn) {
    remember(this.#key, { ...this.#all, [prompt]: { answer, label, turn } }, sessionStorage);
  }

  /** @param {string[]} prompts */
  forget(prompts) {
    const left = Object.entries(this.#all).filter(([id]) => !prompts.includes(id));
    remember(this.#key, Object.fromEntries(left), sessionStorage);
  }
}
