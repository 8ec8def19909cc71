"""A position, written as a scenario and read again, has every unit as it was."""

import pytest

import fullsteam
from fullsteam.files.document import Document
from fullsteam.files.drafts import as_it_stands
from fullsteam.files.scenarios import read_game
from fullsteam.files.writing import scenario_text

# What lasts only for the turn in hand, or was never anything but a forecast.
PASSING = {"on guard", "brought up short", "returning", "leapt off"}


def again(match):
    text = scenario_text(as_it_stands(match.game, match.state))
    return fullsteam.Match.start(read_game(Document.of_bytes("again.toml", text.encode())), 1)


def sheets(match):
    scenario = match.state.scenario
    placed = {unit.type for unit in scenario.units}
    return sorted(
        (
            card.name,
            card.side,
            card.seat,
            card.gone or "",
            repr(card.tracks),
            sorted(set(card.badges) - PASSING),
        )
        for card in match.scene().cards
        if match.state.units[card.unit].type in placed or match.rules.name != "pulp"
        if not card.name.startswith("Hidden")
    )


@pytest.mark.sampled
@pytest.mark.parametrize("name", fullsteam.scenarios())
def test_every_turn_of_a_game_can_be_set_out_again(name):
    match = fullsteam.Match.start(fullsteam.load_game(name), 4)
    match.seat({"all": None})
    changed = set()
    for turn in range(1, match.state.scenario.turns, 1 + match.state.scenario.turns // 10):
        match.advance(turn)
        if match.outcome:
            break
        twin = again(match)
        assert sheets(twin) == sheets(match)
        assert twin.scene().scores == match.scene().scores
        changed.add(repr(sheets(twin)))
    assert len(changed) > 1
    twin.seat({"all": None})
    twin.advance()
    assert twin.outcome


def test_with_miniatures_the_party_is_where_it_was_set_out():
    with fullsteam.Match.start(
        fullsteam.load_game("steam/raptor-valley"), 1, miniatures=True
    ) as match:
        vehicle = next(iter(match.state.units.values()))
        match.edit(f"{vehicle.id}.x=30", f"{vehicle.id}.fault=piston")
        scenario = as_it_stands(match.game, match.state).scenario
    assert (scenario.units[0].x, scenario.units[0].fault) == (
        pytest.approx(vehicle.x, abs=1e-3),
        "piston",
    )
    assert scenario.briefing.endswith("where they were set out.")
