// A seat's orders for one step: each is planned with the picker that suits it, and all go together.

import { cornersOf } from "../board/shapes.js";
import { Refusal } from "../lib/api.js";
import { button, fill, h, patch } from "../lib/dom.js";
import { form, labelled, tickBox } from "../lib/forms.js";
import { sideOf, sign } from "../lib/widgets.js";
import { isStale } from "../table/link.js";
import { define, Panel } from "../table/panel.js";
import { cardOf, isLive, kindOf, nameOf } from "../table/state.js";
import { choicePicker, numberPicker } from "./choice.js";
import { dialPicker } from "./dial.js";
import { tabLabel, traceOf, verbFor } from "./overview.js";
import { Plans } from "./plans.js";
import { routePicker } from "./route.js";
import { isShot, Standing } from "./standing.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/camera.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Answer, Card, Hint, Option, Point, Foreseen, Prompt } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/**
 * @typedef {{ element: HTMLElement, settled?(): Promise<unknown>,
 *   tap?(at: Point, unit: string | null): boolean, grab?(at: Point, unit: string | null): Drag | null }} Picker
 * @typedef {{ prompt: Prompt, board: Board, start: Answer, planned: Option | undefined,
 *   card(unit: string | null | undefined): Card | undefined,
 *   plan(answer: Answer, label?: string): void, next(): void, reveal(points: Point[]): void,
 *   ask(wish: { answers?: (Answer | null)[], to?: number[] }): Promise<Foreseen[]>,
 *   show(preview: Foreseen | undefined, ...more: Child[]): void }} Desk What a picker has to work with.
 */

const LEGS =
  "F3 goes forward and B3 back; L45 and R45 pivot; F30L45 curves; U10 and D10 climb and dive.";

