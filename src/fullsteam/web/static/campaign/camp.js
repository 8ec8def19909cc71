// The party between games: its sheets, its purse, and what that will buy.

import { button, h } from "../lib/dom.js";
import { form, labelled } from "../lib/forms.js";
import { dialog } from "../lib/notices.js";
import { NEUTRAL } from "../lib/widgets.js";
import { cardHead, cardLines, portrait } from "../sheets/cards.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Card, Ware } from "../lib/types.js" */
/** @import { Ledger } from "./campaign.js" */

/** @param {Ledger} ledger @param {Artwork} art */
export function camp(ledger, art) {
  const { told } = ledger;
  const yard = `#/shipyard?${new URLSearchParams({ campaign: ledger.id })}`;
  const buy = (/** @type {Ware} */ { number, label, price }) =>
    button(
      [h("span", {}, label), h("b", {}, price.toLocaleString())],
      () => ledger.deal("buy", { offer: number }),
      {
        class: "ware",
        disabled: price > told.purse,
        "data-key": label,
      },
    );
  const wares = (/** @type {number | null} */ unit) =>
    told.offers.filter((ware) => ware.unit === unit).map(buy);

  /** @param {Card} card @param {number} unit */
  function member(card, unit) {
    const token = told.tokens.find((each) => each.unit === card.unit);
    const changes = [
      h("a", { class: "button small", href: `${yard}&unit=${unit}` }, "Refit…"),
      button("Dismiss", () => ledger.deal("dismiss", { unit }), { class: "small" }),
    ];
    return h(
      "article",
      { class: "card", vars: { side: "#8a6d2f" }, "data-key": card.unit },
      h(
        "details",
        {},
        h("summary", {}, portrait(art, token), cardHead({ ...card, badges: [] }, NEUTRAL)),
        cardLines(card),
        !told.playing && h("div", { class: "row" }, changes),
      ),
      wares(unit),
    );
  }

  return h(
    "section",
    { class: "stack camp", "aria-label": "The party" },
    h(
      "h2",
      {},
      "The party",
      button(`${told.purse.toLocaleString()} ${told.coin}`, () => changePurse(ledger), {
        class: "purse",
        title: "Change the purse",
        "aria-live": "polite",
        disabled: Boolean(told.playing),
      }),
    ),
    told.playing && h("p", { class: "hint" }, "As it set out for the game in hand."),
    !told.party.length && !told.playing && h("p", {}, "Nobody is left."),
    h("div", {}, told.party.map(member)),
    !told.playing && [
      h("h3", {}, "For hire"),
      h("div", { class: "card hire" }, wares(null)),
      h(
        "div",
        { class: "row ends" },
        h("a", { class: "button", href: yard }, "Design one…"),
        told.undo && button("↶ Undo", () => ledger.deal("undo"), { title: told.undo }),
      ),
    ],
  );
}

/** @param {Ledger} ledger */
export function changePurse(ledger) {
  const amount = h("input", {
    type: "number",
    min: 0,
    max: 1e9,
    required: true,
    value: ledger.told.purse,
  });
  const change = () =>
    ledger.deal("purse", { amount: amount.valueAsNumber }).then(() => box.close());
  const box = dialog(
    "The purse",
    form(
      change,
      labelled(`In ${ledger.told.coin}`, amount, "The story will say that it was changed."),
      h("div", { class: "row ends" }, h("span"), h("button", { class: "primary" }, "Change it")),
    ),
  );
}
