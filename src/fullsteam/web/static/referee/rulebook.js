// The rulebook, searchable, with the origin of every rule.

import { artworkOf } from "../board/artwork.js";
import { fill, h, words } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { originTag } from "../lib/widgets.js";
import { diagram } from "./diagram.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Rulebook } from "../lib/types.js" */

/** @param {Rulebook} book */
export async function openRulebook(book) {
  const art = await artworkOf(book.ruleset);
  const search = h("input", {
    type: "search",
    placeholder: "Search the rules",
    "aria-label": "Search the rules",
    autofocus: true,
  });
  const pages = h("div", { class: "rulebook" });
  const draw = () => fill(pages, matching(book, art, search.value));
  search.addEventListener("input", draw);
  draw();
  const origins = Object.entries(book.origins).map(([origin, meaning]) =>
    h("span", {}, originTag(origin), ` ${meaning}`),
  );
  dialog(
    book.title,
    search,
    h("p", { class: "hint" }, book.credit),
    h("p", { class: "row hint" }, origins),
    pages,
  ).classList.add("tall");
}

/** Each word sought must begin a word: "ram" is not in "frame". @param {Rulebook} book @param {Artwork} art @param {string} query */
function matching(book, art, query) {
  const plain = (/** @type {string} */ text) =>
    ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}`;
  const terms = query
    .split(/\s+/)
    .map(plain)
    .filter((term) => term.trim());
  const found = (/** @type {string[]} */ ...texts) => {
    const text = plain(texts.join(" "));
    return terms.every((term) => text.includes(term.trimEnd()));
  };
  const values = Object.fromEntries(book.switches.map((each) => [each.name, each.value]));
  const chapters = book.chapters.map(({ title, rules }) => {
    const paragraphs = rules
      .filter((rule) =>
        found(
          title,
          rule.title,
          rule.slug,
          rule.text,
          rule.origin,
          ...rule.switches,
          ...rule.words,
        ),
      )
      .map((rule) => {
        const switches = rule.switches.map((name) =>
          h("small", {}, ` ${words(name)}: ${values[name]}.`),
        );
        const pictures = book.diagrams
          .filter((each) => each.rule === rule.slug)
          .map((each) => diagram(each, art));
        const paragraph = h(
          "p",
          {},
          h("b", {}, `${rule.title}. `),
          rule.text,
          switches,
          " ",
          originTag(rule.origin, rule.changed),
        );
        return [paragraph, ...pictures];
      });
    return paragraphs.length > 0 && h("section", {}, h("h3", {}, title), paragraphs);
  });
  const charts = book.charts
    .filter((chart) => found(chart.title, chart.origin, ...chart.header, ...chart.rows.flat()))
    .map(({ title, origin, changed, header, rows }) => {
      const table = h(
        "table",
        {},
        h(
          "tr",
          {},
          header.map((cell) => h("th", {}, cell)),
        ),
        rows.map((row) =>
          h(
            "tr",
            {},
            row.map((cell) => h("td", {}, cell)),
          ),
        ),
      );
      return h(
        "section",
        {},
        h("h3", {}, title, " ", originTag(origin, changed)),
        h("div", { class: "scrolls" }, table),
      );
    });
  const all = [...chapters, ...charts].filter(Boolean);
  return all.length ? all : h("p", {}, "No rule says that.");
}
