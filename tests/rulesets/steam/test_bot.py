import subprocess
import sys
from xml.etree import ElementTree

import pytest

from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.play.playout import Playout
from tests.rulesets.steam.hunt import animal, crewed, hunter, match, patch

NO_FAULTS = '[options.malfunctions]\n"1-100" = "none"\n'
CAMP = patch("camp", 25, 27, 35, 36)


def played(game, last_turn=None):
    game.seat({"all": "tactical"})
    game.advance(last_turn)
    return game


@pytest.mark.parametrize("name", ["back-for-tea", "raptor-valley", "stampede"])
def test_it_wins_often_but_not_always_and_more_than_chance_does(name):
    game = load_game(f"steam/{name}")
    tactical, random = (
        sum(bool(Playout(game, {"party": bot}, seed).play().winners) for seed in range(games))
        for bot, games in (("tactical", 20), ("random", 5))
    )
    assert 4 <= tactical <= 18
    assert random <= 1


def test_it_goes_round_swamp_and_cliff_hunts_and_comes_home():
    barriers = patch("swamp", 15, 20, 34, 23) + patch("steep", 34, 20, 38, 23)
    quarry = animal("stegosaurus", 30, 10) + '[options.reaction_charts.other]\n"1-10" = "graze"\n'
    game = played(match(crewed(), barriers, CAMP, quarry, NO_FAULTS, top="bag = 4\nturns = 60"))
    assert (game.outcome.winners, game.state.units["tank"].fate) == (("party",), None)


def test_it_hunts_on_foot_with_no_vehicle():
    party = hunter("ann", x=30, y=30, weapon="nitro-express", shooting=100)
    quarry = animal("iguanodon", 30, 15) + '[options.reaction_charts.other]\n"1-10" = "graze"\n'
    assert played(match(party, CAMP, quarry, top="bag = 3")).outcome.winners


def test_it_repairs_a_gun_although_the_jam_keeps_the_boiler_safe():
    game = match(crewed())
    game.edit("tank.fault=gun-jam", "tank.fault_turns=2")
    assert played(game, 2).state.units["tank"].fault is None


def test_it_leaves_only_the_repairer_aboard_for_a_valves_last_turn():
    game = match(crewed(), settings=["valve_needs=7"])
    game.edit("tank.fault=safety-valve", "tank.fault_turns=3")
    blast = [entry for entry in played(game, 3).journal() if entry.text.startswith("A die each")]
    assert [len(entry.rolls[0].faces) for entry in blast] == [1]


def test_every_type_has_plain_artwork():
    game = mapless_game("steam")
    for kind in game.options.kinds.values():
        picture = ElementTree.parse(game.rules.folder / "art" / f"{kind.art}.svg").getroot()
        assert picture.attrib == {"viewBox": "0 0 100 100"}
        assert not [part for part in picture.iter() if {"id", "style"} & set(part.attrib)]


def test_odds_do_not_import_shapely():
    command = [sys.executable, "-X", "importtime", "-m", "fullsteam", "odds", "steam", "valve"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("665/2187" in ran.stdout, "shapely" in ran.stderr) == (True, False)


def test_it_turns_on_a_carnosaur_that_gnaws_at_it_even_with_the_bag_full():
    beast = animal("allosaurus", 32, 31, id="beast") + "[options.guns.machine-gun]\nmisfire = 0\n"
    far_camp = patch("camp", 25, 0, 35, 5)
    game = match(crewed(type="gun-carriage"), far_camp, beast, NO_FAULTS, top="bag = 0\nturns = 60")
    game.edit("beast.mood=gnaw", "beast.gnawing=tank", "beast.patience=6")
    shots = [e for e in played(game, 3).journal() if e.kind == "attacked" and e.target == "beast"]
    assert any("machine gun" in shot.text for shot in shots)


def test_with_jammed_steering_it_waits_rather_than_leave_the_camp_behind():
    game = match(crewed(heading=90), patch("camp", 28, 0, 32, 4), NO_FAULTS, top="bag = 0")
    game.edit("tank.fault=steering", "tank.fault_turns=4")
    assert played(game, 3).state.units["tank"].at == (30, 30)
