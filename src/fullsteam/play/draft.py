"""The step in hand: orders sealed so far, and the rolls and answers given part-way through it."""

from msgspec import Struct

from fullsteam.engine.context import SeenBy
from fullsteam.engine.prompts import Answer
from fullsteam.play.journal import Entry
from fullsteam.play.players import whose


class Sealed(Struct, frozen=True):
    """An order, held outside the state. `waived` is the refusal that a game master overruled."""

    answer: Answer
    waived: str = ""


class Taped(Struct, frozen=True, omit_defaults=True):
    """One roll or question of a step, with its answer.

    If the result was `called`, nobody typed the faces: they are only some that read so.
    """

    key: str
    sides: int = 0
    faces: list[int] = []
    choice: str | None = None
    called: str = ""


class Share(Struct, frozen=True):
    """One seat's dice in a throw that has several owners."""

    key: str
    seat: str
    count: int


class Roll(Struct, frozen=True, tag="roll"):
    """Real dice are wanted. `typed` are the faces given so far, and `story` the step until now.

    `wanted` says what is hoped for, and `calls` are results that can be named instead of faces. Where
    the dice have several owners, each may throw their own among the `shares` that are left.
    """

    key: str
    seat: str
    title: str
    dice: str
    count: int
    sides: int
    story: list[Entry]
    typed: list[int] = []
    wanted: str = ""
    calls: dict[str, list[int]] = {}
    shares: list[Share] = []


class Question(Struct, frozen=True, tag="question"):
    """A rule wants a short choice. `options` maps each answer to its label.

    It has the slug of its `rule` if it can be given a standing answer.
    """

    key: str
    seat: str
    title: str
    options: dict[str, str]
    default: str
    story: list[Entry]
    rule: str = ""


class Ruling(Struct, frozen=True):
    """A procedure to run on the game's own units."""

    procedure: str
    keys: list[str]


class Deed(Struct, frozen=True, omit_defaults=True):
    """Something that a person did, which one undo takes back.

    Its `words` give no secret away to the seats that it is `seen_by`. If it sealed an `order`, that
    says which, and is for its `seat` alone.
    """

    words: str = "the last thing done"
    seen_by: SeenBy = None
    seat: str = ""
    order: str = ""

    @classmethod
    def ordering(cls, seat: str, what: str, order: str) -> "Deed":
        return cls(f"{whose(seat)} {what}", seat=seat, order=order)


class Draft(Struct, frozen=True, omit_defaults=True):
    """`deed` is the last thing that a person did on the way here.

    `ahead` are rolls made before the rules came to them, which last until the turn ends.
    """

    orders: dict[str, Sealed] = {}
    ruling: Ruling | None = None
    tape: list[Taped] = []
    need: Roll | Question | None = None
    deed: Deed = Deed()
    ahead: list[Taped] = []
