// The log, the units and the game master's tools: tabs, which on a phone slide over the order.

import { button, h, patch } from "../lib/dom.js";
import { define, Panel } from "./panel.js";

/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

export class Drawer extends Panel {
  #list = h("div", { class: "tab-list" });

  /** @param {Link} link @param {Partial<Record<State["tab"], HTMLElement>>} tabs */
  constructor(link, tabs) {
    super(link, ["tab", "drawerOpen", "status", "given", "unread"]);
    this.tabs = /** @type {[State["tab"], HTMLElement][]} */ (Object.entries(tabs));
    this.className = "tabs drawer";
    this.append(this.#list, ...Object.values(tabs));
    this.addEventListener("keydown", ({ key }) => key === "Escape" && this.shut());
    // Whoever opens a line or a sheet wants room to read it.
    for (const tab of Object.values(tabs))
      tab.addEventListener("click", () => this.store.set({ drawerOpen: true }), { capture: true });
  }

  shut() {
    this.store.set({ drawerOpen: false });
  }

  /** @param {State | null} before */
  update(before) {
    const { tab, drawerOpen, replaying, unread } = this.state;
    // Whoever is down in the log must see that it is their turn.
    if (before && drawerOpen && !replaying && isWanted(this.state) && !isWanted(before))
      this.shut();
    if (before && drawerOpen && before.given !== this.state.given) this.shut();
    const buttons = this.tabs.map(([name]) =>
      button(
        [name, name === "Chat" && unread > 0 && h("b", { class: "badge" }, unread)],
        () => this.store.set({ tab: name, drawerOpen: !drawerOpen || name !== tab }),
        {
          "aria-pressed": name === tab,
          "data-key": name,
        },
      ),
    );
    const close = button("✕", () => this.shut(), { class: "shut", "aria-label": `Close: ${tab}` });
    patch(this.#list, buttons, close);
    for (const [name, panel] of this.tabs) panel.hidden = name !== tab;
    this.classList.toggle("open", drawerOpen);
  }
}
define("drawer", Drawer);

/** @param {State} state */
function isWanted({ game, status }) {
  return game.seat in status.waiting || !!status.outcome;
}
