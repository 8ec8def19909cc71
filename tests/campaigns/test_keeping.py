"""A campaign is as safe as a save."""

import multiprocessing
import random
import shutil
import sys
import time
from pathlib import Path

import pytest
from msgspec import json

from fullsteam import BadInput
from fullsteam.campaigns import camp
from fullsteam.campaigns.campaign import Campaign
from fullsteam.campaigns.chronicle import chronicle
from tests.campaigns import skirmishes
from tests.campaigns.skirmishes import begin, finish
from tests.play.test_mishaps import Child

FIXTURES = Path(__file__).parents[1] / "fixtures" / "campaign-1"
forking = pytest.mark.skipif(sys.platform == "win32", reason="Needs fork.")


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["fullsteam", "fullsteam.rulesets.pulp"])
    return context


def results(campaign):
    return [(leg.title, leg.result.spoils, leg.result.camps) for leg in campaign.book.legs]


@forking
def test_killed_again_and_again_it_ends_as_it_would_have(tmp_path, processes):
    (tmp_path / "calm").mkdir()
    calm = camp.play_out(begin(tmp_path / "calm"))
    path, draws, kills = begin(tmp_path).path, random.Random(1), 0
    for _ in range(25):
        child = Child(processes, skirmishes.play_out, path)
        child.reports.recv()
        time.sleep(draws.uniform(0, 0.25))
        child.process.kill()
        child.rest()
        if child.process.exitcode == 0:
            break
        kills += 1
        assert not Campaign.open(path).trouble
    assert kills
    assert results(camp.play_out(Campaign.open(path))) == results(calm)


@forking
def test_two_programs_lose_none_of_each_others_changes(tmp_path, processes):
    path = begin(tmp_path).path
    children = [Child(processes, skirmishes.count_up, path) for _ in range(2)]
    reported = [each for child in children for each in child.rest()]
    assert all(each == 1 or "changed elsewhere" in each for each in reported)
    assert Campaign.open(path).camps[-1].purse == 100 + reported.count(1)


def test_a_download_opens_elsewhere_in_mid_game(tmp_path):
    campaign = finish(begin(tmp_path))
    campaign.start_next()
    (away := tmp_path / "away").mkdir()
    (away / "copy.campaign").write_bytes(campaign.packed())
    copy = Campaign.open(away / "copy.campaign")
    assert len(list(away.glob("*.fullsteam"))) == 2
    assert results(finish(copy)) == results(finish(campaign))


def test_a_lost_save_is_named_and_its_game_can_be_begun_again(tmp_path):
    campaign = begin(tmp_path)
    campaign.save_of(leg := campaign.start_next()).unlink()
    campaign = Campaign.open(campaign.path)
    assert leg.save in campaign.trouble
    campaign.take_back()
    assert finish(campaign).book.legs[0].result.won


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-20], "cut short"),
        (lambda data: b"\xff\xfe", "not a campaign"),
        (lambda data: data.replace(b'_format":1', b'_format":2'), "Update Full Steam"),
        (lambda data: data.replace(b'"save":"', b'"save":"../'), "not the name of a file"),
        (lambda data: data.replace(b'"ruleset":"pulp"', b'"ruleset":"chess"', 1), "chess"),
    ],
)
def test_a_spoilt_file_is_refused_untouched(tmp_path, spoil, cause):
    path = finish(begin(tmp_path)).path
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(BadInput, match=rf"ours\.campaign: .*{cause}"):
        Campaign.open(path)
    assert path.read_bytes() == spoilt


@pytest.mark.parametrize("name", ["pulp", "steam", "gempunks"])
def test_format_1_opens_whole_and_plays_on(tmp_path, name):
    """Each was downloaded after a game and a purchase, with the next game just begun."""
    stored = json.decode((FIXTURES / f"{name}.campaign").read_bytes())
    campaign = Campaign.open(Path(shutil.copy(FIXTURES / f"{name}.campaign", tmp_path)))
    told, last = chronicle(campaign), stored["legs"][0]["result"]["camps"][-1]
    assert (told.title, told.purse, told.trouble) == (stored["title"], last["purse"], "")
    assert campaign.camps[-1].party == last["party"]
    assert len(told.party) == len(last["party"])
    with campaign.match_of(campaign.playing) as match:
        match.edit("scenario.turns=2")
        match.seat({"all": None})
        match.advance()
    assert Campaign.open(campaign.path).book.legs[1].result.stands
