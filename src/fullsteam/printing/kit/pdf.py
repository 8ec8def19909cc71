"""Sets a kit in type, and writes it out."""

from functools import cache
from pathlib import Path
from typing import Final

import typst
from msgspec import json

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import create
from fullsteam.printing.kit.contents import contents
from fullsteam.printing.kit.edition import WHOLE, Edition
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import Sheet

TEMPLATES: Final = Path(__file__).with_name("templates")
SIGNATURE: Final = b"%PDF-"


def typeset(position: Position, sheet: Sheet, edition: Edition = WHOLE) -> bytes:
    """The kit goes to Typst as JSON, so nothing that a user wrote is ever read as markup."""
    kit = json.encode(contents(position, sheet, edition)).decode()
    return typst.compile(
        TEMPLATES / "kit.typ", font_paths=_fonts(), sys_inputs={"kit": kit}, pdf_tags=False
    )


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, and the computer's for letters that those lack."""
    return typst.Fonts()


def write_kit(position: Position, sheet: Sheet, path: Path, edition: Edition = WHOLE) -> None:
    """An earlier PDF is replaced, and any other file is left alone."""
    if path.suffix.lower() != ".pdf":
        raise BadInput(f"{path}: should end in .pdf.")
    advice = "It is not a PDF, so it was left alone. Choose another name."
    create(path, typeset(position, sheet, edition), advice, replace=_is_pdf(path))


def _is_pdf(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(SIGNATURE)) == SIGNATURE
    except OSError:
        return False
