from collections import Counter

import pytest

from fullsteam import Match, load_game
from fullsteam.play.players import EVERY_QUESTION


def visits(match):
    """Play it out as people who are each late for everything. Yields before each is stood in for."""
    match.advance()
    while not match.outcome:
        seat = match.awaited()[0]
        yield seat
        match.stand_in(seat)
        match.advance()


def at_a_question():
    for seed in range(20):
        match = Match.start(load_game("pulp/carrier-strike"), seed)
        if any(match.need for _ in visits(match)):
            return match
    raise AssertionError("No game asked a question.")


@pytest.mark.parametrize("scenario", ["dogfight", "carrier-strike", "mibutt-island"])
def test_with_them_a_pulp_turn_takes_at_most_three_visits(scenario):
    match = Match.start(load_game(f"pulp/{scenario}"), 1)
    for seat in match.people():
        match.leave_answer(seat, EVERY_QUESTION, "usual")
    assert max(Counter((seat, match.turn) for seat in visits(match)).values()) <= 3
    assert not match.players.bots


def test_one_answers_the_question_in_hand_as_its_player_would_have():
    standing, by_hand = at_a_question(), at_a_question()
    question = standing.need
    unusual = next(option for option in question.options if option != question.default)
    standing.leave_answer(question.seat, question.rule, "no such option")
    assert standing.need == question
    standing.leave_answer(question.seat, question.rule, unusual)
    assert standing.need is None
    by_hand.answer(unusual)
    by_hand.leave_answer(question.seat, question.rule, unusual)
    standing.advance()
    by_hand.advance()
    assert standing.state == by_hand.state


def test_an_undo_asks_the_question_again():
    match = at_a_question()
    question = match.need
    match.answer(question.default)
    match.leave_answer(question.seat, question.rule, question.default)
    match.advance()
    match.undo()
    assert match.need == question
