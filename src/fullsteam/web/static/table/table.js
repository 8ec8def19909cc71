// The table: a board on one side, and on the other what to do next.

import { Board } from "../board/board.js";
import { overlay } from "../board/shapes.js";
import { artworkOf } from "../board/tokens.js";
import { connect } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { tabs } from "../lib/widgets.js";
import { Cards, dueList } from "./cards.js";
import { Header, lineNotice } from "./header.js";
import { Journal } from "./journal.js";
import { Link } from "./link.js";
import { Master } from "./master.js";
import { Now } from "./now.js";
import { Replay } from "./replay.js";
import { Seating } from "./seating.js";

/** @import { Visit } from "../app.js" */
/** @import { News } from "./link.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const link = await Link.open(await connect(query), id, signal);
  const projector = query.has("projector") || (!link.game.master && !link.game.seat);
  const art = await artworkOf(link.game.ruleset);
  /** @type {string | null} */
  let selected = null;

  /** @type {Board} */
  const board = new Board(art, {
    tap: (at, unit) => (!replay.active && now.tap(at, unit)) || select(unit),
    grab: (at, unit) => (replay.active ? null : (master?.grab(unit) ?? now.grab(at, unit))),
  });
  const seating = new Seating(link, !projector);
  const header = new Header(link, seating);
  const now = new Now(link, board, seating);
  const journal = new Journal(link, projector);
  const cards = new Cards(link, art, select);
  const master = link.game.master && !projector ? new Master(link, board) : null;
  const replay = new Replay(link, board, journal);
  const due = h("section", { class: "due", "aria-label": "Due now" });
  const panels = tabs(
    {
      Log: journal.element,
      Units: cards.element,
      ...(master && { "Game master": master.element }),
    },
    (name) => {
      master?.showing(name === "Game master");
      journal.toEnd();
    },
  );

  /** @param {string | null} unit */
  async function select(unit) {
    selected = unit;
    board.flag("selected", [unit]);
    cards.select(unit);
    master?.select(unit);
    if (unit && !master?.open) panels.open("Units");
    if (unit && !link.status.waiting[link.game.seat])
      panels.element.scrollIntoView({ block: "nearest" });
    await showArcs();
  }

  async function showArcs() {
    const unit = selected;
    const arcs =
      unit && board.token(unit) && !replay.active
        ? await link.get(`units/${encodeURIComponent(unit)}/arcs`)
        : [];
    if (unit === selected) board.show("arcs", arcs.map(overlay));
  }

  /** @param {News} news */
  function update(news) {
    if (news.scene && !replay.active) {
      if (news.fresh) board.draw(link.scene, link.game.sides);
      else board.playOut(link.scene, link.game.sides, news.added);
      showArcs();
    }
    journal.update(news);
    replay.update(news);
    for (const part of [header, now, cards, master]) part?.update();
    fill(due, dueList(link.scene));
    document.title = `${link.game.title} · Full Steam`;
    seating.moveOn();
  }

  root.className = projector ? "table projector" : "table";
  fill(
    root,
    header.element,
    h(
      "main",
      { class: "stage" },
      board.element,
      board.tools(),
      lineNotice(link),
      !projector && replay.element,
    ),
    h("aside", {}, now.element, due, projector ? journal.element : panels.element),
  );
  if (link.game.picture) board.lay(link.api.fetch("GET", link.path("picture")), link.game.picture);
  link.heard = update;
  update({ fresh: true, scene: true, added: [], cut: true });
}
