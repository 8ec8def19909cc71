// What a rule stops for in mid-step: real dice on a keypad, or a short question.

import { button, fill, h } from "../lib/dom.js";
import { form } from "../lib/forms.js";
import { seatName } from "../lib/widgets.js";

/** @import { Question, Roll } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

const MOST_FACE_KEYS = 12;

/** @param {Link} link @param {Roll | Question} need */
export function needPanel(link, need) {
  const story = need.story.slice(-2).map((line) => h("p", { class: "story" }, line.text));
  const whose = need.seat !== link.state.game.seat && h("small", {}, `for ${seatName(need.seat)}`);
  const input = need.type === "roll" ? keypad(link, need) : question(link, need);
  return h("div", { class: "stack need" }, story, h("h2", {}, need.title, whose), input);
}

/** @param {Link} link @param {Question} need */
function question(link, { key, options, default: usual }) {
  const answers = Object.entries(options).map(([text, label]) =>
    button(label, () => link.command("reply", { key, text }), {
      "data-first": text === usual,
      class: text === usual && "usual",
    }),
  );
  return h("div", { class: "choices" }, answers);
}

/** @param {Link} link @param {Roll} roll */
function keypad(link, { key, dice, count, sides, typed }) {
  const wanted = count - typed.length;
  const memory = `faces/${link.id}/${key}/${typed.length}`; // So that a reload loses no face.
  const box = h("input", {
    type: "text",
    inputmode: "none",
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

  async function send() {
    const given = faces();
    const reply = (/** @type {string} */ text, /** @type {number} */ before) =>
      link.command("reply", { key, text, typed: before });
    await reply(given.join(" "), typed.length);
    sessionStorage.removeItem(memory);
    if (given.length && given.length < wanted) await reply("", typed.length + given.length);
  }

  const small = sides <= MOST_FACE_KEYS;
  const labels = Array.from({ length: small ? sides : 10 }, (_, n) =>
    String(small ? n + 1 : (n + 1) % 10),
  );
  const keys = labels.map((face) =>
    button(
      face,
      () =>
        (!small || faces().length < wanted) &&
        write(small ? `${box.value} ${face}`.trim() : box.value + face),
    ),
  );
  const next = !small && wanted > 1 && button("Next", () => write(`${box.value} `));
  const back = button(
    "⌫",
    () => write(small ? faces().slice(0, -1).join(" ") : box.value.slice(0, -1)),
    { "aria-label": "Take back the last" },
  );
  box.addEventListener("input", () => write(box.value));
  write(box.value);
  return form(
    send,
    h("p", {}, `Throw ${dice}.`),
    shown,
    h("div", { class: "keypad", "data-repeats": true }, keys, next, back),
    h("div", { class: "row ends" }, box, enter),
  );
}
