import gc
import os
from random import Random

import pytest
from hypothesis import settings

from fullsteam import scenarios

SAMPLE = {"pulp/carrier-strike", "steam/back-for-tea", "gempunks/pirate-chase", "gempunks/sky-raid"}

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption(
        "--fuzz", type=int, default=4, metavar="N", help="games to try for each stock scenario"
    )
    parser.addoption(
        "--thorough", action="store_true", help="run `sampled` tests on every stock scenario"
    )


def pytest_collection_modifyitems(config, items):
    spared = set() if config.getoption("thorough") else set(scenarios()) - SAMPLE

    def is_spared(item):
        return item.get_closest_marker("sampled") and any(
            isinstance(value, str) and value in spared for value in item.callspec.params.values()
        )

    items[:] = [item for item in items if not is_spared(item)]


def pytest_collection_finish():
    """Sweeping what lasts the whole run anyway would take an eighth of its time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _same_luck_every_time(monkeypatch):
    luck = Random(os.environ.get("FULLSTEAM_TEST_LUCK", ""))
    monkeypatch.setattr("fullsteam.engine.chance.urandom", luck.randbytes)


@pytest.fixture(autouse=True, scope="session")
def _private_data_folder(tmp_path_factory):
    """No test may put a game among the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield
