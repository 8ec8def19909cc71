from fullsteam.engine.context import Context
from fullsteam.engine.phases import Phase, Turn
from fullsteam.engine.prompts import Number, Prompt
from fullsteam.engine.state import Outcome
from tests.engine.relay import regatta

STROKE = Prompt("stroke", "red", "swan", "How hard?", Number(1, 3), 1)
END = Outcome(("red",), {"red": 1}, "Home")


def turn_that_tells(story):
    def line_up(state, ctx):
        state.queue = list(state.units)

    def row(state, orders, ctx):
        story.append(f"{state.turn}: {state.queue.pop(0)} rows")
        return "row" if state.queue else None

    def protest(state, orders, ctx):
        story.append(f"{state.turn}: protest")

    return Turn(
        [
            Phase("start", "The start", lambda *_: None, when=lambda state: state.turn == 1),
            Phase("row", "Rowing", row, opens=line_up, asks=lambda state: [STROKE]),
            Phase("protest", "Protests", protest, when=lambda state: state.turn == 2),
        ],
        is_over=lambda state, ctx: state.turn == 3,
        outcome=lambda state: END,
        announce=lambda state, ctx: story.append(f"{state.turn}: {state.phase}"),
    )


def test_phases_open_repeat_and_are_passed_over_until_the_game_ends():
    story, state, titles = [], regatta(), []
    turn = turn_that_tells(story)
    while (asked := turn.prompts(state)) != END:
        assert asked == ([STROKE] if state.phase == "row" else ())
        titles.append(turn.title(state))
        turn.apply(state, [], Context())
    assert story == [
        *("1: swan rows", "1: duck rows"),
        *("2: swan rows", "2: duck rows", "2: protest"),
        *("3: swan rows", "3: duck rows", "3: over"),
    ]
    assert titles == ["The start", *["Rowing"] * 4, "Protests", *["Rowing"] * 2]
    assert turn.title(state) == "Game over"
