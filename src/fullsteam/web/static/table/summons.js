// Catches the eye of a player who is looking elsewhere: their turn, or the game master's hand.

import { toast } from "../lib/notices.js";
import { seatName } from "../lib/widgets.js";

/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

/** Safari on a phone has none. @type {typeof Notification | undefined} */
const Alert = Reflect.get(window, "Notification");

/** Put it in the tab's title and icon, or take it out. @param {string} title @param {boolean} wanted */
export function beckon(title, wanted) {
  document.title = `${wanted ? "Your turn · " : ""}${title} · Full Steam`;
  document
    .querySelector('link[rel="icon"]')
    ?.setAttribute("href", wanted ? "/static/your-turn.svg" : "/static/icon.svg");
}

/** @param {string} title @param {string} body */
export function notify(title, body) {
  if (!document.hidden || Alert?.permission !== "granted") return;
  try {
    new Alert(`Your turn in ${title}`, {
      body,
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

/** The latest that the game master did, in the log's words. @param {State} state */
function overrulings({ game, story }) {
  const edits = story.filter(({ events }) => events[0].kind === "edited");
  return [game.remarks.map(({ text }) => text), edits.map(({ headline }) => headline)];
}

/** @param {Link} link */
export function summon(link) {
  /** @param {State | null} before */
  function update(before) {
    const { state } = link;
    const { game } = state;
    beckon(game.title, isWanted(state));
    if (!before || before.game.seat !== game.seat) return;
    if (isWanted(state) && !isWanted(before))
      notify(game.title, `${seatName(game.seat)} is waited for.`);
    if (game.master || (before.game === game && before.story === state.story)) return;
    const had = overrulings(before);
    const fresh = overrulings(state).flatMap((lines, index) => lines.slice(had[index].length));
    const told = fresh.filter((line) => line.startsWith("The game master"));
    if (told.length) toast(told.join(" "), "news");
  }
  link.store.watch(["game", "status", "story"], update);
  link.signal.addEventListener("abort", () => beckon("", false));
  update(null);
}
