// A campaign's page: what comes next, the party in camp, the story so far and the roll of honour.

import { artworkOf } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { menu } from "../lib/notices.js";
import { masthead } from "../lib/widgets.js";
import { isStale } from "../table/link.js";
import { camp, changePurse } from "./camp.js";
import { next } from "./next.js";
import { honours, story } from "./story.js";

/** @import { Visit } from "../app.js" */
/** @import { Api } from "../lib/api.js" */
/** @import { Chronicle } from "../lib/types.js" */
/** @typedef {{ api: Api, id: string, told: Chronicle, deal(what: string, details?: object): Promise<void> }} Ledger */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { id, query, signal }) {
  const api = await connect(query);
  const path = `campaigns/${encodeURIComponent(id)}`;
  /** @type {Ledger} */
  const ledger = {
    api,
    id,
    told: await api.get(path),
    async deal(what, details = {}) {
      const dealing = { do: what, revision: ledger.told.revision, ...details };
      try {
        ledger.told = await api.post(path, { dealing });
      } catch (error) {
        if (isStale(error)) await refresh();
        throw error;
      }
      await draw();
    },
  };

  async function refresh() {
    ledger.told = await api.get(path);
    await draw();
  }

  /** @returns {[string, () => unknown][]} */
  const items = () => [
    ["Download it, with its games", () => api.download(`${path}/file`)],
    ["Change the purse…", () => changePurse(ledger)],
    [
      "Move it to the bin folder",
      () => api.fetch("DELETE", path).then(() => (location.hash = "#/")),
    ],
  ];

  async function draw() {
    const { told } = ledger;
    const art = await artworkOf(told.ruleset, told.art);
    document.title = `${told.title} · Full Steam`;
    patch(
      root,
      masthead(
        h(
          "div",
          { class: "title" },
          h("div", {}, h("h1", {}, told.title), h("p", { class: "turn" }, "A campaign")),
        ),
        button("Menu", () => menu(told.title, items())),
      ),
      h(
        "main",
        { class: "campaign" },
        h("div", { class: "stack" }, next(ledger), story(told), honours(told)),
        camp(ledger, art),
      ),
    );
  }

  // Its game may have ended in another window.
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  await draw();
}
