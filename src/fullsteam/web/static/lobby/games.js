// A player's own page: the games whose links this browser has opened, and which await them.

import { Api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { makeSure } from "../lib/notices.js";
import { masthead, seatName, timeOf } from "../lib/widgets.js";
import { beckon, notify, summonsItems } from "../table/summons.js";

/** @import { Visit } from "../app.js" */
/** @import { OwnGame } from "../lib/types.js" */
/** @typedef {{ game: string, key: string, title: string, sequel?: string }} Kept */

const MOST_KEPT = 50;
const POLL_MS = 30_000;

/** A key begins with its seat. @param {Kept} link */
const seatOf = ({ game, key }) => `${game}/${key.split(".")[0]}`;

/** @returns {Kept[]} */
export function keptLinks() {
  return recall("links", []);
}

/** @param {Kept} link */
const allBut = (link) => keptLinks().filter((each) => seatOf(each) !== seatOf(link));

/** A new link to a seat replaces the old. @param {Kept} link */
export function keepLink(link) {
  const old = keptLinks().find(({ key }) => key === link.key);
  remember("links", [{ ...old, ...link }, ...allBut(link)].slice(0, MOST_KEPT));
}

/** Each is taken up only once, so that it can be forgotten. @param {Kept} link @param {OwnGame | null} game */
function takeUpSequel(link, game) {
  if (!game?.sequel || game.sequel.game === link.sequel) return false;
  keepLink({ ...link, sequel: game.sequel.game });
  keepLink({ ...game.sequel, title: link.title });
  return true;
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const list = h("main", { class: "lobby own-games" });
  /** @type {string[] | null} */
  let awaited = null;

  /** @param {Kept} link @param {OwnGame | null} game */
  function row(link, game) {
    const forget = () => {
      remember("links", allBut(link));
      return refresh();
    };
    const cost = "The game goes on, but you will need its link to come back to it.";
    const ask = () => makeSure(`Forget ${link.title}?`, cost, "Forget it", forget);
    const about = game
      ? h(
          "a",
          { href: `#/table/${encodeURIComponent(link.game)}?key=${link.key}` },
          h(
            "strong",
            {},
            game.title,
            " ",
            game.awaited && h("span", { class: "badge" }, "Your turn"),
          ),
          h("span", {}, `${seatName(game.seat)} · ${game.progress}`),
          h(
            "small",
            {},
            game.until ? `Play by ${timeOf(game.until)}, or a bot will` : timeOf(game.modified),
          ),
        )
      : h(
          "span",
          {},
          h("strong", {}, link.title),
          "This link no longer opens it. Ask the host for a new one.",
        );
    return h(
      "li",
      {},
      about,
      button("✕", game ? ask : forget, { class: "plain", "aria-label": `Forget ${link.title}` }),
    );
  }

  /** @returns {Promise<void>} */
  async function refresh() {
    const links = keptLinks();
    /** @type {(OwnGame | null)[]} */
    const games = await new Api("").post("mine", {
      links: links.map(({ game, key }) => ({ game, key })),
    });
    if (signal.aborted) return;
    if (links.filter((link, n) => takeUpSequel(link, games[n])).length) return refresh();
    const waiting = games.flatMap((game) => (game?.awaited ? [game] : []));
    for (const { game, title, seat } of waiting)
      if (awaited && !awaited.includes(game)) notify(title, seat);
    awaited = waiting.map(({ game }) => game);
    beckon("Your games", waiting.length > 0);
    /** @param {string} title @param {boolean} wanted */
    function part(title, wanted) {
      const rows = links.flatMap((link, n) =>
        !!games[n]?.awaited === wanted ? [row(link, games[n])] : [],
      );
      return (
        rows.length > 0 &&
        h("section", { "aria-label": title }, h("h2", {}, title), h("ul", { class: "saved" }, rows))
      );
    }
    fill(
      list,
      part("Waiting for you", true),
      part(waiting.length ? "The rest" : "None is waiting for you", false),
      !links.length && h("h2", {}, "This browser knows of no games yet"),
      h(
        "p",
        { class: links.length > 0 && "hint" },
        "Open the link that your host sent you, once, in this browser. That game is then listed here.",
      ),
      h(
        "p",
        {},
        summonsItems().map(([label, act]) => button(label, act)),
      ),
    );
  }

  // A server that is away for a while is no news here.
  const quietly = () => refresh().catch(() => {});
  const polling = setInterval(quietly, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || quietly(), { signal });
  signal.addEventListener("abort", () => (clearInterval(polling), beckon("", false)));
  const bar = masthead(h("div", { class: "title" }, h("h1", {}, "Your games")));
  if (!recall("hosted", false))
    bar.querySelector(".home")?.replaceWith(...bar.querySelectorAll("img"));
  fill(root, bar, list);
  await refresh();
}
