// The bar above a game: the turn and score, and the game's own menus.

import { button, fillIfChanged, h } from "../lib/dom.js";
import { select } from "../lib/forms.js";
import { dialog, menu } from "../lib/notices.js";
import { masthead, seatName, sideOf, sign } from "../lib/widgets.js";
import { printItems } from "../lobby/setup.js";
import { openRulebook } from "../referee/rulebook.js";
import { briefing } from "./briefing.js";
import { luckChart } from "./finale.js";
import { pauseButton, undoButtons, waysBack } from "./retrace.js";

/** @import { Link } from "./link.js" */
/** @import { Seating } from "./seating.js" */

export class Header {
  /** @param {Link} link @param {Seating} seating */
  constructor(link, seating) {
    this.link = link;
    this.seating = seating;
    this.title = h("div", { class: "title" });
    this.controls = h("nav", { class: "row" });
    this.element = masthead(this.title, this.controls);
    // The lobby is the host's: a player who tapped this would only lose their link.
    if (!link.game.master) this.element.querySelector(".home")?.removeAttribute("href");
  }

  update() {
    const { link, seating } = this;
    const { game, scene, status } = link;
    fillIfChanged(
      this.title,
      [game.title, game.turns, scene.turn, scene.phase, scene.scores],
      () => {
        const scores = Object.entries(scene.scores).map(([id, score]) => {
          const side = sideOf(game.sides, id);
          return h(
            "span",
            { class: "score", title: side.name },
            sign(side),
            h("span", { class: "side-name" }, side.name),
            h("b", {}, score),
          );
        });
        const turn = h(
          "p",
          { class: "turn" },
          `Turn ${scene.turn} of ${game.turns} · ${scene.phase}`,
        );
        return [h("div", {}, h("h1", {}, game.title), turn), h("div", { class: "scores" }, scores)];
      },
    );
    fillIfChanged(this.controls, [game, status.retrace, status.paused], () => {
      const seats = [...game.seats.map((seat) => seat.id), "", "gm"];
      const names = seats.map(
        (seat) =>
          /** @type {[string, string]} */ ([
            seat,
            seat === "gm" ? "See everything" : seatName(seat),
          ]),
      );
      return [
        seating.shared &&
          select(names, game.seat, (seat) => seating.choose(seat), {
            "aria-label": "Whose view this screen shows",
            "data-key": "seat",
          }),
        seating.shared && undoButtons(link),
        seating.shared && game.seats.some((seat) => seat.bot) && pauseButton(link),
        (game.master || game.seat) &&
          button("Seats", () => seating.open(), { "data-key": "seats" }),
        button(
          "Menu",
          () =>
            menu(game.title, [
              ["Briefing", () => dialog(game.title, briefing(game))],
              ...waysBack(link),
              ...gameMenu(link),
            ]),
          { "data-key": "menu" },
        ),
      ];
    });
  }
}

/** What a table and a roster both offer. @param {Link} link */
export function gameMenu(link) {
  /** @type {[string, () => unknown][]} */
  const items = [
    ["Rulebook", async () => openRulebook(await link.rulebook())],
    ["How are the dice treating us?", async () => dialog("Luck", await luckChart(link))],
    ["Download the log", () => link.api.download(link.path("journal"))],
  ];
  if (!link.game.master) return items;
  items.push(
    ["Download the save", () => link.api.download(link.path("save"))],
    ...printItems((paper) => link.api.download(link.path(`paper?paper=${paper}`))),
  );
  if (link.game.seats.length)
    items.push([
      "Make a scenario from this position",
      () => (location.hash = `#/editor?game=${encodeURIComponent(link.id)}`),
    ]);
  return items;
}

/** Says so while the server is away. @param {Link} link */
export function lineNotice(link) {
  const notice = h("p", { class: "offline", role: "status", hidden: true });
  link.lineChanged = (connected, refusal) => {
    notice.hidden = connected;
    notice.textContent = refusal ?? "Reconnecting. Nothing is lost: every step is saved.";
  };
  return notice;
}
