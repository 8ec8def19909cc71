"""A short campaign, and what the processes of its tests do."""

from fullsteam import BadInput
from fullsteam.campaigns import camp, plans
from fullsteam.campaigns.campaign import Campaign
from fullsteam.files.document import Document

PLAN = """
ruleset = "pulp"
title = "Two Sorties"
purse = 100
names = ["Dora", "Emil"]
party = [
    { type = "stukasaur", name = "Anton" },
    { type = "stukasaur", name = "Berta" },
]
recruits = [{ type = "stukasaur" }]

[[games]]
id = "first"
scenario = "pulp/dogfight"
prize = 500
won = "glory"
lost = "shame"

[[games]]
id = "glory"
title = "Glory"
scenario = "pulp/dogfight"
won = "end"
lost = "end"

[[games]]
id = "shame"
title = "Shame"
scenario = "pulp/dogfight"
"""


def begin(folder, text=PLAN):
    book = plans.read_plan(Document.parse("plan.toml", text), seed=1)
    return Campaign.create(folder / "ours.campaign", book)


def finish(campaign, beaten="blue"):
    """Play the next game, which the game master cuts short by removing a side."""
    with campaign.match_of(campaign.playing or campaign.start_next()) as match:
        for unit in [unit for unit in match.state.units.values() if unit.side == beaten]:
            match.edit(f"{unit.id}.gone=killed")
        match.seat({"all": None})
        match.advance()
        assert match.outcome
    return Campaign.open(campaign.path)


def play_out(path, report):
    report.send("begun")
    camp.play_out(Campaign.open(path))


def count_up(path, report):
    """Add a coin at a time, and tell of each that was."""
    for _ in range(30):
        try:
            campaign = Campaign.open(path)
            camp.set_purse(campaign, campaign.camps[-1].purse + 1)
            report.send(1)
        except BadInput as error:
            report.send(str(error))
