// What is about to happen by itself.

import { h } from "../lib/dom.js";
import { define, Panel } from "./panel.js";

/** @import { Link } from "./link.js" */

export class Due extends Panel {
  /** @param {Link} link */
  constructor(link) {
    super(link, ["shown", "status"]);
    this.className = "due";
  }

  render() {
    const { shown, scene, status } = this.state;
    const over = status.outcome && shown.scene === scene;
    const items = shown.scene.due.map(({ text }) => h("li", {}, text));
    return !over && items.length > 0 && [h("h3", {}, "Due now"), h("ul", { tabindex: 0 }, items)];
  }
}
define("due", Due);
