"""Single values, read from TOML or from the text of a flag or a form."""

from msgspec import inspect

from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.quantities import figure, number, whole_number
from fullsteam.files.bounds import bounded
from fullsteam.files.document import key_name

_TRUTHS = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "0"], False
)


def read_scalar(raw: object, wanted: inspect.Type) -> object:
    match wanted:
        case inspect.BoolType():
            return _truth(raw)
        case inspect.IntType():
            return bounded(whole_number(raw), wanted)
        case inspect.FloatType():
            return bounded(number(raw), wanted)
        case inspect.LiteralType():
            return _one_of(raw, wanted.values)
        case inspect.StrType() if isinstance(raw, str):
            return bounded(raw, wanted)
    raise BadInput(f"{quoted(raw)} is not text.")


def _truth(raw: object) -> bool:
    if isinstance(raw, bool):
        return raw
    if (word := figure(raw)) not in _TRUTHS:
        raise BadInput(f"{quoted(raw)} is neither true nor false.")
    return _TRUTHS[word]


def _one_of(raw: object, values: tuple[object, ...]) -> object:
    spellings = {key_name(str(value)): value for value in values}
    given = key_name("off" if raw is False else "on" if raw is True else figure(raw))
    if given not in spellings:
        raise BadInput(unknown("value", raw, map(str, values)))
    return spellings[given]
