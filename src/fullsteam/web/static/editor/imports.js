// Bringing files into a draft: a map, a roster, house rules or a whole scenario.

import { nameOf, soundSetsFor } from "../house/picker.js";
import { button, h } from "../lib/dom.js";
import { form, labelled, select, textBox, titleOf } from "../lib/forms.js";
import { chooseFiles, dialog, menu, uploadsOf } from "../lib/notices.js";

/** @import { Draft } from "./draft.js" */

const VTT = ".dd2vtt,.df2vtt,.uvtt";

/** @param {Draft} draft */
export function importButtons(draft) {
  const bringIn = (/** @type {File[]} */ files) => send(draft, files, {});
  return [
    h("h3", {}, "Import"),
    h(
      "div",
      { class: "row" },
      button("A map…", () => chooseFiles(([file]) => askScale(draft, file))),
      button("A roster…", () => chooseFiles(bringIn)),
      button("A scenario, with its files…", () => chooseFiles(bringIn, true)),
      draft.content.map &&
        button("Take the map away", () => draft.replace({ ...draft.content, map: undefined })),
    ),
  ];
}

/** Make a set of house rules part of the scenario. @param {Draft} draft */
export async function addHouseRules(draft) {
  const sets = await soundSetsFor(draft.api, draft.content.ruleset);
  /** @param {object} content */
  async function add(content) {
    const file = await draft.api.fetch("POST", "house-rules/export", { content });
    await send(draft, [new File([await file.blob()], "house-rules.toml")], {});
  }
  menu("Add house rules", [
    ...sets.map(
      (set) => /** @type {[string, () => unknown]} */ ([nameOf(set), () => add(set.content)]),
    ),
    ["A file…", () => chooseFiles((files) => send(draft, files, {}))],
  ]);
}

/** @param {Draft} draft @param {File[]} files @param {Record<string, string>} map */
async function send(draft, files, map) {
  const request = draft.request({ files: await uploadsOf(files), map });
  /** Always into the draft as it first was. @param {string} encoding @returns {Promise<string[]>} */
  async function read(encoding) {
    const { content, warnings } = await draft.api.post("editor/import", { ...request, encoding });
    await draft.replace(content);
    return warnings;
  }
  warn(await read(""), read);
}

/** @param {string[]} warnings @param {(encoding: string) => Promise<string[]>} readAgain */
function warn(warnings, readAgain) {
  if (!warnings.length) return;
  let encoding = "";
  async function again() {
    const left = await readAgain(encoding);
    box.close();
    warn(left, readAgain);
  }
  const box = dialog(
    "Imported, with warnings",
    h(
      "ul",
      {},
      warnings.map((warning) => h("li", {}, warning)),
    ),
    warnings.some((warning) => warning.includes("the encoding")) &&
      form(
        again,
        labelled(
          "Encoding",
          textBox("", (text) => (encoding = text), { name: "encoding" }),
          "Such as cp1250 (Central Europe), cp1253 (Greek) or mac-roman.",
        ),
        h("button", {}, "Read it again"),
      ),
    button("Keep it as read", () => box.close(), { class: "primary" }),
  );
}

/** No picture knows how large it really is. @param {Draft} draft @param {File} file */
function askScale(draft, file) {
  const { width, measure } = draft.sketch.scene;
  /** @type {Record<string, string>} */
  const map = { width: `${width} ${measure}` };
  const kinds = draft.field("terrain")?.fields.find((field) => field.name === "type");
  const types = kinds?.choices.map(
    (type) => /** @type {[string, string]} */ ([type, titleOf(kinds, type)]),
  );
  const walled = VTT.split(",").some((suffix) => file.name.toLowerCase().endsWith(suffix));
  const box = dialog(
    file.name,
    form(
      () => send(draft, [file], map).then(() => box.close()),
      labelled(
        "The real width of the whole map",
        textBox(map.width, (text) => (map.width = text), { name: "map-width" }),
        "Such as 6 ft, 120 cm or 800 m.",
      ),
      walled &&
        types &&
        labelled(
          "Its walls become",
          select([["none", "Nothing"], ...types], "none", (type) => (map.walls = type)),
        ),
      walled &&
        types &&
        labelled(
          "Its windows become",
          select([["", "The same as its walls"], ["none", "Gaps"], ...types], "", (type) => {
            if (type) map.windows = type;
            else delete map.windows;
          }),
        ),
      h("button", { class: "primary" }, "Lay it on the table"),
    ),
  );
}
