"""What units cost, and what becomes of a party between its games."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from fullsteam.engine.state import AnyState

__all__ = ["Homecoming", "Item", "Quartermaster", "Remedy"]

StateT = TypeVar("StateT", bound=AnyState)


class Item(Struct, frozen=True):
    """A line of a bill, or of a game's spoils. `wages` are paid in a campaign, and by no budget."""

    label: str
    amount: int
    wages: bool = False


class Remedy(NamedTuple):
    """Something that a party can pay for, and the unit's placement `after` it."""

    label: str
    price: int
    after: Any


class Homecoming(NamedTuple):
    """The placements of those who are left, rested; and a line for each of the `fallen`."""

    party: Sequence[Any]
    spoils: Sequence[Item]
    fallen: Sequence[str]


def _as_they_are(options: Any, party: Sequence[Any]) -> Sequence[Any]:
    return party


@dataclass(frozen=True, kw_only=True)
class Quartermaster(Generic[StateT]):
    coin: str
    yard: str
    """What the place is called where units are designed."""

    beasts: str = ""
    """A section of the options to which a designer may add types."""

    got_away: Collection[str] = ()
    """The reasons for being `gone` that leave a unit to fight another day."""

    bill: Callable[[Any, Any], Iterable[Item]]
    """What a placement costs, under some options."""

    load: Callable[[Any, Any], tuple[float, float] | None] = lambda options, placed: None
    """The kilograms that a placement carries, and those that it can, if that matters."""

    homecoming: Callable[[StateT, str, Collection[str]], Homecoming]
    """After a game, for a side, and the ids of those of its units that are the party."""

    remedies: Callable[[Any, Any], Iterable[Remedy]]
    """What could be done for a placement, the most pressing first."""

    muster: Callable[[Any, Sequence[Any]], Sequence[Any]] = _as_they_are
    """The party with its people put aboard its vehicles, after any has joined or left."""
