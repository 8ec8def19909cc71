"""At each limit a file is read, and past it refused by name, within a cap on memory and time."""

import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from tests.files.samples import duel, encoded, vtt, xlsx

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 1_000_000_000, 30
UNIT = '[[units]]\ntype = "eagle"\nside = "red"\n'
RULES = 'ruleset = "pulp"\n'


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def capped_check(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-m", "fullsteam", "check", path]
    ran = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    path.unlink()
    return ran


def swollen_workbook(folder):
    (folder / "small.xlsx").write_bytes(xlsx([["type"], ["eagle"]]))
    with (
        zipfile.ZipFile(folder / "small.xlsx") as small,
        zipfile.ZipFile(folder / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as large,
    ):
        for part in small.namelist():
            padding = b" " * 110_000_000 if "sheet1" in part else b""
            large.writestr(part, small.read(part) + padding)
    return (folder / "large.xlsx").read_bytes()


AT = {
    "units.toml": lambda: duel("turns = 10000", UNIT * 2000),
    "bytes.toml": lambda: (RULES + "weapons.hmg.dice = 1000\n").ljust(5_000_000, "#"),
    "units.csv": lambda: "type\n" + "eagle\n" * 2000,
    "pixels.png": lambda: encoded(Image.new("1", (15_000, 10_000))),
}
PAST = {
    "units.toml": (lambda: duel("", UNIT * 2001), "limit of 2,000."),
    "turns.toml": (lambda: duel("turns = 10001"), "limit of 10,000."),
    "sides.toml": (lambda: duel("", '[[sides]]\nid = "a"\n' * 39 + UNIT), "limit of 40."),
    "dice.toml": (lambda: RULES + 'zeppelin_die = "1001d6"', "1 to 1,000 dice."),
    "bytes.toml": (lambda: "#" * 5_000_001, "limit of 5 MB."),
    "lists.toml": (lambda: "a = " + "[" * 50 + "]" * 50, "limit of 50 levels."),
    "brackets.toml": (lambda: "a = " + "[" * 1_000_000, "limit of 50 levels."),
    "dots.toml": (lambda: "a = {" + "a." * 2_000_000 + "a = 1}", "limit of 50 levels."),
    "digits.toml": (lambda: duel("title = 0x" + "f" * 100_000), "limit of 1,000,000,000."),
    "faults.toml": (lambda: duel("".join(f"k{n} = 1\n" for n in range(20_000))), "these 100."),
    "quotes.toml": (lambda: "a = " + "“x" * 1_000_000, "is not valid TOML"),
    "units.csv": (lambda: "type\n" + "eagle\n" * 800_000, "limit of 2,000 units."),
    "columns.csv": (lambda: "type" + ",a" * 1_000_000, "limit of 16,384 columns."),
    "bytes.png": (lambda: bytes(100_000_001), "limit of 100 MB."),
    "pixels.png": (lambda: encoded(Image.new("1", (15_001, 10_000))), "limit of 150 megapixels."),
    "points.uvtt": (lambda: vtt(line_of_sight=[[{"x": 1, "y": 1}] * 100_000]), "100,000 points."),
    "brackets.uvtt": (lambda: '{"a":' + "[" * 1_000_000, "limit of 50 levels."),
}


@pytest.mark.parametrize("name", AT)
def test_at_the_limit(tmp_path, name):
    ran = capped_check(tmp_path / name, AT[name]())
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize("name", PAST)
def test_past_the_limit(tmp_path, name):
    content, message = PAST[name]
    ran = capped_check(tmp_path / name, content())
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.startswith(str(tmp_path / name))
    assert message in ran.stderr


def test_a_small_workbook_that_unpacks_to_a_huge_one(tmp_path):
    ran = capped_check(tmp_path / "forces.xlsx", swollen_workbook(tmp_path))
    assert (ran.returncode, "unpacks past the limit of 100 MB" in ran.stderr) == (2, True)
