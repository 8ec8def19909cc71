// What has happened so far, and who is to be remembered for it.

import { h } from "../lib/dom.js";

/** @import { Chronicle, Episode, Item } from "../lib/types.js" */

/** @param {string} save The name of a game's file. */
export function tableOf(save) {
  return `#/table/${encodeURIComponent(save.replace(/\.[^.]*$/, ""))}`;
}

/** @param {Item[]} items */
function account(items) {
  const row = (/** @type {Item} */ { label, amount }) =>
    h(
      "li",
      {},
      h("span", {}, label),
      h("b", {}, amount ? amount.toLocaleString([], { signDisplay: "always" }) : ""),
    );
  return items.length > 0 && h("ul", { class: "account" }, items.map(row));
}

/** @param {Episode} episode @param {number} index */
function chapter(episode, index) {
  const { verdict } = episode;
  return h(
    "article",
    { class: "stack episode" },
    h(
      "h3",
      {},
      h("a", { href: tableOf(episode.save) }, `${index + 1}. ${episode.title}`),
      h("span", { class: `badge ${verdict === "won" ? "won" : ""}` }, verdict || "being played"),
    ),
    episode.warning && h("p", { class: "warning" }, episode.warning),
    h(
      "p",
      { class: "briefing" },
      [episode.story, ...episode.highlights, episode.reason && `${episode.reason}.`]
        .join(" ")
        .trim(),
    ),
    account([...episode.spoils, ...episode.dealings]),
  );
}

/** @param {Chronicle} told */
export function story(told) {
  return h(
    "section",
    { class: "stack", "aria-label": "The story so far" },
    h("h2", {}, "The story so far"),
    told.briefing && h("p", { class: "briefing" }, told.briefing),
    account(told.dealings),
    told.episodes.map(chapter),
  );
}

/** @param {Chronicle} told */
export function honours({ victories, episodes }) {
  const fallen = episodes.flatMap(({ fallen, title }) =>
    fallen.map((line) => h("li", {}, h("span", {}, `† ${line}`), h("small", {}, title))),
  );
  const victors = victories.map(([name, count]) =>
    h(
      "li",
      {},
      h("span", {}, `★ ${name}`),
      h("b", {}, count === 1 ? "1 victory" : `${count} victories`),
    ),
  );
  return (
    fallen.length + victors.length > 0 &&
    h(
      "section",
      { class: "stack", "aria-label": "Roll of honour" },
      h("h2", {}, "Roll of honour"),
      h("ul", { class: "account" }, victors, fallen),
    )
  );
}
