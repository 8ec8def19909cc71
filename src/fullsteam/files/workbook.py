"""A script that turns a workbook on standard input into JSON on standard output.

It has a process to itself because calamine allocates every cell between the farthest two, up to
gigabytes, and aborts when it cannot: one stray value would otherwise take a whole server down.

Calamine gives values alone, and reads a formula that failed as an empty cell. So the rest of what
a cell shows is looked up in the file.
"""

import io
import json
import re
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile

MEMORY = 1_000_000_000
MOST_UNPACKED = 100_000_000
MOST_CELLS = 1_000_000

_LOCKED = "has a password. Save a copy without one."

Cell = tuple[int, int]  # Row and column, from 0.


class Refused(Exception):
    pass


@dataclass
class Looks:
    """What a sheet shows besides values. A label is the text that a format puts after a number."""

    failed: list[Cell] = field(default_factory=list)
    labels: list[tuple[Cell, str]] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)


def visible_sheets(data: bytes) -> dict[str, object]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    looks: dict[str, Looks] = defaultdict(Looks)
    if is_zipfile(io.BytesIO(data)):
        _look_in_archive(ZipFile(io.BytesIO(data)), looks)
    elif not data.startswith(b"PK"):
        _look_in_xls(data, looks)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: dict[str, object] = {}
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
                raise MemoryError
            rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            looks[each.name].merged += sheet.merged_cell_ranges or []
            sheets[each.name] = {"rows": rows, **vars(looks[each.name])}
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def _label(number_format: str) -> str:
    """The `cm` of `0.0 "cm"`."""
    literal = r'"([^"]*)"|\\(.)'
    positive = number_format.partition(";")[0]
    after = re.search(rf"[0#?l]((?:{literal}|[ ']|_.)+)$", positive)  # The l ends General.
    return re.sub(rf"{literal}|_.", r"\1\2", after[1]).strip() if after else ""


def _look_in_archive(archive: ZipFile, looks: dict[str, Looks]) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise Refused(f"unpacks past the limit of {MOST_UNPACKED // 1_000_000} MB.")
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def read(part: str) -> Element:
        return fromstring(archive.read(parts[part])) if part in parts else Element("absent")

    if read("meta-inf/manifest.xml").find(".//{*}encryption-data") is not None:
        raise Refused(_LOCKED)
    for table in read("content.xml").iterfind(".//{*}spreadsheet/{*}table"):
        _look_in_ods(table, looks[_attributes(table).get("name", "")])
    targets = {
        link.get("Id"): link.get("Target", "") for link in read("xl/_rels/workbook.xml.rels")
    }
    labels = _labels_by_style(read("xl/styles.xml"))
    for sheet in map(_attributes, read("xl/workbook.xml").iterfind("{*}sheets/{*}sheet")):
        part = targets.get(sheet.get("id"), "").lower().removeprefix("/").removeprefix("xl/")
        _look_in_xlsx(read(f"xl/{part}"), labels, looks[sheet.get("name", "")])


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces. Of two with one name, the later is LibreOffice's finer one."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _labels_by_style(styles: Element) -> dict[str, str]:
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    formats = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(index): _label(code) for index, code in enumerate(formats)}


def _look_in_xlsx(sheet: Element, labels: dict[str, str], looks: Looks) -> None:
    row = -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line.iterfind("{*}c"):
            column = _column(cell.get("r", "")) if "r" in cell.attrib else column + 1
            kind, value = cell.get("t", "n"), cell.findtext("{*}v")
            # A formula whose kind is text may well come to "".
            never_worked_out = kind == "n" and not value and cell.find("{*}f") is not None
            if kind == "e" or never_worked_out:
                looks.failed.append((row, column))
            elif kind == "n" and value and (label := labels.get(cell.get("s", "0"))):
                looks.labels.append(((row, column), label))


def _column(reference: str) -> int:
    number = 0
    for letter in filter(str.isalpha, reference.upper()):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _look_in_ods(table: Element, looks: Looks) -> None:
    top = 0
    for line in table.iterfind(".//{*}table-row"):
        rows, left = range(top, top + int(_attributes(line).get("number-rows-repeated", 1))), 0
        for cell in line:
            keys = _attributes(cell)
            columns = range(left, left + int(keys.get("number-columns-repeated", 1)))
            shown = "".join(text for p in cell.iterfind("{*}p") for text in p.itertext())
            label = re.fullmatch(r"[-+\d.,\s]*\d\s*(\D+)", shown[:100])
            down, across = (int(keys.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
            if keys.get("value-type") == "error":
                looks.failed += [(row, column) for row in rows for column in columns]
            elif keys.get("value-type") == "float" and label:
                looks.labels += [((r, c), label[1].strip()) for r in rows for c in columns]
            if down * across > 1:
                looks.merged.append(((top, left), (top + down - 1, left + across - 1)))
            left = columns.stop
        top = rows.stop


def _look_in_xls(data: bytes, looks: dict[str, Looks]) -> None:
    import xlrd

    if "EncryptedPackage".encode("utf-16-le") in data:  # A locked XLSX, in the wrapper of an XLS.
        raise Refused(_LOCKED)
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=sys.stderr,
        )
    except xlrd.XLRDError as error:
        raise Refused(_LOCKED if "encrypted" in str(error) else _damaged(error)) from None
    labels = {key: _label(each.format_str or "") for key, each in book.format_map.items()}
    for sheet in book.sheets():
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    looks[sheet.name].failed.append((row, column))
                elif cell.ctype == xlrd.XL_CELL_NUMBER:
                    style = book.xf_list[cell.xf_index]
                    if label := labels.get(style.format_key):
                        looks[sheet.name].labels.append(((row, column), label))


def _damaged(error: Exception) -> str:
    return f"is not a workbook, or is damaged: {error}."


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The limit is lower already, or cannot be set.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    from python_calamine import CalamineError

    try:
        answer: object = visible_sheets(sys.stdin.buffer.read())
    except (CalamineError, BadZipFile, ParseError) as error:
        if "Cell limit" in str(error):  # Calamine's own, which is past ours.
            raise
        answer = _damaged(error)
    except Refused as error:
        answer = str(error)
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
