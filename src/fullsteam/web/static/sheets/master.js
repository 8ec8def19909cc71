// The game master's hand: move, edit, add or remove anything. The log records it all.

import { nameOf as titleOf, readSet } from "../house/picker.js";
import { button, fill, fillIfChanged, h, words } from "../lib/dom.js";
import {
  fieldSet,
  form,
  labelled,
  plainly,
  select,
  starter,
  switchBoard,
  textBox,
  tickBox,
} from "../lib/forms.js";
import { chooseFiles, dialog, menu } from "../lib/notices.js";
import { seatName } from "../lib/widgets.js";
import { define, Panel } from "../table/panel.js";
import { nameOf } from "../table/state.js";
import { designsFor, withEntries } from "../shipyard/designs.js";
import { Corrections } from "./corrections.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/camera.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Forms } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

export class Master extends Panel {
  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["shown", "selected", "game", "status"]);
    this.board = board;
    this.chosen = h("div", { class: "stack" });
    this.toCome = h("div", { class: "stack" });
    const setting = h("input", {
      type: "text",
      autocomplete: "off",
      placeholder: "scenario.turns=15",
    });
    const change = () =>
      link.command("edit", { settings: [setting.value] }).then(() => (setting.value = ""));
    this.className = "stack master";
    this.append(
      h(
        "p",
        { class: "hint" },
        !link.state.game.miniatures && "Drag any unit to move it. ",
        "Everything done here goes in the log, and can be undone.",
      ),
      this.toCome,
      this.chosen,
      h(
        "div",
        { class: "row" },
        button("Add a unit…", () => addUnit(link)),
        button("Rulings…", () => changeRulings(link)),
        button("House rules…", () => adoptRules(link)),
      ),
      form(change, labelled("Change any other value", setting, "A path and a value, then Enter.")),
    );
  }

  update() {
    const { link } = this;
    const { reserves } = link.state.status;
    const { stays_open: open } = link.state.game;
    const edit = (/** @type {string[]} */ ...settings) => link.command("edit", { settings });
    fillIfChanged(this.toCome, [reserves, open], () => [
      ...Object.entries(reserves).map(([unit, name]) =>
        button(`Bring on ${name}`, () => edit(`units.${unit}.gone=none`)),
      ),
      open !== null &&
        tickBox("Keep the game open when no enemy is left", open, (on) =>
          edit(`scenario.stays_open=${on}`),
        ),
    ]);
    const units = link.state.scene.cards.map(
      (card) =>
        /** @type {[string, string]} */ ([
          card.unit,
          card.name + (card.gone ? ` (${card.gone})` : ""),
        ]),
    );
    const unit = units.find(([id]) => id === this.state.selected)?.[0] ?? "";
    const heading = this.board.token(unit)?.heading;
    fillIfChanged(this.chosen, [units, unit, heading], () => {
      const turn = (/** @type {number} */ by) => () =>
        link.command("edit", {
          settings: [`units.${unit}.heading=${((heading ?? 0) + by + 360) % 360}`],
        });
      const turns = heading !== undefined && [
        button("⟲ 15°", turn(-15), { "data-key": "left" }),
        button("⟳ 15°", turn(15), { "data-key": "right" }),
      ];
      return [
        select(
          [["", "Pick a unit"], ...units],
          unit,
          (id) => this.store.set({ selected: id || null }),
          {
            "aria-label": "Unit to change",
            "data-key": "unit",
          },
        ),
        unit && h("div", { class: "row" }, turns, unitButtons(link, unit)),
      ];
    });
  }

  /** @param {string | null} unit @returns {Drag | null} */
  grab(unit) {
    const { link, board } = this;
    // Only while this panel is in sight, so that nobody drags a token by accident.
    if (!unit || this.hidden || getComputedStyle(this).visibility === "hidden") return null;
    this.store.set({ selected: unit });
    return {
      move: (to) => board.move(unit, to),
      async drop([x, y]) {
        const settings = [`units.${unit}.x=${x.toFixed(2)}`, `units.${unit}.y=${y.toFixed(2)}`];
        await link
          .command("edit", { settings })
          .finally(() => board.draw(link.state.scene, link.state.game.sides));
      },
    };
  }
}
define("master", Master);

/** @param {Link} link @param {string} unit */
export function unitButtons(link, unit) {
  const gone = link.state.scene.cards.find((card) => card.unit === unit)?.gone;
  return [
    button("Edit…", () => editUnit(link, unit)),
    !gone && button("Remove", () => link.command("remove", { unit })),
  ];
}

/** @param {Link} link @param {string} unit */
function editUnit(link, unit) {
  const raw = () => {
    box.close();
    return editEveryValue(link, unit);
  };
  const sheet = new Corrections(
    link,
    unit,
    button("Every value…", raw, { class: "small" }),
    (other) => {
      box.close();
      editUnit(link, other);
    },
  );
  const box = dialog(`Edit ${nameOf(link.state, unit)}`, sheet);
  box.classList.add("middling");
}

