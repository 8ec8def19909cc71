"""Going back at the keyboard."""

from fullsteam import Match
from fullsteam.cli.terminal.screen import Screen
from tests.cli.terminal_user import run


def test_bots_wait_after_an_undo_and_the_log_tells_of_it(tmp_path):
    save = tmp_path / "game.fullsteam"
    ran = run(f"play pulp/dogfight --seed 1 --save '{save}'", "skip", "skip", "bots blue", "undo")
    assert "The game master takes back Blue's skip ahead." in ran.out
    assert "Paused. Type `resume` to play on, which ends `redo`." in ran.out
    assert "restores Blue's skip ahead" in run(f"play '{save}'", "", "redo").out
    assert "start of turn 1" in run(f"play '{save}'", "undo turn").out
    log = run(f"log '{save}'").out
    assert all(words in log for words in ("bot takes Blue's seat", "takes back", "restores"))
    with Match.open(save) as match:
        assert (match.turn, match.can_redo) == (1, True)


def test_a_fault_in_showing_the_game_can_be_undone(tmp_path, monkeypatch):
    draw = Screen.table

    def brittle(screen, seat):
        if screen.match.state.scenario.turns == 13:
            raise ZeroDivisionError("unlucky")
        draw(screen, seat)

    monkeypatch.setattr(Screen, "table", brittle)
    typed = "set scenario.turns=13", "undo", "skip"
    ran = run(f"play pulp/dogfight --seed 1 --bots blue --save '{tmp_path}/game'", *typed)
    assert (ran.status, "as it stands: unlucky" in ran.out, "Turn 2" in ran.out) == (0, True, True)
