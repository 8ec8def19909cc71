"""People's ids: where they come from, and that they last."""

import time

import pytest
from msgspec import to_builtins

from fullsteam.engine.errors import BadInput
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.play.match import Match
from fullsteam.play.snapshots import restore
from fullsteam.testing import Rig
from tests.rulesets.gempunks.tabletop import blue, ready, red, scenario, settle, table, unit

ASH = '{ post = "driver", name = "Captain Ash" }'


def ids(piece):
    return [figure.id for figure in piece.crew]


def start(*units):
    return Match.start(read_game(Document.parse("scenario", scenario(*units))), 1)


def test_an_id_is_given_or_made_from_a_name_or_from_a_post():
    rig = table(
        red("boat", f'crew = [{ASH}], mounts = [{{ weapon = "ballista" }}]'),
        blue("rowboat", f"crew = [{ASH}]"),
        blue("rowboat", 'crew = [{ post = "driver", id = "a-deckhand-1" }]', x=500, name="c"),
        blue("human", 'name = "Old Tom"', x=600, name="d"),
    )
    assert ids(rig["a"]) == ["captain-ash", "a-deckhand-2", "a-deckhand-3", "a-gunner-1"]
    assert [ids(rig[name]) for name in "bcd"] == [["captain-ash-2"], ["a-deckhand-1"], ["old-tom"]]


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        ('{ id = "mate" }', r"units.*2.*crew.*1.*id.*two people have the id 'mate'"),
        ('{ id = "twins", count = 2 }', r"units.*2.*crew.*1.*id.*is for one creature"),
    ],
)
def test_a_scenario_cannot_give_one_id_to_two(theirs, words):
    with pytest.raises(BadInput, match=words):
        table(red("boat", 'crew = [{ id = "mate" }]'), blue("boat", f"crew = [{theirs}]"))


def test_an_id_stays_with_a_boarder_with_a_taken_crew_and_with_one_who_steps_off():
    gang = 'crew = [{ type = "boarder", count = 2 }]'
    rig = ready(red("carriage", gang), blue("large-carriage", x=1005, y=1000))
    theirs = ids(rig["b"])
    rig.turn({"board:a": "climb:b dismount"}, dice="3 3")
    rig.turn({"raid-red:b": "storm"}, dice="2 1")
    assert (rig["b"].side, ids(rig["b"])) == ("red", [*theirs, "a-fighter-1"])
    assert ids(rig["carriage-fighter"]) == ["a-fighter-2"]


def twins_aboard():
    """Two walkers with one name, who have both climbed onto their own side's carriage."""
    twin = 'name = "Twin"'
    walkers = unit("a", "human", 1003, more=twin), unit("c", "human", 997, more=twin)
    rig = table(*walkers, unit("b", "large-carriage"), blue("human", x=5, name="far"))
    rig.turn({"board:a": "climb:b", "board:c": "climb:b"})
    assert ids(rig["b"])[-2:] == ["twin", "twin-2"]
    return rig


def test_of_two_walkers_with_one_name_it_is_the_one_who_falls_that_is_lost():
    rig = twins_aboard()
    rig["b"].crew[-1].wounds = 1
    settle(rig)
    rig.step()
    assert (rig["a"].gone, rig["c"].gone) == ("aboard Large Carriage", "out of the fight")


def test_of_two_walkers_with_one_name_it_is_the_one_who_steps_off_that_returns():
    rig = twins_aboard()
    rig.turn({"board:b": "stay dismount"})
    assert (rig["a"].gone, rig["c"].gone, ids(rig["c"])) == (
        "aboard Large Carriage",
        None,
        ["twin-2"],
    )


def test_a_state_stored_without_ids_gets_them_and_its_walkers_are_linked():
    rig = twins_aboard()
    stored = to_builtins(rig.state)
    for piece in stored["units"].values():
        for figure in piece["crew"]:
            del figure["id"]
    assert restore(rig.rules, 0, stored).units == rig.state.units


def test_an_edit_finds_a_person_and_newcomers_get_ids_of_their_own():
    with start(red("boat", f"crew = [{ASH}]"), blue("boat")) as match:
        match.edit("captain-ash.wounds=1", "b-deckhand-2.weapon=arbalest")
        assert match.state.units["b"].crew[2].weapon == "arbalest"
        match.edit("b.crew=[]")
        match.edit("b.crew.1.type=human")
        match.add_unit({"type": "boat", "id": "c", "side": "red", "crew": [{"id": "captain-ash"}]})
        a, b, c = match.state.units.values()
        assert a.crew[0].wounds == 1
        assert (ids(a)[0], ids(b)[-1], ids(c)[-1]) == (
            "captain-ash",
            "b-fighter-1",
            "captain-ash-2",
        )


def test_twenty_thousand_namesakes_get_their_ids_at_once():
    crowd = 'crew = [{ name = "Smith", count = 1000 }]'
    ships = [unit(f"s{n}", "steamship", x=50 * n, more=crowd) for n in range(20)]
    began = time.process_time()
    rig = Rig(scenario(*ships))
    assert time.process_time() - began < 5  # Counting up from 2 for each would take a minute.
    everyone = [person for piece in rig.state.units.values() for person in ids(piece)]
    assert len(set(everyone)) == len(everyone) == 20 * 1017
