"""The words that a damage table's rows may use."""

import re
from enum import Enum
from typing import NamedTuple

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.quantities import figure, whole_number


class Harm(Enum):
    NONE = "no effect"
    DESTROYED = "destroyed"
    WRECKED = "destroyed, crew may fly"
    KILLED = "killed"
    WOUNDED = "wounded"
    CREW_KILLED = "crew killed"
    CREW_WOUNDED = "crew wounded"
    MOUNT_WOUNDED = "mount wounded"
    GUN_LOST = "primary weapon lost"
    JETTISON = "jettison bombs"
    RETURN = "return to base"
    HULL = "damage"


_WORDS = {harm.value: harm for harm in Harm} | {
    "monkey killed": Harm.CREW_KILLED,
    "monkeys killed": Harm.CREW_KILLED,
    "pilot wounded": Harm.CREW_WOUNDED,
    "aa gun damaged": Harm.GUN_LOST,
    "reweave": Harm.RETURN,
}


class Effect(NamedTuple):
    text: str
    harm: Harm
    times: int

    def __str__(self) -> str:
        return self.text


def read_effect(written: object) -> Effect:
    """Read a row such as `wounded` or `2 monkeys killed`."""
    match = re.fullmatch(r"(?:(\d{1,3}) )?(.*)", figure(written))
    assert match
    if match[2] not in _WORDS:
        raise BadInput(unknown("effect", written, _WORDS))
    return Effect(match[0].replace("aa ", "AA "), _WORDS[match[2]], whole_number(match[1] or 1))
