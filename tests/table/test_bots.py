"""Play that needs nobody, a bounded piece at a time."""

from fullsteam import Match
from fullsteam.table.table import PAUSE_SECONDS
from tests.table.club import stock


def test_bots_wait_to_be_watched_and_then_pause_after_each_turn():
    club = stock(bots={"all": None})
    match = club.table.match
    assert (club.table.ready, club.table.play_on(), match.save.now.step) == (False, None, 1)
    onlooker = club.sit("")
    pauses = club.play_on()
    alone = Match.start(match.game, seed=7)
    alone.seat({"all": None})
    alone.advance()
    assert onlooker.texts == [line.text for line in alone.journal("")]
    assert pauses[-1] is None
    assert pauses.count(PAUSE_SECONDS) in (alone.turn - 2, alone.turn - 1)  # None after the last.


def test_one_call_takes_a_step_at_least_and_a_turn_at_most():
    club = stock(bots={"all": None})
    club.sit("")
    table, match = club.table, club.table.match
    assert (table.play_on(seconds=0), match.save.now.step, match.turn) == (0, 2, 1)
    assert (table.play_on(seconds=3600), match.turn) == (PAUSE_SECONDS, 2)


def test_a_command_leaves_the_bots_move_to_the_next_call():
    table = stock(bots={"blue": None}).table
    for prompt in table.match.waiting():
        order = {"do": "order", "step": 1, "prompt": prompt.id, "answer": prompt.default}
        table.command(table.admit("red"), order)
    assert (table.ready, table.match.save.now.step) == (True, 1)
    while (pause := table.play_on()) is not None:
        assert pause == 0
    assert table.match.save.now.step > 1
    assert table.match.waiting()


def test_a_bot_takes_over_a_seat_and_finishes_the_game():
    club = stock(bots={"blue": None})
    red = club.sit("red")
    red.do("order", prompt="dial:red-1", answer="5F")
    red.do("seat", seat="red", bot="tactical", dice=False)
    assert red.status["outcome"]
    assert any(text.startswith("Red 1 flies 5F") for text in red.texts)


def test_a_fault_stops_play_until_a_command_and_only_the_master_is_told_its_cause(monkeypatch):
    def fail():
        raise KeyError("lurker")

    club = stock(bots={"all": None})
    onlooker, master = club.sit(""), club.sit("gm")
    monkeypatch.setattr(club.table.match, "step", fail)
    assert club.play_on() == [None]
    assert master.status["trouble"] == "The game could not go on: 'lurker'"
    assert onlooker.status["trouble"] == "The game could not go on."
    monkeypatch.undo()
    master.do("edit", settings=["scenario.turns=2"])
    assert onlooker.status["trouble"] == ""
    assert onlooker.status["outcome"]
