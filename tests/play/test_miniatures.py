"""Given the same declarations and dice, a game with miniatures comes to what one on the map does."""

import subprocess
import sys

import pytest

import fullsteam
from fullsteam import BadInput, Match, load_game
from fullsteam.play.draft import Roll
from fullsteam.play.setting_out import as_set_out, places
from fullsteam.rulesets.gempunks.rules import boarding
from fullsteam.rulesets.steam.rules.house import shooting as rifles


def conditions(match):
    return {c.name: (c.tracks, c.gone) for c in match.scene().cards if c.kind != "Large Bomb"}


def give(match, answers):
    """One step's orders, with the usual choice for any prompt that has no answer."""
    match.advance()
    for prompt in match.waiting():
        match.order(prompt.id, answers.get(prompt.id, prompt.default))
    match.advance()


def answer(match, *choices):
    for choice in choices:
        match.answer(choice)
        match.advance()


class Onlooker:
    """Watches bots play on the map, and says what a player at a real table would have seen."""

    def __init__(self, scenario, seed):
        self.match = Match.start(load_game(scenario), seed)
        self.match.seat({"all": "tactical"})
        self.orders, self.choices = {}, {}
        while not self.match.outcome:
            turn = self.match.turn
            self.match.step()
            orders, tape = self.match.save.inputs(self.match.save.now.step)
            self.orders |= {(turn, key): sealed.answer for key, sealed in orders.items()}
            self.choices |= {taped.key: taped.choice for taped in tape if taped.choice}
        self.events = [e for _, lines in self.match.save.history() for e in lines]

    def did(self, turn, unit, rule):
        return [e for e in self.events if (e.turn, e.unit) == (turn, unit) and rule in e.rule]


@pytest.mark.parametrize(("scenario", "seed"), [("pulp/dogfight", 2), ("pulp/mibutt-island", 3)])
def test_a_whole_battle_in_the_air(scenario, seed):
    seen = Onlooker(scenario, seed)
    table = Match.start(load_game(scenario), seed, miniatures=True)

    def ending(turn, unit):
        landed = [e.target for e in seen.did(turn, unit, "home.return") if e.target]
        off = seen.did(turn, unit, "table-edge")
        return f"lands:{landed[0]}" if landed else "off" if off else "flying"

    def bomb_meets(need):
        turn, bomb = table.turn, next(u for u in table.state.in_play() if u.id in need.key)
        if not any(not event.text for event in seen.did(turn, bomb.id, "bombing.flight")):
            return "nothing"
        return "hits:" + seen.did(turn, bomb.parent, "large-bomb")[0].target

    while table.advance() or not table.outcome:
        if need := table.need:
            flees = [e.target for e in seen.events if e.turn == table.turn and "flies to" in e.text]
            if "bombing.flight" in need.key:
                table.answer(bomb_meets(need))
            else:
                table.answer(seen.choices.get(need.key) or (flees[0] if flees else need.default))
            continue
        for prompt in table.waiting():
            ordered = seen.orders.get((table.turn, prompt.id), prompt.default)
            ended = prompt.kind == "ended"
            table.order(prompt.id, ending(table.turn, prompt.unit) if ended else ordered)
    assert any(gone == "killed" for _, gone in conditions(table).values())
    assert conditions(table) == conditions(seen.match)
    assert table.outcome == seen.match.outcome


HUNT = """
ruleset = "steam"
turns = 3
sides = [{ id = "party" }]
units = [
  { id = "ann", type = "hunter", side = "party", x = 10, y = 10, weapon = "lee-enfield", shooting = 80, awareness = 60, agility = 3, strength = 30 },
  { id = "rex", type = "triceratops", x = 15, y = 10, spotted = true },
]
"""  # noqa: E501


def both_ways(tmp_path, text, seed):
    (tmp_path / "game.toml").write_text(text)
    game = load_game(tmp_path / "game.toml")
    return Match.start(game, seed), Match.start(game, seed, miniatures=True)


def test_a_shot_a_reaction_and_a_charge(tmp_path):
    mauled = 0
    for seed in range(25):
        on_map, table = both_ways(tmp_path, HUNT, seed)
        give(on_map, {})
        safari = on_map.state
        aimed = rifles.take_aim(safari, safari.units["ann"], safari.units["rex"])
        assert not aimed.modifiers["long range"]
        for match in (table, on_map, table):
            give(match, {"fire:ann": "ann:rex"})
        answer(table, "near")
        while need := table.need:
            reach = "meets:ann" if "meets:ann" in need.options else need.default
            answer(table, "close" if "close" in need.options else reach)
        if any(event.rule.endswith("stampede") for event in on_map.journal()):
            continue  # Whether it runs over Ann is a matter of angles.
        assert conditions(table) == conditions(on_map)
        assert table.state.units["rex"].mood == on_map.state.units["rex"].mood
        mauled += table.state.units["ann"].strength < 30
    assert mauled


CHASE = """
ruleset = "gempunks"
surface = "water"
width = 2000
height = 1000
turns = 2
sides = [{ id = "red" }, { id = "blue" }]
units = [
  { id = "ram", type = "ship", side = "red", x = 500, y = 500, heading = 90, mode = "fast", mounts = [{ weapon = "ballista", facing = 0 }] },
  { id = "hulk", type = "ship", side = "blue", x = 640, y = 500, heading = 0 },
]
"""  # noqa: E501


