"""Where faces come from: a hash of the seed and the roll's key, or somebody's own dice.

There is no stream of random numbers, so no roll can shift another.
"""

import re
from hashlib import blake2b
from os import urandom
from struct import Struct
from typing import Final

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.prompts import Prompt

__all__ = ["Draws"]

_PERCENTILE: Final = r"\d0?\+\d|\d\+\d0"
_FIRST_WORDS: Final = [Struct(f"<{count}Q").unpack_from for count in range(9)]


def new_seed() -> int:
    """A seed that nobody could guess."""
    return int.from_bytes(urandom(16), "big")


def _words(key: str, count: int) -> tuple[int, ...]:
    """Up to eight 64-bit numbers that depend on nothing but `key`."""
    return _FIRST_WORDS[count](blake2b(key.encode()).digest())


def seeded_faces(seed: int, key: str, count: int, sides: int) -> list[int]:
    """The faces of the roll named `key`. Asking for more dice leaves the first ones the same."""
    faces: list[int] = []
    for block in range((count + 7) // 8):
        for word in _words(f"{seed}|{key}|{block}", min(8, count - len(faces))):
            faces.append(word % sides + 1)
    return faces


class RollKeys:
    """Names each roll by its turn, rule, unit and how many like it came before in that turn."""

    def __init__(self, turn: int, thrown: dict[str, int]) -> None:
        self.turn = turn
        self.thrown = thrown

    def next(self, rule: str, unit: str) -> str:
        name = f"{rule}|{unit}"
        occurrence = self.thrown.get(name, 0)
        self.thrown[name] = occurrence + 1
        return f"{self.turn}|{name}|{occurrence}"

    def begin(self, turn: int) -> None:
        if turn != self.turn:
            self.turn, self.thrown = turn, {}


class Draws:
    """A bot's private chance for one decision. Nothing is hashed until it draws."""

    def __init__(self, seed: int, turn: int, about: str | Prompt) -> None:
        self._seed = seed
        self._turn = turn
        self._about = about
        self._drawn = 0

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self._drawn += 1
        about = self._about if isinstance(self._about, str) else self._about.id
        word = _words(f"{self._seed}|bot|{self._turn}|{about}|{self._drawn}", 1)[0]
        return float(word >> 11) / 2.0**53

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)


def split_faces(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)


def paired(words: list[str], sides: int, wanted: int) -> list[str]:
    """Where twice as many faces are typed as there are d100s, each two are percentile dice."""
    if sides != 100 or len(words) != 2 * wanted:
        return words
    pairs = [f"{words[first]}+{words[first + 1]}" for first in range(0, len(words), 2)]
    return pairs if all(re.fullmatch(_PERCENTILE, pair) for pair in pairs) else words


def typed_face(word: str, sides: int) -> int:
    """Read a face as it is printed on a real die, where 0 is ten and 00 a hundred.

    Percentile dice are joined by a plus: `70+4`, `4+70` and `7+4` are all 74.
    """
    if sides == 100 and re.fullmatch(_PERCENTILE, word):
        tens, units = sorted(word.split("+"), key=len, reverse=True)
        return int(tens[0] + units) or 100
    if not re.fullmatch(r"\d{1,4}", word):
        raise BadInput(f"{quoted(word)} is not the face of a die.")
    face = int(word)
    if face == 0 and sides in (10, 100):
        return sides
    if not 1 <= face <= sides:
        raise BadInput(f"A d{sides} cannot show {word}: its faces run from 1 to {sides}.")
    return face
