// The quick referee, for real miniatures: no map, only rulings and a roster that remembers them.

import { artworkOf } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { button, fill, fillIfChanged, h } from "../lib/dom.js";
import { dialog, menu } from "../lib/notices.js";
import { invitationCard, masthead, tabs } from "../lib/widgets.js";
import { Cards } from "../sheets/cards.js";
import { Due } from "../table/due.js";
import { gameMenu, Offline } from "../table/header.js";
import { Journal } from "../table/journal.js";
import { Link } from "../table/link.js";
import { addUnit, adoptRules, changeRulings, unitButtons } from "../sheets/master.js";
import { undoButtons } from "../table/retrace.js";
import { present } from "../table/state.js";
import { Ruling } from "./ruling.js";

/** @import { Visit } from "../app.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const link = await Link.open(await connect(query), id, signal, "gm");
  const ruling = new Ruling(link);
  const journal = new Journal(link);
  const cards = new Cards(link, await artworkOf(link.state.game.ruleset), (card) =>
    unitButtons(link, card.unit),
  );
  const [controls, due] = [h("nav", { class: "row" }), new Due(link)];
  const roster = h(
    "div",
    { class: "stack roster" },
    h(
      "p",
      { class: "hint" },
      "Units on the roster keep their wounds, faults and timers from one ruling to the next.",
    ),
    cards,
    button("Add a unit…", () => addUnit(link)),
  );

  async function startAfresh() {
    const { id } = await link.api.post("games", { roster: link.state.game.ruleset });
    location.hash = `#/referee/${encodeURIComponent(id)}`;
  }

  /** @type {[string, () => unknown][]} */
  const items = [
    ...gameMenu(link),
    ["Rulings", () => changeRulings(link)],
    ["House rules", () => adoptRules(link)],
    [
      "Open on a phone",
      async () =>
        dialog(
          "This roster",
          invitationCard((await link.get("invitations")).gm),
          h("p", { class: "hint" }, "Phones can join once Full Steam is started with: serve --lan"),
        ),
    ],
    ["Start a new roster", startAfresh],
  ];

  function update() {
    fillIfChanged(controls, link.state.status.retrace, () => [
      undoButtons(link),
      button("Menu", () => menu("Quick referee", items)),
    ]);
  }

  document.title = `${link.state.game.rules} referee · Full Steam`;
  root.className = "referee";
  const title = h(
    "div",
    { class: "title" },
    h("div", {}, h("h1", {}, "Quick referee"), h("p", { class: "turn" }, link.state.game.rules)),
  );
  fill(
    root,
    masthead(title, controls),
    new Offline(link),
    h("main", {}, ruling, h("aside", {}, due, tabs({ Roster: roster, Log: journal }).element)),
  );
  // Where there is room, the odds stay in sight beside a long form.
  const wide = matchMedia("(min-width: 900px)");
  const placeOdds = () =>
    wide.matches ? due.before(ruling.odds) : ruling.picker.after(ruling.odds);
  wide.addEventListener("change", placeOdds, { signal });
  placeOdds();
  link.store.watch(["scene", "story"], () => link.store.set({ shown: present(link.state) }));
  link.store.watch(["status"], update);
  update();
}
