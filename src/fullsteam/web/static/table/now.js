// The panel that always says what happens next: give an order, throw dice, pass the screen or wait.

import { button, fillIfChanged, h } from "../lib/dom.js";
import { seatName, sideOf, sign } from "../lib/widgets.js";
import { finale } from "./finale.js";
import { needPanel } from "./keypad.js";
import { Orders } from "./orders.js";
import { pausePanel, troublePanel } from "./retrace.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { Seating } from "./seating.js" */

export class Now {
  #wanted = false;

  /** @param {Link} link @param {Board} board @param {Seating} seating */
  constructor(link, board, seating) {
    this.link = link;
    this.board = board;
    this.seating = seating;
    this.orders = new Orders(link, board);
    this.notice = h("div", { class: "notice" });
    this.unsealed = h("p", { class: "warning unsealed", role: "status" });
    this.waiting = h("p", { class: "waiting", role: "status" });
    this.element = h(
      "section",
      { class: "now", "aria-label": "What happens next" },
      this.unsealed,
      this.notice,
      this.orders.element,
      this.waiting,
    );
  }

  update() {
    const { link, seating } = this;
    const { game, status } = link;
    const wanted = status.waiting[game.seat] ? [] : seating.wanted;
    const idle = !Object.keys(status.waiting).length;
    this.orders.update();
    this.unsealed.textContent = status.unsealed;
    this.unsealed.hidden = !status.unsealed;
    // On a phone, whoever is down in the log must see that it is their turn.
    const mine = game.seat in status.waiting || !!status.outcome;
    if (mine && !this.#wanted) this.element.parentElement?.scrollTo({ top: 0 });
    this.#wanted = mine;
    // A camera that came in close for an order draws back while there are only others to watch.
    const watching = status.outcome || (!idle && !mine);
    if (watching && this.board.camera.guided) this.board.camera.fit();
    fillIfChanged(
      this.notice,
      [
        status.outcome,
        status.need,
        status.trouble,
        wanted,
        idle,
        game.seat,
        status.paused,
        (status.paused || status.trouble) && status.retrace,
      ],
      () => {
        if (status.trouble) return troublePanel(link);
        if (status.outcome) return finale(link, status.outcome);
        if (status.need) return needPanel(link, status.need);
        // The curtain is only ever drawn over what everybody may see.
        if (wanted.length && game.seat)
          return button("Done: hide this and pass it on", () => seating.passOn(), {
            class: "pass-on",
          });
        if (wanted.length) return this.curtain(wanted);
        if (status.paused) return pausePanel(link);
        return idle && h("h2", {}, "The game plays on…");
      },
    );
    if (document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (this.notice.querySelector("[data-first]"))?.focus({
        preventScroll: true,
      });
    }
    fillIfChanged(this.waiting, [status.waiting, status.busy, game.seat, seating.dozing], () => {
      const others = Object.entries(status.waiting).filter(([seat]) => seat !== game.seat);
      const names = others.map(([seat, count]) =>
        h("span", {}, this.seatLabel(seat), status.busy ? "" : ` (${count} to give)`),
      );
      const dozing = seating.dozing.map((seat) =>
        button(`${seatName(seat)}'s screen is off: play it here`, () => seating.choose(seat), {
          class: "small",
        }),
      );
      return others.length > 0 && ["Waiting for ", ...names, ...dozing];
    });
  }

  /** @param {string[]} seats */
  curtain(seats) {
    const sit = seats.map((seat, index) =>
      button(["I am ", ...this.seatLabel(seat)], () => this.link.sit(seat), {
        class: "take-seat",
        "data-first": !index,
      }),
    );
    return h(
      "div",
      { class: "stack curtain" },
      h("h2", {}, "Pass the screen"),
      h("p", { class: "hint" }, "Everyone else, look away: orders are secret."),
      h("div", { class: "takers" }, sit),
      button("Give players screens of their own…", () => this.seating.open(), { class: "small" }),
    );
  }

  /** @param {string} id */
  seatLabel(id) {
    const { seats, sides } = this.link.game;
    return [sign(sideOf(sides, seats.find((seat) => seat.id === id)?.side ?? "")), seatName(id)];
  }

  /** @param {Point} at @param {string | null} unit */
  tap(at, unit) {
    return this.orders.tap(at, unit);
  }

  /** @param {Point} at @param {string | null} unit */
  grab(at, unit) {
    return this.orders.picker?.grab?.(at, unit) ?? null;
  }
}