def test_a_crash_a_shot_and_a_leak(tmp_path):
    holed = 0
    for seed in range(12):
        on_map, table = both_ways(tmp_path, CHASE, seed)
        for match in (on_map, table):
            while match.advance() or match.turn == 1:
                if match.need:
                    match.answer(match.need.default)  # Flat out; and square on, in the first range.
                    continue
                held = {p.id: "hold" for p in match.waiting() if p.kind.startswith("fire")}
                moves = {"move:ram": "F150", "moved:ram": "into:hulk", "moved:hulk": "still"}
                give(match, held | moves | {"fire-1:ram": "hulk:lower-hull"})
        assert any("runs into" in event.text for event in table.journal())
        for unit in ("ram", "hulk"):
            ours, theirs = table.state.units[unit], on_map.state.units[unit]
            for field in ("wounds", "parts", "water", "mode"):
                assert getattr(ours, field) == getattr(theirs, field), (seed, unit, field)
        holed += table.state.units["hulk"].parts["lower-hull"]
    assert holed


@pytest.mark.parametrize("scenario", fullsteam.scenarios())
def test_its_scenes_have_cards_and_scores_but_no_tokens_and_it_is_saved_so(scenario, tmp_path):
    with Match.start(load_game(scenario), 1, miniatures=True) as match:
        match.advance()
        match.save_as(tmp_path / "game.fullsteam")
    with Match.open(tmp_path / "game.fullsteam") as match:
        scene = match.scene()
        assert (bool(scene.cards), bool(scene.scores), scene.tokens) == (True, True, [])
        assert match.waiting()


def test_each_seat_throws_at_once_and_may_just_say_the_result():
    match = Match.start(load_game("pulp/dogfight"), 1, miniatures=True)
    match.seat(real_dice=["all"])
    for answers in ({}, {}, {}, {"fire:red-2": "hmg:blue-1", "fire:blue-2": "hmg:red-1"}):
        give(match, answers)
    assert {seat: (need.title, need.wanted) for seat, need in match.needs.items()} == {
        "red": ("Red 2 fires HMG at Blue 1", "8+"),
        "blue": ("Blue 2 fires HMG at Red 1", "8+"),
    }
    match.roll("two hits", "blue")
    match.advance()
    assert (match.needs["blue"].count, match.needs["red"].count) == (2, 4)
    with pytest.raises(BadInput, match="five hits"):
        match.roll("five hits", "red")
    for seat, faces in (("blue", "1 1"), ("red", "no hits")):
        match.roll(faces, seat)
        match.advance()
    shots = {e.unit: e.figures["hits"] for e in match.journal() if e.kind == "attacked"}
    assert (shots, match.turn) == ({"red-2": 0, "blue-2": 2}, 2)


def test_each_side_of_a_melee_throws_its_own_dice():
    match = Match.start(load_game("pulp/dogfight"), 1, miniatures=True)
    match.seat(real_dice=["all"])
    for answers in ({}, {}, {"melee:red-1": "blue-1"}, {}):
        give(match, answers)
    assert all(isinstance(need, Roll) and need.count == 2 for need in match.needs.values())
    for seat, faces in (("blue", "10 10"), ("red", "1 2")):
        match.roll(faces, seat)
        match.advance()
    assert [match.state.units[unit].gone for unit in ("red-1", "blue-1")] == ["killed", None]


def test_the_terminal_plays_it_with_no_map(tmp_path):
    play = [sys.executable, "-m", "fullsteam", "play", "gempunks/pirate-chase", "--miniatures"]
    flags = ["--seed=1", "--turns=1", f"--save={tmp_path / 'game.fullsteam'}"]
    said = subprocess.run(
        [*play, *flags], input="\n" * 40, capture_output=True, text=True, check=True
    )
    assert "with a turning radius of 80 m (5.3 cm)" in " ".join(said.stdout.split())
    assert "~~~" not in said.stdout
    with Match.open(tmp_path / "game.fullsteam") as match:
        assert (match.turn, match.state.miniatures) == (2, True)


def offered(match, prompt_id):
    (prompt,) = (each for each in match.waiting() if each.id == prompt_id)
    return {option.value: option.label for option in prompt.input.options}


def test_a_flier_meets_and_boards_only_what_is_at_its_height():
    match = Match.start(load_game("gempunks/sky-raid"), seed=1, miniatures=True)
    match.advance()
    mover = match.state.up_next.id
    level, above, *_ = (unit for unit in match.state.units if unit != mover)
    match.edit(f"{mover}.height=200", f"{level}.height=200", f"{above}.height=2000")
    offers = offered(match, f"moved:{mover}")
    assert offers[f"into:{level}"].endswith("at a height of 200 m")
    assert f"into:{above}" not in offers
    beside = [each.id for each in boarding.alongside(match.state, match.state.units[mover])]
    assert (level in beside, above in beside) == (True, False)


def test_a_crash_that_is_avoided_is_told_as_a_near_miss():
    match = Match.start(load_game("gempunks/pirate-chase"), seed=1, miniatures=True)
    match.seat(real_dice=["all"])
    match.rule("crash", ["mover=cutlass", "other=dirk", "speed=50", "other_speed=50", "avoid=both"])
    match.roll("1")
    match.step()
    assert match.story()[-1].headline == "Cutlass just misses Dirk!"


def test_the_models_are_set_out_by_the_tape_and_a_hunt_has_its_squares():
    chase = Match.start(load_game("gempunks/pirate-chase"), miniatures=True)
    size, *models = places(chase.save.map_rules, as_set_out(chase.save, "pirates")).values()
    assert size.endswith("cm down, at 1:1500.")
    assert len(models) == len(chase.state.units)
    hunt = Match.start(load_game("steam/back-for-tea"), miniatures=True)
    view = as_set_out(hunt.save, "party")
    _, *lines = places(hunt.save.map_rules, view).values()
    assert [line.partition(":")[0] for line in lines] == ["Boadicea"]
    assert {"A1", "F4"} <= {shape.label for shape in hunt.save.map_rules.scene(view).shapes}
