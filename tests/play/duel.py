"""A small game in which both sides can fire on the first turn."""

from fullsteam import Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from tests.rulesets.pulp.sky import scenario, unit

DUEL = scenario(
    unit("r", "stukasaur", 40, 50, 90, gun="hmg"),
    unit("r2", "stukasaur", 10, 10, 90),
    unit("b", "stukasaur", 64, 50, 270),
)


def duel(seed=1, text=DUEL):
    return Match.start(read_game(Document.parse("duel", text)), seed)


def give_defaults(match):
    for prompt in match.waiting():
        match.order(prompt.id, prompt.default)
    match.advance()


def lines(match, seat="gm"):
    return [str(entry) for entry in match.journal(seat)]


def at_first_roll(match):
    """Red throws real dice, and is asked for its HMG's four."""
    match.seat(real_dice=["red"])
    give_defaults(match)
    give_defaults(match)
    return match
