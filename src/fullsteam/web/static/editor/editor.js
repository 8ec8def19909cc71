// The scenario editor: the same board as a game's, and forms made from the rule set's own types.

import { Board } from "../board/board.js";
import { artworkOf, hang } from "../board/artwork.js";
import { connect } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { fieldSet, inWords, switchBoard } from "../lib/forms.js";
import { askFor, menu, toast } from "../lib/notices.js";
import { dateOf, masthead, tabs } from "../lib/widgets.js";
import { printItems } from "../lobby/printing.js";
import { designsFor } from "../shipyard/designs.js";
import { Draft } from "./draft.js";
import { addHouseRules, importButtons } from "./imports.js";
import { TerrainTool } from "./terrain.js";
import { UnitTool } from "./units.js";

/** @import { Visit } from "../app.js" */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, visit) {
  const api = await connect(visit.query);
  const from = Object.fromEntries([...visit.query].filter(([name]) => name !== "key"));
  const draft = await Draft.open(api, from);
  const { ruleset } = draft.content;
  let tab = "Units";
  const tool = () => (tab === "Terrain" ? terrain : units);

  /** @type {Board} */
  const board = new Board(await artworkOf(ruleset), {
    tap(at, unit) {
      if (unit && tab !== "Terrain") panels.open("Units");
      tool().tap(at, unit);
    },
    grab: (at, unit) => tool().grab(at, unit),
  });
  const units = new UnitTool(draft, board, await designsFor(api, ruleset));
  const terrain = new TerrainTool(draft, board);
  const [setting, rules, title, problems] = [
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
    h("div"),
    h("div", { class: "problems", role: "status" }),
  ];
  const panels = tabs(
    {
      Units: units.element,
      ...(draft.field("terrain") && { Terrain: terrain.element }),
      Scenario: setting,
      Rules: rules,
    },
    (name) => {
      tab = name;
      terrain.showing(name === "Terrain");
    },
  );

  /** The address follows, so that a reload or the Back button opens what was saved. */
  async function save(title = "") {
    const scenario = await draft.save(title);
    if (!visit.signal.aborted)
      history.replaceState(null, "", `#/editor?${new URLSearchParams({ scenario })}`);
  }

  async function versions() {
    /** @type {{ version: string, saved: number }[]} */
    const found = draft.from.scenario ? await api.post("editor/versions", draft.from) : [];
    if (!found.length) return toast("There is none yet. Each save keeps the one before.", "news");
    menu(
      "Go back to the version of",
      found.map(({ version, saved }) => [dateOf(saved, "medium"), () => draft.restore(version)]),
    );
  }

  const go = (/** @type {string} */ page, /** @type {string} */ key) => async () => {
    const wanted = { [key]: await draft.lend(), back: `${new URLSearchParams(draft.from)}` };
    location.hash = `#/${page}?${new URLSearchParams(wanted)}`;
  };
  const download = (/** @type {string} */ form) => () =>
    api.download("editor/export", draft.request({ form }));
  /** @type {[string, () => unknown][]} */
  const items = [
    ["Save as…", () => askFor("Save as", "Title", draft.content.title ?? "", save)],
    ["Earlier versions…", versions],
    ["Is it fair? Simulate it", go("lab", "scenario")],
    ...printItems(async (query) =>
      api.download(`paper?${query}`, { scenario: await draft.lend() }),
    ),
    ["Download the scenario", download("toml")],
    ["Download the units as CSV", download("csv")],
    ["Forget unsaved changes", () => draft.revert()],
  ];
  // Made once: a button that was redrawn as a field lost the focus would lose the click too.
  const undo = button("↶", () => draft.undo(), { "aria-label": "Undo" });
  const controls = h(
    "nav",
    { class: "row" },
    undo,
    button("Save", () => save()),
    button("Menu", () => menu("This scenario", items)),
    button("Play", go("", "play"), { class: "primary" }),
  );

  function drawForms() {
    const changed = () => draft.filledIn();
    const fields = draft.sketch.fields.filter(
      (field) => !["units", "terrain", "pictures"].includes(field.name),
    );
    fill(setting, fieldSet(fields, draft.content, changed, draft.known), importButtons(draft));
    const own = draft.content.options ?? {};
    const added = Object.keys(own).length > 0;
    const switches = draft.sketch.switches.map((each) => ({
      ...each,
      value: String(own[each.name] ?? each.value),
    }));
    fill(
      rules,
      switchBoard(switches, (name, value) => {
        draft.content.options = { ...draft.content.options, [name]: value };
        changed();
      }),
      h(
        "p",
        { class: "hint" },
        added
          ? `This scenario's own rules: ${draft.sketch.changes.join("; ")}.`
          : "Any other figure, and rules of your own, are made under House rules in the lobby.",
      ),
      button("Add house rules…", () => addHouseRules(draft)),
      added &&
        button("Back to the stock rules", () =>
          draft.replace({ ...draft.content, options: undefined }),
        ),
    );
  }

  let [shownMap, shownChoices] = ["", ""];
  async function layPicture() {
    const { map } = draft.content;
    if (shownMap === JSON.stringify(map ?? "")) return;
    shownMap = JSON.stringify(map ?? "");
    await board.lay(map && api.fetch("POST", "editor/picture", draft.request()), map);
  }

  draft.drawn = (anew) => {
    if (visit.signal.aborted) return;
    if (draft.content.ruleset !== ruleset) {
      show(root, { ...visit, query: new URLSearchParams(draft.from) });
      return;
    }
    const { scene, sides } = draft.sketch;
    hang(board.art, draft.sketch.art);
    board.draw(scene, sides);
    layPicture();
    for (const part of [units, terrain]) part.update(anew);
    // Forms write straight into the draft, so they are only remade when their choices change.
    const choices = JSON.stringify([draft.known, draft.sketch.fields, draft.sketch.changes]);
    if (anew || choices !== shownChoices) drawForms();
    shownChoices = choices;
    fill(
      title,
      h("h1", {}, draft.content.title ?? "Untitled"),
      h("p", { class: "turn" }, "Scenario editor", draft.unsaved && h("b", {}, " · not saved")),
    );
    fill(
      problems,
      draft.sketch.problems
        .slice(0, 4)
        .map((problem) =>
          h("p", { class: "problem" }, inWords(problem.replace(/^The scenario[,:] /, ""))),
        ),
    );
    undo.disabled = !draft.canUndo;
  };

  document.title = "Scenario editor · Full Steam";
  root.className = "table editor";
  fill(
    root,
    masthead(h("div", { class: "title" }, title), controls),
    h("main", { class: "stage" }, board.element, board.tools()),
    h("aside", {}, problems, panels.element),
  );
  draft.drawn(true);
}
