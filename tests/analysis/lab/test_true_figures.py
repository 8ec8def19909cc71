"""The lab counts what there is, and offers only what it will run."""

import pytest

from fullsteam import Lab, load_game, scenarios
from fullsteam.analysis.simulation.suggestions import suggestions


def test_a_hidden_animal_is_counted_once():
    found = Lab("steam/stampede", settings=[], seed=1, workers=1).simulate(4)
    placed = sum(
        u.count for u in load_game("steam/stampede").scenario.units if u.type == "apatosaurus"
    )
    assert next(each.fielded for each in found.units if each.type == "apatosaurus") == 4 * placed


def test_a_capture_has_a_captor():
    found = Lab("gempunks/carriage-heist", seed=1, workers=1).simulate(30)
    losses = [loss for units in found.units for loss in units.losses]
    assert {loss.by for loss in losses if loss.rule.endswith("boarding.control")} == {"boarders"}


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_whatever_is_offered_can_be_varied(scenario):
    lab = Lab(scenario, workers=1)
    offered = {each.key: each for each in suggestions(lab.game)}
    for key, each in offered.items():
        assert len(lab.variants([f"{key}={','.join(each.values)}"])) > 1
    if "fixed_arc" in offered:
        assert offered["fixed_arc"].values == ["60", "90", "120"]


def test_a_search_that_was_stopped_claims_no_confirmation():
    lab = Lab("pulp/dogfight", seed=1, workers=1, progress=lambda *_: lab.stop())
    report = lab.report(lab.balance(["melee_die=6,10"], 400))
    assert "before any variant could be confirmed" in report.finding
    assert "confirmed" not in report.method
