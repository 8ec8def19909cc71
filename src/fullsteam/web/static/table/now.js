// What happens next, when it is not an order: throw dice, pass the screen, or wait.

import { button, fillIfChanged, h } from "../lib/dom.js";
import { seatName, sideOf, sign, timeOf } from "../lib/widgets.js";
import { needPanel } from "./keypad.js";
import { define, Panel } from "./panel.js";
import { pausePanel, troublePanel } from "./retrace.js";
import { isLive } from "./state.js";

/** @import { Game } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { Seating } from "./seating.js" */

export class Now extends Panel {
  #need = h("div");

  /** @param {Link} link @param {Seating} seating */
  constructor(link, seating) {
    super(link, ["game", "status", "shown", "replaying"]);
    this.seating = seating;
    this.className = "notice";
  }

  update() {
    const { link } = this;
    const { status, replaying } = this.state;
    // A question would give away how the scene that is being played out ends.
    const early = status.need?.type === "question" && !replaying && !isLive(this.state);
    const need = status.trouble || early ? null : status.need;
    // The keypad keeps its own faces, so it is made afresh for each roll and then left alone.
    fillIfChanged(
      this.#need,
      [need?.key, need?.title, this.state.game.seat, need?.story.length],
      () => need && needPanel(link, need),
    );
    super.update(null);
    const first = this.querySelector("[data-first]");
    if (document.activeElement === document.body && first instanceof HTMLElement)
      first.focus({ preventScroll: true });
  }

  render() {
    const { unsealed } = this.state.status;
    const warning = unsealed && h("p", { class: "warning unsealed", role: "status" }, unsealed);
    const { thrown, need } = this.state.status;
    const result =
      !need && thrown.slice(-2).map((line) => h("p", { class: "thrown-so-far" }, line));
    const until = this.state.status.deadlines[this.state.game.seat];
    const deadline =
      until &&
      h("p", { class: "deadline" }, "Play by ", h("b", {}, timeOf(until)), ", or a bot will.");
    return [warning, deadline, result, this.#need, this.notice()];
  }

  notice() {
    const { link, seating } = this;
    const { game, status, replaying } = this.state;
    if (status.trouble) return troublePanel(link);
    if (status.need) return null;
    if (replaying) return h("h2", {}, "Looking back", h("small", {}, "Nothing is undone."));
    if (status.outcome) return null;
    const wanted = status.waiting[game.seat] ? [] : seating.wanted;
    // The curtain is only ever drawn over what everybody may see.
    if (wanted.length && game.seat)
      return button("Done: hide this and pass it on", () => seating.passOn(), { class: "pass-on" });
    if (wanted.length) return this.curtain(wanted);
    if (status.paused) return pausePanel(link);
    const idle = !Object.keys(status.waiting).length;
    return idle && isLive(this.state) && h("h2", {}, "The game plays on…");
  }

  /** @param {string[]} seats */
  curtain(seats) {
    const sit = seats.map((seat, index) =>
      button(["I am ", ...seatLabel(this.state.game, seat)], () => this.link.sit(seat), {
        class: "take-seat",
        "data-first": !index,
        "data-key": seat,
      }),
    );
    return h(
      "div",
      { class: "stack curtain", "data-key": "curtain" },
      h("h2", {}, "Pass the screen"),
      h("p", { class: "hint" }, "Everyone else, look away: orders are secret."),
      h("div", { class: "takers" }, sit),
      button("Give players screens of their own…", () => this.seating.open(), { class: "small" }),
    );
  }
}
define("now", Now);

/** Who else is being waited for. */
export class Waiting extends Panel {
  /** @param {Link} link @param {Seating} seating */
  constructor(link, seating) {
    super(link, ["game", "status"]);
    this.seating = seating;
    this.className = "waiting";
    this.setAttribute("role", "status");
  }

  render() {
    const { game, status } = this.state;
    const others = Object.entries(status.waiting).filter(([seat]) => seat !== game.seat);
    const names = others.map(([seat, count]) =>
      h(
        "span",
        {},
        seatLabel(game, seat),
        status.busy ? " (dice or a question)" : ` (${count} to give)`,
      ),
    );
    const until = Math.min(...others.map(([seat]) => status.deadlines[seat] ?? Infinity));
    const dozing = this.seating.dozing.map((seat) =>
      button(`${seatName(seat)}'s screen is off: play it here`, () => this.seating.choose(seat), {
        class: "small",
      }),
    );
    const hasten = (/** @type {[string, number]} */ [seat]) =>
      button(`Decide for ${seatName(seat)}`, () => this.link.command("hasten", { seat }), {
        class: "small",
        title: "Take the usual choices, or let the machine roll",
        "data-key": seat,
      });
    const away = this.seating.shared
      ? others.filter(([seat]) => status.online.includes(seat) || status.claimed.includes(seat))
      : [];
    return (
      others.length > 0 && [
        "Waiting for ",
        ...names,
        until < Infinity &&
          !(game.seat in status.deadlines) &&
          h("span", {}, `until ${timeOf(until)}`),
        ...dozing,
        h("div", { class: "row" }, away.map(hasten)),
      ]
    );
  }
}
define("waiting", Waiting);

/** @param {Game} game @param {string} id */
function seatLabel({ seats, sides }, id) {
  return [sign(sideOf(sides, seats.find((seat) => seat.id === id)?.side ?? "")), seatName(id)];
}
