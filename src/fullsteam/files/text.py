"""Bytes as text, in the encoding that the user names or that chardet finds."""

import re
from typing import Final

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted
from fullsteam.files.cautions import caution

UNICODE: Final = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
# A few names are little to go on: with cp1250 as well, many Western rosters are misread.
CODE_PAGES: Final = ("cp1252", "cp1251", "cp1254", "cp932", "gb18030", "cp949")

_ADVICE: Final = "save it as UTF-8, or name its encoding, such as cp1250 or mac-roman."


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """With plain line ends, and without a byte-order mark or the end mark of DOS."""
    encoding = encoding or _detected(data, name)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise BadInput(
            f"{name}: unknown encoding {quoted(encoding)}. Try utf-8, cp1250 or mac-roman."
        ) from None
    except ValueError:
        raise BadInput(f"{name}: is not {quoted(encoding)} text. Either {_ADVICE}") from None
    if "\0" in text:
        raise BadInput(f"{name}: is not a text file. If it should be, {_ADVICE}")
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def _detected(data: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(
        data.removesuffix(b"\x1a"),
        include_encodings=UNICODE + CODE_PAGES,
        max_bytes=limits.MAP_BYTES,
        compat_names=False,
    )["encoding"]
    encoding = encoding or "utf-8"  # Text that begins with BM, say, is taken for a picture.
    if encoding not in UNICODE:
        caution(f"{name}: the encoding {encoding} was assumed. If names look wrong, {_ADVICE}")
    return encoding
