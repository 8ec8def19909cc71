// Ways on from a finished game: to its campaign, into a new one, or just playing on.

import { button, fill, h } from "../lib/dom.js";
import { menu } from "../lib/notices.js";
import { openCampaign } from "../lobby/campaigns.js";

/** @import { Link } from "../table/link.js" */

const MORE_TURNS = 5;

/** @param {Link} link @param {string | undefined} own The side of the seat that this screen has. */
export function onward(link, own) {
  const { game, scene } = link.state;
  const row = h("div", { class: "row ends" });
  const settings = [
    "scenario.stays_open=true",
    `scenario.turns=${Math.max(game.turns, scene.turn + MORE_TURNS)}`,
  ];
  const playOn =
    game.stays_open !== null &&
    button("Play on", () => link.command("edit", { settings }), {
      title: "Keep the game open, to add more or just to sail about",
    });
  const begin = (/** @type {string} */ side) => openCampaign(link.api, { game: link.id, side });
  const whose = () =>
    game.sides.length === 1
      ? begin(game.sides[0].id)
      : menu(
          "Who is the party?",
          [...game.sides]
            .sort((a, b) => Number(b.id === own) - Number(a.id === own))
            .map(({ id, name }) => [name, () => begin(id)]),
        );
  fill(row, playOn);
  link.get("campaign").then(
    ({ id, possible }) =>
      fill(
        row,
        playOn,
        id
          ? h(
              "a",
              { class: "button primary to-campaign", href: `#/campaign/${encodeURIComponent(id)}` },
              "Back to the campaign",
            )
          : possible && button("Carry on as a campaign", whose),
      ),
    () => {}, // Campaigns are the host's, and this game master may have only this game's key.
  );
  return row;
}
