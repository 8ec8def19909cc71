// The host's arrangements for a game by post: each seat's link and notices, and the deadline.

import { button, h } from "../lib/dom.js";
import { labelled, select, textBox } from "../lib/forms.js";
import { toast } from "../lib/notices.js";

/** @import { Choice } from "../lib/forms.js" */
/** @import { Arrangements } from "../lib/types.js" */
/** @import { Link } from "./link.js" */

/** @type {Choice[]} */
const DEADLINES = [
  ["", "None"],
  ["0.25", "15 minutes"],
  ["1", "1 hour"],
  ["12", "12 hours"],
  ["24", "1 day"],
  ["48", "2 days"],
  ["72", "3 days"],
  ["168", "1 week"],
];

/** @param {Link} link @param {Arrangements} post */
export function deadlineBox(link, post) {
  const set = async (/** @type {string} */ hours) =>
    Object.assign(post, await link.post("post", { hours: Number(hours) || null }));
  return labelled(
    "Time allowed for each order",
    select(DEADLINES, String(post.hours ?? ""), set, { name: "deadline" }),
    "After that, a bot gives that one order.",
  );
}

/** @param {Link} link @param {Arrangements} post @param {string} seat */
export function addressBox(link, post, seat) {
  let saving = Promise.resolve(post);
  const set = (/** @type {string} */ address) =>
    (saving = link.post("post", { seat, address }).then((fresh) => Object.assign(post, fresh)));
  async function trial() {
    await saving;
    await link.post("post/trial", { seat });
    toast("Sent.", "news");
  }
  return h(
    "div",
    { class: "stack" },
    labelled(
      "Say “your turn” at",
      textBox(post.addresses[seat] ?? "", set, {
        name: "address",
        placeholder: "ntfys://ntfy.sh/our-secret-topic",
      }),
      "An Apprise address: for mail, Discord, ntfy and many more.",
    ),
    post.undelivered.includes(seat) &&
      h("p", { class: "warning" }, "Its last notice could not be delivered."),
    h("p", {}, button("Send a test", trial, { class: "small" })),
  );
}
