// The table: a board, what to do next, and a drawer for the rest.

import { Board } from "../board/board.js";
import { artworkOf } from "../board/tokens.js";
import { connect } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { Orders } from "../orders/orders.js";
import { Cards } from "../sheets/cards.js";
import { Master } from "../sheets/master.js";
import { Coach } from "../teaching/coach.js";
import { Replay } from "../theatre/replay.js";
import { Theatre } from "../theatre/theatre.js";
import { Drawer } from "./drawer.js";
import { Due } from "./due.js";
import { Finale } from "../ending/finale.js";
import { Header, Offline } from "./header.js";
import { Journal } from "./journal.js";
import { Link } from "./link.js";
import { Now, Waiting } from "./now.js";
import { Seating } from "./seating.js";
import { Stage } from "./stage.js";
import { isLive } from "./state.js";

/** @import { Visit } from "../app.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const link = await Link.open(await connect(query), id, signal);
  const { game } = link.state;
  const projector = query.has("projector") || (!game.master && !game.seat);
  const art = await artworkOf(game.ruleset);

  /** @type {Board} */
  const board = new Board(art, {
    tap: (at, unit) => (isLive(link.state) && orders.tap(at, unit)) || stage.select(unit),
    grab: (at, unit) => (isLive(link.state) ? (master?.grab(unit) ?? orders.grab(at, unit)) : null),
  });
  const stage = new Stage(link, board);
  const seating = new Seating(link, !projector);
  const orders = new Orders(link, board);
  const master = game.master && !projector ? new Master(link, board) : null;
  const replay = !projector && new Replay(link);
  const log = h("div", { class: "log" }, new Due(link), new Journal(link, projector));
  const now = h(
    "section",
    { class: "now", "aria-label": "What happens next" },
    !projector && new Coach(link, board),
    new Now(link, seating),
    new Finale(link, art),
    orders,
    new Waiting(link, seating),
  );
  const tabs = { Log: log, Units: new Cards(link, art), ...(master && { "Game master": master }) };
  const main = h(
    "main",
    { class: "stage" },
    stage,
    new Theatre(link, board, projector),
    new Offline(link),
  );

  document.title = `${game.title} · Full Steam`;
  root.className = projector ? "table projector" : "table";
  fill(
    root,
    new Header(link, seating),
    main,
    h("aside", {}, now, projector ? log : new Drawer(link, tabs)),
  );
  if (replay) {
    // A phone has no room for it under the board.
    const narrow = matchMedia("(max-width: 899px)");
    const place = () => (narrow.matches ? log.prepend(replay) : main.append(replay));
    narrow.addEventListener("change", place, { signal });
    place();
  }
  seating.follow();
}
