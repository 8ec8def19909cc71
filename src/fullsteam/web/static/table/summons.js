// Catches the eye of a player who is looking elsewhere: their turn, or the game master's hand.

import { recall, remember } from "../lib/memory.js";
import { toast } from "../lib/notices.js";
import { seatName } from "../lib/widgets.js";

/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

const MOST_TOLD = 3;

/** Safari on a phone has none. @type {typeof Notification | undefined} */
const Alert = Reflect.get(window, "Notification");

/** Put it in the tab's title and icon, or take it out. @param {string} title @param {boolean} wanted */
export function beckon(title, wanted) {
  document.title = `${wanted ? "Your turn · " : ""}${title} · Full Steam`;
  document
    .querySelector('link[rel="icon"]')
    ?.setAttribute("href", wanted ? "/static/your-turn.svg" : "/static/icon.svg");
}

/** @param {string} title @param {string} seat */
export function notify(title, seat) {
  if (!document.hidden || Alert?.permission !== "granted") return;
  try {
    new Alert(`Your turn in ${title}`, {
      body: `The game is waiting for ${seatName(seat)}.`,
      tag: title,
      icon: "/static/your-turn.svg",
    }).onclick = () => focus();
  } catch {
    // Phones allow them only to installed apps.
  }
}

/** A browser asks only when it is told to by a tap. @returns {[string, () => unknown][]} */
export function summonsItems() {
  return isSecureContext && Alert?.permission === "default"
    ? [["Tell me when it is my turn", () => Alert.requestPermission()]]
    : [];
}

/** @param {State} state */
function isWanted({ game, status }) {
  return game.seat in status.waiting;
}

/** What was done over the players' heads, in the log's words. @param {State} state */
function overrulings({ game, story }) {
  const edits = story.filter(({ events }) => events[0].kind === "edited");
  return [game.remarks.map(({ text }) => text), edits.map(({ headline }) => headline)].map(
    (lines) => lines.filter((line) => /^(The game master|Time has run out)/.test(line)),
  );
}

/** @param {Link} link */
export function summon(link) {
  /** @param {State | null} before */
  function update(before) {
    const { state } = link;
    const { game } = state;
    beckon(game.title, isWanted(state));
    if (before?.game.seat === game.seat && isWanted(state) && !isWanted(before))
      notify(game.title, game.seat);
    if (game.master || (before?.game === game && before.story === state.story)) return;
    // Counted in this browser, so that somebody who was away is told on coming back.
    const [key, lists] = [`told.${link.id}/${game.seat}`, overrulings(state)];
    const had = recall(key, [0, 0]);
    remember(
      key,
      lists.map(({ length }) => length),
    );
    const fresh = lists.flatMap((lines, index) => lines.slice(had[index]));
    if (fresh.length) toast([...new Set(fresh)].slice(-MOST_TOLD).join(" "), "news");
  }
  link.store.watch(["game", "status", "story"], update);
  link.signal.addEventListener("abort", () => beckon("", false));
  update(null);
}
