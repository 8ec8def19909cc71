"""Tests for anyone's rule set: a conformance suite, and a rig for scripted games.

@pytest.mark.parametrize("check", fullsteam.testing.CHECKS)
def test_conformance(check):
    check("my-rules/my-scenario")
"""

from fullsteam.testing.conformance import CHECKS
from fullsteam.testing.rig import Rig

__all__ = ["CHECKS", "Rig"]
