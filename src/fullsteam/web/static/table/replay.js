// A slider back through the game, and a button to watch it again. Nothing is undone.

import { button, h } from "../lib/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Link, News } from "./link.js" */

const FIRST_STEP = 1;
const STEP_MS = 800;

export class Replay {
  active = false;
  /** The steps in which something was logged. @type {number[]} */
  #steps = [];
  /** The timer for the next step, while it plays by itself. @type {number | null} */
  #playing = null;

  /** @param {Link} link @param {Board} board @param {Journal} journal */
  constructor(link, board, journal) {
    this.link = link;
    this.board = board;
    this.journal = journal;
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
    this.element = h("div", { class: "replay" }, this.watch, this.reading, this.slider, this.live);
    link.signal.addEventListener("abort", () => this.pause());
  }

  /** @param {News} news */
  update({ fresh, cut }) {
    const { journal, status } = this.link;
    this.#steps = [
      ...new Set([FIRST_STEP, ...journal.map((line) => line.step ?? FIRST_STEP), status.step]),
    ];
    this.slider.max = String(this.#steps.length - 1);
    this.slider.disabled = this.watch.disabled = this.#steps.length < 2;
    if (!this.active) this.slider.value = this.slider.max;
    // What is on show may have been undone, or be for another seat's eyes.
    else if (fresh || cut) this.leave();
  }

  play() {
    this.slider.valueAsNumber = this.active ? this.slider.valueAsNumber + 1 : 0;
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
    const { link, board } = this;
    const { value, max } = this.slider;
    if (value === max) return this.leave();
    this.enter(true);
    const step = this.#steps[Number(value)];
    const scene = await link.get(`steps/${step}`);
    if (!this.active || this.slider.value !== value) return;
    board.playOut(
      scene,
      link.game.sides,
      this.#playing ? link.journal.filter((line) => line.step === step) : [],
    );
    this.journal.showUpTo(step);
    this.reading.textContent = `Turn ${scene.turn}`;
  }

  leave() {
    this.pause();
    this.enter(false);
    this.slider.value = this.slider.max;
    this.reading.textContent = "Replay";
    this.board.draw(this.link.scene, this.link.game.sides);
    this.journal.showUpTo(Infinity);
  }

  /** @param {boolean} active */
  enter(active) {
    this.active = active;
    this.live.hidden = !active;
    this.board.element.classList.toggle("replaying", active);
  }
}
