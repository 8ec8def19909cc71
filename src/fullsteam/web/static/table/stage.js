// The board, showing whatever moment is on show, and the arcs of the selected unit.

import { overlay } from "../board/shapes.js";
import { sideView } from "../board/side-view.js";
import { h, patch } from "../lib/dom.js";
import { define, Panel } from "./panel.js";
import { isLive } from "./state.js";
import { Tabletop } from "./tabletop.js";

/** @import { Board } from "../board/board.js" */
/** @import { Token } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

export class Stage extends Panel {
  #inset = h("div");
  /** @type {Token | undefined} */
  #arcsOf;

  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["shown", "scene", "story", "replaying", "selected", "inHand"]);
    this.board = board;
    const { picture, miniatures } = link.state.game;
    this.append(
      ...(miniatures
        ? [new Tabletop(link, board.art)]
        : [board.element, board.tools(), this.#inset]),
    );
    if (picture && !miniatures) board.lay(link.api.fetch("GET", link.path("picture")), picture);
  }

  /** @param {State | null} before */
  update(before) {
    const { board, state } = this;
    if (state.shown.scene !== before?.shown.scene) board.draw(state.shown.scene, state.game.sides);
    board.element.classList.toggle("past", !isLive(state));
    board.element.classList.toggle("replaying", state.replaying);
    board.flag("selected", [state.selected]);
    patch(
      this.#inset,
      sideView(state.shown.scene, state.game.sides, [state.selected, state.inHand?.unit]),
    );
    this.showArcs();
  }

  /** On a phone the sheet slides up only if there is no order for it to hide. @param {string | null} unit */
  select(unit) {
    const { tab, inHand } = this.state;
    if (!unit) return this.store.set({ selected: null, drawerOpen: false });
    if (tab === "Game master") return this.store.set({ selected: unit });
    const again = unit === this.state.selected;
    this.store.set({ selected: unit, tab: "Units", drawerOpen: again || !inHand });
  }

  async showArcs() {
    const wanted = () => (isLive(this.state) ? this.board.token(this.state.selected) : undefined);
    const token = wanted();
    if (token === this.#arcsOf) return;
    this.#arcsOf = token;
    const arcs = token ? await this.link.get(`units/${encodeURIComponent(token.unit)}/arcs`) : [];
    if (token === wanted()) this.board.show("arcs", arcs.map(overlay));
  }
}
define("stage", Stage);
