// The line to one game: news comes down a socket into the store, and commands go up by POST.

import { Refusal } from "../lib/api.js";
import { Store } from "../lib/store.js";
import { present } from "./state.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Instalment, Rulebook, Talk } from "../lib/types.js" */
/** @import { State } from "./state.js" */

const RECONNECTING = "Reconnecting. Nothing is lost: every step is saved.";
const RETRY_MS = 700;
const TOO_BUSY = 429;
const REFUSED = 1008;
const SECOND_TAP_MS = 1500;
// Silence is counted in ticks, not by the clock, since a hidden page's timers run slow.
const TICK_MS = 1000;
const HEARTBEAT_TICKS = 3;
const LOST_TICKS = 7;
const SLOW_DIAL_TICKS = 2;
const MOST_DIAL_TICKS = 30;

/** Whether a request was for a game that has since moved on. @param {unknown} error */
export function isStale(error) {
  return error instanceof Refusal && error.status === 409;
}

export class Link {
  // The first message, which `open` waits for, brings all the rest.
  store = new Store(
    /** @type {State} */ (
      /** @type {Partial<State>} */ ({
        story: [],
        chat: [],
        unread: 0,
        offline: "",
        replaying: false,
        selected: null,
        inHand: null,
        given: 0,
        missed: [],
        hurried: false,
        tab: "Log",
        drawerOpen: false,
      })
    ),
  );
  /** @type {WebSocket | null} */
  #socket = null;
  /** Ticks since the socket was dialled, or last heard from. */
  #silence = 0;
  #answered = false;
  /** How many ticks a dial may take. It grows, in case the line is only slow. */
  #patience = LOST_TICKS;
  /** Gives up on each request that is under way. @type {Set<(cause: Refusal) => void>} */
  #underWay = new Set();
  /** @type {Map<string, Promise<unknown>>} */
  #sending = new Map();
  #commandedAt = -Infinity;
  #turnedAway = () => {};
  /** Whether this screen has the host's key. */
  host = false;

  /** @param {Api} api @param {string} id @param {string} seat @param {AbortSignal} signal */
  constructor(api, id, seat, signal) {
    this.api = api;
    this.id = id;
    /** The seat of this screen's key, unless that is the game master's. */
    this.holder = seat;
    this.seat = seat;
    this.signal = signal;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#hangUp();
    });
    // A phone that has slept, or changed networks, may hold a socket that looks open and is not.
    const wake = () => document.hidden || this.#dial();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    addEventListener("online", wake, { signal });
  }

  /**
   * A game master starts as an onlooker, so that nothing secret shows before they choose a seat.
   * @param {Api} api @param {string} id @param {AbortSignal} signal
   */
  static async open(api, id, signal, masterSeat = "") {
    const { seat, master, host } = await api.get(`games/${encodeURIComponent(id)}/who`);
    const link = new Link(api, id, master ? masterSeat : seat, signal);
    link.host = host;
    await new Promise((resolve, reject) => {
      link.store.watch(["game"], resolve);
      link.#turnedAway = () =>
        reject(new Error("This link is open on too many screens. Close one, and reload."));
      link.#dial();
    });
    link.store.set({ shown: present(link.state) });
    return link;
  }

  get state() {
    return this.store.state;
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
    return `games/${encodeURIComponent(this.id)}/${route}${joint}seat=${encodeURIComponent(this.state.game?.seat ?? this.seat)}`;
  }

  /** @param {string} route */
  get(route) {
    return this.api.get(this.path(route));
  }

  /** @param {string} route @param {unknown} body @returns {Promise<any>} */
  post(route, body) {
    return new Promise((resolve, reject) => {
      this.#underWay.add(reject);
      this.api
        .post(this.path(route), body)
        .then(resolve, reject)
        .finally(() => this.#underWay.delete(reject));
    });
  }

  /** A second tap joins the first, or does nothing. @param {string} name @param {Record<string, unknown>} details */
  command(name, details = {}) {
    const command = { do: name, step: this.state.status.step, ...details };
    const words = JSON.stringify(command);
    const sent =
      this.#sending.get(words) ?? this.#send(command).finally(() => this.#sending.delete(words));
    this.#sending.set(words, sent);
    return sent;
  }

  /** @param {Record<string, unknown>} command */
  async #send(command) {
    const again = this.#sending.size > 0 || performance.now() - this.#commandedAt < SECOND_TAP_MS;
    try {
      await this.post("commands", { command });
      this.#commandedAt = performance.now();
    } catch (error) {
      if (!(again && isStale(error))) throw error;
    }
  }

  /** @returns {Promise<Rulebook>} */
  rulebook() {
    return this.get("rules");
  }

  /** A socket that is dropped on the way never closes, so only its silence tells. */
  #tick() {
    const socket = this.#socket;
    if (!socket) return;
    this.#silence += 1;
    if (!this.#answered) {
      if (this.#silence === SLOW_DIAL_TICKS) this.store.set({ offline: RECONNECTING });
      if (this.#silence < this.#patience) return;
      this.#patience = Math.min(2 * this.#patience, MOST_DIAL_TICKS);
      this.#giveUp();
    } else if (this.#silence >= LOST_TICKS) this.#giveUp();
    else if (this.#silence === HEARTBEAT_TICKS && socket.readyState === WebSocket.OPEN)
      socket.send("");
  }

  #giveUp() {
    this.store.set({ offline: RECONNECTING });
    const cause = new Refusal("The line dropped. If that was not done, do it again.", 0);
    for (const reject of this.#underWay) reject(cause);
    this.#underWay.clear();
    this.#dial();
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = null;
    if (socket?.readyState !== WebSocket.CONNECTING) return socket?.close();
    // Closing it at once would be logged as an error, but while it hangs it holds up the next.
    socket.onopen = () => socket.close();
    setTimeout(() => socket.close(), TICK_MS);
  }

  #dial() {
    this.#hangUp();
    if (this.signal.aborted) return;
    const query = new URLSearchParams({ seat: this.seat });
    const socket = (this.#socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/games/${encodeURIComponent(this.id)}/socket?${query}`,
    ));
    [this.#silence, this.#answered] = [0, false];
    socket.onopen = () => socket.send(this.api.key);
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      [this.#silence, this.#answered, this.#patience] = [0, true, LOST_TICKS];
      if (data !== "{}") this.#hear(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (socket !== this.#socket) return;
      if (code === REFUSED && !this.state.game) return (this.#hangUp(), this.#turnedAway());
      this.store.set({ offline: RECONNECTING });
      this.#retry(socket);
    };
  }

  /** @param {Omit<Partial<State>, "story"> & { story?: Instalment, talk?: Talk }} news */
  #hear({ story: next, talk, ...sections }) {
    const before = this.state.story;
    const story = next
      ? before.filter(({ step }) => step <= next.keep).concat(next.actions)
      : before;
    const chat = talk ? this.state.chat.slice(0, talk.keep).concat(talk.lines) : this.state.chat;
    this.store.set({ ...sections, story, chat, offline: "" });
  }

  /** @param {WebSocket} lost */
  async #retry(lost) {
    while (lost === this.#socket) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      try {
        await this.get("who");
        if (lost === this.#socket) this.#dial();
      } catch (error) {
        if (error instanceof Refusal && error.status && error.status !== TOO_BUSY) {
          this.#hangUp();
          dispatchEvent(new Event("hashchange")); // Opening it afresh says why it cannot be.
        }
      }
    }
  }
}
