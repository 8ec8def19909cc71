import pytest

from fullsteam import BadInput, Match
from fullsteam.play import chat
from fullsteam.table import Forbidden, commands
from tests.table.club import HERDS, HUNT, stock, written
from tests.table.test_secrets import all_that_can_be_asked


def sides_of(club):
    """Two seats of one side, and one of another."""
    seats = club.table.match.state.scenario.seats()
    first, second = next((a, b) for a in seats for b in seats if a != b and seats[a] == seats[b])
    return first, second, next(seat for seat in seats if seats[seat] != seats[first])


def texts(screen):
    return [said["text"] for said in screen.chat]


def test_a_sides_talk_leaves_no_trace_for_anybody_else(monkeypatch):
    monkeypatch.setattr(commands, "time", lambda: 0)
    seen = []
    for plots in ([], ["Go left."], ["Go right.", "Now!"]):
        club = stock("pulp/mibutt-island")
        speaker, friend, enemy = map(club.sit, sides_of(club))
        onlooker = club.sit("")
        for plot in plots:
            speaker.do("say", text=plot, aside=True, at=(3, 4))
        speaker.do("say", text="Good luck.")
        late = club.sit(enemy.viewer.seat)
        assert texts(friend) == texts(speaker) == [*plots, "Good luck."]
        assert texts(enemy) == texts(onlooker) == texts(late) == ["Good luck."]
        seen.append([(s.heard, all_that_can_be_asked(s)) for s in (enemy, onlooker, late)])
    assert seen[0] == seen[1] == seen[2]


def test_talk_is_kept_in_the_save_and_outlasts_an_undo(tmp_path):
    club = stock()
    club.table.match.save_as(tmp_path / "game.fullsteam")
    red, master = club.sit("red"), club.sit("gm")
    red.play()
    red.do("say", text=" <b>Tally\x1b[2J\nho</b> ")
    master.do("say", at=(5, 6))
    master.undo()
    club.table.close()
    with Match.open(tmp_path / "game.fullsteam") as match:
        said, pointed = match.save.chat
    assert said.text.startswith("<b>Tally") and said.text.isprintable()
    assert (pointed.seat, pointed.at) == ("gm", (5, 6))


def test_what_cannot_be_said(monkeypatch):
    monkeypatch.setattr(chat, "MOST_LINES", 1)
    club = stock()
    red, blue = club.sit("red"), club.sit("blue")
    with pytest.raises(Forbidden):
        club.sit("").do("say", text="Boo!")
    for text, cause in [("  ", "nothing to say"), ("a" * 501, "500")]:
        with pytest.raises(BadInput, match=cause):
            red.do("say", text=text)
    red.do("say", text="One.")
    with pytest.raises(BadInput, match="may say"):
        red.do("say", text="Two.")
    blue.do("say", text="Three.")
    assert texts(red) == ["One.", "Three."]


def test_even_a_secret_edit_and_its_undo_are_announced():
    club = written(HUNT.replace("LURKING", HERDS[0]))
    party, onlooker, master = club.sit("party"), club.sit(""), club.sit("gm")
    club.play_on()
    club.table.match.edit("lurker.x=180")  # As the terminal does, or a program.
    club.tell()
    master.undo()
    for screen in (party, onlooker):
        assert [remark["text"] for remark in screen.known["game"]["remarks"]] == [
            "The game master changes something secret.",
            "The game master takes back something secret.",
        ]


def test_whoever_runs_the_animals_is_not_in_the_partys_counsels():
    club = written('keeper = "kim"\n' + HUNT.replace("LURKING", HERDS[0]))
    party, kim = club.sit("party"), club.sit("kim")
    party.do("say", text="Lure it to the marsh.", aside=True)
    assert (texts(party), texts(kim)) == (["Lure it to the marsh."], [])
    assert kim.known["game"]["orders"].startswith("You run the animals.")
