"""Where a step is tried out, so that it costs no more than the units that it changes."""

from msgspec import structs

from fullsteam.engine.copies import copy_of
from fullsteam.engine.state import AnyState


class Workbench:
    """Keeps the working copy of a state from one step to the next.

    The states that come off it are never changed, so each shares its unchanged units with the last.
    """

    def __init__(self) -> None:
        self._kept: tuple[AnyState, AnyState] | None = None

    def copy_of(self, state: AnyState) -> AnyState:
        """A copy to change. If it is never `finished`, the next is made afresh."""
        kept, self._kept = self._kept, None
        return kept[1] if kept and kept[0] is state else copy_of(state)

    def finished(self, before: AnyState, working: AnyState) -> AnyState:
        """The state that a step has made of `before`."""
        after, were = copy_of(structs.replace(working, units={})), before.units
        after.units = {
            key: was if (was := were.get(key)) == unit else copy_of(unit)
            for key, unit in working.units.items()
        }
        self._kept = after, working
        return after
