// A seat's prompts, one at a time. The kind of input decides which picker is shown.

import { Refusal } from "../lib/api.js";
import { button, fill, fillIfChanged, h } from "../lib/dom.js";
import { form, labelled } from "../lib/forms.js";
import { sideOf, sign } from "../lib/widgets.js";
import { choicePicker, numberPicker } from "./choice.js";
import { dialPicker } from "./dial.js";
import { isStale } from "../table/link.js";
import { define, Panel } from "../table/panel.js";
import { isLive, nameOf } from "../table/state.js";
import { routePicker } from "./route.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/camera.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Answer, Point, Foreseen, Prompt } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/**
 * @typedef {{ element: HTMLElement, verb: string, answer(): Answer | Promise<Answer>,
 *   tap?(at: Point, unit: string | null): boolean, grab?(at: Point, unit: string | null): Drag | null }} Picker
 * @typedef {{ prompt: Prompt, board: Board, start: Answer, commit(): unknown,
 *   reveal(points: Point[]): void,
 *   ask(wish: { answers?: (Answer | null)[], to?: number[] }): Promise<Foreseen[]>,
 *   show(preview: Foreseen | undefined, ...more: Child[]): void }} Desk What a picker has to work with.
 */

const LEGS =
  "F3 goes forward and B3 back; L45 and R45 pivot; F30L45 curves; U10 and D10 climb and dive.";

