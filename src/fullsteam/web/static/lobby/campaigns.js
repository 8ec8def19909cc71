// Campaigns in the lobby: those under way, and those that can be begun.

import { button, h } from "../lib/dom.js";
import { uploadsOf } from "../lib/notices.js";
import { dateOf } from "../lib/widgets.js";

/** @import { Api } from "../lib/api.js" */
/**
 * @typedef {{ plans: { id: string, ruleset: string, title: string, briefing: string }[],
 *   saved: { id: string, title?: string, progress?: string, modified: number, problem?: string }[] }} Campaigns
 */

/** Begin or find a campaign, and go to its page. @param {Api} api @param {object} beginning */
export async function openCampaign(api, beginning) {
  const { id } = await api.post("campaigns", beginning);
  location.hash = `#/campaign/${encodeURIComponent(id)}`;
}

/** A downloaded campaign; or a written one, with the files that it names. @param {Api} api @param {File[]} files */
export async function bringInCampaign(api, files) {
  await openCampaign(api, { files: await uploadsOf(files) });
}

/** @param {Api} api @param {Campaigns} campaigns */
export function campaignShelf(api, { plans, saved }) {
  const underWay = saved.map(({ id, title, progress, problem, modified }) =>
    h(
      "li",
      {},
      problem
        ? h("span", { class: "problem" }, problem)
        : h(
            "a",
            { href: `#/campaign/${encodeURIComponent(id)}` },
            h("strong", {}, title),
            h("span", {}, progress),
            h("small", {}, dateOf(modified)),
          ),
    ),
  );
  const offers = plans.map(({ id, title, briefing }) =>
    button(
      h(
        "span",
        { class: "words" },
        h("strong", {}, title),
        h("span", { class: "briefing" }, briefing),
        h("span", { class: "facts" }, "Begin it"),
      ),
      () => openCampaign(api, { plan: id }),
      { class: "scenario", "data-plan": id },
    ),
  );
  return h(
    "section",
    { "aria-label": "Campaigns" },
    h("h2", {}, "Campaigns"),
    h(
      "p",
      { class: "hint" },
      "A party goes from game to game with its wounds and its purse. Any finished game can begin one too.",
    ),
    underWay.length > 0 && h("ul", { class: "saved" }, underWay),
    h("div", { class: "scenarios" }, offers),
  );
}
