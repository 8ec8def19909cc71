// The rulebook, searchable, with the origin of every rule.

import { fill, h, words } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { originTag } from "../lib/widgets.js";

/** @import { Rulebook } from "../lib/types.js" */

/** @param {Rulebook} book */
export function openRulebook(book) {
  const search = h("input", {
    type: "search",
    placeholder: "Search the rules",
    "aria-label": "Search the rules",
    autofocus: true,
  });
  const pages = h("div", { class: "rulebook" });
  const draw = () => fill(pages, matching(book, search.value));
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

/** @param {Rulebook} book @param {string} query */
function matching(book, query) {
  const terms = query.toLowerCase().split(/\s+/);
  const found = (/** @type {string[]} */ ...texts) =>
    terms.every((term) => texts.join(" ").toLowerCase().includes(term));
  const values = Object.fromEntries(book.switches.map((each) => [each.name, each.value]));
  const chapters = book.chapters.map(({ title, rules }) => {
    const paragraphs = rules
      .filter((rule) => found(title, rule.slug, rule.text, rule.origin, ...rule.switches))
      .map((rule) => {
        const switches = rule.switches.map((name) =>
          h("small", {}, ` ${words(name)}: ${values[name]}.`),
        );
        return h(
          "p",
          {},
          h("b", {}, `${rule.title}. `),
          rule.text,
          switches,
          " ",
          originTag(rule.origin, rule.changed),
        );
      });
    return paragraphs.length > 0 && h("section", {}, h("h3", {}, title), paragraphs);
  });
  const charts = book.charts
    .filter((chart) => found(chart.title, chart.origin, ...chart.rows.flat()))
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
