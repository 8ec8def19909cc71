// The table: a board, what to do next, and a drawer for the rest.

import { Board } from "../board/board.js";
import { artworkOf, hang } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepLink } from "../lobby/games.js";
import { Orders } from "../orders/orders.js";
import { Ruling } from "../referee/ruling.js";
import { Cards } from "../sheets/cards.js";
import { Master, unitButtons } from "../sheets/master.js";
import { briefEachSeat } from "../teaching/briefing.js";
import { Coach } from "../teaching/coach.js";
import { Recap } from "../theatre/recap.js";
import { Replay } from "../theatre/replay.js";
import { Theatre } from "../theatre/theatre.js";
import { Chat } from "./chat.js";
import { Crewmates } from "./crewmates.js";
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
import { summon } from "./summons.js";

/** @import { Visit } from "../app.js" */
/** @import { Card } from "../lib/types.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const link = await Link.open(await connect(query), id, signal);
  const { game } = link.state;
  const projector = query.has("projector") || (!game.master && !game.seat);
  const art = await artworkOf(game.ruleset, game.art);
  link.store.watch(["game"], () => hang(art, link.state.game.art));

  /** @type {Board} */
  const board = new Board(art, {
    tap: (at, unit) =>
      chat.tap(at) || (isLive(link.state) && orders.tap(at, unit)) || stage.select(unit),
    grab: (at, unit) =>
      isLive(link.state) && !chat.pointing ? (master?.grab(unit) ?? orders.grab(at, unit)) : null,
  });
  const stage = new Stage(link, board);
  const chat = new Chat(link, board);
  const company =
    !game.master ||
    game.seats.filter(({ bot, friend }) => !bot && !friend).length > 1 ||
    link.state.status.claimed.length > 0;
  if (company) stage.querySelector(".board-tools")?.prepend(chat.pointer);
  stage.append(new Recap(link));
  const seating = new Seating(link, !projector);
  const orders = new Orders(link, board);
  const master = game.master && !projector ? new Master(link, board) : null;
  const replay = !projector && new Replay(link);
  const log = h("div", { class: "log" }, new Due(link), new Journal(link, projector));
  const now = h(
    "section",
    { class: "now", "aria-label": "What happens next" },
    new Now(link, seating),
    new Finale(link, art, projector),
    !projector && new Crewmates(link),
    orders,
    new Waiting(link, seating),
  );
  now.addEventListener("click", () => link.store.set({ drawerOpen: false }), { capture: true });
  const extras = (/** @type {Card} */ { unit }) => master && unitButtons(link, unit);
  const theatre = new Theatre(link, board, projector);
  if (projector && innerWidth > 900) board.type = 1.4;
  const tabs = {
    Log: log,
    Units: new Cards(link, art, extras, orders),
    ...(company && { Chat: chat }),
    ...(master && { "Game master": master }),
    ...(master && game.miniatures && { Rulings: h("div", {}, new Ruling(link, false)) }),
  };
  const main = h(
    "main",
    { class: "stage" },
    !projector && new Coach(link, orders),
    stage,
    new Offline(link),
  );

  summon(link);
  if (!link.host) keepLink({ game: id, key: link.api.key, title: game.title });
  root.className = projector ? "table projector" : "table";
  root.classList.toggle("miniatures", game.miniatures);
  fill(
    root,
    new Header(link, seating),
    main,
    h("aside", {}, now, projector ? [log, chat] : new Drawer(link, tabs)),
  );
  // A phone has no room for these on the board, or under it.
  const narrow = matchMedia("(max-width: 899px)");
  const place = () => {
    if (replay) narrow.matches ? log.prepend(replay) : main.append(replay);
    narrow.matches ? now.prepend(theatre) : stage.append(theatre);
  };
  narrow.addEventListener("change", place, { signal });
  place();
  seating.follow();
  if (!projector) briefEachSeat(link);
}
