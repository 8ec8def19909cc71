// Standing orders, which this screen gives for its player: fire at will, or wait for something.

import { recall, remember } from "../lib/memory.js";
import { kindOf } from "../table/state.js";

/** @import { Answer, Prompt } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/** @typedef {{ atWill: boolean, waiting: string[], since: number }} Kept Those `waiting` are prompts, `since` a step. */

/** @type {Kept} */
const NONE = { atWill: false, waiting: [], since: 0 };

/** Whether a prompt's usual choice is a shot. @param {Prompt} prompt */
export function isShot(prompt) {
  const { input, default: usual } = prompt;
  const aimed =
    "options" in input && input.options.some(({ value, target }) => target && value === usual);
  return aimed && kindOf(prompt) === "fire";
}

export class Standing {
  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  get #key() {
    return `standing.${this.link.id}.${this.link.state.game.seat}`;
  }

  /** A wait ends with any news. @returns {Kept} */
  get now() {
    const kept = recall(this.#key, NONE, sessionStorage);
    const news = this.link.state.story.some(
      ({ step, weight }) => step > kept.since && weight !== "routine",
    );
    return news ? { ...kept, waiting: [] } : kept;
  }

  /** @param {Partial<Kept>} changes */
  set(changes) {
    remember(
      this.#key,
      { ...this.now, ...changes, since: this.link.state.status.step },
      sessionStorage,
    );
  }

  /** The answers to all these prompts, unless one of them needs thought. @param {Prompt[]} prompts */
  answers(prompts) {
    const { status } = this.link.state;
    // Otherwise undo could never get back past them.
    if (status.unsealed || status.retrace?.redo) this.set(NONE);
    const { atWill, waiting } = this.now;
    const covered = prompts.filter(
      (prompt) => (atWill && isShot(prompt)) || waiting.includes(prompt.id),
    );
    const open = (/** @type {Prompt} */ prompt) =>
      !(prompt.id in status.sealed) && (prompt.routine || covered.includes(prompt));
    if (!(covered.length || waiting.length) || !prompts.length || !prompts.every(open)) return null;
    /** @type {[string, Answer][]} */
    const answers = prompts.map((prompt) => [
      prompt.id,
      waiting.includes(prompt.id) ? [] : prompt.default,
    ]);
    return Object.fromEntries(answers);
  }
}
