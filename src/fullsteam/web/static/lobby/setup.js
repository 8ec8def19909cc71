// Who plays which seat, and under which rulings.

import { editorOf } from "../editor/draft.js";
import { rulePicker } from "../house/picker.js";
import { button, fill, h, words } from "../lib/dom.js";
import { form, select, switchBoard, tickBox } from "../lib/forms.js";
import { dialog, menu } from "../lib/notices.js";
import { seatName, sideOf, sign } from "../lib/widgets.js";
import { printItems } from "./printing.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Seat, Livery } from "../lib/types.js" */
/** @import { Offer } from "./lobby.js" */

const WEAKEST_FIRST = ["random", "easy", "tactical", "ace"];
const FRIEND = "friend:";

/**
 * A person, a bot or a friend for one seat, and whose dice it uses.
 * @param {Seat} seat @param {Livery} side @param {string[]} bots @param {(seat: Seat) => unknown} change
 * @param {Seat[]} seats All those of the game.
 */
export function seatRow(seat, side, bots, change, seats) {
  const friends = seats
    .filter((each) => each.side === seat.side && each.id !== seat.id && !each.bot && !each.friend)
    .map(({ id }) => /** @type {[string, string]} */ ([FRIEND + id, `${seatName(id)}'s player`]));
  const named = [...bots]
    .sort((a, b) => WEAKEST_FIRST.indexOf(a) - WEAKEST_FIRST.indexOf(b))
    .map((bot) => /** @type {[string, string]} */ ([bot, `${words(bot)} bot`]));
  const name = seatName(seat.id);
  const set = (/** @type {Partial<Seat>} */ part) => change(Object.assign(seat, part));
  const player = select(
    [["", "A person"], ...named, ...friends],
    seat.friend ? FRIEND + seat.friend : (seat.bot ?? ""),
    (who) =>
      set(
        who.startsWith(FRIEND)
          ? { bot: null, friend: who.slice(FRIEND.length) }
          : { bot: who || null, friend: null },
      ),
    { "aria-label": `Who plays ${name}`, "data-key": `who-${seat.id}` },
  );
  const of = name.toLowerCase() !== side.name.toLowerCase() && h("small", {}, ` ${side.name}`);
  return h(
    "div",
    { class: "seat-row", "data-seat": seat.id },
    h("strong", {}, sign(side), name, of),
    player,
    tickBox("Real dice", !!seat.dice, (dice) => set({ dice }), `dice-${seat.id}`),
  );
}

/** The `query` may give house `rules`, and the way `back` to the editor. @param {Api} api @param {Offer} offer */
export function setUp(api, offer, query = new URLSearchParams()) {
  const seats = offer.seats.map((seat, index) => ({
    ...seat,
    bot: index ? offer.bots[0] : null,
    dice: false,
    friend: /** @type {string | null} */ (null),
  }));
  /** @type {Record<string, string>} */
  const switched = {};
  const houseRules = query.getAll("rules");
  let miniatures = false;
  const models = tickBox(
    "With miniatures: the models are on a real table, and there is no map",
    false,
    (wanted) => {
      miniatures = wanted;
      if (wanted) seatPeople(); // A bot cannot see the table.
    },
  );
  const wanted = () => ({
    scenario: offer.id,
    house_rules: houseRules,
    settings: Object.entries(switched).map(([name, value]) => `${name}=${value}`),
  });

  async function start() {
    const dice = seats.filter((seat) => seat.dice).map((seat) => seat.id);
    const alone = dice.length > 0 && offer.sides.length === 1; // Nobody else can roll for the wildlife.
    const bots = Object.fromEntries(
      seats.filter((seat) => seat.bot).map((seat) => [seat.id, seat.bot]),
    );
    const game = await api.post("games", {
      ...wanted(),
      miniatures,
      bots,
      friends: Object.fromEntries(
        seats.filter(({ friend }) => friend).map(({ id, friend }) => [id, friend]),
      ),
      dice: alone ? [...dice, "gm"] : dice,
    });
    location.hash = `#/table/${encodeURIComponent(game.id)}`;
  }

  const rows = h("div");
  const drawSeats = () =>
    fill(
      rows,
      seats.map((seat) => seatRow(seat, sideOf(offer.sides, seat.side), offer.bots, reseat, seats)),
    );
  /** Only someone who is here can play for a friend. */
  function reseat() {
    const present = seats.filter(({ bot, friend }) => !bot && !friend).map(({ id }) => id);
    for (const seat of seats) if (!present.includes(seat.friend ?? "")) seat.friend = null;
    drawSeats();
  }
  function seatPeople() {
    for (const seat of seats) seat.bot = seat.friend = null;
    drawSeats();
  }
  drawSeats();

  const id = encodeURIComponent(offer.id);
  const lab = new URLSearchParams({ scenario: offer.id, back: query.get("back") ?? "" });
  const more = printItems((query) => api.download(`paper?${query}`, wanted()));
  if (offer.id.startsWith("mine/"))
    more.push([
      "Move it to the bin folder",
      () => api.fetch("DELETE", `scenarios/${id}`).then(() => location.reload()),
    ]);
  dialog(
    offer.title,
    form(
      start,
      h("p", { class: "briefing" }, offer.briefing),
      offer.miniatures && models,
      rows,
      seats.length > 2 &&
        h("p", {}, button("People in every seat", seatPeople, { class: "small" })),
      h(
        "details",
        { open: houseRules.length > 0 },
        h("summary", {}, "House rules"),
        rulePicker(api, offer.ruleset, houseRules),
      ),
      h(
        "details",
        {},
        h("summary", {}, "Rulings"),
        switchBoard(offer.switches, (name, value) => (switched[name] = value)),
      ),
      h(
        "div",
        { class: "row ends sticky" },
        h(
          "div",
          { class: "row" },
          h("a", { class: "button", href: editorOf(offer.id, query) }, "Edit"),
          h("a", { class: "button", href: `#/lab?${lab}` }, "Simulate"),
          button("More", () => menu(offer.title, more)),
        ),
        h("button", { class: "primary", autofocus: true }, "Start the game"),
      ),
    ),
  );
}
