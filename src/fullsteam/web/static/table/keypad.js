// What a rule stops for in mid-step: real dice on a keypad, or a short question.

import { button, fill, h } from "../lib/dom.js";
import { form, tickBox } from "../lib/forms.js";
import { seatName } from "../lib/widgets.js";

/** @import { Question, Roll } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

const MOST_FACE_KEYS = 12;
const MOST_CALLS = 9;
const PERCENTILE = 100;

/** @param {Link} link @param {Roll | Question} need */
export function needPanel(link, need) {
  const whose = need.seat !== link.state.game.seat && `For ${seatName(need.seat)}. `;
  const asked =
    need.type === "roll" && `Throw ${need.dice}${need.wanted && `, needing ${need.wanted}`}.`;
  const story = need.story.slice(-2).map((line) => h("p", { class: "story" }, line.text));
  const input = need.type === "roll" ? keypad(link, need) : question(link, need);
  return h(
    "div",
    { class: "stack need" },
    story,
    h("h2", {}, need.title, h("small", {}, whose, asked)),
    input,
  );
}

/** Squares of a map, from A1 on, are laid out as they lie. @param {Link} link @param {Question} need */
function question(link, { key, options, default: usual, rule }) {
  let always = false;
  const answers = Object.entries(options).map(([text, label]) =>
    button(label, () => link.command("reply", { key, text, always }), {
      "data-first": text === usual,
      class: text === usual && "usual",
    }),
  );
  const labels = Object.values(options);
  const squares = labels.every((label) => /^[A-Z]\d+$/.test(label));
  const columns = new Set(labels.map((label) => label[0])).size;
  return h(
    "div",
    squares ? { class: "squares", vars: { columns } } : { class: "choices" },
    answers,
    rule && tickBox("Answer so whenever I can, without asking", false, (on) => (always = on)),
  );
}

/** It moves on by itself at the last face. @param {Link} link @param {Roll} roll */
function keypad(link, { key, count, sides, typed, calls }) {
  const wanted = count - typed.length;
  const memory = `faces/${link.id}/${key}`; // So that a reload loses no face.
  const box = h("input", {
    type: "text",
    inputmode: sides > MOST_FACE_KEYS && sides !== PERCENTILE ? "numeric" : "none",
    autocomplete: "off",
    "aria-label": "Faces",
    "data-first": true,
    value: sessionStorage.getItem(memory),
  });
  const shown = h("div", { class: "row dice" });
  const enter = h("button", { class: "primary" });
  const faces = () => box.value.split(/[\s,;]+/).filter(Boolean);

  /** @param {string} text */
  function write(text) {
    box.value = text;
    sessionStorage.setItem(memory, text);
    const thrown = [...typed, ...faces()];
    fill(
      shown,
      Array.from({ length: Math.min(count, 40) }, (_, n) =>
        h("span", { class: `die ${n < thrown.length ? "" : "blank"}` }, thrown[n] ?? "?"),
      ),
    );
    enter.textContent =
      faces().length >= wanted ? "Enter" : faces().length ? "Roll the rest for me" : "Roll for me";
  }

  /** @param {string} text */
  async function send(text) {
    await link.command("reply", { key, text });
    sessionStorage.removeItem(memory);
  }

  /** A D100 is tapped as its two digits, and 00 is 100. @param {string} label */
  function tap(label) {
    const sofar = faces();
    const tens = sides === PERCENTILE && sofar.at(-1)?.length === 1 ? sofar.pop() : "";
    if (sofar.length >= wanted) return;
    write([...sofar, tens + label].join(" "));
    if (sofar.length + 1 === wanted && (sides !== PERCENTILE || tens)) send(box.value);
  }

  const labels =
    sides === PERCENTILE
      ? [..."1234567890"]
      : Array.from({ length: sides <= MOST_FACE_KEYS ? sides : 0 }, (_, n) => String(n + 1));
  const keys = labels.map((label) => button(label, () => tap(label)));
  const back = button("⌫", () => write(faces().slice(0, -1).join(" ")), {
    "aria-label": "Take back the last",
  });
  const results = Object.keys(calls).length <= MOST_CALLS ? Object.keys(calls) : [];
  const called = results.map((result) => button(result, () => send(result), { class: "small" }));
  box.addEventListener("input", () => write(box.value));
  write(box.value);
  return form(
    () => send(box.value),
    called.length > 0 && h("div", { class: "row calls" }, h("small", {}, "Just say:"), called),
    shown,
    h("div", { class: "keypad", "data-repeats": true }, keys, back),
    h("div", { class: "row ends" }, box, enter),
  );
}
