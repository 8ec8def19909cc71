import pytest

import fullsteam
from fullsteam.testing import CHECKS
from fullsteam.testing.conformance import (
    procedures_roll_what_their_odds_list,
    the_hash_seed_does_not_matter,
)

ONE_OF_EACH = ("pulp/mibutt-island", "steam/back-for-tea", "gempunks/pirate-chase")
# No procedure depends on the scenario, and the golden transcripts meet a new hash seed on every run.
ONCE = (procedures_roll_what_their_odds_list, the_hash_seed_does_not_matter)
CASES = [
    (check, scenario)
    for check in CHECKS
    for scenario in (ONE_OF_EACH if check in ONCE else fullsteam.scenarios())
]


@pytest.mark.parametrize(("check", "scenario"), CASES)
def test_every_stock_scenario_conforms(check, scenario):
    check(scenario)
