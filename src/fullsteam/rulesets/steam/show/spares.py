"""Counters and cards for what dice have yet to decide: encounters, and hunters' scores."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from fullsteam.engine.quantities import dice
from fullsteam.engine.scene import Card, Token, Track
from fullsteam.engine.wording import those_that_hold
from fullsteam.rulesets.steam.model.options import SCORES, Kind, Species, Talent
from fullsteam.rulesets.steam.model.scenario import LARGEST_HERD
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Safari
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.show.cards import card


def spare_counters(safari: Safari, species: Iterable[str]) -> Iterator[Token]:
    """The hunters who are aboard, and the largest herd of each of these species."""
    kinds = safari.options.kinds
    for hunter in every(safari, Hunter):
        if hunter.aboard:
            yield _token(hunter.id, hunter.name, hunter.side, kinds[hunter.type])
    for name in species:
        kind = safari.options.species[name]
        for number in _herd(kind):
            yield _token(f"{name} #{number}", f"{kind.title} #{number}", "", kind)


def spare_cards(safari: Safari, species: Iterable[str]) -> Iterator[Card]:
    for hunter in every(safari, Hunter):
        yield _with_blanks(safari, hunter)
    for name in species:
        kind = safari.options.species[name]
        usual = card(safari, Animal(id=f"{name} #1", name=kind.title, type=name, spotted=True))
        tracks = tuple(Track(f"#{number}", 0, kind.stamina) for number in _herd(kind))
        yield structs.replace(usual, kind="Stamina, if met", tracks=tracks, badges=())


def _with_blanks(safari: Safari, hunter: Hunter) -> Card:
    """A hunter's card, with room to write in each score that is still to be rolled."""
    usual, talents = card(safari, hunter), safari.options.scores
    blanks = {
        score.title(): f"____ {_roll(getattr(talents, score))}"
        for score in SCORES
        if getattr(hunter, score) is None
    }
    strongest = _highest(talents.strength.dice) * talents.strength.times + talents.strength.plus
    return structs.replace(
        usual,
        tracks=usual.tracks or (Track("wounds", 0, strongest),),
        lines=tuple((label, blanks.get(label, value)) for label, value in usual.lines),
    )


def _roll(talent: Talent) -> str:
    terms = {f"x {talent.times}": talent.times > 1, f"+ {talent.plus}": talent.plus}
    return " ".join([talent.dice, *those_that_hold(terms)])


def _herd(kind: Species) -> range:
    return range(1, min(_highest(kind.group), LARGEST_HERD) + 1)


def _highest(throw: str) -> int:
    number, sides, modifier = dice(throw)
    return number * sides + modifier


def _token(unit: str, name: str, side: str, kind: Kind) -> Token:
    return Token.spare(unit, name, side, kind.art, kind.base, kind.length)
