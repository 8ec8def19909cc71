"""msgspec judges a value against the bounds of its type; here each refusal is put in plain words."""

from collections.abc import Sized
from functools import cache
from typing import Annotated, Any, Final, TypeVar

from msgspec import Meta, ValidationError, convert, inspect

from fullsteam.engine.errors import BadInput

T = TypeVar("T")

_CAUSES: Final = {
    "ge": "must be at least {bound:,}, not {size:,}.",
    "gt": "must be more than {bound:,}, not {size:,}.",
    "le": "{size:,} is past the limit of {bound:,}.",
    "lt": "must be less than {bound:,}, not {size:,}.",
    "multiple_of": "must be a multiple of {bound:,}, not {size:,}.",
    "min_length": "needs at least {bound:,}, not {size:,}.",
    "max_length": "{size:,} {parts} are past the limit of {bound:,}.",
    "pattern": "does not fit the pattern {bound}.",
}


def bounded(value: T, wanted: inspect.Type) -> T:
    """`value`, if it is within the bounds of `wanted`. What a list holds is not looked at."""
    kind: type = type(value)
    for name, cause in _CAUSES.items():
        if (bound := getattr(wanted, name, None)) is not None:
            try:
                convert(value, _held_to(kind, name, bound))
            except ValidationError:
                size = len(value) if isinstance(value, Sized) else value
                parts = "characters" if isinstance(value, str) else "entries"
                raise BadInput(cause.format(bound=bound, size=size, parts=parts)) from None
    return value


@cache
def _held_to(kind: type, name: str, bound: Any) -> Any:
    return Annotated[kind, Meta(**{name: bound})]
