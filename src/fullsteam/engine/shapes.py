"""The fields of a Struct, with the marks that `engine.schema` put on them."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from typing import Any, cast

from msgspec import Struct, inspect

Marks = Mapping[str, Any]


@cache
def shape_of(kind: type[Struct]) -> inspect.StructType:
    return cast(inspect.StructType, inspect.type_info(kind))


def unwrap(wanted: inspect.Type) -> tuple[inspect.Type, Marks]:
    """A type, and its marks."""
    if isinstance(wanted, inspect.Metadata):
        return wanted.type, {**(wanted.extra_json_schema or {}), **(wanted.extra or {})}
    return wanted, {}


def written_fields(shape: inspect.StructType) -> list[inspect.Field]:
    return [field for field in shape.fields if not unwrap(field.type)[1].get("internal")]


def section(options: object, path: str) -> Mapping[str, Any]:
    """The entries of the options that a mark refers to."""
    return cast(Mapping[str, Any], reduce(getattr, path.split("."), options))


def parts_of(wanted: inspect.Type, *, in_structs: bool) -> Iterator[tuple[inspect.Type, Marks]]:
    """A type and every type within it, each with its marks."""
    waiting, opened = [wanted], set[type]()
    while waiting:
        part, marks = unwrap(waiting.pop())
        yield part, marks
        match part:
            case inspect.StructType() if in_structs and part.cls not in opened:
                opened.add(part.cls)
                waiting += [field.type for field in part.fields]
            case inspect.CollectionType():
                waiting.append(part.item_type)
            case inspect.TupleType():
                waiting += part.item_types
            case inspect.DictType():
                waiting.append(part.value_type)
            case inspect.UnionType():
                waiting += part.types
