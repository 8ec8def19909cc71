// The line to one game: news comes down a socket, and commands go up by POST.

import { Refusal } from "../lib/api.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Game, Line, Prompt, Rulebook, Scene, Status } from "../lib/types.js" */
/** @typedef {{ fresh: boolean, scene: boolean, added: Line[], cut: boolean }} News */

const RETRY_MS = 700;

export class Link {
  // These are all filled by the first message, which `open` waits for.
  game = /** @type {Game} */ ({});
  scene = /** @type {Scene} */ ({});
  status = /** @type {Status} */ ({});
  /** @type {Prompt[]} */
  prompts = [];
  /** @type {Line[]} */
  journal = [];
  connected = false;
  /** @type {(news: News) => void} */
  heard = () => {};
  /** @type {(connected: boolean, refusal?: string) => void} */
  lineChanged = () => {};
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {Api} api @param {string} id @param {string} seat @param {AbortSignal} signal */
  constructor(api, id, seat, signal) {
    this.api = api;
    this.id = id;
    this.seat = seat;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#hangUp());
    // A phone that has slept may hold a socket that looks open and is not.
    document.addEventListener("visibilitychange", () => document.hidden || this.#dial(), {
      signal,
    });
  }

  /**
   * A game master starts as an onlooker, so that nothing secret shows before they choose a seat.
   * @param {Api} api @param {string} id @param {AbortSignal} signal
   */
  static async open(api, id, signal, masterSeat = "") {
    const { seat, master } = await api.get(`games/${encodeURIComponent(id)}/who`);
    const link = new Link(api, id, master ? masterSeat : seat, signal);
    await new Promise((resolve) => {
      link.heard = resolve;
      link.#dial();
    });
    return link;
  }

  /** @param {string} seat */
  sit(seat) {
    if (seat === this.seat) return;
    this.seat = seat;
    this.#dial();
  }

  /** @param {string} route */
  path(route) {
    const joint = route.includes("?") ? "&" : "?";
    return `games/${encodeURIComponent(this.id)}/${route}${joint}seat=${encodeURIComponent(this.game.seat ?? this.seat)}`;
  }

  /** @param {string} route */
  get(route) {
    return this.api.get(this.path(route));
  }

  /** @param {string} route @param {unknown} body */
  post(route, body) {
    return this.api.post(this.path(route), body);
  }

  /** @param {string} name @param {Record<string, unknown>} details */
  command(name, details = {}) {
    return this.post("commands", { command: { do: name, step: this.status.step, ...details } });
  }

  /** @returns {Promise<Rulebook>} */
  rulebook() {
    return this.get("rules");
  }

  /** @param {string} unit */
  nameOf(unit) {
    return this.scene.cards.find((card) => card.unit === unit)?.name ?? unit;
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = null;
    if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket?.close();
  }

  #dial() {
    this.#hangUp();
    if (this.signal.aborted) return;
    const query = new URLSearchParams({ key: this.api.key, seat: this.seat });
    const socket = (this.#socket = new WebSocket(
      `ws://${location.host}/api/games/${encodeURIComponent(this.id)}/socket?${query}`,
    ));
    let fresh = true;
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const { journal, ...sections } = JSON.parse(data);
      const before = this.journal.length;
      if (journal) this.journal = this.journal.filter((line) => (line.step ?? 0) <= journal.keep);
      const cut = this.journal.length < before;
      this.journal = this.journal.concat(journal?.lines ?? []);
      Object.assign(this, sections);
      if (!this.connected) this.lineChanged((this.connected = true));
      this.heard({ fresh, scene: "scene" in sections, added: journal?.lines ?? [], cut });
      fresh = false;
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.lineChanged((this.connected = false));
      this.#retry(socket);
    };
  }

  /** @param {WebSocket} lost */
  async #retry(lost) {
    while (lost === this.#socket) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      try {
        await this.get("who");
        if (lost === this.#socket) this.#dial();
      } catch (error) {
        if (error instanceof Refusal && error.status) return this.lineChanged(false, error.message);
      }
    }
  }
}
