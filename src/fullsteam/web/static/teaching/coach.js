// Tells a newcomer what the game is about.

import { h } from "../lib/dom.js";
import { define, Panel } from "../table/panel.js";
import { briefing } from "./briefing.js";

/** @import { Board } from "../board/board.js" */
/** @import { Link } from "../table/link.js" */

export class Coach extends Panel {
  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["game", "story"]);
    this.board = board;
  }

  render() {
    const { game, story } = this.state;
    return !story.length && h("details", {}, h("summary", {}, "Briefing"), briefing(game));
  }
}
define("coach", Coach);
