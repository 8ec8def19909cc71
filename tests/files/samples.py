"""Small files of every kind that users bring, made on the spot."""

import base64
import io
import json

import pytest

from fullsteam import BadInput
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game

NAMES = ['Zoë "Łucznik" O\'Hara & <翼>', "=1+1"]

SIDES = """
[[sides]]
id = "red"
edge = "left"

[[sides]]
id = "blue"
edge = "right"
"""


def duel(top="", rest=""):
    """The text of a Pulp Flying scenario with two sides."""
    return f'ruleset = "pulp"\n{top}\n{SIDES}\n{rest}'


def game_of(text, *house_rules, attachments=None):
    documents = [Document.parse("rules.toml", each) for each in house_rules]
    return read_game(Document.parse("duel.toml", text), documents, (), attachments)


def problems(read, *args, **keys):
    with pytest.raises(BadInput) as refusal:
        read(*args, **keys)
    return list(refusal.value.args)


def encoded(image, form="PNG", **keys):
    file = io.BytesIO()
    image.save(file, form, **keys)
    return file.getvalue()


def picture(size=(300, 200), form="PNG"):
    """Red on the left and blue on the right."""
    from PIL import Image

    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return encoded(image, form)


def vtt(**changes):
    """Cropped to 12 by 8 cells from (2, 1): a wall, a closed room, and a door shut and one open."""

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 1},
            "map_size": {"x": 12, "y": 8},
            "pixels_per_grid": 25,
        },
        "line_of_sight": [line((7, 2), (7, 4)), line((9, 3), (12, 3), (12, 6), (9, 6), (9, 3))],
        "objects_line_of_sight": [line((0, 8), (4, 8))],
        "portals": [
            {"bounds": line((7, 4), (7, 5)), "closed": True},
            {"bounds": line((7, 6), (7, 7)), "closed": False},
        ],
        "lights": [],
        "image": base64.b64encode(picture()).decode(),
    }
    return json.dumps(content | changes).encode()


def xlsx(*sheets, hidden=()):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return encoded_book(book)


def encoded_book(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def ods(rows):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    book, table = OpenDocumentSpreadsheet(), Table(name="Sheet1")
    for row in rows:
        table.addElement(line := TableRow())
        for value in row:
            if isinstance(value, str):
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=value))
            else:
                line.addElement(TableCell(valuetype="float", value=value))
    book.spreadsheet.addElement(table)
    return encoded_book(book)
