// With miniatures there is no map: this says how to set the models out, how to move them, and what
// has come of it.

import { Board } from "../board/board.js";
import { thrown } from "../lib/dice.js";
import { button, h, patch } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { sideOf, sign } from "../lib/widgets.js";
import { define, Panel } from "./panel.js";
import { cardOf } from "./state.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Entry } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

const MOST_RESULTS = 8;

export class Tabletop extends Panel {
  /** Whether the map has been asked for, or put away. Until then it shows until play begins. @type {boolean | null} */
  #mapWanted = null;
  #lists = h("div", { class: "lists", tabindex: 0, role: "region", "aria-label": "On the table" });
  /** How much of the story had been told when each seat last gave orders here. @type {Map<string, number>} */
  #toldAtOrder = new Map();
  /** The table's size, and then each model's place, by its unit. @type {Map<string, string>} */
  #places = new Map();
  /** The turn in which each reinforcement was seen to come. @type {Map<string, number>} */
  #arrivals = new Map();
  #bar = h("div", { class: "row ends" });

  /** @param {Link} link @param {Artwork} art */
  constructor(link, art) {
    super(link, ["shown", "game", "given"]);
    this.map = new Board(art, { tap: () => {}, grab: () => null });
    this.append(this.#bar, this.map.element, this.#lists);
    const { picture } = link.state.game;
    if (picture) this.map.lay(link.api.fetch("GET", link.path("picture")), picture);
  }

  /** @param {State | null} before */
  update(before) {
    const { game, story, shown } = this.state;
    if (before?.game.seat !== game.seat) this.#fetchMap();
    else if (this.#noteArrivals(before)) this.#fetchMap();
    if (before && before.given !== this.state.given) this.#toldAtOrder.set(game.seat, shown.told);
    const told = story.slice(0, shown.told);
    const events = told.flatMap((action) => action.events).filter(({ text }) => text);
    const moves = events.filter(({ kind }) => kind === "moved" || kind === "spotted");
    const results = told.filter(({ weight }) => weight !== "routine").slice(-MOST_RESULTS);
    const isWild = (/** @type {Entry} */ { unit }) => !cardOf(this.state, unit ?? "")?.side;
    const begun =
      shown.scene.turn > 1 ||
      !moves.every(isWild) ||
      events.some(({ kind }) => kind === "attacked");
    const mapped = this.#mapWanted ?? (!this.state.given && !begun);
    const toggle = () => {
      this.#mapWanted = !mapped;
      this.update(this.state);
    };
    const title = mapped ? "Set the models out" : shown.scene.phase;
    patch(
      this.#bar,
      h("h2", {}, title),
      mapped && button("Places", () => this.#listPlaces(), { class: "small" }),
      button(mapped ? "Hide" : "Map as set out", toggle, { class: "small" }),
    );
    this.map.element.classList.toggle("put-away", !mapped);
    this.#lists.hidden = mapped;
    // Animals move last, so their moves are still to be made as the next turn begins.
    const recent = moves.filter((line) => line.turn + +isWild(line) >= shown.scene.turn);
    const own = (/** @type {Entry} */ { unit }) =>
      +(cardOf(this.state, unit ?? "")?.seat === game.seat);
    recent.sort((a, b) => b.turn - a.turn || own(b) - own(a));
    const outcomes = results.reverse().map(({ headline, weight, events }) =>
      h(
        "li",
        { class: weight },
        h("span", {}, headline),
        events
          .flatMap((event) => event.rolls ?? [])
          .slice(0, 2)
          .map(thrown),
      ),
    );
    // Moves come first until the seat has given orders since, by when they will have been made.
    const unmade = told
      .slice(this.#toldAtOrder.get(game.seat) ?? 0)
      .some((action) => action.events.some((line) => recent.includes(line)));
    const sections = [
      recent.length > 0 &&
        h(
          "section",
          { "data-key": "moves", class: !unmade && "made" },
          h("h3", {}, unmade ? "Move the models" : "Moves made"),
          h(
            "ul",
            { class: "moves" },
            recent.map((line) => this.move(line)),
          ),
        ),
      outcomes.length > 0 &&
        h(
          "section",
          { "data-key": "results" },
          h("h3", {}, "Latest results"),
          h("ul", { class: "results" }, outcomes),
        ),
    ];
    const newcomers = [...this.#arrivals]
      .filter(([unit, turn]) => turn === shown.scene.turn && this.#places.has(unit))
      .map(([unit]) => h("li", {}, this.#places.get(unit)));
    patch(
      this.#lists,
      newcomers.length > 0 &&
        h(
          "section",
          { "data-key": "arrivals" },
          h("h3", {}, "Set out the reinforcements"),
          h("ul", { class: "moves" }, newcomers),
        ),
      unmade && !this.state.status.outcome ? sections : sections.reverse(),
      ![...sections, ...newcomers].some(Boolean) &&
        h("p", {}, "Moves to make and results will be listed here."),
    );
  }

  /** Say whether any of a side's units has come into play. @param {State} before */
  #noteArrivals(before) {
    const { cards, turn } = this.state.shown.scene;
    const were = new Set(
      before.shown.scene.cards.filter(({ gone }) => gone !== "in reserve").map(({ unit }) => unit),
    );
    const come = cards.filter(({ unit, side, gone }) => side && !gone && !were.has(unit));
    for (const { unit } of come) this.#arrivals.set(unit, turn);
    return come.length > 0;
  }

  /** @param {Entry} line */
  move({ unit, text, turn }) {
    const { game, shown } = this.state;
    const card = cardOf(this.state, unit ?? "");
    const earlier = turn < shown.scene.turn && h("small", {}, " (last turn)");
    return h(
      "li",
      { class: card?.seat && card.seat === game.seat && "own" },
      sign(sideOf(game.sides, card?.side ?? "")),
      text,
      earlier,
    );
  }

  #listPlaces() {
    const [size, ...each] = this.#places.values();
    dialog(
      "Where the models go",
      h("p", {}, size),
      h(
        "ul",
        { class: "stack" },
        each.map((line) => h("li", {}, line)),
      ),
    );
  }

  async #fetchMap() {
    const { seat, sides } = this.state.game;
    this.map.element.classList.add("unseen"); // It may have the last seat's secrets on it.
    this.#places = new Map();
    const { scene, places } = await this.link.get("layout");
    if (seat !== this.state.game.seat) return;
    this.#places = new Map(places);
    this.map.draw(scene, sides);
    this.map.element.classList.remove("unseen");
    this.update(this.state);
  }
}
define("tabletop", Tabletop);