export class Orders extends Panel {
  /** @type {Picker | null} */
  picker = null;
  /** A prompt that the player went to by hand. @type {string | null} */
  #chosen = null;
  #showing = "";
  /** Where each sealed order leads, as it was seen when it was given. @type {Map<string, Foreseen>} */
  #ghosts = new Map();

  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["game", "status", "prompts", "shown", "replaying"]);
    this.board = board;
    this.chips = h("div", { class: "row chips" });
    this.body = h("div", { class: "order" });
    this.className = "stack orders";
    this.append(this.body, this.chips);
  }

  get prompts() {
    const { game, status, prompts } = this.link.state;
    if (!isLive(this.state)) return [];
    return status.busy || game.seats.find((seat) => seat.id === game.seat)?.bot ? [] : prompts;
  }

  update() {
    const { link, board, prompts } = this;
    const { sealed, step } = link.state.status;
    const active =
      prompts.find((prompt) => prompt.id === this.#chosen) ??
      prompts.find((prompt) => !(prompt.id in sealed));
    const showing = JSON.stringify([step, link.state.game.seat, active?.id, prompts.length]);
    this.hidden = !prompts.length;
    fillIfChanged(
      this.chips,
      [showing, sealed],
      () => prompts.length > 1 && prompts.map((prompt) => this.chip(prompt, prompt === active)),
    );
    board.flag("active", [active?.unit ?? null]);
    board.raise(active?.unit);
    const ghosts = prompts
      .filter((prompt) => prompt.id in sealed && prompt !== active)
      .map((prompt) => {
        const seen = this.#ghosts.get(`${step}/${prompt.id}`);
        return (
          seen &&
          board.foresee(prompt.unit, {
            ...seen,
            shapes: seen.shapes.filter((shape) => shape.style === "path"),
          })
        );
      });
    board.show("sealed", ghosts);
    if (showing === this.#showing) return;
    this.#showing = showing;
    this.picker = null;
    board.show("preview");
    board.show("reach");
    board.flag("target", []);
    this.store.set({ inHand: active ? { prompt: active, answer: active.default } : null });
    if (active) this.present(active);
    else
      fill(
        this.body,
        h("h2", {}, "Your orders are in"),
        prompts.length === 1 &&
          button("Change it", () => this.goTo(prompts[0]), { class: "small" }),
      );
  }

  /** @param {Prompt} prompt @param {boolean} active */
  chip(prompt, active) {
    const done = prompt.id in this.link.state.status.sealed;
    const own = this.prompts.filter((other) => other.unit === prompt.unit).length;
    const parts = [
      own < this.prompts.length && nameOf(this.state, prompt.unit),
      own > 1 && prompt.title,
    ];
    const label = (done ? "✓ " : "") + parts.filter(Boolean).join(": ");
    return button(label, () => this.goTo(prompt), {
      class: `small ${done ? "done" : ""}`,
      "aria-pressed": active,
      "data-key": prompt.id,
    });
  }

  /** @param {Prompt} prompt */
  goTo(prompt) {
    this.#chosen = prompt.id;
    this.update();
  }

  /** @param {Prompt} prompt */
  present(prompt) {
    const { link, board } = this;
    const [showing, step] = [this.#showing, link.state.status.step];
    const current = () => showing === this.#showing;
    const outlook = h("div", { class: "outlook", "aria-live": "polite" });
    const typed = h("input", {
      type: "text",
      autocomplete: "off",
      placeholder: typeof prompt.default === "string" ? prompt.default : "L45 F3",
    });
    let sending = false;

    /** @param {{ do?: string, allow?: boolean }} how */
    const commit = async (how = {}) => {
      if (sending || !current()) return;
      sending = true;
      try {
        const answer = typed.value.trim() || (await picker.answer());
        await link.command("order", { step, prompt: prompt.id, answer, ...how });
        if (this.#chosen === prompt.id) {
          this.#chosen = null;
          this.update();
        }
      } catch (error) {
        if (!(error instanceof Refusal) || isStale(error)) throw error;
        const overrule =
          error.rule &&
          link.state.game.master &&
          button("Allow it anyway", () => commit({ allow: true }), { class: "small" });
        fill(
          outlook,
          h(
            "p",
            { class: "problem" },
            `${error.message} `,
            error.rule && h("small", {}, error.rule),
            " ",
            overrule,
          ),
        );
      } finally {
        sending = false;
      }
    };
    /** @type {Desk} */
    const desk = {
      prompt,
      board,
      start: link.state.status.sealed[prompt.id] ?? prompt.default,
      commit,
      ask: (wish) =>
        link
          .post("previews", { prompt: prompt.id, ...wish })
          .then((found) => (current() ? found : []))
          .catch((error) => (isStale(error) ? [] : Promise.reject(error))),
      reveal: (points) => {
        const token = board.token(prompt.unit);
        if (token && current())
          board.camera.reveal([[token.x, token.y], ...points], prompt.input.type === "route");
      },
      show: (preview, ...more) => {
        if (!current()) return;
        if (preview) this.#ghosts.set(`${step}/${prompt.id}`, preview);
        board.show("preview", ...more, preview && board.foresee(prompt.unit, preview));
        fill(
          outlook,
          preview?.note && h("p", {}, preview.note),
          preview?.warning && h("p", { class: "warning" }, `⚠ ${preview.warning}`),
        );
      },
    };
    const picker = (this.picker = pickerFor(desk));
    typed.addEventListener("input", async () => {
      const text = typed.value.trim();
      const [preview] = text ? await desk.ask({ answers: [text] }) : [];
      if (text === typed.value.trim()) desk.show(preview);
    });
    const card = link.state.scene.cards.find((each) => each.unit === prompt.unit);
    const skip = button("Skip ahead", () => commit({ do: "skip" }), {
      title: "Give this order, then take the usual choices until something needs thought",
    });
    const typeable =
      prompt.input.type === "route" ||
      ("open" in prompt.input && prompt.input.open && link.state.game.master);
    const hadFocus =
      document.activeElement === document.body || this.contains(document.activeElement);
    const confirm = h("button", { class: "primary confirm" }, picker.verb);
    fill(
      this.body,
      form(
        commit,
        h(
          "h2",
          {},
          sign(sideOf(link.state.game.sides, card?.side ?? "")),
          nameOf(link.state, prompt.unit),
          h("small", {}, prompt.title),
        ),
        picker.element,
        outlook,
        h("div", { class: "row ends actions" }, skip, confirm),
        typeable &&
          h(
            "details",
            { class: "hint" },
            h("summary", {}, "Type an order that is not offered"),
            labelled("Order", typed, prompt.input.type === "route" ? LEGS : ""),
          ),
      ),
    );
    if (hadFocus) confirm.focus({ preventScroll: true });
    // A long list of targets may have been scrolled; the next order is read from its heading.
    if (hadFocus) this.body.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  /** Whether a tap on the table meant something to the order in hand. @param {Point} at @param {string | null} unit */
  tap(at, unit) {
    if (this.picker?.tap?.(at, unit)) return true;
    const own = this.prompts.find((prompt) => prompt.unit === unit);
    if (!own || this.#showing.includes(JSON.stringify(own.id))) return false;
    this.goTo(own);
    return true;
  }

  /** @param {Point} at @param {string | null} unit */
  grab(at, unit) {
    return this.picker?.grab?.(at, unit) ?? null;
  }
}
define("orders", Orders);

/** @param {Desk} desk @returns {Picker} */
function pickerFor(desk) {
  const { input } = desk.prompt;
  if (input.type === "dial") return dialPicker(desk, input);
  if (input.type === "route") return routePicker(desk, input);
  return input.type === "number" ? numberPicker(desk, input) : choicePicker(desk, input);
}
