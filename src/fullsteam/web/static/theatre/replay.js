// A slider back through the game, and a button to watch it again. Nothing is undone.

import { button, h } from "../lib/dom.js";
import { define, Panel } from "../table/panel.js";
import { FIRST_STEP } from "../table/state.js";

/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

const STEP_MS = 800;

export class Replay extends Panel {
  /** The steps in which something was logged. @type {number[]} */
  #steps = [];
  /** The timer for the next step, while it plays by itself. @type {number | null} */
  #playing = null;

  /** @param {Link} link */
  constructor(link) {
    super(link, ["story", "status", "game"]);
    this.slider = h("input", { type: "range", min: 0, step: 1, "aria-label": "Replay" });
    this.slider.addEventListener("input", () => {
      this.pause();
      this.seek();
    });
    this.watch = button("▶", () => (this.#playing ? this.pause() : this.play()), {
      class: "small",
      "aria-label": "Watch the replay",
      "aria-pressed": false,
    });
    this.reading = h("output", {}, "Replay");
    this.live = button("Back to now", () => this.leave(), { class: "small", hidden: true });
    this.className = "replay";
    this.append(this.watch, this.reading, this.slider, this.live);
    link.signal.addEventListener("abort", () => this.pause());
  }

  /** @param {State | null} before */
  update(before) {
    const { story, status, game } = this.state;
    this.#steps = [...new Set([FIRST_STEP, ...story.map(({ step }) => step), status.step])];
    this.slider.max = String(this.#steps.length - 1);
    this.slider.disabled = this.watch.disabled = this.#steps.length < 2;
    if (!this.state.replaying) this.slider.value = this.slider.max;
    // What is on show may have been undone, or be for another seat's eyes.
    else if (before?.game.seat !== game.seat || story.length < before.story.length) this.leave();
  }

  play() {
    this.slider.valueAsNumber = this.state.replaying ? this.slider.valueAsNumber + 1 : 0;
    this.watch.setAttribute("aria-pressed", "true");
    this.#playing = setTimeout(() => this.play(), STEP_MS);
    this.seek();
  }

  pause() {
    clearTimeout(this.#playing ?? undefined);
    this.#playing = null;
    this.watch.setAttribute("aria-pressed", "false");
  }

  async seek() {
    const { link } = this;
    const { value, max } = this.slider;
    if (value === max) return this.leave();
    this.enter(true);
    const step = this.#steps[Number(value)];
    const scene = await link.get(`steps/${step}`);
    if (!this.state.replaying || this.slider.value !== value) return;
    const told = this.state.story.filter((action) => action.step <= step).length;
    this.store.set({ shown: { scene, told } });
    this.reading.textContent = `Turn ${scene.turn}`;
  }

  leave() {
    this.pause();
    this.enter(false);
    this.slider.value = this.slider.max;
    this.reading.textContent = "Replay";
  }

  /** @param {boolean} active */
  enter(active) {
    this.store.set({ replaying: active });
    this.live.hidden = !active;
  }
}
define("replay", Replay);
