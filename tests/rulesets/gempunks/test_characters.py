"""Characters with players of their own."""

import pytest

from fullsteam import BadInput, Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.testing import Rig
from tests.rulesets.gempunks.tabletop import blue, offered, red, scenario

PARTY = """mounts = [{ weapon = "ballista" }], crew = [
    { name = "Ash", post = "driver", seat = "ann" },
    { name = "Bo", post = "gunner", mount = 1, seat = "bob" },
    { name = "Clee", weapon = "arbalest", seat = "cleo" },
]"""


def voyage(party=PARTY, side="", extra="", ship="ship"):
    text = scenario(red(ship, party), blue("boat" if ship == "ship" else "carriage"), extra=extra)
    seats = f'{{ id = "red", seats = ["ann", "bob", "cleo"]{side} }}'
    return text.replace('{ id = "red" }', seats)


def acting(**more):
    rig = Rig(voyage(**more), seed=1)
    rig.step(dice="6 1")
    rig.state.phase = "act"
    return rig


def posts(rig):
    return {each.name: (each.post, each.mount) for each in rig["a"].crew if each.name}


def seats(rig):
    return {prompt.kind: prompt.seat for prompt in rig.prompts.values()}


def test_each_player_is_asked_for_their_own_character_at_the_same_time():
    asked = seats(acting())
    assert (asked["mode"], asked["fire-1"], asked["fire-arbalest"]) == ("ann", "bob", "cleo")
    assert [asked[f"post-{name}"] for name in ("ash", "bo", "clee")] == ["ann", "bob", "cleo"]


def test_whoever_takes_the_helm_swaps_posts_and_steers():
    rig = acting()
    rig.step({"post-clee:a": "driver"})
    assert posts(rig) == {"Ash": ("fighter", 0), "Bo": ("gunner", 1), "Clee": ("driver", 0)}
    assert rig.cited("characters.posts") == ["Aboard Ship, Clee goes to the helm."]
    assert rig.until("move:a").seat == "cleo"


def test_two_who_go_for_one_post_leave_one_at_it():
    rig = acting()
    rig.step({"post-bo:a": "driver", "post-clee:a": "driver"})
    assert [post for post, _ in posts(rig).values()].count("driver") == 1


def test_only_posts_that_the_vehicle_has_are_offered():
    assert "pumper" in offered(acting(), "post-clee:a")
    assert offered(acting(ship="large-carriage"), "post-clee:a") == [
        "stay",
        "driver",
        "gunner:1",
        "overboard",
    ]


def test_a_character_goes_overboard_keeps_their_player_and_is_picked_up():
    rig = acting()
    rig.step({"post-clee:a": "overboard"})
    assert "Clee" not in posts(rig)
    assert (rig["clee"].seat, rig["clee"].gone) == ("cleo", None)
    assert rig.until("rescue:a").seat == "ann"
    rig.step({"rescue:a": "clee"})
    assert posts(rig)["Clee"] == ("fighter", 0)
    assert rig.until("post-clee:a").seat == "cleo"


def test_a_line_reaches_only_so_far():
    rig = acting()
    rig.step({"post-clee:a": "overboard"})
    rig.until("rescue:a")
    rig["clee"].x += 100
    assert "rescue:a" not in rig.prompts


def at_the_guns():
    match = Match.start(read_game(Document.parse("voyage", voyage())), seed=1)
    match.seat({"blue": None})
    while "fire-1:a" not in [prompt.id for prompt in match.waiting()]:
        match.orders({prompt.id: prompt.default for prompt in match.waiting()})
        match.advance()
    return match


def test_crewmates_see_what_is_intended_and_the_enemy_does_not():
    match = at_the_guns()
    match.order("fire-1:a", "hold")
    assert [(o.prompt.seat, o.choice) for o in match.intentions("cleo")] == [("bob", "hold")]
    assert match.intentions("blue") == match.intentions("bob") == []


def test_a_friend_must_be_a_person_of_the_same_side():
    match = at_the_guns()
    match.entrust("bob", "cleo")
    match.entrust("cleo", "ann")
    assert match.players.friends == {"bob": "ann", "cleo": "ann"}
    with pytest.raises(BadInput, match="friend for"):
        match.entrust("ann", "blue")
    match.entrust("bob", None)
    assert match.players.friends == {"cleo": "ann"}


def test_a_character_cannot_have_a_seat_of_another_side():
    with pytest.raises(BadInput, match=r"crew\.3\.seat"):
        Rig(voyage(PARTY.replace("cleo", "blue")))


def test_the_bill_counts_hand_weapons_and_names_what_is_over():
    Rig(voyage(side=", budget = 8850"))
    with pytest.raises(BadInput, match=r"8,850 copper, which is 1 over.*[Aa]rbalest"):
        Rig(voyage(side=", budget = 8849"))


def test_a_weapon_with_no_price_in_the_source_has_a_house_one_that_can_be_changed():
    cannon = PARTY.replace("ballista", "cannon")
    with pytest.raises(BadInput, match=r"\(house price\) 3,000"):
        Rig(voyage(cannon, ", budget = 1"))
    with pytest.raises(BadInput, match=r"\(house price\) 70;"):
        Rig(voyage(cannon, ", budget = 1", "[options.prices]\ncannon = 70"))
