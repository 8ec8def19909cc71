// The front door: scenarios to start, games to resume, and the way to everything else.

import { Board } from "../board/board.js";
import { artworkOf, hang } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { remember } from "../lib/memory.js";
import { chooseFiles, dialog, menu } from "../lib/notices.js";
import { dateOf, invitationCard, seatName, sign } from "../lib/widgets.js";
import { openRulebook } from "../referee/rulebook.js";
import { bringInCampaign, campaignShelf } from "./campaigns.js";
import { keptLinks } from "./games.js";
import { setUp } from "./setup.js";
import { surprise } from "./surprise.js";

/** @import { Visit } from "../app.js" */
/** @import { Api } from "../lib/api.js" */
/** @import { Invitation, Scene, Seat, Livery, Switch } from "../lib/types.js" */
/**
 * @typedef {{ id: string, ruleset: string, title: string, briefing: string, turns: number, guided: boolean, seed: number | null, miniatures: boolean, sides: Livery[],
 *   seats: Seat[], bots: string[], switches: Switch[], scene: Scene, art: Record<string, string>, problem?: string }} Offer
 * @typedef {{ id: string, modified: number, title: string, ruleset: string, roster: boolean,
 *   progress: string, problem: string, result: string, awaited: Record<string, string> }} Saved
 * @typedef {{ name: string, title: string, credit: string, surprises: boolean, yard: string }} RuleSet
 * @typedef {{ rulesets: RuleSet[], scenarios: Offer[], saved: Saved[], phone: Invitation | null }} Lobby
 */

const RECENT = 3;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, visit) {
  const api = await connect(visit.query, { remember: true });
  /** @type {Lobby} */
  const lobby = await api.get("lobby");
  const campaigns = await api.get("campaigns");
  remember("hosted", true);
  // It is remembered now, and an address bar is often seen by others.
  if (visit.query.has("key")) history.replaceState(null, "", "#/");
  const again = () => show(root, { ...visit, query: new URLSearchParams() });
  const { phone } = lobby;
  const broken = lobby.scenarios.filter((offer) => offer.problem);
  document.title = "Full Steam";
  fill(
    root,
    h(
      "header",
      { class: "hero" },
      h("img", { src: "/static/icon.svg", alt: "", width: 76, height: 76 }),
      h(
        "div",
        {},
        h("h1", {}, "Full Steam"),
        h("p", {}, "The referee for tabletop vehicle battles"),
      ),
      h(
        "nav",
        { class: "row" },
        button("Open a saved file", () => chooseFiles((files) => upload(api, files), true)),
        keptLinks().length > 0 && h("a", { class: "button", href: "#/games" }, "Your games"),
        phone &&
          button("Use on a phone", () =>
            dialog(
              "Scan this with your own phone",
              h(
                "p",
                {},
                "It opens everything, every game's secrets included. Players have codes of their own, under Seats.",
              ),
              invitationCard(phone),
            ),
          ),
      ),
    ),
    h(
      "main",
      { class: "lobby" },
      lobby.saved.length > 0 && savedGames(api, lobby.saved, again),
      campaigns.saved.length > 0 && campaignShelf(api, campaigns),
      await firstGames(api, lobby),
      await Promise.all(lobby.rulesets.map((rules) => shelf(api, lobby, rules))),
      !campaigns.saved.length && campaignShelf(api, campaigns),
      broken.map((offer) => h("p", { class: "problem" }, offer.problem)),
      h(
        "footer",
        {},
        "Full Steam is unofficial. Every rule says whether it is its author's, our ruling, or a house rule of ours.",
      ),
    ),
  );
  const wanted = visit.query.get("play");
  const offer = wanted && (await api.get(`scenarios/${encodeURIComponent(wanted)}`));
  if (offer && !offer.problem) setUp(api, offer, visit.query);
}

/** @param {Saved} game */
function addressOf({ id, roster }) {
  return `#/${roster ? "referee" : "table"}/${encodeURIComponent(id)}`;
}

/** Copy a save into the games folder, and open it. @param {Api} api @param {File[]} files */
async function upload(api, files) {
  if (files.some(({ name }) => /\.(campaign|toml|json)$/i.test(name)))
    return bringInCampaign(api, files);
  const [file] = files;
  location.hash = addressOf(await api.post(`uploads?name=${encodeURIComponent(file.name)}`, file));
}

/** @param {Offer} offer */
function isFirstGame({ id, guided }) {
  return guided && !id.startsWith("mine/");
}

/** A guided game of each rule set, which starts at one tap. @param {Api} api @param {Lobby} lobby */
async function firstGames(api, { scenarios, rulesets }) {
  const cards = scenarios.filter(isFirstGame).map(async (offer) => {
    const board = new Board(await artworkOf(offer.ruleset));
    board.draw(offer.scene, offer.sides);
    async function start() {
      remember("teaching", true);
      const bots = Object.fromEntries(offer.seats.slice(1).map(({ id }) => [id, offer.bots[0]]));
      const game = await api.post("games", { scenario: offer.id, bots, seed: offer.seed });
      location.hash = `#/table/${encodeURIComponent(game.id)}`;
    }
    const rules = rulesets.find(({ name }) => name === offer.ruleset)?.title;
    const words = h(
      "span",
      { class: "words" },
      h("strong", {}, offer.title),
      h("span", {}, `Learn ${rules}`),
    );
    return button([board.element, words], start, {
      class: "scenario first-game",
      "data-scenario": offer.id,
    });
  });
  const hint = h(
    "p",
    { class: "hint" },
    "Each of these teaches one set of rules as you play, in about five minutes.",
  );
  return (
    cards.length > 0 &&
    h(
      "section",
      { "aria-label": "First games" },
      h("h2", {}, "New here?"),
      hint,
      h("div", { class: "scenarios" }, await Promise.all(cards)),
    )
  );
}

