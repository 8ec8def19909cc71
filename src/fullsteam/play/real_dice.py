"""What a player says of their own dice: the faces, or just the result."""

from typing import Final

from fullsteam.engine.chance import paired, split_faces, typed_face
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.play.draft import Roll, Taped
from fullsteam.play.recorder import machine_faces
from fullsteam.play.save import Save

_SPOKEN: Final = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS: Final = {word: str(number) for number, word in enumerate(_SPOKEN)} | {
    "zero": "0",
    "a": "1",
}


def take_down(save: Save, roll: Roll, said: str, finish: bool) -> tuple[Taped, Taped]:
    """The roll so far; and what to remember of it, so that undoing buys no new one.

    The machine rolls the rest if nothing was said, or to `finish` it.
    """
    if roll.calls and any(letter.isalpha() for letter in said):
        call = _call(roll, said)
        taped = Taped(roll.key, roll.sides, roll.calls[call], called=call)
        return taped, taped
    left = roll.count - len(roll.typed)
    words = paired(split_faces(said), roll.sides, left)
    if len(words) > left:
        raise BadInput(f"Too many faces: {len(words)} were typed, and {left} wanted.")
    thrown = roll.typed + [typed_face(word, roll.sides) for word in words]
    kept = thrown + save.typed_before(roll.key, roll.sides)[len(thrown) :]
    if finish or not words:
        thrown = machine_faces(save.seed, roll.key, roll.count, roll.sides, kept)
    return Taped(roll.key, roll.sides, thrown), Taped(roll.key, roll.sides, kept)


def _call(roll: Roll, said: str) -> str:
    calls = {_plainly(call): call for call in roll.calls}
    if _plainly(said) not in calls:
        raise BadInput(f"{unknown('result', said, roll.calls)} Or type the faces.")
    return calls[_plainly(said)]


def _plainly(call: str) -> str:
    """`Two hits` and `2 hit` are the same."""
    return " ".join(_NUMBERS.get(word, word).removesuffix("s") for word in call.lower().split())
