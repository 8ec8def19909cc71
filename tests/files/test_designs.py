"""Designs, and users' own pictures."""

import io

import pytest
from PIL import Image

from fullsteam import BadInput, load_game
from fullsteam.files.designs import design_content, design_text
from fullsteam.files.document import Document
from fullsteam.play.checking import Check
from tests.cli.terminal_user import run

DESIGN = """
ruleset = "gempunks"
budget = 15000
[[units]]
type = "ship"
name = "Sea Hag"
mounts = [{ weapon = "cannon" }]
crew = [{ name = "Ash", post = "driver", seat = "ann" }]
"""
PICTURED = """
ruleset = "pulp"
sides = [{ id = "us", edge = "left" }, { id = "them", edge = "right" }]
units = [
    { type = "eagle", side = "us", x = 10, y = 10, picture = "mine.png" },
    { type = "eagle", side = "them", x = 40, y = 10 },
]
"""


def test_a_design_is_written_as_it_is_read(tmp_path):
    content = design_content(Document.parse("hag.toml", DESIGN))
    (path := tmp_path / "hag.toml").write_text(design_text(content))
    found = Check(path).run()
    assert (found.kind, found.content) == ("design", content)
    assert found.summary == "a Gempunks Vehicles design for Sea Hag"


def test_a_fault_in_a_design_is_named_by_its_line(tmp_path):
    (path := tmp_path / "hag.toml").write_text(DESIGN.replace("cannon", "canon"))
    with pytest.raises(BadInput, match=r"line 7, units\.1\.mounts\.1\.weapon.*'cannon'"):
        Check(path).run()


@pytest.fixture
def pictured(tmp_path):
    Image.new("RGB", (900, 600), "magenta").save(tmp_path / "mine.png")
    (tmp_path / "raid.toml").write_text(PICTURED)
    return tmp_path / "raid.toml"


def test_a_picture_travels_inside_a_copy_and_a_save(pictured, tmp_path):
    assert run(f"new {pictured} -o {tmp_path}/copy.toml").status == 0
    (tmp_path / "mine.png").unlink()
    scenario = load_game(tmp_path / "copy.toml").scenario
    assert scenario.pictures[scenario.units[0].picture].startswith("data:image/png;base64,")


def test_a_picture_is_printed_on_its_counter(pictured, tmp_path):
    from pypdf import PdfReader

    assert run(f"print {pictured} -o {tmp_path}/kit.pdf").status == 0
    images = [image for page in PdfReader(tmp_path / "kit.pdf").pages for image in page.images]
    middles = [Image.open(io.BytesIO(i.data)).convert("RGB").getpixel((80, 80)) for i in images]
    assert (255, 0, 255) in middles


@pytest.mark.parametrize("content", [None, b"", b"<svg onload='alert(1)'/>"])
def test_what_is_no_picture_is_refused(pictured, tmp_path, content):
    picture = tmp_path / "mine.png"
    picture.unlink() if content is None else picture.write_bytes(content)
    with pytest.raises(BadInput, match=r"mine\.png") as refusal:
        load_game(pictured)
    assert len(refusal.value.args) == 1


def test_pictures_with_like_names_stay_apart(pictured, tmp_path):
    Image.new("RGB", (9, 6), "green").save(tmp_path / "Mine!.png")
    pictured.write_text(PICTURED.replace("y = 10 },", 'y = 10, picture = "Mine!.png" },'))
    assert len({*load_game(pictured).scenario.pictures.values()}) == 2
