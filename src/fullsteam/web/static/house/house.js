// The house-rules page: forms on one side, and on the other what they do to the odds.

import { artworkOf } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { button, fill, h, words } from "../lib/dom.js";
import { inWords, labelled, pictureChoices, select, textBox } from "../lib/forms.js";
import { askFor, chooseFiles, dialog, menu, toast } from "../lib/notices.js";
import { masthead, tabs } from "../lib/widgets.js";
import { Book } from "./book.js";
import { drawFigures } from "./figures.js";
import { Comparison } from "./odds.js";
import { isOwn, nameOf, readSet, setsFor } from "./picker.js";
import { drawOwnRules } from "./triggers.js";

/** @import { Visit } from "../app.js" */
/** @import { Lobby } from "../lobby/lobby.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const api = await connect(query);
  const ruleset = query.get("ruleset") ?? "";
  let sets = await setsFor(api, ruleset);
  const kept = sets.find(({ id, problem }) => id === query.get("set") && !problem);
  const book = new Book(
    api,
    kept?.id ?? "",
    kept?.content ?? { ruleset, title: "Our house rules" },
  );
  const known = { art: pictureChoices(await artworkOf(ruleset)) };
  const comparison = new Comparison(book);
  const [title, heading, rules, figures, problems, changes] = Array.from({ length: 6 }, () =>
    h("div", { class: "stack" }),
  );
  const addressOf = (/** @type {string} */ set) =>
    `#/house-rules?${new URLSearchParams({ ruleset, ...(set && { set }) })}`;

  async function save(apart = false) {
    await book.save(apart);
    sets = await setsFor(api, ruleset);
    if (!signal.aborted) history.replaceState(null, "", addressOf(book.id));
    book.drawn(true);
    toast("Saved. Any game can now use it, under House rules.", "news");
  }

  /** Choose a scenario to play, measure or print under these rules. */
  async function tryOut() {
    /** @type {Lobby} */
    const { scenarios } = await api.get("lobby");
    const offers = scenarios.filter((offer) => offer.ruleset === ruleset && !offer.guided);
    let scenario = offers[0].id;
    const saving = book.unsaved || !book.id;
    /** @param {string} label @param {() => unknown} act */
    const way = (label, act) => button(label, async () => (saving && (await save()), act()));
    const go = (/** @type {string} */ page, /** @type {Record<string, string>} */ wanted) =>
      (location.hash = `#/${page}?${new URLSearchParams(wanted)}`);
    dialog(
      "Try them out",
      h(
        "div",
        { class: "stack" },
        labelled(
          "In",
          select(
            offers.map(({ id, title }) => [id, title]),
            scenario,
            (id) => (scenario = id),
            { name: "scenario" },
          ),
        ),
        saving && h("p", { class: "hint" }, `This saves “${book.content.title}” first.`),
        way("Measure what they do", () => go("lab", { scenario, against: book.id })),
        way("Play it", () => go("", { play: scenario, rules: book.id })),
        way("Print its kit", () => api.download("paper", { scenario, house_rules: [book.id] })),
      ),
    ).classList.add("narrow");
  }

  /** @param {File[]} files */
  async function open(files) {
    const content = await readSet(api, files);
    if (content.ruleset === ruleset) await book.replace(content);
    else toast(`That file is for ${content.ruleset}. Open it under that game's House rules.`);
  }

  /** @returns {[string, () => unknown][]} */
  const items = () => [
    [
      "Save as…",
      () =>
        askFor(
          "Save as",
          "Title",
          book.content.title,
          (title) => ((book.content.title = title), save(true)),
        ),
    ],
    ["Download them", () => api.download("house-rules/export", book.request)],
    ["Open a file…", () => chooseFiles(open)],
    ["Download a template of every figure", () => api.download(`rules/${ruleset}/template`)],
    ["Forget unsaved changes", () => book.revert()],
    ...(isOwn(book)
      ? [/** @type {[string, () => unknown]} */ (["Move them to the bin folder", discard])]
      : []),
  ];
  async function discard() {
    await api.fetch("DELETE", `house-rules/${encodeURIComponent(book.id)}`);
    location.hash = addressOf("");
  }

  function drawHeading() {
    const others = sets
      .filter(({ problem }) => !problem)
      .map((set) => /** @type {[string, string]} */ ([set.id, nameOf(set)]));
    const retitle = (/** @type {string} */ text) => ((book.content.title = text), book.changed());
    fill(
      heading,
      h(
        "div",
        { class: "fields" },
        labelled(
          "Set",
          select([["", "A new set"], ...others], book.id, (id) => (location.hash = addressOf(id)), {
            name: "set",
          }),
        ),
        labelled(
          "Its title",
          textBox(book.content.title ?? "", retitle, {
            name: "set-title",
            "data-key": "set-title",
          }),
        ),
      ),
      sets.map(({ problem }) => problem && h("p", { class: "problem" }, problem)),
    );
  }

  /** Each problem goes on the card that it is about, if that is open; a sound card says what it means. */
  function drawVerdicts() {
    const left = new Set(book.proof.problems);
    for (const card of root.querySelectorAll("[data-place]")) {
      const place = card.getAttribute("data-place") ?? "";
      const own = [...left].filter(
        (each) => /^[.:]/.test(each.slice(place.length)) && each.startsWith(place),
      );
      const [list, key] = place.split(".");
      const rule =
        list === "triggers"
          ? book.triggers[Number(key) - 1]
          : list === "conditions" && book.conditions[key];
      const meaning = rule && book.proof.meanings[`${list}/${rule.title}`];
      const verdict = card.querySelector(".gloss");
      if (!verdict) continue;
      fill(
        verdict,
        own.map((each) =>
          h("p", { class: "problem" }, inWords(each.slice(place.length + 1).trim())),
        ),
        !own.length && meaning && h("p", { class: "briefing" }, meaning),
      );
      if (!card.closest("[hidden]")) own.forEach((each) => left.delete(each));
    }
    fill(
      problems,
      [...left].slice(0, 4).map((each) => h("p", { class: "problem" }, inWords(each))),
    );
  }

  const undo = button("↶", () => book.undo(), { "aria-label": "Undo" });
  let shownChoices = "";
  book.drawn = (anew) => {
    if (signal.aborted || !book.proof.title) return;
    const choices = JSON.stringify(Object.values(book.conditions).map(({ title }) => title));
    if (anew || choices !== shownChoices) drawOwnRules(book, rules);
    shownChoices = choices;
    if (anew) drawFigures(book, figures, known);
    if (anew) drawHeading();
    drawVerdicts();
    const state = book.unsaved ? " · not saved" : "";
    fill(
      title,
      h("div", {}, h("h1", {}, "House rules"), h("p", { class: "turn" }, book.proof.title + state)),
    );
    const rows = book.proof.changes.map(([key, old, now]) =>
      h(
        "li",
        {},
        h("span", {}, words(key.replaceAll(".", " › "))),
        h("b", {}, now === "added" ? now : `${old} → ${now}`),
      ),
    );
    fill(
      changes,
      rows.length > 0 && [h("h2", {}, "Figures changed"), h("ul", { class: "account" }, rows)],
    );
    undo.disabled = !book.canUndo;
    comparison.update();
  };

  document.title = "House rules · Full Steam";
  title.className = "title";
  const panels = tabs(
    { "Rules and conditions": rules, Figures: figures },
    () => book.proof.title && drawVerdicts(),
  );
  fill(
    root,
    masthead(
      title,
      h(
        "nav",
        { class: "row" },
        undo,
        button("Save", () => save()),
        button("Menu", () => menu("These house rules", items())),
        button("Try…", tryOut, { class: "primary" }),
      ),
    ),
    h(
      "main",
      { class: "house" },
      h(
        "section",
        { class: "stack", "aria-label": "The rules" },
        heading,
        problems,
        panels.element,
      ),
      h("div", { class: "stack results" }, comparison.element, changes),
    ),
  );
  await book.changed(true);
}
