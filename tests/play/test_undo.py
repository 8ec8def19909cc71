"""Undo keeps redo, says what it did, and tells no secret."""

from fullsteam import Match, load_game
from tests.play.duel import at_first_roll, duel, give_defaults, lines


def remarks(match, seat="gm"):
    story = [entry.text for entry in match.journal(seat)]
    return [e.text for e in match.journal(seat, remarks=True) if e.text not in story]


def two_turns():
    match = Match.start(load_game("pulp/dogfight"), seed=1)
    while match.turn < 3:
        give_defaults(match)
    return match


def test_an_undo_pauses_the_game_even_after_reopening(tmp_path):
    with duel() as match:
        give_defaults(match)
        played = match.state, lines(match)
        match.seat({"blue": None})
        match.undo()
        assert (match.paused, match.can_redo, lines(match)) == (True, True, [])
        match.save_as(tmp_path / "game")
    with Match.open(tmp_path / "game") as match:
        assert match.paused
        match.redo()
        assert (match.state, lines(match), match.paused) == (*played, False)


def test_a_program_that_plays_on_ends_redo_and_says_so():
    match = duel()
    give_defaults(match)
    match.seat({"blue": None})
    match.undo()
    assert match.can_redo
    match.advance()
    assert (match.can_redo, bool(lines(match))) == (False, True)
    assert remarks(match)[-1].endswith("cannot be redone.")


def test_putting_the_dice_down_in_mid_roll_keeps_redo():
    match = at_first_roll(duel())
    match.roll("1 2")
    match.undo()
    match.reseat(real_dice=[])
    assert (match.need, match.paused, match.can_redo) == (None, True, True)


def test_a_pause_outlasts_an_edit_and_a_reopening(tmp_path):
    with duel() as match:
        match.seat({"all": None})
        match.pause()
        match.edit("b.wounds=1")
        match.save_as(tmp_path / "game")
    with Match.open(tmp_path / "game") as match:
        match.advance()
        assert (match.turn, match.paused) == (1, True)
        match.resume()
        match.advance()
        assert match.outcome


def test_undo_turn_goes_to_the_start_of_this_turn_and_then_of_the_last():
    match = two_turns()
    third = match.state
    first = match.waiting()[0]
    match.order(first.id, first.default)
    match.undo_turn()
    assert (match.state, match.sealed(first.seat)) == (third, {})
    for turn in (2, 1):
        match.undo_turn()
        assert (match.turn, match.waiting()) == (turn, list(match.prompts()))
        assert {prompt.kind for prompt in match.waiting()} == {"dial"}
    assert not match.can_undo
    while match.can_redo:
        match.redo()
    assert match.state == third


def test_remarks_outlast_undo_in_order_and_name_an_order_to_its_own_seat_alone():
    match = duel()
    give_defaults(match)
    match.seat({"red": "random"}, ["blue"])
    match.undo()
    match.redo()
    match.seat({})
    public = [
        "The random bot takes Red's seat.",
        "Real dice are thrown for Blue.",
        "The game master takes back Blue's last order.",
        "The game master restores Blue's last order.",
        "A person takes Red's seat.",
    ]
    assert remarks(match, "red") == remarks(match, "") == public
    assert remarks(match, "blue") == [
        *public[:3],
        "Taken back from Blue: the order for b.",
        *public[3:],
    ]


def test_the_first_seating_is_not_a_change():
    match = duel()
    match.seat({"blue": None}, ["red"])
    assert remarks(match) == []
