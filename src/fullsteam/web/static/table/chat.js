// Talk at the table: for everyone or for one's own side, and pointing at the board.

import { caption } from "../board/shapes.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { toast } from "../lib/notices.js";
import { seatName, sideOf, sign, timeOf } from "../lib/widgets.js";
import { define, Panel } from "./panel.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point, Said } from "../lib/types.js" */
/** @import { Link } from "./link.js" */
/** @import { State } from "./state.js" */

const LINES_SHOWN = 300;
const POINTING_MS = 6000;

export class Chat extends Panel {
  #lines = h("ol", { role: "log", "aria-label": "Chat", tabindex: 0 });
  #audience = h("select", {
    "aria-label": "Who hears it",
    // Or a plot that is taken up again tomorrow would be told to the enemy.
    onchange: () => remember(this.#kept("audience"), this.#audience.value),
  });
  /** @type {number | undefined} */
  #fading;

  /** @param {Link} link @param {Board} board */
  constructor(link, board) {
    super(link, ["chat", "game", "tab", "drawerOpen"]);
    this.board = board;
    const box = h("input", {
      type: "text",
      maxlength: 500,
      required: true,
      autocomplete: "off",
      "aria-label": "Say something",
      placeholder: "Say something",
    });
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      await this.say({ text: box.value });
      box.value = "";
    };
    this.speaking = h("form", { onsubmit }, box, this.#audience, h("button", {}, "Send"));
    this.pointer = button("Point", () => this.#aim(!this.pointing), {
      "aria-pressed": false,
      title: "Show others a place on the table",
    });
    this.className = "chat";
    this.append(this.#lines, this.speaking);
  }

  /** @param {string} what */
  #kept(what) {
    return `${what}.${this.link.id}/${this.state.game.seat}`;
  }

  get pointing() {
    return this.pointer.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} on */
  #aim(on) {
    this.pointer.setAttribute("aria-pressed", String(on));
    const who = this.#audience.value ? "your side" : "everyone";
    if (on) toast(`Tap a place, for ${who} to see.`, "news");
  }

  /** Whether it took the tap. @param {Point} at */
  tap(at) {
    if (!this.pointing) return false;
    this.#aim(false);
    this.say({ at });
    return true;
  }

  /** @param {{ text?: string, at?: Point }} said */
  say(said) {
    return this.link.command("say", { ...said, aside: this.#audience.value === "side" });
  }

  /** @param {State | null} before */
  update(before) {
    const { chat, game, tab, drawerOpen } = this.state;
    const players = game.seats.filter(({ outsider }) => !outsider);
    const side = players.find(({ id }) => id === game.seat)?.side;
    const hasFriends = players.filter((seat) => seat.side === side).length > 1;
    if (before?.game.seat !== game.seat) {
      fill(
        this.#audience,
        h("option", { value: "" }, "To all"),
        hasFriends && h("option", { value: "side" }, "To my side"),
      );
      this.#audience.value = hasFriends ? recall(this.#kept("audience"), "") : "";
      this.#audience.hidden = !hasFriends;
      this.speaking.hidden = this.pointer.hidden = !game.master && !game.seat;
    }
    this.classList.toggle("silent", !chat.length);
    if (before?.chat !== chat) {
      fill(
        this.#lines,
        chat.length
          ? chat.slice(-LINES_SHOWN).map((said) => this.#line(said))
          : h("li", { class: "hint" }, "Nothing has been said yet."),
      );
      const latest = chat.at(-1);
      if (before?.game.seat === game.seat && latest && chat.length > before.chat.length)
        this.#announce(latest);
    }
    const key = this.#kept("read");
    if (tab === "Chat" && (drawerOpen || !matchMedia("(max-width: 899px)").matches))
      remember(key, chat.length);
    this.store.set({
      unread: chat.slice(recall(key, 0)).filter((said) => !this.#isOwn(said)).length,
    });
    requestAnimationFrame(() => (this.#lines.scrollTop = this.#lines.scrollHeight));
  }

  /** @param {Said} said */
  #isOwn({ seat }) {
    const { game } = this.state;
    return seat === game.seat || (seat === "gm" && game.master);
  }

  /** @param {Said} said */
  #announce(said) {
    if (said.at) this.#show(said);
    else if (this.closest(".drawer") && this.state.tab !== "Chat" && !this.#isOwn(said))
      toast(`${seatName(said.seat)}${said.side ? ", to the side" : ""}: ${said.text}`, "news");
  }

  /** @param {Said} said */
  #show({ at, seat }) {
    if (!at) return;
    const ring = svg(
      "g",
      { transform: `translate(${at[0]} ${at[1]})` },
      svg("circle", { class: "pointed steady", r: 26 }),
    );
    this.board.show("pointing", ring, caption(at, `${seatName(seat)} points here`, "reading"));
    if (!this.board.camera.sees(at)) this.board.camera.frame([at]);
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => this.board.show("pointing"), POINTING_MS);
  }

  /** @param {Said} said */
  #line(said) {
    const { seats, sides } = this.state.game;
    const side = sideOf(sides, seats.find(({ id }) => id === said.seat)?.side ?? "");
    const look = () => {
      this.#show(said);
      this.store.set({ drawerOpen: false });
    };
    return h(
      "li",
      { class: said.side && "aside" },
      h("b", {}, sign(side), seatName(said.seat)),
      h("small", {}, said.side && " to the side ·", ` turn ${said.turn} · ${timeOf(said.time)}`),
      h(
        "p",
        {},
        h("bdi", {}, said.text),
        said.at && button("Points here", look, { class: "small" }),
      ),
    );
  }
}
define("chat", Chat);
