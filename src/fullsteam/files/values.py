"""The inverse of the reader: a rule set's values as the least that a user would write for them."""

from typing import Any

from msgspec import NODEFAULT, Struct, inspect, to_builtins

from fullsteam.engine.scenario import Placement
from fullsteam.engine.shapes import shape_of, unwrap, written_fields


def as_written(value: Struct, base: Struct | None = None) -> dict[str, Any]:
    """Plain values that read back as `value` when laid over `base`, or over its type's defaults."""
    shape = shape_of(type(value))
    written: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
    kept = type(base) is type(value)
    for field in written_fields(shape):
        new = getattr(value, field.name)
        old = getattr(base, field.name) if kept else _default(field)
        # A unit on an edge has both its figures written, lest one seem forgotten.
        placed = isinstance(value, Placement) and field.name in ("x", "y") and (value.x or value.y)
        if new != old or placed:
            written[field.name] = _plain(new, field.type, old if kept else None)
    return written


def _default(field: inspect.Field) -> object:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _plain(value: object, wanted: inspect.Type | None, base: Any = None) -> Any:
    match value:
        case None:
            return "none"
        case Struct():
            return as_written(value, base)
        case dict():
            inner, whole = _entries(wanted)
            old = {} if whole else base or {}
            changed = (key for key in value if key not in old or old[key] != value[key])
            return {key: _plain(value[key], inner, old.get(key)) for key in changed}
        case list() | tuple():
            return [_plain(item, None) for item in value]
        case float() if value.is_integer():
            return int(value)
    return to_builtins(value)


def _entries(wanted: inspect.Type | None) -> tuple[inspect.Type | None, bool]:
    """The type of a dict's entries, and whether it is a table of rows, which is replaced whole."""
    kind, marks = unwrap(wanted) if wanted else (None, {})
    if isinstance(kind, inspect.UnionType):
        return _entries(next(t for t in kind.types if isinstance(unwrap(t)[0], inspect.DictType)))
    return getattr(kind, "value_type", None), "rows" in marks
