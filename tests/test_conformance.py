import pytest

import fullsteam
from fullsteam.testing import CHECKS, conformance

SLOW = (
    conformance.all_that_holds_with_miniatures,
    conformance.everything_can_be_shown,
    conformance.procedures_roll_what_their_odds_list,
    conformance.reopening_at_every_step_changes_nothing,
    conformance.the_hash_seed_does_not_matter,
    conformance.typed_faces_reproduce_a_seeded_game,
)


@pytest.mark.parametrize("scenario", fullsteam.scenarios())
@pytest.mark.parametrize(
    "check", [pytest.param(c, marks=pytest.mark.sampled if c in SLOW else ()) for c in CHECKS]
)
def test_every_stock_scenario_conforms(check, scenario):
    check(scenario)
