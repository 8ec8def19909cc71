// The game that is being played or comes next, and choosing another.

import { button, fill, h } from "../lib/dom.js";
import { form, labelled, select, tickBox } from "../lib/forms.js";
import { dialog } from "../lib/notices.js";
import { tableOf } from "./story.js";

/** @import { Ledger } from "./campaign.js" */
/** @import { Lobby } from "../lobby/lobby.js" */

/** @param {Ledger} ledger */
export function next(ledger) {
  const { told } = ledger;
  const { coming, episodes } = told;
  const panel = (/** @type {import("../lib/dom.js").Child[]} */ ...content) =>
    h("section", { class: "stack next", "aria-label": "The next game" }, ...content);
  if (told.playing)
    return panel(
      h("h2", {}, h("small", {}, `Game ${episodes.length}`), episodes.at(-1)?.title),
      told.trouble && h("p", { class: "problem" }, told.trouble),
      h(
        "div",
        { class: "row ends" },
        button("Take back its start", () => ledger.deal("undo")),
        !told.trouble &&
          h("a", { class: "button primary", href: tableOf(told.playing) }, "To the table"),
      ),
    );
  const another = button(coming ? "Another game…" : "Choose the next game…", () => choose(ledger), {
    class: !coming && !told.ending && "primary",
  });
  if (!coming)
    return panel(
      h("h2", {}, told.ending ? "The end" : "What next?"),
      told.ending && h("p", { class: "briefing" }, told.ending),
      h("div", { class: "row" }, another),
    );
  return panel(
    h("h2", {}, h("small", {}, `Game ${episodes.length + 1}`), coming.title),
    coming.story && h("p", { class: "briefing" }, coming.story),
    coming.prize > 0 &&
      h("p", { class: "hint" }, `A win pays ${coming.prize.toLocaleString()} ${told.coin}.`),
    told.offers.some(({ unit }) => unit !== null) &&
      h("p", { class: "hint" }, "The party has hurts that could be seen to first."),
    h(
      "div",
      { class: "row ends" },
      another,
      button("Play it", () => start(ledger), { class: "primary" }),
    ),
  );
}

/** @param {Ledger} ledger */
function start(ledger) {
  const { seats, alone, miniatures, coming } = ledger.told;
  const wish = { miniatures, alone };
  const status = h("div", { class: "stack", role: "status" });
  async function go() {
    if (coming?.surprise)
      fill(status, h("progress"), "Bots are trying it out. That can take up to a minute.");
    await ledger.deal("start", wish).finally(() => fill(status));
    if (status.closest("dialog[open]")) location.hash = tableOf(ledger.told.playing);
  }
  dialog(
    coming?.title ?? "",
    form(
      go,
      seats > 1 &&
        tickBox(`One player has all ${seats} seats`, alone, (alone) => (wish.alone = alone)),
      tickBox(
        "With miniatures: the models are on a real table",
        miniatures,
        (on) => (wish.miniatures = on),
      ),
      h(
        "p",
        { class: "hint" },
        "At the table, Seats has a code for each player's phone, bots and real dice.",
      ),
      status,
      h(
        "div",
        { class: "row ends" },
        h("span"),
        h("button", { class: "primary", autofocus: true }, "Start the game"),
      ),
    ),
  );
}

/** @param {Ledger} ledger */
async function choose(ledger) {
  /** @type {Lobby} */
  const lobby = await ledger.api.get("lobby");
  const offers = lobby.scenarios.filter(
    ({ ruleset, guided }) => ruleset === ledger.told.ruleset && !guided,
  );
  const wish = { scenario: "", side: "" };
  const sides = h("div");
  /** @param {string} scenario */
  function pick(scenario) {
    const offered = offers.find(({ id }) => id === scenario)?.sides ?? [];
    Object.assign(wish, { scenario, side: "" });
    const named = offered.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    fill(
      sides,
      named.length > 1 &&
        labelled(
          "The party takes the place of",
          select(named, "", (side) => (wish.side = side)),
        ),
    );
  }
  const titles = offers.map(
    ({ id, title }) =>
      /** @type {[string, string]} */ ([id, id.startsWith("mine/") ? `${title} (yours)` : title]),
  );
  const send = (/** @type {object} */ details) =>
    ledger.deal("choose", details).then(() => box.close());
  const box = dialog(
    "The next game",
    form(
      () => send(wish.scenario ? wish : { surprise: {} }),
      labelled(
        "Scenario",
        select([["", "A surprise"], ...titles], "", pick),
        "Your own are made in the editor.",
      ),
      sides,
      h(
        "div",
        { class: "row ends" },
        ledger.told.coming?.by_hand ? button("Forget my choice", () => send({})) : h("span"),
        h("button", { class: "primary" }, "Have it next"),
      ),
    ),
  );
}
