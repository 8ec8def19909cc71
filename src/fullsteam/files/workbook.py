"""A script that turns a workbook on standard input into JSON on standard output.

It has a process to itself because calamine allocates every cell between the farthest two, up to
gigabytes, and aborts when it cannot: one stray value would otherwise take a whole server down.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress

MEMORY = 1_000_000_000
MOST_UNPACKED = 100_000_000
MOST_CELLS = 1_000_000

# Calamine reads a formula that failed, or that was never worked out, as an empty cell.
_NO_VALUE = re.compile(
    rb'<c r="([A-Z]+\d+)"(?:[^>]* t="e"|[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
    rb'|value-type="error"'
)


class Refused(Exception):
    pass


def visible_sheets(data: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
                raise MemoryError
            rows = sheet.to_python(skip_empty_area=False)
            sheets[each.name] = [[_text(cell) for cell in row] for row in rows]
    return sheets


def look_inside(data: bytes) -> None:
    """Refuse what calamine would choke on or misread."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refused(f"unpacks past the limit of {MOST_UNPACKED // 1_000_000} MB.")
        for part in archive.namelist():
            if part.startswith(("xl/worksheets/", "content.xml")):
                for found in _NO_VALUE.finditer(archive.read(part)):
                    if b't="str"' not in found[0]:  # A formula may well come to "".
                        cell = f"cell {found[1].decode()}" if found[1] else "a cell"
                        raise Refused(f"the formula in {cell} has no value. Mend it, and save.")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The limit is lower already, or cannot be set.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    from python_calamine import CalamineError, PasswordError

    data = sys.stdin.buffer.read()
    try:
        look_inside(data)
        answer: object = visible_sheets(data)
    except PasswordError:
        answer = "has a password. Save a copy without one."
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):  # Calamine's own, which is past ours.
            raise
        answer = f"is not a workbook, or is damaged: {error}."
    except Refused as error:
        answer = str(error)
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
