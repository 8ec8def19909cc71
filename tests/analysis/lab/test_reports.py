import csv
import subprocess
import sys
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec import structs

from fullsteam import Lab
from fullsteam.analysis.simulation.estimates import rate
from tests.analysis.lab.tables import ODD_NAME, flight, game_of, scenario


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def charts(self) -> list[str]:
        """The words in each."""
        pictures = [b64decode(link.partition(",")[2]) for link in self.links]
        return ["".join(ElementTree.fromstring(svg).itertext()) for svg in pictures]


ASK = {
    "sim": lambda lab, csv: lab.simulate(4, csv=csv),
    "sweep": lambda lab, csv: lab.sweep(["red.stukasaur=1"], 4, csv=csv),
    "balance": lambda lab, csv: lab.balance(["red.stukasaur=1,2"], 4, csv=csv),
}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("kind", ASK)
@pytest.mark.parametrize(("title", "cell"), [("=1+1", "'=1+1"), (ODD_NAME + "<script>",) * 2])
def test_names_are_unchanged_and_inert(kind, title, cell, tmp_path):
    text = scenario(*flight("red", 2), *flight("blue", 2), title=title, red=ODD_NAME)
    lab = Lab(game_of(text), seed=1, workers=1)
    page = Page(lab.html(ASK[kind](lab, tmp_path / "out.csv")))
    assert title in page.text
    assert ODD_NAME in page.text
    assert "Łucznik" in page.charts()[0]
    assert "script" not in page.tags
    assert all(link.startswith("data:image/svg+xml") for link in page.links)
    assert {row["title"] for row in rows(tmp_path / "out.csv")} == {cell}


def test_a_report_says_who_played_and_under_which_rulings(tmp_path):
    settings = ["melee_die=6", "weapons.hmg.range=20"]
    lab = Lab("pulp/dogfight", settings=settings, bots={"blue": "random"}, seed=2, workers=1)
    found = lab.simulate(5, csv=tmp_path / "games.csv")
    page = Page(lab.html(found))
    assert "from bots (tactical for red and random for blue)" in page.text
    for ruling in ("melee_die6 (changed)", "weapons.hmg.range20 (changed)", "melee_tiesrethrow"):
        assert ruling in page.text
    assert any("Where units were lost" in chart for chart in page.charts())
    games = rows(tmp_path / "games.csv")
    assert [row["seed"] for row in games] == [str(20_000_000 + n) for n in range(5)]
    assert sum(row["winners"] == "red" for row in games) == found.wins["red"]
    assert games[0]["bots"] == "red=tactical blue=random"
    assert "melee_die=6" in games[0]["rulings"]


def test_the_manuals_python_runs_as_a_plain_script(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "balancing.md").read_text("utf-8")
    (tmp_path / "script.py").write_text(manual.split("```python")[1].split("```")[0])
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert printed.splitlines()[-1].startswith("blue.stukasaur=")
    assert len(rows(tmp_path / "games.csv")) == 200


@pytest.mark.parametrize(
    ("red_wins", "verdict"),
    [(1020, "No side has an edge"), (1100, "The game is close"), (1300, "The game is uneven")],
)
def test_the_headline_tells_a_slight_edge_from_an_uneven_game(red_wins, verdict):
    lab = Lab("pulp/dogfight", seed=1, workers=1)
    shares = {"red": rate(red_wins, 2000), "blue": rate(2000 - red_wins, 2000)}
    found = structs.replace(lab.simulate(4), shares=shares)
    assert lab.report(found).finding.startswith(verdict)
