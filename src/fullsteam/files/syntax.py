"""TOML as people type and paste it. What can mean only one thing is mended; the rest is listed."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

import tomli

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.quantities import plain

KEY: Final = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
MOST_PROBLEMS: Final = 100  # Listed for one file.

_DEEP_KEY: Final = rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{KEY}[ \t]*+\.[ \t]*+){{{limits.DEPTH}}}"
_DOUBLE: Final = '["\u201c\u201d\u201e]'
_SINGLE: Final = "['\u2018\u2019]"
_ENDS: Final = r"(?=[^\S\n]*+(?:[,\]}=.#\n]|\Z))"
_TOKEN: Final = rf"""(?sx)
    (?P<sound> \"""(?:[^"\\]++|\\.|"(?!""))*+"{{3,5}} | '''.*?'{{3,5}} | \#[^\n]*
        | "(?:\\.|[^"\\\n])*+"{_ENDS} | '[^'\n]*+'{_ENDS} )
    | {_DOUBLE}{{3}} (?P<prose>.*?) (?:{_DOUBLE}{{3}}{_ENDS}|(?P<unclosed>\Z))
    | {_DOUBLE} (?P<double>[^\n]*?) {_DOUBLE}{_ENDS}
    | {_SINGLE} (?P<single>[^\n]*?) {_SINGLE}{_ENDS}
    | (?P<stray> (?:{_DOUBLE}|{_SINGLE}) [^\n]* )
    | \w+ | [ \t]+ | \n+ | .
"""
_NEXT_PAIR: Final = r"[\"\u201c\u201d\u2019] [\w ]{1,50}="
_PAIR: Final = r"(?s)([^=\n]*+)=[^\S\n]*+(.*)"
_FIGURE: Final = (
    r"((?:[+\u2013\u2212-]?[\d.¼-¾⅐-⅞]|[dDwW][\d%])[^#=\n]{0,50})(?:\s#.*)?"  # 1,5 or 20 cm.
)
_POSITION: Final = r" \(at (?:line (\d+), column \d+|end of document)\)$"


def read_toml(name: str, text: str) -> tuple[dict[str, Any], str]:
    """The content, and the text as it was read, with every line where it was."""
    try:
        return _loads(name, text), text
    except tomli.TOMLDecodeError:
        pass
    mended: list[str] = []
    if faults := list(islice(_mend(name, text, mended), MOST_PROBLEMS)):
        raise BadInput(*faults)
    text = "".join(mended) + "\n"
    try:
        return _loads(name, text), text
    except tomli.TOMLDecodeError as error:
        advice = "Give each key and [heading] once, and head the entries of a list with [[...]]."
        raise BadInput(_blame(name, 1, text, error, advice)) from None


def _loads(name: str, text: str) -> dict[str, Any]:
    too_deep = BadInput(f"{name}: is nested past the limit of {limits.DEPTH} levels.")
    if re.search(_DEEP_KEY, text):  # The parser's cost grows with the square of a key's length.
        raise too_deep
    try:
        content = tomli.loads(text)
        level: list[Any] = [content]
        for _ in range(limits.DEPTH):
            level = [each for item in level for each in _inside(item)]
            if any(isinstance(item, int) and item.bit_length() > 1_000 for item in level):
                raise ValueError
    except tomli.TOMLDecodeError:
        raise
    except RecursionError:
        raise too_deep from None
    except ValueError:  # Python will neither read nor show a number of thousands of digits.
        raise BadInput(f"{name}: has a number past the limit of {limits.MAGNITUDE:,}.") from None
    if any(isinstance(item, dict | list) for item in level):
        raise too_deep
    return content


def _inside(item: object) -> list[Any]:
    return list(item.values()) if isinstance(item, dict) else item if isinstance(item, list) else []


def _mend(name: str, text: str, mended: list[str]) -> Iterator[str]:
    """Add each statement to `mended` in its first valid reading, and yield why any has none."""
    line = 1
    for written, straightened in _statements(text):
        errors = []
        for reading in _readings(written, straightened):
            try:
                if reading.strip(" \t\n"):
                    _loads(name, reading)
            except tomli.TOMLDecodeError as error:
                errors.append(error)
            else:
                mended.append(reading)
                break
        else:
            yield _blame(name, line, written, errors[1], _advice(straightened))
        line += written.count("\n")


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each heading or pair as written, and with a word processor's work undone outside its text."""
    start, depth, straightened = 0, 0, []
    for token in re.finditer(_TOKEN, text):
        straightened.append(_straight(token))
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if (token[0][0] == "\n" and depth <= 0) or token.end() == len(text):
            yield text[start : token.end()], "".join(straightened)
            start, depth, straightened = token.end(), 0, []


def _straight(token: re.Match[str]) -> str:
    written = token[0]
    match token.lastgroup:
        case "double" | "single" if re.search(_NEXT_PAIR, written[1:]):
            pass  # Two pairs on one line, not one text.
        case "prose":
            return f'"""{token["prose"]}"""'
        case "double" if written[0] + written[-1] != '""':
            return _string(token["double"])
        case "single" if written[0] + written[-1] != "''":
            return _string(token["single"].replace("\\", "\\\\"))
        case None if written.lower() in ("true", "false"):
            return written.lower()
        case None if not written.isascii() and not written[0].isalnum():
            return plain(written).strip("\u200b\ufeff") or " "
    return written


def _string(text: str) -> str:
    return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', text) + '"'


def _readings(written: str, straightened: str) -> Iterator[str]:
    yield from (written, straightened)
    ends = written[len(written.rstrip("\n")) :]
    if re.fullmatch(r"```\w*\s*", written):  # The fence around a snippet from a forum.
        yield ends
    if not (pair := re.fullmatch(_PAIR, straightened)):
        return
    key, value = pair[1].strip(), pair[2]
    if re.fullmatch(r"[\w +%-]+", key):  # A row such as 10+, or a key with spaces.
        key = _string(key)
    yield f"{key} = {value}"
    whole = written.partition("=")[2].strip()
    if figure := re.fullmatch(_FIGURE, whole):
        yield f"{key} = {_string(figure[1].strip())}{ends}"
    if prose := re.fullmatch("[\u201c\u201e]([^=\n]*)[\u201c\u201d]", whole):  # Quotes in quotes.
        yield f"{key} = {_string(prose[1])}{ends}"


def _advice(statement: str) -> str:
    if statement.lstrip().startswith("["):
        return "A heading looks like [weapons.ray-gun] or [[units]]."
    if not (pair := re.fullmatch(_PAIR, statement)):
        return "Write key = value, or begin a remark with #."
    if not pair[2].strip():
        return "Give it a value, or remove the line."
    if pair[2][0].isalpha():
        return f'Put text in quotes: "{pair[2].strip()[:40]}".'
    if "\\" in pair[2]:
        return "Write / or \\\\ for a backslash."
    return "Close every quote and bracket, put text in quotes, and part entries with commas."


def _blame(name: str, first: int, text: str, error: Exception, advice: str) -> str:
    """The message for an error in `text`, which begins on the line `first`."""
    position = re.search(_POSITION, str(error))
    lines = text.rstrip("\n").split("\n")
    offset = min(int(position[1]), len(lines)) - 1 if position and position[1] else 0
    cause = re.sub(_POSITION, "", str(error))[:100]
    shown = quoted(lines[offset].strip())
    return f"{name}, line {first + offset}: {shown} is not valid TOML: {cause}. {advice}"
