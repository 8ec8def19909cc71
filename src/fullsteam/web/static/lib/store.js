// One state for a page, which its panels watch.

/** @template {object} S */
export class Store {
  /** @type {Set<{ keys: (keyof S)[], seen: S, tell(before: S): void }>} */
  #watchers = new Set();
  #telling = false;

  /** @param {S} state It is replaced, never changed, so that a part can be compared by identity. */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<S>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    if (this.#telling) return; // A watcher set this, and the loop below will pass it on.
    this.#telling = true;
    for (let told; told !== this.state;) {
      told = this.state;
      for (const watcher of this.#watchers) {
        const before = watcher.seen;
        if (watcher.keys.every((key) => before[key] === this.state[key])) continue;
        watcher.seen = this.state;
        try {
          watcher.tell(before);
        } catch (error) {
          reportError(error); // One broken panel must not freeze the rest.
        }
      }
    }
    this.#telling = false;
  }

  /**
   * Call `tell` with the state as it was, whenever any of these parts changes. Returns how to stop.
   * @param {(keyof S)[]} keys @param {(before: S) => void} tell
   */
  watch(keys, tell) {
    const watcher = { keys, seen: this.state, tell };
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}
