// What the game is about, what this seat is there to do, and how a turn goes.

import { button, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { dialog } from "../lib/notices.js";
import { seatName, sideOf, sign } from "../lib/widgets.js";

/** @import { Teaching } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

/** Whether this screen gives briefings and tips unasked. */
export function isTeaching() {
  return recall("teaching", true);
}

/** @param {Link} link */
async function openBriefing(link) {
  const { game } = link.state;
  /** @type {Teaching} */
  const { guide, goals } = await link.get("guide");
  if (link.state.game.seat !== game.seat) return;
  const seat = game.seats.find(({ id }) => id === game.seat);
  const side = seat && !seat.outsider && sideOf(game.sides, seat.side);
  const role = side && (seat.id === side.id ? side.name : `${seatName(seat.id)}, for ${side.name}`);
  const steps = guide.steps.map(({ title, text }) => h("li", {}, h("b", {}, `${title}. `), text));
  const begin = button("To the table", () => box.close(), { class: "primary begin" });
  const box = dialog(
    game.title,
    game.briefing && h("p", { class: "briefing" }, game.briefing),
    seat?.outsider && h("p", { class: "briefing" }, game.orders),
    side &&
      h(
        "div",
        { class: "stack mission", vars: { side: side.colour } },
        h("h3", {}, "You play ", sign(side), role),
        game.orders && h("p", { class: "briefing" }, game.orders),
        goals.length > 0 &&
          h(
            "ul",
            {},
            goals.map((goal) => h("li", {}, goal)),
          ),
      ),
    game.house_rules.length > 0 &&
      h("p", {}, h("b", {}, "House rules: "), game.house_rules.join(", "), "."),
    steps.length > 0 &&
      h(
        "details",
        { class: "how-to-play" },
        h("summary", {}, "How to play"),
        h("p", {}, guide.aim),
        h("ol", {}, steps),
      ),
    h("div", { class: "row ends sticky" }, h("span"), begin),
  );
  begin.focus({ preventScroll: true });
  // A shared screen must not go on showing one side's orders to the next.
  const stop = link.store.watch(["game"], () => link.state.game.seat !== game.seat && box.close());
  box.addEventListener("close", stop);
}

/** Open each seat's briefing the first time that it is on this screen. @param {Link} link */
export function briefEachSeat(link) {
  const brief = () => {
    const { game, status } = link.state;
    const key = `briefed.${link.id}.${game.seat}`;
    const playing = game.seats.some(({ id, bot }) => id === game.seat && !bot);
    if (!playing || status.outcome || !isTeaching() || recall(key, false)) return;
    remember(key, true);
    openBriefing(link);
  };
  link.store.watch(["game"], brief);
  brief();
}

/** @param {Link} link @returns {[string, () => unknown][]} */
export function teachingItems(link) {
  const toggle = () => {
    remember("teaching", !isTeaching());
    remember("tips", []);
    link.store.set({ prompts: [...link.state.prompts] });
  };
  return [
    ["Briefing and how to play", () => openBriefing(link)],
    [isTeaching() ? "Stop giving tips" : "Give tips again", toggle],
  ];
}
