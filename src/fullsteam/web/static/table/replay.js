// A slider back through the game. It only looks: nothing is undone.

import { button, h } from "../lib/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Link } from "./link.js" */

const FIRST_STEP = 1;

export class Replay {
  active = false;
  /** @type {number[]} */
  #steps = [];

  /** @param {Link} link @param {Board} board @param {Journal} journal */
  constructor(link, board, journal) {
    this.link = link;
    this.board = board;
    this.journal = journal;
    this.slider = h("input", {
      type: "range",
      min: 0,
      step: 1,
      "aria-label": "Replay",
      oninput: () => this.seek(),
    });
    this.reading = h("output", {}, "Replay");
    this.live = button("Back to now", () => this.leave(), { class: "small", hidden: true });
    this.element = h("div", { class: "replay" }, this.reading, this.slider, this.live);
  }

  update() {
    const { journal, status } = this.link;
    this.#steps = [
      ...new Set([FIRST_STEP, ...journal.map((line) => line.step ?? FIRST_STEP), status.step]),
    ];
    const shrunk = this.#steps.length - 1 < Number(this.slider.max);
    this.slider.max = String(this.#steps.length - 1);
    if (!this.active) this.slider.value = this.slider.max;
    else if (shrunk) this.leave();
  }

  async seek() {
    const { value, max } = this.slider;
    if (value === max) return this.leave();
    this.enter(true);
    const step = this.#steps[Number(value)];
    const scene = await this.link.get(`steps/${step}`);
    if (this.slider.value !== value) return;
    this.board.draw(scene, this.link.game.sides, true);
    this.journal.showUpTo(step);
    this.reading.textContent = `Turn ${scene.turn}`;
  }

  leave() {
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
