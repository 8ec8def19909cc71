"""Cheap copies of a state or a unit, to play on or to try something out."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any, Final, TypeVar, cast

from msgspec import Struct, inspect, structs

from fullsteam.engine.scenario import Options, Scenario
from fullsteam.engine.shapes import parts_of, shape_of

__all__ = ["copy_of"]

T = TypeVar("T")

_SCALARS: Final = (str, int, float, bool, type(None))
_STEADY: Final = (
    inspect.BoolType,
    inspect.EnumType,
    inspect.FloatType,
    inspect.IntType,
    inspect.LiteralType,
    inspect.NoneType,
    inspect.StrType,
    inspect.TupleType,
    inspect.UnionType,
    inspect.VarTupleType,
)


def copy_of(value: T) -> T:
    """A copy that shares only what cannot change, such as the options and the scenario."""
    kind: type = type(value)
    return value if kind in _SCALARS else cast(T, _copier(kind)(value))


@cache
def _copier(kind: type) -> Callable[[Any], object]:
    if kind is list:
        return lambda items: [copy_of(item) for item in items]
    if kind is dict:
        return lambda items: {key: copy_of(item) for key, item in items.items()}
    if kind is tuple:
        return lambda items: tuple([copy_of(item) for item in items])
    if issubclass(kind, Options | Scenario):
        return lambda papers: papers
    if not issubclass(kind, Struct):
        return deepcopy
    names = [field.name for field in shape_of(kind).fields if _can_change(field.type)]

    def copy_struct(original: Struct) -> Struct:
        twin = structs.replace(original)
        for name in names:
            structs.force_setattr(twin, name, copy_of(getattr(original, name)))
        return twin

    return copy_struct


def _can_change(wanted: inspect.Type) -> bool:
    return not all(_is_steady(part) for part, _ in parts_of(wanted, in_structs=True))


def _is_steady(part: inspect.Type) -> bool:
    if isinstance(part, inspect.StructType):
        return part.cls.__struct_config__.frozen
    return isinstance(part, _STEADY)