/** @param {Api} api @param {Lobby} lobby @param {RuleSet} rules */
async function shelf(api, lobby, rules) {
  const art = await artworkOf(rules.name);
  const cards = lobby.scenarios
    .filter((offer) => offer.ruleset === rules.name && !isFirstGame(offer))
    .map((offer) => {
      const board = new Board(hang(new Map(art), offer.art));
      board.draw(offer.scene, offer.sides);
      const seats = offer.seats.length === 1 ? "1 seat" : `${offer.seats.length} seats`;
      const facts = h(
        "span",
        { class: "facts" },
        offer.sides.map((side) => h("span", {}, sign(side), side.name)),
        h("span", {}, `${seats} · ${offer.turns} turns`),
      );
      const own = offer.id.startsWith("mine/") && h("span", { class: "origin changed" }, "yours");
      const words = h(
        "span",
        { class: "words" },
        h("strong", {}, offer.title, " ", own),
        h("span", { class: "briefing" }, offer.briefing),
        facts,
        record(lobby.saved, offer),
      );
      return button([board.element, words], () => setUp(api, offer), {
        class: "scenario",
        "data-scenario": offer.id,
      });
    });
  async function referee() {
    const latest = lobby.saved.find((game) => game.roster && game.ruleset === rules.name);
    location.hash = `#/referee/${encodeURIComponent((latest ?? (await api.post("games", { roster: rules.name }))).id)}`;
  }
  return h(
    "section",
    { "aria-label": rules.title },
    h(
      "header",
      {},
      h("h2", {}, rules.title),
      h(
        "div",
        { class: "row" },
        rules.surprises && button("Surprise me", () => surprise(api, rules)),
        button("Quick referee", referee, {
          title: "For real miniatures: odds and rulings with no map",
        }),
        h(
          "a",
          { class: "button", href: `#/editor?ruleset=${encodeURIComponent(rules.name)}` },
          "New scenario",
        ),
        h(
          "a",
          { class: "button", href: `#/house-rules?ruleset=${encodeURIComponent(rules.name)}` },
          "House rules",
        ),
        rules.yard &&
          h(
            "a",
            { class: "button", href: `#/shipyard?ruleset=${encodeURIComponent(rules.name)}` },
            rules.yard,
          ),
        button("Rulebook", async () => openRulebook(await api.get(`rules/${rules.name}`))),
      ),
    ),
    h("div", { class: "scenarios" }, cards),
    h("p", { class: "credit" }, rules.credit),
  );
}

/** How the saved games of a scenario have gone. @param {Saved[]} saved @param {Offer} offer */
function record(saved, { ruleset, title }) {
  const played = saved.filter((game) => game.ruleset === ruleset && game.title === title);
  const counts = ["won", "drawn", "lost"].flatMap((result) => {
    const games = played.filter((game) => game.result === result).length;
    return games ? `${result} ${games}` : [];
  });
  return counts.length > 0 && h("b", { class: "record" }, `Your record: ${counts.join(", ")}`);
}

/** @param {Saved} game */
function awaitedIn({ awaited }) {
  const seats = [...new Set(Object.values(awaited))];
  return seats.length > 0 && ` · waiting for ${seats.map(seatName).join(", ")}`;
}

/** @param {Api} api @param {Saved[]} saved @param {() => unknown} changed */
function savedGames(api, saved, changed) {
  const rows = saved.map((game) => {
    const id = encodeURIComponent(game.id);
    /** @type {[string, () => unknown][]} */
    const items = [
      ["Download the save", () => api.download(`games/${id}/save`)],
      ["Move it to the bin folder", () => api.fetch("DELETE", `games/${id}`).then(changed)],
    ];
    const about = game.problem
      ? h("span", { class: "problem" }, game.problem)
      : h(
          "a",
          { href: addressOf(game) },
          h("strong", {}, game.title),
          h("span", {}, game.progress, awaitedIn(game)),
          h("small", {}, dateOf(game.modified)),
        );
    return h(
      "li",
      {},
      about,
      button("⋯", () => menu(game.title || game.id, items), {
        class: "plain",
        "aria-label": `More for ${game.id}`,
      }),
    );
  });
  const older =
    rows.length > RECENT &&
    h(
      "details",
      {},
      h("summary", {}, `${rows.length - RECENT} older`),
      h("ul", { class: "saved" }, rows.slice(RECENT)),
    );
  return h(
    "section",
    {},
    h("h2", {}, "Carry on"),
    h("ul", { class: "saved" }, rows.slice(0, RECENT)),
    older,
  );
}
