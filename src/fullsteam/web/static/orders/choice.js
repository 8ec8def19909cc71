// Picking from a list, with exact odds beside each option; and picking a number.

import { pathOf } from "../board/shapes.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { tickBox } from "../lib/forms.js";
import { percent } from "../lib/widgets.js";

/** @import { Choice, NumberInput, Option, Foreseen } from "../lib/types.js" */
/** @import { Desk, Picker } from "./orders.js" */

const MOST_PREVIEWS = 200;

/** @param {Desk} desk @param {Choice} input @returns {Picker} */
export function choicePicker(desk, { options, count }) {
  const { board, prompt } = desk;
  /** One pick for them all, or one for each figure. */
  let picks = String(desk.start).split(" ");
  /** @type {Map<string, Foreseen>} */
  const previews = new Map();
  const list = h("div", { class: "choices" });
  const split = tickBox(
    `Split the ${count}: each tap moves one over`,
    picks.length > 1,
    (wanted) => {
      picks = Array(wanted ? count : 1).fill(picks[0]);
      changed();
    },
  );

  /** @param {string[]} answers */
  async function foresee(answers) {
    const found = await desk.ask({ answers });
    found.forEach((preview, index) => previews.set(answers[index], preview));
    if (found.length) draw();
  }

  /** An option's odds are for everybody taking it. Once split, only a lone target has true ones. @param {Option} option */
  function oddsOf(option) {
    if (picks.length === 1) return previews.get(option.value)?.odds ?? [];
    const aimed = options.filter(({ value, target }) => target && picks.includes(value));
    return (aimed.length === 1 && aimed[0] === option && previews.get(picks.join(" "))?.odds) || [];
  }

  function changed() {
    if (!previews.get(picks.join(" "))?.odds) foresee([picks.join(" ")]);
    draw();
  }

  /** Once split, each tap moves one more figure over from wherever has most. @param {Option} option */
  function pick(option) {
    const share = (/** @type {string} */ value) => picks.filter((each) => each === value).length;
    const giver = picks
      .filter((value) => value !== option.value)
      .sort((a, b) => share(b) - share(a))[0];
    if (giver !== undefined) picks[picks.indexOf(giver)] = option.value;
    changed();
  }

  function draw() {
    const rows = options.map((option) => {
      const share = picks.filter((value) => value === option.value).length;
      const tally = picks.length > 1 && h("b", { class: "share" }, share);
      const chances = oddsOf(option).map(([result, chance]) =>
        h("span", {}, h("b", {}, percent(chance)), ` ${result}`),
      );
      const label = [
        tally,
        h("span", {}, option.label, chances.length > 0 && h("small", { class: "odds" }, chances)),
      ];
      return button(label, () => pick(option), {
        "aria-pressed": share > 0,
        "data-key": option.value,
      });
    });
    fill(list, rows);
    const from = board.token(prompt.unit);
    const lines = options
      .filter((option) => picks.includes(option.value))
      .map((option) => {
        const to = board.token(option.target);
        return (
          from &&
          to &&
          svg("path", {
            class: "aim",
            d: pathOf(
              [
                [from.x, from.y],
                [to.x, to.y],
              ],
              false,
            ),
          })
        );
      });
    desk.show(previews.get(picks.join(" ")), lines);
  }

  draw();
  board.flag(
    "target",
    options.map((option) => option.target),
  );
  const targets = options.flatMap((option) => board.token(option.target) ?? []);
  if (targets.length) desk.reveal(targets.map(({ x, y }) => [x, y]));
  foresee(
    [...new Set([picks.join(" "), ...options.map(({ value }) => value)])].slice(0, MOST_PREVIEWS),
  );
  return {
    element: h("div", { class: "stack" }, list, count > 1 && split),
    verb: "Give the order",
    answer: () => picks.join(" "),
    tap(_, unit) {
      // Tapping a target again goes on to the next way of attacking it.
      const aimed = options.filter((option) => unit && option.target === unit);
      const next =
        aimed[(aimed.findIndex((option) => option.value === picks[0]) + 1) % aimed.length];
      if (next) pick(next);
      return !!next;
    },
  };
}

/** @param {Desk} desk @param {NumberInput} input @returns {Picker} */
export function numberPicker(desk, { least, most, step, unit }) {
  const limits = {
    min: least,
    max: most,
    step: step || "any",
    value: desk.start,
    "aria-label": desk.prompt.title,
  };
  const [slider, box] = [
    h("input", { type: "range", ...limits }),
    h("input", { type: "number", ...limits }),
  ];
  const foresee = async () =>
    box.validity.valid &&
    box.value &&
    desk.show((await desk.ask({ answers: [box.valueAsNumber] }))[0]);
  slider.addEventListener("input", () => (box.value = slider.value));
  box.addEventListener("input", () => (slider.value = box.value));
  for (const control of [slider, box]) control.addEventListener("change", foresee);
  foresee();
  return {
    element: h("div", { class: "row number" }, slider, box, unit),
    verb: "Give the order",
    answer: () => box.value,
  };
}
