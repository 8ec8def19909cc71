// All that the panels of a game's page know.

/** @import { Action, Game, Prompt, Said, Scene, Status } from "../lib/types.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Scene} scene The present, as this seat may know it.
 * @property {Status} status
 * @property {Prompt[]} prompts
 * @property {Action[]} story
 * @property {Said[]} chat
 * @property {number} unread How much of the chat this screen has yet to show.
 * @property {string} offline Why the server is not being heard, if it is not.
 * @property {Shown} shown The moment on show, which lags while it is played out, or in a replay.
 * @property {boolean} replaying Whether it was the viewer who went back.
 * @property {string | null} selected The unit whose sheet and arcs are open.
 * @property {Prompt | null} inHand The order being made up.
 * @property {number} given How many times this screen has given orders.
 * @property {Action[]} missed What was not played out.
 * @property {boolean} hurried Whether the last order was to skip ahead, so that nothing is played out.
 * @property {"Log" | "Units" | "Chat" | "Game master" | "Rulings"} tab
 * @property {boolean} drawerOpen Whether the tab has slid over a phone's screen.
 */
/** @typedef {{ scene: Scene, told: number }} Shown `told` counts the story's actions so far. */

export const FIRST_STEP = 1;

/** @param {Pick<State, "scene" | "story">} state @returns {Shown} */
export function present({ scene, story }) {
  return { scene, told: story.length };
}

/** Whether the table on show is the one on which orders will be given. @param {State} state */
export function isLive({ shown, scene, story, replaying }) {
  return !replaying && shown.scene === scene && shown.told === story.length;
}

/** @param {State} state @param {string} unit */
export function cardOf({ scene }, unit) {
  return scene.cards.find((card) => card.unit === unit);
}

/** @param {State} state @param {string} unit */
export function nameOf(state, unit) {
  return cardOf(state, unit)?.name ?? unit;
}

/** `fire-2` is a kind of `fire`. @param {Prompt} prompt */
export function kindOf({ kind }) {
  return kind.split("-")[0];
}
