// Shows the page that the address names: #/PAGE/ID?name=value.

import { h } from "./lib/dom.js";
import { recall } from "./lib/memory.js";
import { complain } from "./lib/notices.js";
import { ignoreSecondTaps } from "./lib/taps.js";

/** @typedef {{ id: string, query: URLSearchParams, signal: AbortSignal }} Visit */
/** @typedef {{ show(root: HTMLElement, visit: Visit): Promise<void> }} Page */

/** @type {Record<string, () => Promise<Page>>} */
const PAGES = {
  "": () => import("./lobby/lobby.js"),
  games: () => import("./lobby/games.js"),
  table: () => import("./table/table.js"),
  editor: () => import("./editor/editor.js"),
  campaign: () => import("./campaign/campaign.js"),
  shipyard: () => import("./shipyard/shipyard.js"),
  "house-rules": () => import("./house/house.js"),
  lab: () => import("./lab/lab.js"),
  referee: () => import("./referee/referee.js"),
};

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, ...id] = path.split("/");
  const root = h("div", { id: "page" });
  document.getElementById("page")?.replaceWith(root);
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  try {
    if (!Object.hasOwn(PAGES, name)) throw new Error("There is no such page.");
    const page = await PAGES[name]();
    const visit = {
      id: decodeURIComponent(id.join("/")),
      query: new URLSearchParams(query),
      signal,
    };
    await page.show(root, visit);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const isPlayer = recall("links", []).length > 0 && !recall("hosted", false);
    if (isPlayer && !name) return location.replace("#/games");
    const [href, label] = isPlayer ? ["#/games", "To your games"] : ["#/", "To the lobby"];
    const home = name && h("a", { href, class: "button" }, label);
    root.replaceChildren(
      h("main", { class: "dead-end" }, h("h1", {}, "Full stop"), h("p", {}, cause), home),
    );
  }
}

ignoreSecondTaps();
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  if (complain(event.reason)) event.preventDefault();
});
route();
