// Whose seat a game master's screen has, as one screen is passed round several people.

import { button, fill, h } from "../lib/dom.js";
import { labelled, select, tickBox } from "../lib/forms.js";
import { dialog, makeSure, toast } from "../lib/notices.js";
import { invitationCard, seatName, sideOf } from "../lib/widgets.js";
import { seatRow } from "../lobby/setup.js";
import { define, Panel } from "./panel.js";
import { addressBox, deadlineBox } from "./post.js";

/** @import { Arrangements, Invitation, Seat } from "../lib/types.js" */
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
    const post = this.link.host ? await this.link.get("post") : null;
    dialog(master ? "Seats" : "Your seat", new Seats(this, invitations, post));
  }
}

/** People, bots and dice for each seat; and, for the game master, each seat's link. */
class Seats extends Panel {
  /** One code at a time, since whoever scans a seat's code can see its dials. */
  #code = h("div", { class: "stack" });

  /** @param {Seating} seating @param {Record<string, Invitation> | null} invitations @param {Arrangements | null} post */
  constructor(seating, invitations, post) {
    super(seating.link, ["game", "status"]);
    this.seating = seating;
    this.invitations = invitations;
    this.post = post;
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
      (dice) => change({ id: "gm", side: "", bot: null, dice, friend: null, outsider: false }),
    );
    const view = select(seating.views, game.seat, (seat) => seating.choose(seat));
    return [
      h("div", {}, rows),
      this.standing(),
      game.master && own,
      seating.shared && labelled("This screen shows", view),
      invitations && this.links(invitations),
      this.post && deadlineBox(this.link, this.post),
    ];
  }

  /** Standing answers, so that a small question does not cost a visit. */
  standing() {
    const { seat, seats, standing, miniatures } = this.state.game;
    if (miniatures || !seats.some(({ id }) => id === seat)) return null;
    const usual = "*" in standing;
    const own = Object.entries(standing).filter(([rule]) => rule !== "*");
    return h(
      "div",
      { class: "stack standing-answers" },
      tickBox(
        `Answer small questions in the usual way for ${seatName(seat)}, without asking`,
        usual,
        (usual) => this.link.command("standing", { usual }),
      ),
      own.length > 0 && h("h3", {}, "Standing answers"),
      own.map(([forget, words]) =>
        h(
          "div",
          { class: "row ends" },
          h("span", {}, words),
          button("Ask me again", () => this.link.command("standing", { forget }), {
            class: "small",
          }),
        ),
      ),
    );
  }

  /** @param {Record<string, Invitation>} invitations */
  links(invitations) {
    const { game, status } = this.state;
    const name = (/** @type {string} */ seat) => (seat ? seatName(seat) : "Projector or onlookers");
    const { link, post } = this;
    const reissue = async (/** @type {string} */ seat) => {
      await link.post("reissue", { seat });
      Object.assign(invitations, await link.get("invitations"));
      pick(seat);
      toast("The old link is cancelled. This is the new one.", "news");
    };
    const cancel = (/** @type {string} */ seat) =>
      makeSure(
        `Cancel the link for ${name(seat)}?`,
        "Whoever is using it is cut off, until you send them the new one.",
        "Cancel it",
        () => reissue(seat),
      );
    const pick = (/** @type {string} */ seat) => {
      fill(
        this.#code,
        h("h4", {}, `${name(seat)}: the link`),
        invitationCard(invitations[seat], `Open ${name(seat)} in a new window`),
        post &&
          h(
            "p",
            { class: "invitation" },
            button("Cancel this link, and make a new one", () => cancel(seat), { class: "small" }),
          ),
        post && seat && addressBox(link, post, seat),
      );
      this.#code.scrollIntoView({ block: "nearest" });
    };
    const joined = game.seats
      .filter(({ id }) => status.online.includes(id))
      .map(({ id }) => name(id));
    const how = invitations.gm.codes.length
      ? "Pick a seat, and send its player the link, or let them scan the code. To play a seat yourself over days, open its link too."
      : "To let phones join by QR code, start Full Steam with: serve --lan";
    return [
      h("h3", {}, "A screen for each seat"),
      h("p", { class: "hint" }, how),
      h(
        "div",
        { class: "row" },
        Object.keys(invitations).map((seat) =>
          button(
            [name(seat), post?.undelivered.includes(seat) && " ⚠ notice failed"],
            () => pick(seat),
            { class: "small" },
          ),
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
