// A part of a game's page: a custom element that watches the store, and updates in place.

import { patch } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

export class Panel extends HTMLElement {
  #stop = () => {};

  /** @param {Link} link @param {(keyof State)[]} watches The parts of the state that it shows. */
  constructor(link, watches) {
    super();
    this.link = link;
    this.store = link.store;
    this.watches = watches;
  }

  get state() {
    return this.store.state;
  }

  connectedCallback() {
    this.#stop = this.store.watch(this.watches, (before) => this.update(before));
    this.update(null);
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {State | null} _before The state when it was last updated, if it has been. */
  update(_before) {
    patch(this, this.render());
  }

  /** @returns {Child} */
  render() {
    return null;
  }
}

/** A panel `name` is the element `fs-name`. @param {string} name @param {CustomElementConstructor} panel */
export function define(name, panel) {
  customElements.define(`fs-${name}`, panel);
}
