"""Secrets, saves, undo, skipping, rosters and the game master."""

import random
from contextlib import suppress

import pytest
from msgspec import json, structs

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.play.match import Match
from fullsteam.rulesets.steam.model.herds import in_view, roaming
from tests.rulesets.steam.hunt import animal, crewed, entry, match, patch

NO_FAULTS = '[options.malfunctions]\n"1-100" = "none"\n'


def carry_on(game):
    for prompt in game.waiting():
        game.order(prompt.id, prompt.default)
    game.advance()


def all_that_is_known(game):
    view, known = game.view("party"), [game.save.now.step]
    for prompt in game.prompts():
        for answer in (None, prompt.default):
            known.append(structs.replace(game.rules.preview(view, prompt, answer), trial=None))
        if prompt.kind == "drive":
            known.append(game.rules.route(view, prompt, 30, 5, 0))
        if prompt.kind == "fire":
            with pytest.raises(BadInput) as refusal:
                game.order(prompt.id, "eve:hidden-iguanodon")
            known.append(str(refusal.value))
    seats = [(game.view(s), game.scene(s), game.journal(s)) for s in ("party", ONLOOKER)]
    return json.encode([known, game.prompts(), seats])


def test_an_unspotted_animal_shows_through_no_side_channel():
    shared = crewed() + patch("hill", 20, 26, 40, 27)
    later = animal("iguanodon", 40, 34, spotted=False, count=2)
    lurkers = animal("iguanodon", 30, 22.5, spotted=False) + animal(
        "allosaurus", 5, 5, spotted=False
    )
    games = [match(shared, extra, later, NO_FAULTS) for extra in ("", lurkers)]
    for _ in range(15):
        for game in games:
            carry_on(game)
        assert all_that_is_known(games[0]) == all_that_is_known(games[1])
    assert [each.id for each in in_view(games[1].state)] == ["iguanodon", "iguanodon-2"]
    assert len(roaming(games[1].state)) == 4


def test_real_dice_are_never_asked_for_an_unspotted_animal():
    game = match(crewed(), animal("triceratops", 30, 18, spotted=False), NO_FAULTS)
    game.edit("spotting_aboard=-200")
    game.seat(real_dice=["all"])
    asked = set()
    while game.turn < 3:
        carry_on(game)
        if game.need:
            asked.add(game.need.title)
            game.roll()
    assert asked == {"Tank: malfunction roll", "Tank: speed"}
    assert "steam.animals.reaction" in [entry.rule for entry in game.journal()]


def test_undo_takes_back_the_line_the_fault_and_its_timer_together():
    game = match(crewed())
    game.seat(real_dice=["all"])
    for face in ("63", "4"):
        game.advance()
        game.roll(face)
    game.advance()
    jammed = game.state, game.journal()
    assert (game.state.units["tank"].fault, game.state.units["tank"].fault_turns) == ("steering", 4)
    game.undo()
    game.undo()
    assert (game.state.units["tank"].fault, game.scene().due, game.journal()) == (None, [], [])
    game.seat(real_dice=[])
    game.advance()
    assert (game.state, game.journal()) == jammed


def test_resuming_with_a_valve_counting_equals_never_stopping(tmp_path):
    straight, saved = (match(crewed(), settings=["valve_needs=7"]) for _ in range(2))
    for game in (straight, saved):
        game.edit("tank.fault=safety-valve", "tank.fault_turns=3")
        while game.turn < 2:
            carry_on(game)
    saved.save_as(tmp_path / "valve.fullsteam")
    saved.close()
    with Match.open(tmp_path / "valve.fullsteam") as resumed:
        assert "blows up at the end of turn 3" in resumed.scene().due[0].text
        for game in (straight, resumed):
            while game.turn < 4 and not game.outcome:
                carry_on(game)
        assert (resumed.state, resumed.journal()) == (straight.state, straight.journal())
        assert resumed.state.units["tank"].fate == "wrecked"


@pytest.mark.parametrize("met", [False, True])
def test_skipping_runs_to_the_destination_or_to_a_sighting(met):
    game = match(crewed(y=58), animal("stegosaurus", 30, 20, spotted=False) * met, NO_FAULTS)
    game.advance()
    carry_on(game)
    (prompt,) = game.prompts()
    game.order(prompt.id, game.rules.route(game.view("party"), prompt, 30, 25, 0))
    game.advance()
    game.skip_ahead(["party"])
    assert game.turn > 3
    assert bool(in_view(game.state)) == met
    assert (round(game.state.units["tank"].y) == 25) != met


def test_a_game_master_may_allow_a_climb():
    game = match(crewed(), patch("steep", 20, 27, 40, 28), NO_FAULTS)
    game.advance()
    carry_on(game)
    game.order("drive:tank", "F8", allow=True)
    game.advance()
    assert game.state.units["tank"].y == 22


def test_edits_have_their_consequences_and_last():
    game = match(crewed(), animal("iguanodon", 5, 5, spotted=False, count=2), NO_FAULTS)
    game.edit("hidden-iguanodon-2.spotted=true", "tank.x=40", "eve.strength=0", "dan.strength=3")
    game.remove_unit("tank")
    while game.turn < 3:
        carry_on(game)
    units = game.view("party").units
    assert {"iguanodon", "iguanodon-2"} <= set(units)
    assert (units["eve"].gone, units["dan"].strength) == ("out of the hunt", 3)
    assert (units["ann"].aboard, round(units["ann"].x)) == (None, 40)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        ("tank.fault=pistn", "Did you mean 'piston'"),
        ("eve.aboard=ann", "unknown unit"),
        ("eve.job=engineer", "one engineer"),
        ("tank.x=500", "off the table"),
        ("tank.type=triceratops", "among the vehicles"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit, complaint):
    with pytest.raises(BadInput, match=complaint):
        match(crewed()).edit(edit)


