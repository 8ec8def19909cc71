// Whose seat a game master's screen has, as one screen is passed round several people.

import { button, h } from "../lib/dom.js";
import { labelled, select, tickBox } from "../lib/forms.js";
import { dialog } from "../lib/notices.js";
import { invitationCard, seatName, sideOf } from "../lib/widgets.js";
import { seatRow } from "../lobby/setup.js";
import { define, Panel } from "./panel.js";

/** @import { Invitation, Seat } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

export class Seating {
  /** Set when a seat is picked by hand, which then holds until it has had its say. */
  #pinned = false;
  /** The seats that had screens of their own, when last heard. @type {string[]} */
  #claimed = [];

  /** @param {Link} link @param {boolean} shared Whether this screen may be passed round. */
  constructor(link, shared) {
    this.link = link;
    this.shared = shared && link.state.game.master;
  }

  /** Whose eyes this screen can have, and in words. @returns {[string, string][]} */
  get views() {
    const seats = [...this.link.state.game.seats.map(({ id }) => id), "", "gm"];
    return seats.map((seat) => [seat, seat === "gm" ? "See everything" : seatName(seat)]);
  }

  /** The seats of people who have no screen of their own. */
  get local() {
    const { game, status } = this.link.state;
    return game.seats
      .filter(({ id, bot }) => !bot && !status.online.includes(id) && !status.claimed.includes(id))
      .map((seat) => seat.id);
  }

  /** The seats being waited for whose own screens have gone quiet. */
  get dozing() {
    const { status } = this.link.state;
    if (!this.shared) return [];
    return status.claimed.filter((seat) => status.waiting[seat] && !status.online.includes(seat));
  }

  /** The seats of the one person who has this screen to themselves, with any they play for. */
  get #own() {
    const { game } = this.link.state;
    const people = game.seats.filter(({ bot, friend }) => !bot && !friend);
    const alone =
      people.length === 1 &&
      !this.#pinned &&
      game.seat !== "gm" &&
      this.local.includes(people[0].id);
    const player = !game.master ? this.link.holder : alone ? people[0].id : "";
    const friends = game.seats.filter(({ friend }) => friend === player).map(({ id }) => id);
    return player ? [player, ...friends] : [];
  }

  /** Those among them who are being waited for, and are not at the screen. */
  get wanted() {
    const { game, status } = this.link.state;
    return this.shared && !status.busy && !this.#own.length
      ? this.local.filter((seat) => status.waiting[seat] && seat !== game.seat)
      : [];
  }

  /** @param {string} seat */
  choose(seat) {
    this.#pinned = true;
    this.link.sit(seat);
  }

  /** Hide the secrets of whoever has the screen. */
  passOn() {
    this.#pinned = false;
    this.link.sit("");
  }

  follow() {
    this.link.store.watch(["game", "status"], () => this.#moveOn());
    this.#moveOn();
  }

  /** Seat a lone player; or, once a player has finished, hide their secrets from the next. */
  #moveOn() {
    const { game, status } = this.link.state;
    const { seat } = this.link;
    if (!game.master) return this.#sitWhereWanted();
    if (!this.shared) return;
    const takenUp = status.claimed.includes(seat) && !this.#claimed.includes(seat);
    this.#claimed = status.claimed;
    // Its player has a screen of their own now, so this one must stop showing their secrets.
    if (takenUp) return this.link.sit("");
    if (seat !== game.seat || seat === "gm") return;
    if (status.waiting[seat]) this.#pinned = false;
    if (this.#pinned || status.waiting[seat]) return;
    if (this.#own.length) this.#sitWhereWanted();
    else if (this.wanted.length) this.link.sit("");
  }

  #sitWhereWanted() {
    const { link } = this;
    const { waiting } = link.state.status;
    const own = this.#own;
    if (!own.length || (own.includes(link.seat) && waiting[link.seat])) return;
    link.sit(own.find((seat) => waiting[seat]) ?? (own.includes(link.seat) ? link.seat : own[0]));
  }

  async open() {
    const { master } = this.link.state.game;
    const invitations = master ? await this.link.get("invitations") : null;
    dialog(master ? "Seats" : "Your seat", new Seats(this, invitations));
  }
}

/** People, bots and dice for each seat; and, for the game master, each seat's link. */
class Seats extends Panel {
  /** One code at a time, since whoever scans a seat's code can see its dials. */
  #code = h("div");

  /** @param {Seating} seating @param {Record<string, Invitation> | null} invitations */
  constructor(seating, invitations) {
    super(seating.link, ["game", "status"]);
    this.seating = seating;
    this.invitations = invitations;
    this.className = "stack";
  }

  render() {
    const { seating, invitations } = this;
    const { game } = this.state;
    const change = (/** @type {Seat} */ { id, bot, dice, friend }) =>
      this.link.command("seat", { seat: id, bot, dice, friend });
    const seats = game.seats.filter(
      (seat) => game.master || [game.seat, this.link.holder].includes(seat.id),
    );
    const rows = seats.map((seat) =>
      seatRow({ ...seat }, sideOf(game.sides, seat.side), game.bots, change, game.seats),
    );
    const own = tickBox(
      "The game master throws real dice for whatever has no player",
      game.master_dice,
      (dice) => change({ id: "gm", side: "", bot: null, dice, friend: null }),
    );
    const view = select(seating.views, game.seat, (seat) => seating.choose(seat));
    return [
      h("div", {}, rows),
      game.master && own,
      seating.shared && labelled("This screen shows", view),
      invitations && this.links(invitations),
    ];
  }

  /** @param {Record<string, Invitation>} invitations */
  links(invitations) {
    const { game, status } = this.state;
    const name = (/** @type {string} */ seat) => (seat ? seatName(seat) : "Projector");
    const pick = (/** @type {string} */ seat) => {
      this.#code.replaceChildren(
        invitationCard(invitations[seat], `Open ${name(seat)} in a new window`),
      );
      this.#code.scrollIntoView({ block: "nearest" });
    };
    const joined = game.seats
      .filter(({ id }) => status.online.includes(id))
      .map(({ id }) => name(id));
    const how = invitations.gm.codes.length
      ? "Pick a seat, and let its player scan the code."
      : "To let phones join by QR code, start Full Steam with: serve --lan";
    return [
      h("h3", {}, "A screen for each seat"),
      h("p", { class: "hint" }, how),
      h(
        "div",
        { class: "row" },
        Object.keys(invitations).map((seat) =>
          button(name(seat), () => pick(seat), { class: "small" }),
        ),
      ),
      this.#code,
      h(
        "p",
        { class: "hint", role: "status" },
        joined.length > 0 && `Joined: ${joined.join(", ")}.`,
      ),
    ];
  }
}
define("seats", Seats);
