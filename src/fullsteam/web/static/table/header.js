// The bar above a game: the turn and score, and the game's own menus.

import { luckChart } from "../ending/luck.js";
import { button, h } from "../lib/dom.js";
import { select } from "../lib/forms.js";
import { dialog, menu } from "../lib/notices.js";
import { masthead, sideOf, sign } from "../lib/widgets.js";
import { printItems } from "../lobby/printing.js";
import { openRulebook } from "../referee/rulebook.js";
import { teachingItems } from "../teaching/briefing.js";
import { theatreItems } from "../theatre/theatre.js";
import { define, Panel } from "./panel.js";
import { pauseButton, undoButtons, waysBack, waysOn } from "./retrace.js";
import { summonsItems } from "./summons.js";

/** @import { Link } from "./link.js" */
/** @import { Seating } from "./seating.js" */

export class Header extends Panel {
  /** @param {Link} link @param {Seating} seating */
  constructor(link, seating) {
    super(link, ["game", "status", "shown"]);
    this.seating = seating;
  }

  render() {
    const bar = masthead(this.score(), this.controls());
    const home = this.link.host ? null : bar.querySelector(".home"); // The lobby is the host's.
    home?.setAttribute("href", "#/games");
    home?.setAttribute("aria-label", "Your games");
    return bar;
  }

  score() {
    const { game, shown } = this.state;
    const { scores, turn, phase } = shown.scene;
    const sides = Object.entries(scores).map(([id, score]) => {
      const side = sideOf(game.sides, id);
      const name = h("span", { class: "side-name" }, side.name);
      return h("span", { class: "score", title: side.name }, sign(side), name, h("b", {}, score));
    });
    const when = h(
      "p",
      { class: "turn" },
      `Turn ${turn} of ${game.turns}`,
      h("span", { class: "phase" }, h("span", {}, " · "), phase),
    );
    return h(
      "div",
      { class: "title" },
      h("div", {}, h("h1", {}, game.title), when),
      h("div", { class: "scores" }, sides),
    );
  }

  controls() {
    const { link, seating } = this;
    const { game } = this.state;
    return h(
      "nav",
      { class: "row" },
      seating.shared && [
        select(seating.views, game.seat, (seat) => seating.choose(seat), {
          "aria-label": "Whose view this screen shows",
          "data-key": "seat",
        }),
        ...undoButtons(link),
        game.seats.some((seat) => seat.bot) && pauseButton(link),
      ],
      (game.master || game.seat) && button("Seats", () => seating.open(), { "data-key": "seats" }),
      button("Menu", () => this.openMenu(), { "data-key": "menu" }),
    );
  }

  /** It has the bar's buttons in words too, since a phone has room for few of them. */
  openMenu() {
    const { link, seating } = this;
    const { game } = this.state;
    const items = [...teachingItems(link), ...waysBack(link), ...waysOn(link)];
    if (game.master || game.seat)
      items.push([game.master ? "Seats and screens" : "Your seat", () => seating.open()]);
    menu(game.title, [...items, ...summonsItems(), ...theatreItems(), ...gameMenu(link)]);
  }
}
define("header", Header);

/** What a table and a roster both offer. @param {Link} link */
export function gameMenu(link) {
  /** @type {[string, () => unknown][]} */
  const items = [
    ["Rulebook", async () => openRulebook(await link.rulebook())],
    ["How are the dice treating us?", async () => dialog("Luck", await luckChart(link))],
    ["Download the log", () => link.api.download(link.path("journal"))],
  ];
  if (!link.state.game.master) return items;
  items.push(
    ["Download the save", () => link.api.download(link.path("save"))],
    ...printItems((query) => link.api.download(link.path(`paper?${query}`))),
  );
  if (link.state.game.seats.length)
    items.push([
      "Make a scenario from this position",
      () => (location.hash = `#/editor?game=${encodeURIComponent(link.id)}`),
    ]);
  return items;
}

/** Says so while the server is away. */
export class Offline extends Panel {
  /** @param {Link} link */
  constructor(link) {
    super(link, ["offline"]);
    this.className = "offline";
    this.setAttribute("role", "status");
  }

  update() {
    this.textContent = this.state.offline;
    this.hidden = !this.state.offline;
  }
}
define("offline", Offline);
