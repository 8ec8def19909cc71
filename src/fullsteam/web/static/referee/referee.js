// The quick referee, for real miniatures: no map, only rulings and a roster that remembers them.

import { artworkOf } from "../board/tokens.js";
import { connect } from "../lib/api.js";
import { button, fill, fillIfChanged, h } from "../lib/dom.js";
import { dialog, menu } from "../lib/notices.js";
import { invitationCard, masthead, tabs } from "../lib/widgets.js";
import { Cards, dueList } from "../table/cards.js";
import { gameMenu, lineNotice } from "../table/header.js";
import { Journal } from "../table/journal.js";
import { Link } from "../table/link.js";
import { addUnit, changeRulings, unitButtons } from "../table/master.js";
import { undoButtons } from "../table/retrace.js";
import { Ruling } from "./ruling.js";

/** @import { Visit } from "../app.js" */
/** @import { News } from "../table/link.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const link = await Link.open(await connect(query), id, signal, "gm");
  const ruling = new Ruling(link);
  const journal = new Journal(link);
  /** @type {Cards} */
  const cards = new Cards(
    link,
    await artworkOf(link.game.ruleset),
    (unit) => cards.select(unit),
    (card) => unitButtons(link, card.unit),
  );
  const [controls, due] = [h("nav", { class: "row" }), h("section", { class: "due" })];
  const roster = h(
    "div",
    { class: "stack roster" },
    h(
      "p",
      { class: "hint" },
      "Units on the roster keep their wounds, faults and timers from one ruling to the next.",
    ),
    cards.element,
    button("Add a unit…", () => addUnit(link)),
  );

  async function startAfresh() {
    const { id } = await link.api.post("games", { roster: link.game.ruleset });
    location.hash = `#/referee/${encodeURIComponent(id)}`;
  }

  /** @type {[string, () => unknown][]} */
  const items = [
    ...gameMenu(link),
    ["Rulings", () => changeRulings(link)],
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

  /** @param {News} news */
  function update(news) {
    journal.update(news);
    cards.update();
    ruling.update(news);
    fill(due, dueList(link.scene));
    fillIfChanged(controls, link.status.retrace, () => [
      undoButtons(link),
      button("Menu", () => menu("Quick referee", items)),
    ]);
  }

  document.title = `${link.game.rules} referee · Full Steam`;
  root.className = "referee";
  const title = h(
    "div",
    { class: "title" },
    h("div", {}, h("h1", {}, "Quick referee"), h("p", { class: "turn" }, link.game.rules)),
  );
  fill(
    root,
    masthead(title, controls),
    lineNotice(link),
    h(
      "main",
      {},
      ruling.element,
      h(
        "aside",
        {},
        due,
        tabs({ Roster: roster, Log: journal.element }, () => journal.toEnd()).element,
      ),
    ),
  );
  // Where there is room, the odds stay in sight beside a long form.
  const wide = matchMedia("(min-width: 900px)");
  const placeOdds = () =>
    wide.matches ? due.before(ruling.odds) : ruling.picker.after(ruling.odds);
  wide.addEventListener("change", placeOdds, { signal });
  placeOdds();
  link.heard = update;
  update({ fresh: true, scene: true, added: [], cut: true });
}
