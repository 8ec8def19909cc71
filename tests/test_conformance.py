import pytest

import fullsteam
from fullsteam.testing import CHECKS


@pytest.mark.parametrize("scenario", fullsteam.scenarios())
@pytest.mark.parametrize("check", CHECKS)
def test_every_stock_scenario_conforms(check, scenario):
    check(scenario)
