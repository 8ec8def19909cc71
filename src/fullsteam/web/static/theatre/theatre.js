// Plays out what happens, and so decides which moment is on show. The game never waits for it.

import { cornersOf } from "../board/shapes.js";
import { thrown } from "../lib/dice.js";
import { button, fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { menu } from "../lib/notices.js";
import { paceNow, PACES, setPace } from "../lib/pace.js";
import { define, Panel } from "../table/panel.js";
import { FIRST_STEP, isLive, present } from "../table/state.js";
import { Actor, afterMoving, settled, touchedBy } from "./acting.js";
import { Motion } from "./motion.js";

/** @import { Board } from "../board/board.js" */
/** @import { Action, Scene } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */
/** @import { State } from "../table/state.js" */

const MOST_THROWS = 4;
const MOST_BEHIND = { turns: 3, actions: 60 }; // Further behind, a player is told what they missed.
const HURRIED = 3;
const UNHURRIED_ACTIONS = 8; // With more to get through, each is played faster.

const isNews = (/** @type {Action} */ { weight }) => weight !== "routine";

export class Theatre extends Panel {
  /** The performance under way, which stops once it is no longer this. @type {object | null} */
  #run = null;
  #hurried = false;
  #caption = h("div", { class: "said", role: "status" });

  /** A `projector` plays everything out, however far behind. @param {Link} link @param {Board} board @param {boolean} projector */
  constructor(link, board, projector) {
    super(link, ["scene", "story", "replaying", "game"]);
    this.board = board;
    this.projector = projector;
    this.motion = new Motion(board);
    this.actor = new Actor(this.motion);
    this.hidden = true;
    const hurry = () => {
      this.#hurried = true;
      this.motion.hurry(HURRIED * paceNow());
    };
    const controls = [
      button("Hurry", hurry, { class: "small" }),
      button("Skip", () => this.skip(), { class: "small skip-show" }),
    ];
    this.append(this.#caption, h("div", { class: "row" }, !projector && controls));
    const { signal } = link;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#run && this.skip(), {
      signal,
    });
    signal.addEventListener("abort", () => this.#stop());
  }

  get #seenKey() {
    return `seen.${this.link.id}`;
  }

  /** @param {State | null} before */
  update(before) {
    const { story, shown, replaying, hurried, game } = this.state;
    if (replaying) return this.#stop();
    if (before?.replaying) return this.#catchUp([]);
    if (before && isLive(this.state)) return;
    if (!before) {
      const seen = recall(this.#seenKey, Infinity);
      const unseen = story.filter(({ step }) => step > seen);
      if (!paceNow() || document.hidden || !unseen.some(isNews)) return this.#catchUp(unseen);
      return void this.#playFrom(story.at(-unseen.length - 1)?.step ?? FIRST_STEP);
    }
    if (before.game.seat !== game.seat) return this.#changeEyes(before);
    const last = shown.told - 1;
    if (before.story[last] !== story[last] && before.story[last]?.step !== story[last]?.step)
      return this.#catchUp([]); // It was undone.
    const unseen = story.slice(shown.told);
    const behind =
      this.state.scene.turn - shown.scene.turn > MOST_BEHIND.turns ||
      unseen.filter(isNews).length > MOST_BEHIND.actions;
    const edited = unseen.some(({ events }) => events[0].kind === "edited");
    if (!paceNow() || hurried || document.hidden || (behind && !this.projector)) this.skip();
    else if (edited && !this.#run) this.#catchUp([]);
    else if (!this.#run) this.#perform();
  }

  /** A shared screen is passed on as a step begins, so the step is shown as the next seat may see it. @param {State} before */
  #changeEyes(before) {
    if (!this.#run) return this.#catchUp([]);
    this.#playFrom(before.story[this.state.shown.told - 1]?.step ?? FIRST_STEP);
  }

  /** Play out all that has happened since a step. @param {number} step */
  async #playFrom(step) {
    const { story, scene } = this.state;
    this.#stop();
    const run = (this.#run = {});
    const told = story.filter((action) => action.step <= step).length;
    this.store.set({ shown: { scene: { ...scene, tokens: [], cards: [], due: [] }, told } });
    const was = await this.link.get(`steps/${step}`).catch(() => scene);
    if (this.#run !== run) return;
    this.store.set({ shown: { scene: was, told } });
    this.#perform();
  }

  /** Go straight to the present, and say what was passed over. */
  skip() {
    this.#catchUp(this.state.story.slice(this.state.shown.told));
  }

  /** @param {Action[]} unseen */
  #catchUp(unseen) {
    const { story, status, missed, shown } = this.state;
    this.#stop();
    const steps = new Set(missed.map(({ step }) => step));
    const kept = story
      .slice(0, story.length - unseen.length)
      .filter((action) => steps.has(action.step) && isNews(action));
    const news = unseen.filter(isNews);
    // A projector keeps only the latest news; a player's stays until their next order.
    const told = this.projector && news.length ? news : [...kept, ...news];
    const hurried = this.state.hurried && !unseen.length;
    this.store.set({
      shown: isLive(this.state) ? shown : present(this.state),
      missed: told,
      hurried,
    });
    remember(this.#seenKey, status.step);
    if (!(this.state.game.seat in status.waiting))
      queueMicrotask(() => this.board.camera.frame(this.state.scene.tokens.flatMap(cornersOf)));
  }

  #stop() {
    this.#run = null;
    this.#hurried = false;
    this.hidden = true;
    this.board.camera.covered = 0;
    this.motion.stop();
  }

  async #perform() {
    const run = (this.#run = {});
    this.store.set({ missed: [] });
    try {
      do await this.#playStep(run);
      while (this.#run === run && !isLive(this.state));
    } finally {
      if (this.#run === run) this.#catchUp([]);
    }
  }

  /** @param {object} run */
  async #playStep(run) {
    const { actor, store } = this;
    const { story, shown, status, scene: now } = this.state;
    const unseen = story.slice(shown.told);
    // Steps in which nothing much happens are run into the next, as far as the end of a turn.
    const thisTurn = unseen.filter(({ turn }) => turn === unseen[0].turn);
    const step = (thisTurn.find(isNews) ?? thisTurn.at(-1))?.step;
    const actions = unseen.filter((action) => action.step <= (step ?? 0));
    /** @type {Scene} */
    const after =
      actions.length === unseen.length || step === status.step
        ? now
        : await this.link.get(`steps/${step}`).catch(() => now);
    /** Show a scene, once the board has drawn it; or say that the show has been stopped. */
    const goOn = async (/** @type {Scene} */ scene, /** @type {number} */ told) => {
      if (this.#run === run) store.set({ shown: { scene, told } });
      await Promise.resolve();
      return this.#run === run;
    };
    const pace = (/** @type {number} */ haste) =>
      this.motion.hurry(
        paceNow() * (this.#hurried ? HURRIED : Math.min(HURRIED, Math.max(1, haste))),
      );

    let scene = afterMoving(shown.scene, after);
    if (!(await goOn(scene, shown.told))) return;
    this.#say(null);
    pace(1);
    await actor.move(shown.scene);
    pace(unseen.filter(isNews).length / UNHURRIED_ACTIONS);
    for (const [index, action] of actions.entries()) {
      if (action.weight === "routine") continue;
      if (this.#run !== run) return;
      this.#say(action, false);
      await actor.attempt(action);
      if (this.#run !== run) return;
      this.#say(action);
      await actor.outcome(action, after);
      const later = new Set(actions.slice(index + 1).flatMap(touchedBy));
      scene = settled(scene, after, new Set(touchedBy(action).filter((unit) => !later.has(unit))));
      if (!(await goOn(scene, shown.told + index + 1))) return;
      await actor.linger(action);
    }
    await goOn(after, shown.told + actions.length);
  }

  /** The dice come first, and then the words. @param {Action | null} action */
  #say(action, inWords = true) {
    this.hidden = false;
    this.className = action?.weight ?? "quiet";
    const rolls = action?.events.flatMap((event) => event.rolls ?? []) ?? [];
    if (!action || !inWords)
      fill(
        this.#caption,
        h("p", { class: "headline" }),
        h("div", { class: "row dice" }, rolls.slice(0, MOST_THROWS).map(thrown)),
      );
    else this.#caption.firstElementChild?.append(action.headline);
    const onTheBoard = action && this.parentElement?.contains(this.board.element);
    this.board.camera.covered = onTheBoard ? this.offsetHeight + 20 : 0;
  }
}
define("theatre", Theatre);

/** @returns {[string, () => unknown][]} */
export function theatreItems() {
  const paces = Object.entries(PACES).map(([name, pace]) => {
    /** @type {[string, () => unknown]} */
    const item = [pace === paceNow() ? `✓ ${name}` : name, () => setPace(pace)];
    return item;
  });
  return [["Animation…", () => menu("Animation on this screen", paces)]];
}
