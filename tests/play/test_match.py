import json

import pytest

from fullsteam import BadInput, Illegal, Match
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.journal import render
from fullsteam.play.luck import luck
from tests.play.duel import DUEL, at_first_roll, duel, give_defaults, lines
from tests.rulesets.pulp.sky import scenario, unit


def test_nothing_moves_until_every_dial_is_set():
    match = duel()
    match.order("dial:r", "2F")
    match.order("dial:r", "5F")
    match.advance()
    assert ([prompt.id for prompt in match.waiting()], lines(match)) == (["dial:r2", "dial:b"], [])
    assert (match.sealed("red"), match.sealed("blue")) == ({"dial:r": "5F"}, {})
    give_defaults(match)
    assert lines(match)[0] == "r flies 5F: speed 5, straight. [source: pulp.movement.dials]"


def test_two_games_that_differ_in_one_dial_look_the_same_to_the_other_seat():
    seen = []
    for code in ("2B", "5F"):
        match = duel()
        match.order("dial:r", code)
        seen.append(
            (match.view("blue"), match.scene("blue"), lines(match, "blue"), match.waiting())
        )
    assert seen[0] == seen[1]


def test_undo_takes_back_line_and_effect_together_and_the_repeat_rolls_the_same():
    match = duel(seed=3)
    give_defaults(match)
    before = match.state, lines(match)
    give_defaults(match)
    after = match.state, lines(match)
    assert any("Damage to" in line for line in after[1])
    match.undo()
    match.undo()
    assert (match.state, lines(match)) == before
    match.redo()
    match.redo()
    assert (match.state, lines(match)) == after
    match.undo()
    match.undo()
    give_defaults(match)
    assert (match.state, lines(match), match.can_redo) == (*after, False)


def test_holding_one_units_fire_does_not_change_anothers_dice():
    shots = []
    for order in ("hmg:b", "hold"):
        match = duel()
        give_defaults(match)
        match.order("fire:r", order)
        give_defaults(match)
        shots.append([line for line in lines(match) if line.startswith("b fires")])
    assert shots[0] == shots[1] != []


@pytest.mark.parametrize("verb", [Match.undo, Match.redo, Match.roll])
def test_there_is_nothing_to_undo_redo_or_roll_at_the_start(verb):
    with pytest.raises(BadInput, match=r"nothing to|No roll"):
        verb(duel())


def test_a_game_master_may_allow_an_illegal_order_but_not_a_senseless_one():
    match = duel()
    with pytest.raises(Illegal):
        match.order("dial:r", "1F")
    with pytest.raises(BadInput):
        match.order("dial:r", "up", allow=True)
    match.order("dial:r", "1F", allow=True)
    give_defaults(match)
    assert lines(match)[0].startswith("The game master allows an order all the same: r has no 1F")
    assert match.state.units["r"].x == pytest.approx(40 + 80 / 25.4)


def test_real_dice_and_the_machines_mix_within_one_roll():
    match = at_first_roll(duel())
    assert (match.need.title, match.need.dice) == ("r: to hit", "4d10")
    match.roll("0 9")
    for bad in ("11", "1 2 3", "3 x"):
        with pytest.raises(BadInput):
            match.roll(bad)
    assert match.need.typed == [10, 9]
    with pytest.raises(BadInput, match="Finish this first"):
        match.order("fire:r", "hold")
    while match.need:
        match.roll()
        match.advance()
    machine = duel()
    give_defaults(machine)
    give_defaults(machine)
    ours, its = (
        [e.rolls[0].faces for e in m.journal() if e.counts == "shot"] for m in (match, machine)
    )
    assert ours == [[10, 9, *its[0][2:]], its[1]]


def test_undoing_typed_faces_does_not_buy_the_machines():
    match = at_first_roll(duel())
    match.roll("1 1 1 1")
    match.undo()
    match.seat(real_dice=[])
    match.advance()
    assert any("4d10 [1 1 1 1]" in line for line in lines(match))


def test_a_question_in_mid_rule_goes_to_the_units_seat():
    match = duel(text=scenario(unit("r", "stukasaur"), unit("b", "eagle", 51)))
    match.seat(real_dice=["all"])
    match.edit("phase=declare")
    match.order("melee:r", "b")
    give_defaults(match)
    match.roll("10 1 5 5 5")
    match.advance()
    assert (match.need.seat, list(match.need.options)) == ("red", ["r:beast", "r:crew"])
    match.answer("r:beast")
    match.advance()
    assert (match.state.units["r"].wounds, match.outcome.winners) == (1, ("red",))


