"""Games that differ only in a secret look the same, byte for byte, to those who may not know it."""

import json

import pytest
from msgspec import structs

from fullsteam import BadInput
from fullsteam.play.draft import Deed
from fullsteam.play.journal import Entry
from fullsteam.play.save import Step
from tests.play.duel import DUEL
from tests.table.club import HERDS, HUNT, stock, written

SEED = 918273645546372819


def all_that_can_be_asked(screen, *units):
    questions = [("journal", {"format": "json"}), ("luck", {}), ("rules", {})]
    questions += [("arcs", {"unit": unit}) for unit in units]
    questions += [("replay", {"step": step}) for step in range(1, screen.status["step"] + 2)]
    questions += [
        ("previews", {"prompt": prompt["id"], "answers": [None, prompt["default"]]})
        for prompt in screen.known["prompts"]
    ]
    answers = []
    for question, details in questions:
        try:
            answers.append(screen.ask(question, **details))
        except BadInput as refusal:
            answers.append(repr(refusal))
    return answers


def test_a_dial_is_secret_until_all_are_set():
    before, after = [], []
    for dial in ("2B", "5F"):
        club = stock(seed=SEED)
        red, *others = club.sit("red"), club.sit("blue"), club.sit("")
        red.do("order", prompt="dial:red-1", answer=dial)
        assert red.status["sealed"] == {"dial:red-1": dial}
        before.append([(list(s.heard), all_that_can_be_asked(s, "red-1")) for s in others])
        assert red.play() and others[0].play()
        after.append(others[1].texts)
    assert before[0] == before[1]
    assert str(SEED) not in str(before)
    assert after[0] != after[1]


@pytest.mark.parametrize("dice", [[], ["party"]])
def test_a_hidden_herd_leaves_no_trace_in_a_whole_hunt(dice):
    told, truths = [], []
    for herd in HERDS:
        club = written(HUNT.replace("LURKING", herd), dice=dice)
        party, onlooker, master = club.sit("party"), club.sit(""), club.sit("gm")
        answers = [
            all_that_can_be_asked(screen, "tank", "lurker")
            for _ in club.play_out(party)
            for screen in (party, onlooker)
        ]
        assert any(json.loads(news)["status"]["need"] for news in party.heard) == bool(dice)
        told.append((party.heard, onlooker.heard, answers))
        truths.append(master.known["scene"]["tokens"])
    assert told[0] == told[1]
    assert truths[0] != truths[1]


def test_an_edit_of_a_hidden_animal_is_told_to_the_game_master_alone():
    club = written(HUNT.replace("LURKING", HERDS[0]))
    party, master = club.sit("party"), club.sit("gm")
    club.play_on()
    before = party.texts
    master.do("edit", settings=["lurker.x=180"])
    assert "edited" in [line["kind"] for line in master.lines]
    assert party.texts == before


def test_a_line_names_neither_its_culprit_nor_its_other_readers():
    club = written(DUEL, dice=["red"])
    red, blue, master = club.sit("red"), club.sit("blue"), club.sit("gm")
    next(_ for _ in club.play_out(red, blue) if red.status["need"])
    story = [
        Entry(1, "For blue alone.", seen_by=("blue",), action=1),
        Entry(1, "For both.", seen_by=("red", "blue"), action=2, by="lurker"),
    ]
    save = club.table.match.save
    now = save.now
    draft = structs.replace(now.draft, need=structs.replace(now.draft.need, story=story))
    save.commit(draft, Step(now.state, now.thrown, story), deed=Deed())
    club.tell()

    journal = json.loads(red.ask("journal", format="json"))["entries"]
    for line in (*red.status["need"]["story"], red.lines[-1], journal[-1]):
        assert (line["text"], line.get("seen_by"), line.get("by")) == ("For both.", None, None)
    assert [line["action"] for line in (*red.status["need"]["story"], red.lines[-1])] == [1, 1]
    assert (master.lines[-1]["seen_by"], master.lines[-1]["by"]) == (["red", "blue"], "lurker")