export class Orders extends Panel {
  /** @type {Picker | null} */
  picker = null;
  /** The id of the prompt in hand. */
  #inHand = "";
  /** Whether one dial is being set for the whole flight. */
  #together = false;
  /** Whether orders that are sealed have been opened again. */
  #changing = false;
  #sending = false;
  #showing = "";
  /** The prompts that have been in hand since orders were last given. @type {Set<string>} */
  #visited = new Set();
  /** What each plan would come to. @type {Record<string, Foreseen | undefined>} */
  #foreseen = {};
  #heading = h("h2");
  #chips = h("div", { class: "chips" });
  #outlook = h("div", { class: "outlook", "aria-live": "polite" });
  #advice = h("p", { class: "advice", "aria-live": "polite" });
  #actions = h("div", { class: "row ends actions" });
  #extras = h("div", { class: "row extras" });
  #typing = h("details", { class: "hint" });
  #typed = h("input", { type: "text", autocomplete: "off", oninput: () => this.#tryTyped() });

  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["game", "status", "prompts", "shown", "replaying"]);
    this.board = board;
    this.plans = new Plans(link);
    this.standing = new Standing(link);
    this.className = "orders order";
  }

  get prompts() {
    const { game, status, prompts } = this.state;
    if (!isLive(this.state)) return [];
    return status.busy || game.seats.find((seat) => seat.id === game.seat)?.bot ? [] : prompts;
  }

  /** The prompt in hand: none once all are sealed. */
  get active() {
    const { prompts } = this;
    const open = prompts.filter(
      (prompt) => this.#changing || !(prompt.id in this.state.status.sealed),
    );
    const chosen = open.length ? prompts.find((prompt) => prompt.id === this.#inHand) : undefined;
    return chosen ?? open.find((prompt) => !prompt.routine) ?? open[0];
  }

  update() {
    const { board, prompts, active } = this;
    const { step } = this.state.status;
    const showing = JSON.stringify([step, this.state.game.seat, active?.id, prompts.length]);
    this.hidden = !prompts.length;
    if (showing === this.#showing) return;
    const sameStep = JSON.parse(this.#showing || "[]")[0] === step && !!prompts.length;
    this.#showing = this.dataset.showing = showing;
    this.picker = null;
    if (!sameStep) this.#foreseen = {};
    for (const layer of /** @type {const} */ (["preview", "reach"])) board.show(layer);
    board.flag("target", []);
    board.element.classList.toggle("routing", active?.input.type === "route");
    board.quote(new Map());
    this.store.set({ inHand: active ?? null });
    const standing = this.standing.answers(prompts);
    if (active) this.#present(active);
    else
      fill(
        this,
        h("h2", {}, "Your orders are in"),
        button("Change them", () => this.goTo(prompts[0]), { class: "small" }),
      );
    this.#refresh();
    if (standing) this.#send("orders", standing);
    else if (prompts.length > 1 || !active) this.#foreseeAll();
  }

  /** @param {Prompt} prompt */
  goTo(prompt, together = false) {
    [this.#inHand, this.#together, this.#changing] = [prompt.id, together, true];
    this.update();
    this.#refresh();
  }

  /** Plan an order that was picked somewhere else, for now or for when it is next asked. @param {string} id @param {Option} option */
  propose(id, { value, label }) {
    const prompt = this.prompts.find((each) => each.id === id);
    this.plans.make(id, value, label, this.state.scene.turn + (prompt ? 0 : 1));
    if (!prompt) return false;
    this.#showing = "";
    this.goTo(prompt);
    return true;
  }

  /** The prompts that the whole flight can answer alike. */
  get #flight() {
    const dials = this.prompts.filter(({ input }) => input.type === "dial");
    return dials.length > 1 ? dials : [];
  }

  /** The next prompt that should be looked at before all are given. */
  get #unseen() {
    // With miniatures, a title says how far a model may go, so each must be read.
    const sort = (/** @type {Prompt} */ prompt) =>
      this.state.game.miniatures ? prompt.title : kindOf(prompt);
    const seen = this.prompts.filter(({ id }) => this.#visited.has(id)).map(sort);
    return this.prompts.find(
      (prompt) =>
        !prompt.routine &&
        !this.#visited.has(prompt.id) &&
        !this.plans.isMade(prompt) &&
        (prompt.input.type === "route" || !seen.includes(sort(prompt))),
    );
  }

  async #foreseeAll() {
    const { prompts, plans } = this;
    const { step } = this.state.status;
    const answers = Object.fromEntries(
      prompts.map((prompt) => [prompt.id, plans.answerTo(prompt)]),
    );
    const found = prompts.length && (await this.#ask("plans", { answers }));
    if (!found || step !== this.state.status.step) return;
    for (const prompt of this.prompts)
      if (JSON.stringify(plans.answerTo(prompt)) === JSON.stringify(answers[prompt.id]))
        this.#foreseen[prompt.id] = found[prompt.id];
    this.#refresh();
  }

  /** @param {string} route @param {object} question */
  #ask(route, question) {
    return this.link
      .post(route, question)
      .catch((error) => (isStale(error) ? null : Promise.reject(error)));
  }

  /** Bring all but the picker up to date with the plans. */
  #refresh() {
    const { board, prompts, active } = this;
    const together = this.#together && this.#flight;
    board.flag("active", together ? together.map(({ unit }) => unit) : [active?.unit ?? null]);
    board.show(
      "sealed",
      prompts
        .filter((prompt) => prompt !== active)
        .map((prompt) => traceOf(board, this.plans, prompt, this.#foreseen[prompt.id])),
    );
    if (!active) return;
    const side = sideOf(this.state.game.sides, cardOf(this.state, active.unit)?.side ?? "");
    const who = together ? "The whole flight" : nameOf(this.state, active.unit);
    patch(this.#heading, sign(side), who, h("small", {}, active.title));
    const everyone =
      this.#flight.length > 0 &&
      button("Everyone", () => this.goTo(this.#flight[0], true), {
        "aria-pressed": this.#together,
        "data-key": "everyone",
      });
    patch(
      this.#chips,
      everyone,
      prompts.length > 1 &&
        prompts.map((prompt) => this.#chip(prompt, prompt === active && !together)),
    );
    const skip = button("Skip ahead", () => this.#commit("skip"), {
      title: "Give these orders, then take the usual choices until something needs thought",
    });
    const lasting = !this.#unseen && this.#foreseen[active.id]?.lasting;
    patch(
      this.#actions,
      lasting ? button("This turn only", () => this.#commit("orders")) : skip,
      this.state.game.hints && button("Hint", () => this.#coach(active), { "data-key": "hint" }),
      h(
        "button",
        { class: "primary confirm" },
        lasting ? "Go all the way" : this.#unseen ? "Next" : verbFor(this.plans, prompts, active),
      ),
    );
    patch(this.#extras, this.#standingOrders(active));
  }

  /** Plan what the ace would do, and say why. @param {Prompt} prompt */
  async #coach(prompt) {
    const showing = this.#showing;
    /** @type {Hint | null} */
    const hint = await this.#ask("hint", { prompt: prompt.id });
    if (!hint || showing !== this.#showing) return;
    this.plans.make(prompt.id, hint.answer, hint.label);
    const rest = this.prompts.filter((each) => each.id in hint.rest && !this.plans.isMade(each));
    for (const { id } of rest) this.plans.make(id, hint.rest[id]);
    this.#showing = "";
    this.goTo(prompt);
    const flight = rest.length > 0 && " The rest of the flight is set to match.";
    fill(this.#advice, hint.label && h("b", {}, `${hint.label}. `), hint.reason, flight);
    this.#advice.scrollIntoView({ block: "nearest" });
  }

  /** @param {Prompt} prompt @param {boolean} active */
  #chip(prompt, active) {
    const risky = !!this.#foreseen[prompt.id]?.warning;
    return button(tabLabel(this.plans, prompt, this.prompts, risky), () => this.goTo(prompt), {
      class: risky ? "risky" : this.plans.isMade(prompt) && "done",
      "aria-pressed": active,
      "data-key": prompt.id,
    });
  }

  /** @param {Prompt} active */
  #standingOrders(active) {
    const { standing } = this;
    const { atWill, waiting } = standing.now;
    const wait = () => {
      standing.set({ waiting: [...waiting, active.id] });
      this.plans.make(active.id, []);
      return this.#commit("orders");
    };
    return [
      (atWill || isShot(active)) &&
        tickBox(
          "Fire at will: take the best shots unasked",
          atWill,
          (atWill) => standing.set({ atWill }),
          "at-will",
        ),
      active.input.type === "route" &&
        !active.input.least &&
        button("Wait here until something happens", wait, { class: "small" }),
    ];
  }

  /** @param {Prompt} prompt */
  #present(prompt) {
    const { board, plans } = this;
    const showing = this.#showing;
    const current = () => showing === this.#showing;
    this.#visited.add(prompt.id);
    /** @type {Desk} */
    const desk = {
      prompt,
      board,
      start: plans.answerTo(prompt),
      planned: plans.optionFor(prompt),
      card: (unit) => cardOf(this.state, unit ?? ""),
      plan: (answer, label) => {
        if (!current()) return;
        const others = this.#together ? this.#flight : [];
        for (const { id, input } of [prompt, ...others])
          if (
            id === prompt.id ||
            ("options" in input && input.options.some(({ value }) => value === answer))
          )
            plans.make(id, answer, label);
        if (others.length) this.#foreseeAll();
        this.#refresh();
      },
      next: () => {
        const following = this.prompts.slice(
          this.prompts.findIndex(({ id }) => id === prompt.id) + 1,
        );
        const next = following.find((each) => each.kind === prompt.kind && !plans.isMade(each));
        if (next && !this.#together) this.goTo(next);
      },
      ask: async (wish) => {
        const found = await this.#ask("previews", { prompt: prompt.id, ...wish });
        return (current() && found) || [];
      },
      reveal: (points) => {
        const own = (this.#flight.length ? this.#flight : [prompt]).flatMap(
          ({ unit }) => board.token(unit) ?? [],
        );
        const token = board.token(prompt.unit);
        if (token && current())
          board.camera.frame([token, ...own].flatMap(cornersOf).concat(points));
      },
      show: (preview, ...more) => {
        if (!current()) return;
        board.show("preview", ...more, preview && board.foresee(prompt.unit, preview));
        fill(
          this.#outlook,
          preview?.note && h("p", {}, preview.note),
          preview?.lasting &&
            h("p", { class: "hint" }, "It will go on by itself, and stop if anything happens."),
          preview?.warning && h("p", { class: "warning" }, `⚠ ${preview.warning}`),
        );
        if (JSON.stringify(preview?.answer) !== JSON.stringify(plans.answerTo(prompt))) return;
        this.#foreseen[prompt.id] = preview;
        this.#refresh();
      },
    };
    this.desk = desk;
    fill(this.#outlook);
    fill(this.#advice);
    if (this.#typing.dataset.prompt !== prompt.id) this.#typed.value = "";
    this.#typing.dataset.prompt = prompt.id;
    this.#typed.placeholder = typeof prompt.default === "string" ? prompt.default : "L45 F3";
    const { input } = prompt;
    const typeable =
      input.type === "route" || ("open" in input && input.open && this.state.game.master);
    fill(
      this.#typing,
      h("summary", {}, "Type an order that is not offered"),
      labelled("Order", this.#typed, input.type === "route" ? LEGS : ""),
    );
    const focused = document.activeElement;
    const hadFocus = focused === document.body || this.contains(focused);
    const key =
      this.contains(focused) &&
      focused?.closest(".dial, .chips") &&
      focused.getAttribute("data-key");
    this.picker = pickerFor(desk);
    fill(
      this,
      form(
        () => this.#confirm(),
        this.#heading,
        this.#chips,
        this.#advice,
        this.picker.element,
        this.#outlook,
        this.#actions,
        this.#extras,
        typeable && this.#typing,
      ),
    );
    this.#refresh();
    if (!hadFocus) return;
    const again = key && this.querySelector(`[data-key="${CSS.escape(key)}"]`);
    const first = again || this.querySelector(".confirm");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    // A long list of targets may have been scrolled; the next order is read from its heading.
    this.#heading.scrollIntoView({ block: "nearest" });
  }

  async #tryTyped() {
    const text = this.#typed.value.trim();
    const [preview] = (text && (await this.desk?.ask({ answers: [text] }))) || [];
    if (text === this.#typed.value.trim()) this.desk?.show(preview);
  }

  async #confirm() {
    const [active, unseen] = [this.active, this.#unseen];
    if (!active || !unseen)
      return this.#commit(this.#foreseen[active?.id ?? ""]?.lasting ? "skip" : "orders");
    await this.#takeDown(active);
    this.goTo(unseen);
  }

  /** Wait for the last of the steering, or take what was typed. @param {Prompt} active */
  async #takeDown(active) {
    await this.picker?.settled?.();
    const text = this.#typed.value.trim();
    if (text) this.plans.make(active.id, text, text);
  }

  /** @param {"orders" | "skip"} how */
  async #commit(how) {
    const [{ active, plans }, showing] = [this, this.#showing];
    if (!active) return;
    await this.#takeDown(active);
    if (showing !== this.#showing) return;
    await this.#send(
      how,
      Object.fromEntries(this.prompts.map((prompt) => [prompt.id, plans.answerTo(prompt)])),
    );
  }

  /** @param {"orders" | "skip"} how @param {Record<string, Answer>} answers @returns {Promise<void>} */
  async #send(how, answers, allow = false) {
    if (this.#sending) return;
    this.#sending = true;
    const { game, status } = this.state;
    const planned = this.prompts.filter((prompt) => this.plans.isMade(prompt));
    const labels = planned.map((prompt) => this.plans.optionFor(prompt)?.label);
    // News of the next step may come before the reply, and must find a clean desk.
    this.#typed.value = "";
    this.plans.forget(Object.keys(answers));
    [this.#inHand, this.#together, this.#changing, this.#visited] = ["", false, false, new Set()];
    this.store.set({ missed: [], hurried: how === "skip", given: this.state.given + 1 });
    try {
      await this.link.command(how, { step: status.step, answers, ...(allow && { allow }) });
    } catch (error) {
      planned.forEach(({ id }, n) => this.plans.make(id, answers[id], labels[n]));
      if (!(error instanceof Refusal) || isStale(error)) throw error;
      this.#inHand = JSON.parse(this.#showing)[2];
      this.#changing = true;
      for (const id in answers) this.#visited.add(id);
      const overrule =
        error.rule &&
        game.master &&
        button("Allow it anyway", () => this.#send("orders", answers, true), { class: "small" });
      const cited = error.rule && h("small", {}, error.rule);
      return fill(
        this.#outlook,
        h("p", { class: "problem" }, `${error.message} `, cited, " ", overrule),
      );
    } finally {
      this.#sending = false;
    }
    const standing = this.state.status.step !== status.step && this.standing.answers(this.prompts);
    if (standing) this.#send("orders", standing);
    else if (this.state.status.step === status.step) this.update();
  }

  /** Whether a tap on the table meant something to the order in hand. @param {Point} at @param {string | null} unit */
  tap(at, unit) {
    const own = this.prompts.find((prompt) => prompt.unit === unit);
    if (!own) return this.picker?.tap?.(at, unit) ?? false;
    if (own.unit === this.active?.unit && !this.#together) return false;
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
