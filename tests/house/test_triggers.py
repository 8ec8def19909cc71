"""What triggers and conditions do in play."""

import pytest

from fullsteam import BadInput, Match, load_game
from fullsteam.files.document import Document
from fullsteam.files.drafts import as_it_stands
from fullsteam.files.scenarios import read_game
from fullsteam.testing import Rig

DUEL = """
ruleset = "pulp"
turns = 6
width = 200
sides = [{ id = "red", edge = "left" }, { id = "blue", edge = "right" }]
units = [
    { id = "gun", type = "american-carrier", side = "red", x = 20, y = 20, heading = 90 },
    { id = "wing", type = "eagle", side = "red", x = 20, y = 40, heading = 90 },
    { id = "mark", type = "german-carrier", side = "blue", x = 30, y = 28, heading = 90 },
]
[options.conditions.jammed]
title = "Gun jammed"
forbids = ["fire"]
"""
JAM = """
[[options.triggers]]
title = "Jam"
on = "pulp.shooting.to-hit"
when = { natural = 1, at_least = 2 }
give = "jammed"
"""
ONE_GUN = {"fire:gun": "hmg:mark hold", "fire:mark": "hold"}
HOLD = {"fire:gun": "hold", "fire:mark": "hold"}


def duel(rules):
    rig = Rig(DUEL + rules)
    rig["gun"].crew, rig["gun"].sidearm = [0, 0], None
    return rig


def trigger(keys):
    return f'[[options.triggers]]\ntitle = "Ours"\n{keys}\n'


def own_lines(rig):
    return [entry.text for entry in rig.journal if entry.origin == "user"]


def test_two_natural_ones_jam_a_gun_until_a_roll_in_a_later_turn_clears_it():
    rig = duel('clears = { roll = "1d6", on = "4+" }' + JAM)
    rig.turn(ONE_GUN, "1 1 2 3")
    assert rig["gun"].conditions == ("jammed",)
    rig.until("fire:mark")
    assert "fire:gun" not in rig.prompts
    rig.turn({"fire:mark": "hold"}, "3")
    rig.turn({"fire:mark": "hold"}, "4")
    assert own_lines(rig) == [
        "Jam: American Carrier is marked “Gun jammed”.",
        "American Carrier is still marked “Gun jammed” (d6 [3] needing 4+).",
        "American Carrier is rid of “Gun jammed” (d6 [4] needing 4+).",
    ]
    assert rig.until("fire:gun")


@pytest.mark.parametrize(
    ("when", "fires"),
    [
        ("natural = 1, at_least = 2", False),
        ('natural = "1-3", at_least = 3', True),
        ("results = { hits = 0 }", True),
        ('results = { hits = "1+" }', False),
        ('weapon = "hmg", type = "american-carrier", side = "red", lacks = "jammed"', True),
        ('weapon = "smg"', False),
        ('type = "eagle"', False),
        ('side = "blue"', False),
        ('has = "jammed"', False),
        ('turn = "2+"', False),
    ],
)
def test_each_test_of_an_event(when, fires):
    rig = duel(trigger(f'on = "attacked"\nwhen = {{ {when} }}\ngive = "jammed"'))
    rig.turn(ONE_GUN, "1 2 3 7")
    assert bool(rig["gun"].conditions) == fires


@pytest.mark.parametrize(
    ("to", "marked"), [("unit", "gun"), ("target", "mark"), ("friends", "wing")]
)
def test_whom_a_trigger_affects(to, marked):
    rig = duel(trigger(f'on = "attacked"\nto = "{to}"\ngive = "jammed"'))
    rig.turn(ONE_GUN, "1 2 3 7")
    assert [unit.id for unit in rig.state.in_play() if unit.conditions] == [marked]


def test_a_wound_can_kill_and_the_loss_is_heard_and_scored():
    rig = duel(
        trigger('on = "turn-end"\nwhen = { type = "eagle", roll = "1d6", on = "5+" }\nwounds = 3')
        + '[[options.triggers]]\ntitle = "Shame"\non = "lost"\nscore = -2'
    )
    rig.turn(HOLD, "4")
    assert not rig["wing"].gone
    rig.turn(HOLD, "5")
    assert rig["wing"].gone == "killed"
    assert rig.rules.scene(rig.state).scores["red"] == -2


def test_points_for_the_last_turn_count_towards_the_result():
    rig = Rig(DUEL.replace("turns = 6", "turns = 1") + trigger('on = "turn-end"\nscore = 1'))
    rig.turn(HOLD)
    assert (rig.outcome.winners, rig.outcome.scores) == (("red",), {"red": 2, "blue": 1})


def test_words_at_the_start_of_a_turn_are_said_once_and_before_any_order():
    rig = duel(trigger('on = "turn-start"\nwhen = { turn = 1 }\nsay = "Fog {rolls} in"'))
    rig.until("dial:gun")
    assert own_lines(rig) == ["Ours: Fog {rolls} in."]


def test_a_condition_lasts_its_turns():
    rig = duel("clears = { turns = 1 }" + JAM)
    rig.turn(ONE_GUN, "1 1 2 3")
    assert rig["gun"].conditions
    rig.turn({"fire:mark": "hold"})
    assert not rig["gun"].conditions


