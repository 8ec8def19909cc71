"""A workbook's cell is read as it shows, or refused by name."""

import io
import struct
from pathlib import Path

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from fullsteam.files.cautions import listening
from fullsteam.files.rosters import read_roster
from tests.files.samples import duel, encoded_book, game_of, problems, xlsx

DUEL = game_of(duel())
ROWS = [
    ["name", "type", "side", "x", "y", "notes"],
    ["Ash", "eagle", "red", 127, 9],
    ["Elm", "eagle", "blue", 60, 12],
]
WORKBOOKS = Path(__file__).with_name("workbooks")


def read(data):
    with listening() as warnings:
        units = read_roster("club", data, DUEL)
    return [(unit.name, unit.side, unit.x) for unit in units], warnings


@pytest.fixture
def book():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(ROWS, [["Read me"]])))
    book.active["D2"].number_format = '0.0 "cm"'
    return book


@pytest.mark.parametrize(
    ("code", "shown"), [('0" cm"', 127), ("General\\ \\m\\m", 1270), ('0.0\\"', 50), ("0.00_)", 50)]
)
def test_a_measure_in_a_number_format(book, code, shown):
    book.active["D2"], book.active["D2"].number_format = shown, code
    assert read(encoded_book(book)) == ([("Ash", "red", 50), ("Elm", "blue", 60)], [])


def test_any_other_word_in_a_number_format_is_pointed_out(book):
    book.active["D3"].number_format = '0 "Zoll"'
    assert read(encoded_book(book))[1] == [
        "club, row 3: cell D3 is read as 60, without the 'Zoll' of its format."
    ]


def test_a_merged_cell_is_in_every_row_of_a_unit_beside_it(book):
    book.active.merge_cells("C2:C4")
    book.active["A5"] = "# That is all"
    assert read(encoded_book(book)) == ([("Ash", "red", 50), ("Elm", "red", 60)], [])


def test_cells_merged_across_columns_are_pointed_out(book):
    book.active.merge_cells("D3:E3")
    assert "row 3: cell D3 is merged with the next column" in read(encoded_book(book))[1][0]


def test_an_error_that_the_roster_does_not_use_does_not_matter(book):
    book["Sheet2"]["D2"] = book.active["F2"] = book.active["H9"] = "#REF!"
    book.active.append(["Total", None, None, "=SUM(D2:D3)"])
    units, warnings = read(encoded_book(book))
    assert (len(units), warnings) == (2, ["club, row 10: is a total, and is passed over."])


def test_a_unit_may_be_called_total(book):
    book.active["A2"] = "Total Eclipse"
    assert read(encoded_book(book))[0][0] == ("Total Eclipse", "red", 50)


def test_a_price_list_is_not_a_roster():
    prices = [["Type", "Price", "In stock"], ["eagle", 4, 2]]
    units, [warning] = read(xlsx(prices, [ROWS[0], ROWS[2]]))
    assert units == [("Elm", "blue", 60)]
    assert "'Sheet2' was read" in warning
    assert "has a column that no roster has" in problems(read, xlsx(prices, prices))[0]


def ods(last):
    def cell(text, **keys):
        made = TableCell(**{"valuetype": "string"} | keys)
        made.addElement(P(text=text))
        return made

    measured = cell("127 cm", valuetype="float", value=127)
    rows = [
        map(cell, ["name", "type", "side", "y", "x"]),
        [cell("Ash"), cell("eagle"), cell("red", numberrowsspanned=2), cell("1"), measured],
        [cell("Elm"), cell("eagle"), CoveredTableCell(), cell("1"), made := cell(last)],
    ]
    if last.startswith("#"):
        calc = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
        made.setAttrNS(calc, "value-type", "error")
    book, table = OpenDocumentSpreadsheet(), Table(name="Forces")
    for row in rows:
        table.addElement(line := TableRow())
        for each in row:
            line.addElement(each)
    book.spreadsheet.addElement(table)
    return encoded_book(book)


def test_ods():
    assert read(ods("60")) == ([("Ash", "red", 50), ("Elm", "red", 60)], [])
    assert "row 3: the formula in cell E3 has no value." in problems(read, ods("#REF!"))[0]


def test_xls():
    """The workbooks are ROWS, with the side merged, D2 in cm and, in the second, #REF! in D3."""
    sound, failed = ((WORKBOOKS / name).read_bytes() for name in ("sound.xls", "failed.xls"))
    assert read(sound) == ([("Ash", "red", 50), ("Elm", "red", 60)], [])
    assert "row 3: the formula in cell D3 has no value." in problems(read, failed)[0]


def test_a_password_is_named_as_the_cause():
    sound = (WORKBOOKS / "sound.xls").read_bytes()
    locked_xlsx = sound.replace(
        "Workbook".ljust(16, "\0").encode("utf-16-le"), "EncryptedPackage".encode("utf-16-le")
    )
    code_page, password = (struct.pack("<HH", record, 2) for record in (0x42, 0x2F))
    for locked in (locked_xlsx, sound.replace(code_page, password)):
        assert problems(read, locked) == ["club: has a password. Save a copy without one."]
