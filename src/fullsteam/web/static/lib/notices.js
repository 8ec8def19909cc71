// Things that float over a page: messages, dialogs and menus.

import { Refusal } from "./api.js";
import { button, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

const LONGEST_TOAST_MS = 12_000;

/** @param {string} text @param {"refusal" | "news"} kind */
export function toast(text, kind = "refusal") {
  const note = h("p", { class: `toast ${kind}` }, text);
  const dialog = [...document.querySelectorAll("dialog[open] .dialog-notes")].at(-1);
  (dialog ?? document.getElementById("toasts"))?.replaceChildren(note);
  // It takes no taps itself, and makes way for whatever is done next.
  for (const next of ["pointerdown", "keydown"])
    addEventListener(next, () => note.remove(), { once: true, capture: true });
  setTimeout(() => note.remove(), Math.min(4000 + 50 * text.length, LONGEST_TOAST_MS));
}

/** Show the server's refusal, and say whether that is what this was. @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) toast(error.message);
  return error instanceof Refusal;
}

/** @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const shut = button("✕", () => box.close(), { class: "plain", "aria-label": "Close" });
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("header", {}, h("h2", {}, title), shut),
    h("div", { class: "dialog-body" }, ...content),
    h("div", { class: "dialog-notes", role: "alert" }),
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Ask for one line of text. @param {string} title @param {string} label @param {string} value @param {(text: string) => unknown} use */
export function askFor(title, label, value, use) {
  const input = h("input", {
    type: "text",
    value,
    required: true,
    pattern: ".*\\S.*",
    maxlength: 100,
    autofocus: true,
    autocomplete: "off",
  });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    await use(input.value.trim());
    box.close();
  }
  const box = dialog(
    title,
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", { class: "field" }, h("span", {}, label), input),
      h("div", { class: "row ends" }, h("span"), h("button", { class: "primary" }, "OK")),
    ),
  );
  box.classList.add("narrow");
}

/** @param {string} title @param {[string, () => unknown][]} items */
export function menu(title, items) {
  const buttons = items.map(([label, act]) =>
    button(label, () => {
      box.close();
      act();
    }),
  );
  const box = dialog(title, h("div", { class: "stack" }, buttons));
  box.classList.add("narrow");
}

/** Ask before what cannot be undone. @param {string} title @param {string} cost @param {string} label @param {() => unknown} act */
export function makeSure(title, cost, label, act) {
  const box = dialog(
    title,
    h("p", {}, cost),
    h(
      "div",
      { class: "row ends" },
      button("Keep it", () => box.close()),
      button(label, () => (box.close(), act()), { class: "primary" }),
    ),
  );
  box.classList.add("narrow");
}

/**
 * Ask for files of any kind: given `accept`, Safari greys out every suffix that it does not know.
 * @param {(files: File[]) => unknown} use
 */
export function chooseFiles(use, multiple = false) {
  const input = h("input", { type: "file", multiple });
  input.addEventListener("change", () => input.files?.length && use([...input.files]));
  input.click();
}

/** Files as their own bytes, since only the server can tell their encodings. @param {File[]} files */
export function uploadsOf(files) {
  /** @param {File} file @returns {Promise<{ name: string, data: string }>} */
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = reject;
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}