def test_an_action_clears_a_condition_at_the_cost_of_an_order():
    rig = duel('clears = { action = "Strip it", costs = "dial" }')
    rig["gun"].conditions = ("jammed",)
    rig.turn({"dial:gun": "1F", "fire:mark": "hold"}, answers=["no"])
    rig.until("dial:mark", answers=["yes"])
    assert "dial:gun" not in rig.prompts
    rig.turn({"fire:mark": "hold"})
    assert not rig["gun"].conditions


def test_a_condition_changes_a_units_figures():
    rig = duel("[options.conditions.keen]\ntitle = 'Keen'\nfigures = { accuracy = 2, dice = -1 }")
    rig["gun"].conditions = ("keen",)
    rig.turn(ONE_GUN, "5 5 5")
    assert "3d10 [5 5 5] needing 6+" in rig.cited("to-hit")[0]


@pytest.mark.parametrize("miniatures", [False, True])
def test_real_dice_must_be_typed_when_a_trigger_watches_them(miniatures):
    with Match.start(
        read_game(Document.parse("duel", DUEL + JAM)), 1, miniatures=miniatures
    ) as match:
        match.seat(real_dice=["red"])
        while not match.need:
            for prompt in match.waiting():
                match.order(prompt.id, "hmg:mark" if prompt.id == "fire:gun" else prompt.default)
            match.advance()
        assert match.need.calls == {}
        match.roll("1 1 2 2")
        match.advance()
        match.roll("2 2 2 2")
        match.advance()
        assert "Gun jammed" in match.scene().cards[0].badges


def test_a_game_masters_marks_are_told_saved_and_kept_in_a_position(tmp_path):
    with Match.start(read_game(Document.parse("duel", DUEL)), 1) as match:
        match.save_as(tmp_path / "duel.fullsteam")
        match.edit("gun.conditions=jammed", "wing.note=Has the <map>")
        with pytest.raises(BadInput, match="Did you mean 'jammed'"):
            match.edit("gun.conditions=jamed")
    with Match.open(tmp_path / "duel.fullsteam") as match:
        assert [entry.text for entry in match.journal()] == [
            "The game master marks American Carrier “Gun jammed”.",
            "The game master notes “Has the <map>” on Eagle.",
        ]
        gun, wing, _ = as_it_stands(match.game, match.state).scenario.units
        assert (gun.conditions, wing.note) == (("jammed",), "Has the <map>")


def test_hidden_animals_are_left_alone():
    everyone = 'conditions.wet.title = "Wet"\n' + trigger('on = "turn-start"\ngive = "wet"')
    with Match.start(load_game("steam/stampede", [Document.parse("rain", everyone)]), 1) as match:
        match.advance()
        wet = {unit.id for unit in match.state.units.values() if unit.conditions}
        assert wet == set(match.view("").units) < set(match.state.units)


def test_a_hunter_aboard_who_may_not_shoot_is_offered_no_shot():
    def shooters(*settings):
        rules = Document.parse("rules", 'conditions.dazed = { title = "Dazed", forbids = "fire" }')
        with Match.start(load_game("steam/club-outing", [rules]), 1) as match:
            match.edit(*settings)
            match.seat({"all": None})
            match.advance()
            return {e.unit for e in match.journal() if e.rule == "steam.shooting.to-hit"}

    one = min(shooters("scenario.turns=10"))
    assert one not in shooters("scenario.turns=10", f"{one}.conditions=dazed")


@pytest.mark.parametrize(("together", "reply_needs"), [(True, "8+"), (False, "10+")])
def test_fire_that_takes_effect_together_is_not_spoiled_by_the_first_shot(together, reply_needs):
    pinning = trigger('on = "attacked"\nto = "target"\ngive = "jammed"')
    rig = Rig(
        DUEL + "figures = { accuracy = -2 }\n" + pinning, f"simultaneous_fire={together}", seed=1
    )
    rig.turn({"fire:gun": "hmg:mark", "fire:mark": "hmg:gun"})
    shots = [entry for entry in rig.journal if entry.kind == "attacked"]
    assert "needing 8+" in shots[0].text
    assert f"needing {reply_needs}" in next(e.text for e in shots if e.unit == "mark")


def test_a_triggers_wounds_are_laid_to_the_attacker():
    rig = duel(trigger('on = "attacked"\nto = "target"\nwounds = 100'))
    rig.turn(ONE_GUN, "1 1 2 3")
    assert [(e.unit, e.by) for e in rig.journal if e.kind == "lost"] == [("mark", "gun")]


def test_a_steam_vehicles_condition_tells_on_its_speed_and_on_all_who_shoot_from_it():
    rules = '[conditions.shaky]\ntitle = "Shaky"\nfigures = { shooting = -30, speed = -1 }'
    game = load_game("steam/back-for-tea", [Document.parse("rules", rules)])
    with Match.start(game, 1) as match:
        match.edit("boadicea.conditions=shaky")
        match.seat({"all": None})
        match.advance()
        told = " ".join(entry.text for entry in match.journal())
    assert "(Shaky -1)" in told
    assert "Shaky -30)" in told
