// Whose seat a game master's screen has, as one screen is passed round several people.

import { button, fill, h } from "../lib/dom.js";
import { tickBox } from "../lib/forms.js";
import { dialog } from "../lib/notices.js";
import { invitationCard, seatName, sideOf } from "../lib/widgets.js";
import { seatRow } from "../lobby/setup.js";

/** @import { Invitation, Seat } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

export class Seating {
  /** Set when a seat is picked by hand, which then holds until it has had its say. */
  #pinned = false;
  /** The seats that had screens of their own, when last heard. @type {string[]} */
  #claimed = [];
  #joined = h("p", { class: "hint", role: "status" });

  /** @param {Link} link @param {boolean} shared Whether this screen may be passed round. */
  constructor(link, shared) {
    this.link = link;
    this.shared = shared && link.game.master;
  }

  /** The seats of people who have no screen of their own. */
  get local() {
    const { game, status } = this.link;
    return game.seats
      .filter(({ id, bot }) => !bot && !status.online.includes(id) && !status.claimed.includes(id))
      .map((seat) => seat.id);
  }

  /** The seats being waited for whose own screens have gone quiet. */
  get dozing() {
    const { status } = this.link;
    if (!this.shared) return [];
    return status.claimed.filter((seat) => status.waiting[seat] && !status.online.includes(seat));
  }

  /** The only person playing, if this screen is to go to them unasked. */
  get #lone() {
    const { game } = this.link;
    const people = game.seats.filter((each) => !each.bot);
    return people.length === 1 && !this.#pinned && game.seat !== "gm" ? this.local[0] : undefined;
  }

  /** Those among them who are being waited for, and are not at the screen. */
  get wanted() {
    const { game, status } = this.link;
    return this.shared && !status.busy && !this.#lone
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

  /** Seat a lone player; or, once a player has finished, hide their secrets from the next. */
  moveOn() {
    const { game, status, seat } = this.link;
    if (!this.shared) return;
    const takenUp = status.claimed.includes(seat) && !this.#claimed.includes(seat);
    this.#claimed = status.claimed;
    fill(this.#joined, joined(game.seats, status.online));
    // Its player has a screen of their own now, so this one must stop showing their secrets.
    if (takenUp) return this.link.sit("");
    if (seat !== game.seat || seat === "gm") return;
    if (status.waiting[seat]) this.#pinned = false;
    if (this.#pinned || status.waiting[seat]) return;
    if (this.#lone) this.link.sit(this.#lone);
    else if (this.wanted.length) this.link.sit("");
  }

  /** People, bots and dice for each seat; and, for the game master, each seat's link. */
  async open() {
    const { link } = this;
    const { game } = link;
    /** @type {Record<string, Invitation> | null} */
    const invitations = game.master ? await link.get("invitations") : null;
    const change = (/** @type {Seat} */ { id, bot, dice }) =>
      link.command("seat", { seat: id, bot: bot ?? null, dice: !!dice });
    const seats = game.seats.filter((seat) => game.master || seat.id === game.seat);
    const rows = seats.map((seat) =>
      seatRow({ ...seat }, sideOf(game.sides, seat.side), game.bots, change),
    );
    const own = tickBox(
      "The game master throws real dice for whatever has no player",
      game.masterDice,
      (dice) => change({ id: "gm", side: "", dice }),
    );
    dialog(
      game.master ? "Seats" : "Your seat",
      rows,
      game.master && own,
      invitations && [...links(invitations), this.#joined],
    );
  }
}

/** @param {Seat[]} seats @param {string[]} online */
function joined(seats, online) {
  const names = seats.filter(({ id }) => online.includes(id)).map(({ id }) => seatName(id));
  return names.length > 0 && `Joined: ${names.join(", ")}.`;
}

/** One code at a time, since whoever scans a seat's code can see its dials. @param {Record<string, Invitation>} invitations */
function links(invitations) {
  const shown = h("div");
  const name = (/** @type {string} */ seat) => (seat ? seatName(seat) : "Projector");
  const pick = (/** @type {string} */ seat) => {
    fill(shown, invitationCard(invitations[seat], `Open ${name(seat)} in a new window`));
    shown.scrollIntoView({ block: "nearest" });
  };
  const phones = invitations.gm.codes.length > 0;
  return [
    h("h3", {}, "A screen for each seat"),
    h(
      "p",
      { class: "hint" },
      phones
        ? "Pick a seat, and let its player scan the code."
        : "To let phones join by QR code, start Full Steam with: serve --lan",
    ),
    h(
      "div",
      { class: "row" },
      Object.keys(invitations).map((seat) =>
        button(name(seat), () => pick(seat), { class: "small" }),
      ),
    ),
    shown,
  ];
}