def test_an_edit_of_the_rules_is_told_in_words():
    match = duel()
    match.edit("scenario.turns=99", "melee_die=6", "options.weapons.hmg.dice=7")
    (line,) = lines(match)
    for words in (
        "the scenario's turns from",
        "the melee die from 10 to 6",
        "HMG's dice from 4 to 7",
    ):
        assert words in line


def test_an_edit_is_logged_keeps_sealed_orders_and_can_be_undone():
    match = duel()
    match.order("dial:r", "2F")
    match.edit("b.wounds=1", "b.x=127 cm")
    assert lines(match) == [
        "The game master moves b to 50, 50. [game master]",
        "The game master changes b's wounds from 0 to 1. [game master]",
    ]
    assert match.sealed("red") == {"dial:r": "2F"}
    match.undo()
    assert (match.state.units["b"].wounds, lines(match)) == (0, [])


def test_a_changed_figure_is_no_longer_shown_as_the_authors_alone():
    match = duel()
    match.edit("weapons.hmg.dice=5")
    give_defaults(match)
    give_defaults(match)
    shots = [entry.citation for entry in match.journal() if entry.counts == "shot"]
    assert shots == [
        "source, with changes: pulp.shooting.to-hit",
        "source: pulp.shooting.to-hit",
    ]


def test_a_unit_that_dies_with_its_prompt_open_neither_fires_nor_is_fired_at():
    match = duel()
    give_defaults(match)
    match.order("fire:r", "hmg:b")
    match.edit("b.wounds=3")
    match.advance()
    assert (match.outcome.scores["red"], [line for line in lines(match) if "fires" in line]) == (
        4,
        [],
    )


def test_units_can_be_added_and_removed():
    match = duel()
    match.add_unit({"type": "eagle", "side": "blue", "x": 5, "y": 5})
    match.remove_unit("r2")
    assert [prompt.id for prompt in match.waiting()] == ["dial:r", "dial:b", "dial:eagle"]
    assert set(match.scene().scores.values()) == {0}


def test_a_roster_keeps_what_rulings_do_to_it():
    roster = Match.start(mapless_game("pulp"), 1)
    roster.seat(real_dice=["all"])
    roster.add_unit({"type": "wing-kong"})
    for wounds in (1, 2):
        roster.rule("shoot", ["weapon=pistol", "target=wing-kong"])
        for face in "86":
            roster.roll(face)
            roster.advance()
        assert roster.state.units["wing-kong"].wounds == wounds
    roster.undo()
    assert (roster.state.units["wing-kong"].wounds, roster.need.dice, roster.prompts()) == (
        1,
        "d10",
        (),
    )


def test_a_players_dice_are_shown_beside_the_normal_range():
    match = at_first_roll(duel())
    match.roll("1 1 2 2")
    match.advance()
    (red,) = [each for each in luck(match.journal()) if each.seat == "red"]
    assert (red.rolls, red.average, red.verdict) == (4, 1.5, "low")
    assert (red.low, red.high) == pytest.approx((2.685, 8.315), abs=1e-3)


def test_names_are_unchanged_and_inert(tmp_path):
    name = 'Zoë "Łucznik" O\'Hara & <翼> {unit}'
    text = DUEL.replace('name = "r"', f"name = {json.dumps(name)}").replace(
        'name = "b"', 'name = "=1+1"'
    )
    with duel(text=text) as match:
        match.save_as(tmp_path / "names")
        give_defaults(match)
    with Match.open(tmp_path / "names") as match:
        shown = {
            form: render("", match.journal(), form) for form in ("text", "markdown", "html", "json")
        }
    assert f"  {name} flies" in shown["text"]
    assert json.loads(shown["json"])["entries"][0]["text"].startswith(name)
    assert "O&#x27;Hara &amp; &lt;翼&gt;" in shown["html"]
    assert "O'Hara \\& \\<翼\\>" in shown["markdown"]
    assert "- \\=1+1 flies" in shown["markdown"]


def test_one_undo_takes_back_a_whole_skip():
    match = duel()
    match.seat({"blue": None})
    before = match.state
    match.skip_ahead(["red"])
    assert lines(match)
    match.undo()
    assert (match.state, match.sealed("red"), match.can_undo) == (before, {}, False)
