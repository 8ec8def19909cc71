// Plays out what happens, and so decides which moment is on show.

import { define, Panel } from "../table/panel.js";
import { present } from "../table/state.js";
import { fireworks, glide } from "./motion.js";

/** @import { Board } from "../board/board.js" */
/** @import { Link } from "../table/link.js" */

export class Theatre extends Panel {
  /** @param {Link} link @param {Board} board @param {boolean} projector */
  constructor(link, board, projector) {
    super(link, ["scene", "story", "replaying"]);
    this.board = board;
    this.projector = projector;
  }

  update() {
    const { board, state } = this;
    if (state.replaying) return;
    const was = new Map(state.shown.scene.tokens.map((token) => [token.unit, token]));
    const events = state.story.slice(state.shown.told).flatMap((action) => action.events);
    this.store.set({ shown: present(state) });
    queueMicrotask(() => {
      for (const [unit, { node, turned, token }] of board.pieces)
        glide(node, turned, was.get(unit) ?? token, token);
      fireworks(board.layers.effects, events, (unit) => board.token(unit) ?? was.get(unit ?? ""));
    });
  }
}
define("theatre", Theatre);

/** @param {Link} _link @returns {[string, () => unknown][]} */
export function theatreItems(_link) {
  return [];
}
