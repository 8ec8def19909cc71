"""Units that belong to no scenario, such as a design or a party, read and drawn up for inspection."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, Self

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Scenario
from fullsteam.engine.scene import Card, Scene
from fullsteam.engine.schema import Place
from fullsteam.engine.state import Unit
from fullsteam.files.document import Document
from fullsteam.files.drafts import blank
from fullsteam.files.imports import WithImports
from fullsteam.files.options import options_in, ruleset_of, stock_options
from fullsteam.files.registry import find_ruleset
from fullsteam.files.review import Review
from fullsteam.files.scenarios import Game
from fullsteam.files.values import as_written

SIDE: Final = "party"


@dataclass(frozen=True)
class Parade:
    """The `placements` are as they were written. In the `game`, all are of one side, mid-table."""

    game: Game
    placements: list[Any]
    units: list[Unit]
    scene: Scene

    @classmethod
    def read(
        cls,
        document: Document,
        key: str,
        seats: Sequence[str] = (),
        attachments: Mapping[str, bytes] = {},
    ) -> Self:
        """The list of units under a `key`, with the document's `options` and `pictures`."""
        rules = ruleset_of(document)
        options = options_in(rules, document)
        with Review.within(None) as review:
            whole = _Listed(document, key, rules, attachments, review)
            listed = review.read(
                whole, whole.content, rules.scenario, lambda _: (), options=options
            )
        assert listed is not None
        bare = _bare_table(rules.name)
        side = structs.replace(bare.sides[0], id=SIDE, name="", seats=tuple(seats))
        middle = {"side": SIDE, "x": bare.width / 2, "y": bare.height / 2, "heading": 0.0}
        units = tuple(structs.replace(unit, **middle) for unit in listed.units)
        scenario = structs.replace(listed, sides=(side,), units=units)
        whole.refuse(Scenario.problems(scenario, options))  # Those of the units alone.
        state = rules.state(options=options, scenario=scenario)
        try:
            enlisted = rules.set_out(state, units)
            rules.make_sense_of(state, Context())
        except BadInput as error:
            raise whole.error([(("units",), cause) for cause in error.args]) from None
        firsts = [each[0] for each in enlisted]
        return cls(Game(rules, scenario, options), list(listed.units), firsts, rules.draw(state))

    @property
    def cards(self) -> list[Card]:
        cards = {card.unit: card for card in self.scene.cards}
        return [cards[unit.id] for unit in self.units]

    @property
    def house_rules(self) -> dict[str, Any]:
        return as_written(self.game.options, stock_options(self.game.rules))

    @property
    def pictures(self) -> dict[str, str]:
        return dict(getattr(self.game.scenario, "pictures", {}))


@cache
def _bare_table(ruleset: str) -> Scenario[Any, Any]:
    return blank(find_ruleset(ruleset)).scenario


class _Listed(WithImports):
    """A document's list, read as a scenario's units, and blamed under its own key."""

    def __init__(
        self,
        source: Document,
        key: str,
        rules: AnyRuleSet,
        files: Mapping[str, bytes],
        review: Review,
    ) -> None:
        self._source, self._key = source, key
        content = {"units": source.get(key) or []}
        if pictures := source.get("pictures"):
            content["pictures"] = pictures
        listed = Document(source.name, content)
        listed.folder = source.folder
        super().__init__(listed, rules, files, review)

    def where(self, place: Place) -> str:
        return self._source.where((self._key, *place[1:]) if place[:1] == ("units",) else place)


def seats_in(written: object) -> list[str]:
    """Every seat that a unit, as plain values, names for itself or its crew."""
    if isinstance(written, dict):
        own = [written["seat"]] if isinstance(written.get("seat"), str) else []
        written = list(written.values())
        return list(dict.fromkeys(own + seats_in(written)))
    items = written if isinstance(written, list) else []
    return list(dict.fromkeys(seat for item in items for seat in seats_in(item)))


def seated_in(written: Any, seats: Sequence[str]) -> Any:
    """The same, with every seat that is not one of these left out."""
    if isinstance(written, dict):
        kept = (key for key, value in written.items() if key != "seat" or value in seats)
        return {key: seated_in(written[key], seats) for key in kept}
    return [seated_in(item, seats) for item in written] if isinstance(written, list) else written