/** For whatever the sheet does not show. @param {Link} link @param {string} unit */
async function editEveryValue(link, unit) {
  /** @type {{ path: string, value: string, choices: string[] }[]} */
  const values = await link.get(`units/${encodeURIComponent(unit)}/values`);
  /** @type {Map<string, string>} */
  const changes = new Map();
  /** @type {Record<string, { id: string }[] | undefined>} */
  const owners = { seat: link.state.game.seats, side: link.state.game.sides };
  const rows = values.map(({ path, value, choices }) => {
    const set = (/** @type {string} */ text) => changes.set(path, text);
    const offered = owners[path]?.map(({ id }) => id) ?? choices;
    const labels = [...new Set([value, ...offered])].map(
      (choice) => /** @type {[string, string]} */ ([choice, plainly(choice) || "—"]),
    );
    const control = offered.length
      ? select(labels, value, set, { name: path })
      : textBox(value, set, { name: path });
    return labelled(words(path.replaceAll(".", " ")), control);
  });
  const save = () =>
    link
      .command("edit", {
        settings: [...changes].map(([path, text]) => `units.${unit}.${path}=${text}`),
      })
      .then(() => box.close());
  const box = dialog(
    `Every value of ${nameOf(link.state, unit)}`,
    form(save, h("div", { class: "fields" }, rows), submitRow("Make the changes")),
  );
}

/** @param {Link} link */
export async function addUnit(link) {
  /** @type {Forms} */
  const { placement } = await link.get("forms");
  const { seats } = link.state.game;
  const mapless = !seats.length;
  const place = link.state.game.miniatures ? ["x", "y", "heading"] : [];
  const hidden = ["id", "side", ...place, ...(mapless ? ["seat"] : [])];
  const where = mapless
    ? {}
    : {
        seat: link.state.game.seats[0].id,
        x: link.state.scene.width / 2,
        y: link.state.scene.height / 2,
      };
  const known = {
    seat: seats.map(({ id }) => /** @type {[string, string]} */ ([id, seatName(id)])),
  };
  // Only the host's key opens the designs, and a game master may have just this game's.
  const designs = await designsFor(link.api, link.state.game.ruleset).catch(() => null);
  const fields = h("div");
  /** @type {Values} */
  let wanted = {};
  /** @param {string} name */
  function beginFrom(name) {
    const design = structuredClone(designs?.find(({ id }) => id === name)?.design ?? {});
    const keys = { ...(design.units?.[0] ?? starter(placement)), ...where };
    for (const each of withEntries(keys))
      if (!seats.some(({ id }) => id === each.seat)) delete each.seat;
    wanted = { keys, options: design.options, pictures: design.pictures };
    const shown = placement.filter((field) => !hidden.includes(field.name));
    fill(
      fields,
      fieldSet(
        shown,
        keys,
        undefined,
        known,
        designs ? { api: link.api, holder: wanted } : undefined,
      ),
    );
  }
  beginFrom("");
  const titles = (designs ?? []).map(
    ({ id, title }) => /** @type {[string, string]} */ ([id, title]),
  );
  const box = dialog(
    "Add a unit",
    form(
      () => link.command("add", wanted).then(() => box.close()),
      titles.length > 0 &&
        labelled("From a design", select([["", "None"], ...titles], "", beginFrom)),
      fields,
      submitRow("Add it"),
    ),
  );
}

/** @param {Link} link */
export async function changeRulings(link) {
  /** @type {Forms} */
  const { switches } = await link.get("forms");
  dialog(
    "Rulings",
    h("p", { class: "hint" }, "A change takes effect at once."),
    switchBoard(switches, (name, value) =>
      link.command("edit", { settings: [`options.${name}=${value}`] }),
    ),
  );
}

/** Add a set of house rules to those in force. @param {Link} link */
export async function adoptRules(link) {
  const { api } = link;
  const adopt = (/** @type {Values} */ content) => link.command("adopt", { content });
  /** @type {[string, () => unknown]} */
  const upload = [
    "Adopt a file…",
    () => chooseFiles(async (files) => adopt(await readSet(api, files))),
  ];
  /** @type {import("../house/picker.js").RuleSet[]} */
  const sets = await link.get("house-rules");
  const inForce = link.state.game.house_rules;
  /** @param {import("../house/picker.js").RuleSet} set @returns {[string, () => unknown]} */
  function offer(set) {
    const titles = (set.content.triggers ?? []).map((/** @type {Values} */ { title }) => title);
    const replaced = inForce.filter((title) => titles.includes(title)).join(", ");
    return [
      `Adopt ${titleOf(set)}${replaced && `, in place of the present ${replaced}`}`,
      () => adopt(set.content),
    ];
  }
  menu("House rules from now on", [
    ...sets.map(offer),
    ...(link.host ? [upload] : []),
    ...inForce.map(
      (dropped) =>
        /** @type {[string, () => unknown]} */ ([
          `Drop the rule “${dropped}”`,
          () => link.command("adopt", { dropped }),
        ]),
    ),
  ]);
}

/** @param {string} label */
function submitRow(label) {
  return h(
    "div",
    { class: "row ends sticky" },
    h("span"),
    h("button", { class: "primary" }, label),
  );
}