def any_edit(game, draw):
    state = game.state
    words = "none true false 0 1 3 -2 40 gunner engineer gnaw stampede leave safety-valve reverse"
    words += " track boiler-leak tipped wrecked bogged backwards charabanc machine-gun 5,5"
    if draw.random() < 0.1:
        phases = ["steam", "crew", "jobs", "move", "look", "fire", "animals", "end"]
        return draw.choice([f"phase={draw.choice(phases)}", "reshuffling=dauntless,ann", "pace=0"])
    unit = draw.choice(list(state.units.values()))
    value = draw.choice(words.split() if draw.random() < 0.8 else list(state.units))
    return f"{unit.id}.{draw.choice(unit.__struct_fields__)}={value}"


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_can_crash_a_game(seed):
    draw, accepted = random.Random(seed), 0
    game = Match.start(load_game("steam/stampede"), seed)
    game.seat({"all": ["tactical", "random"][seed % 2]})
    for _ in range(90):
        for _ in range(5):
            with suppress(BadInput):
                game.edit(any_edit(game, draw))
                accepted += 1
        game.scene("party")
        for prompt in game.prompts():
            game.rules.preview(game.view("party"), prompt, prompt.default)
            try:
                game.order(prompt.id, prompt.default)
            except (BadInput, Illegal) as refusal:
                pytest.fail(f"The default of {prompt.id} is refused: {refusal}")
            game.undo()
        game.step()
    assert accepted > 20


def rule(roster, words, *faces):
    name, *keys = words.split()
    roster.rule(name, keys)
    for each in faces:
        roster.roll(each)
        roster.advance()
    assert roster.need is None


def small_roster():
    roster = Match.start(mapless_game("steam"), 1)
    roster.seat(real_dice=["all"])
    roster.add_unit({"type": "ironclad", "name": "Tank"})
    roster.add_unit({"type": "hunter", "name": "Ann", "aboard": "tank", "shooting": 70})
    roster.add_unit({"type": "allosaurus", "name": "Al"})
    return roster


def test_a_roster_keeps_faults_wounds_and_timers():
    roster = small_roster()
    rule(roster, "malfunction vehicle=tank", "91", "2")
    rule(roster, "gnaw animal=al vehicle=tank", "2")
    rule(roster, "shoot shooter=ann target=al", "1", "6")
    with pytest.raises(BadInput, match="still has its broken reciprocator"):
        rule(roster, "malfunction vehicle=tank")
    with pytest.raises(BadInput, match="unknown vehicle"):
        rule(roster, "malfunction vehicle=ann")
    rule(roster, "end-turn repair=false")
    rule(roster, "end-turn")
    assert [due.text for due in roster.scene().due] == [
        "The broken reciprocator of Tank needs 1 turn of repairs",
        "Al gives up at the end of this turn",
    ]
    rule(roster, "end-turn")
    assert (roster.scene().due, roster.state.units["al"].damage, roster.turn) == ([], 8, 4)
    rule(roster, "boom vehicle=tank", "2")
    assert roster.state.units["ann"].gone == "dead"


def test_real_dice_are_told_which_score_they_are_for():
    game, asked = match(entry("units", name="Ann", type="hunter", side="party", agility=7)), []
    game.seat(real_dice=["all"])
    for _ in range(3):
        game.advance()
        asked.append(game.need.title)
        game.roll()
    assert asked == ["Ann: shooting", "Ann: awareness", "Ann: strength"]


def test_looking_in_vain_for_one_herd_does_not_shift_the_sighting_of_another():
    shy = animal("gallimimus", 30, 45, spotted=False) + "[options.species.gallimimus]\nsize = -99\n"
    far = animal("parasaurolophus", 30, 12, spotted=False)
    for seed in range(4):
        games = [match(crewed(), extra, far, NO_FAULTS, seed=seed) for extra in ("", shy)]
        for game in games:
            while game.turn < 4:
                carry_on(game)
        assert games[0].journal("party") == games[1].journal("party")


@pytest.mark.parametrize(
    ("edit", "words", "complaint"),
    [
        ("tank.fault=piston", "valve vehicle=tank", "still has its broken"),
        ("tank.fate=wrecked", "boom vehicle=tank", "wrecked already"),
        ("al.damage=1", "attack animal=al hunter=ann", "safe inside Tank"),
        ("al.damage=1", "shoot target=al shooter=ann shooting=90", "on the roster"),
        ("al.damage=99", "collision animal=al", "not on its feet"),
        ("al.damage=99", "reaction animal=al", "not on its feet"),
    ],
)
def test_a_roster_is_refused_what_could_not_happen_on_the_table(edit, words, complaint):
    roster = small_roster()
    roster.edit(edit)
    with pytest.raises(BadInput, match=complaint):
        rule(roster, words)


def test_an_owner_of_the_book_is_told_what_the_herd_is_reacting_to():
    game = match(crewed(), animal("triceratops", 30, 25), NO_FAULTS, settings=["reactions=ask"])
    while not game.need:
        carry_on(game)
    assert game.need.title == "What does Triceratops do? (close)"
