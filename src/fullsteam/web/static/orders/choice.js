// Picking from a list, on the table or on a record sheet, with exact odds; and picking a number.

import { pathOf, placeOf } from "../board/shapes.js";
import { button, h, patch, svg } from "../lib/dom.js";
import { tickBox } from "../lib/forms.js";
import { menu } from "../lib/notices.js";
import { percent } from "../lib/widgets.js";
import { sheetPicture } from "../sheets/picture.js";

/** @import { Choice, NumberInput, Option, Foreseen } from "../lib/types.js" */
/** @import { Desk, Picker } from "./orders.js" */

const MOST_PREVIEWS = 200;
const SHORT_LIST = 6; // A longer one shows only the best way of attacking each target.

/** @param {Desk} desk @param {Choice} input @returns {Picker} */
export function choicePicker(desk, { options: listed, count }) {
  const { board, prompt, planned } = desk;
  const options = planned && !listed.includes(planned) ? [planned, ...listed] : [...listed];
  /** One pick for them all, or one for each figure. */
  let picks = String(desk.start).split(" ");
  /** @type {Map<string, Foreseen>} */
  const previews = new Map();
  const groups = [...new Set(options.flatMap(({ group }) => group || []))];
  let open = planned?.group ?? "";
  const element = h("div", { class: "stack picker" });

  /** @param {string[]} answers */
  async function foresee(answers) {
    const found = await desk.ask({ answers });
    found.forEach((preview, index) => previews.set(answers[index], preview));
    if (found.length) draw();
  }

  /** An option's odds are for everybody taking it. Once split, only a lone target has true ones. @param {Option} option */
  function previewOf(option) {
    if (picks.length === 1) return previews.get(option.value);
    const aimed = options.filter(({ value, target }) => target && picks.includes(value));
    return aimed.length === 1 && aimed[0] === option ? previews.get(picks.join(" ")) : undefined;
  }

  /** The chance of its coming to anything, in round figures. @param {Option | undefined} option */
  function chanceOf(option) {
    const chance = option && previewOf(option)?.chance;
    if (chance == null) return "";
    return chance > 0.01 && chance < 0.99 ? `${Math.round(100 * chance)}%` : percent(chance);
  }

  /** The way of attacking that is picked, or else the best. @param {(option: Option) => boolean} test */
  function bestWhere(test) {
    const some = options.filter(test);
    return some.find(({ value }) => picks.includes(value)) ?? some[0];
  }

  /** @param {string} [label] */
  function changed(label) {
    desk.plan(picks.join(" "), label);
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
    if (!options.some(({ value }) => value === option.value)) options.unshift(option);
    changed(listed.includes(option) ? undefined : option.label);
  }

  /** Under its group, an option need not say again what that does. @param {Option} option */
  function shortLabel({ label, group, target, part }) {
    const name = desk.card(target)?.name;
    if (group && label.startsWith(group)) return label.slice(group.length).replace(/^,? /, "");
    if (!group || !name || part || group.includes(name)) return label;
    return label.slice(Math.max(0, label.lastIndexOf(name)));
  }

  /** @param {Option} option */
  function row(option) {
    const share = picks.filter((value) => value === option.value).length;
    const { odds, failure, risks = [] } = previewOf(option) ?? {};
    const hopes = odds?.filter(([result]) => result !== failure) ?? [];
    const chances = [...hopes, ...risks].map(([result, chance]) =>
      h("span", {}, h("b", {}, percent(chance)), ` ${result}`),
    );
    const label = [
      picks.length > 1 && h("b", { class: "share" }, share),
      h(
        "span",
        {},
        shortLabel(option),
        (odds?.length &&
          h("small", { class: "odds" }, !hopes.length && "It can do no good. ", chances)) ||
          null,
      ),
    ];
    return button(label, () => pick(option), {
      "aria-pressed": share > 0,
      "data-key": option.value,
    });
  }

  /** The target's sheet, to aim at a part of it; or the unit's own, to give someone a job. */
  function sheet() {
    const inView = options.filter(({ group }) => !open || group === open);
    const picked = inView.find(({ value }) => value === picks[0]);
    const chosen = picked ?? (open ? inView[0] : undefined);
    const at = (/** @type {{ key: string }} */ { key }) =>
      bestWhere(({ target, part }) => target === chosen?.target && part === key);
    const [target, own] = [desk.card(chosen?.target), desk.card(prompt.unit)];
    if (target && chosen?.part)
      return sheetPicture(target, board.sides, {
        tap: (part) => pick(at(part)),
        offers: (part) => !!at(part),
        note: (part) => chanceOf(at(part)),
        chosen: picked?.part,
      });
    if (!own?.parts.some(({ asked }) => asked === prompt.id)) return null;
    return sheetPicture(own, board.sides, {
      tap: ({ label, jobs = [] }) =>
        menu(
          label,
          jobs.map((job) => [
            job.label,
            () => pick(options.find(({ value }) => value === job.value) ?? job),
          ]),
        ),
      offers: ({ asked }) => asked === prompt.id,
    });
  }

  /** A button for each group, and the options of the one that is open. */
  function grouped() {
    const opening = (/** @type {string} */ group) => () => {
      open = group;
      foresee(inSight());
      draw();
    };
    return groups
      .map((group) => [
        button(group, opening(group === open ? "" : group), {
          class: "group",
          "aria-expanded": group === open,
          "data-key": group,
        }),
        group === open &&
          h(
            "div",
            { class: "stack", "data-key": "open" },
            sheet(),
            h(
              "div",
              { class: "choices many" },
              options.filter((option) => option.group === open).map(row),
            ),
          ),
      ])
      .flat();
  }

  /** The answers whose odds are wanted. */
  function inSight() {
    const values = options
      .filter(({ group }) => !group || group === open)
      .map(({ value }) => value);
    return [...new Set([picks.join(" "), ...values])].slice(0, MOST_PREVIEWS);
  }

  function draw() {
    const aiming = !groups.length && options.some(({ part }) => part);
    const loose = options.filter(({ group }) => !group);
    const worthwhile = (/** @type {Option} */ option) =>
      picks.includes(option.value) ||
      (previews.get(option.value)?.chance !== 0 &&
        (options.length <= SHORT_LIST ||
          !option.target ||
          option === bestWhere(({ target }) => target === option.target)));
    const rest = loose.filter((option) => !worthwhile(option));
    const split = (/** @type {boolean} */ wanted) => {
      picks = Array(wanted ? count : 1).fill(picks[0]);
      changed();
    };
    patch(
      element,
      aiming && sheet(),
      h("div", { class: "choices" }, loose.filter(worthwhile).map(row)),
      !aiming && !groups.length && sheet(),
      grouped(),
      rest.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, `Other choices (${rest.length})`),
          h("div", { class: "choices" }, rest.map(row)),
        ),
      count > 1 &&
        tickBox(`Split the ${count}: each tap moves one over`, picks.length > 1, split, "split"),
    );
    const from = board.token(prompt.unit);
    const lines = options
      .filter((option) => picks.includes(option.value))
      .map((option) => {
        const to = board.token(option.target);
        return (
          from && to && svg("path", { class: "aim", d: pathOf([from, to].map(placeOf), false) })
        );
      });
    desk.show(previews.get(picks.join(" ")), lines);
    board.quote(
      new Map(
        targets.map(({ unit }) => [unit, chanceOf(bestWhere(({ target }) => target === unit))]),
      ),
    );
  }

  const targets = [...new Set(options.flatMap((option) => board.token(option.target) ?? []))];
  board.flag(
    "target",
    targets.map(({ unit }) => unit),
  );
  desk.reveal(targets.map(placeOf));
  draw();
  foresee(inSight());
  return {
    element,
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
  slider.addEventListener("input", () => desk.plan((box.value = slider.value)));
  box.addEventListener("input", () => desk.plan((slider.value = box.value)));
  for (const control of [slider, box]) control.addEventListener("change", foresee);
  foresee();
  return {
    element: h("div", { class: "row number" }, slider, box, unit),
  };
}
