"""Asking for a kit, from the command line and from the server."""

import pytest

from tests.cli.terminal_user import run
from tests.play.duel import duel
from tests.printing.pages import Kit
from tests.web.harness import Server


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("games"))
    yield running
    running.stop()


def test_a_rule_set_prints_in_place_of_an_earlier_pdf(tmp_path):
    (tmp_path / "kit.pdf").write_bytes(b"%PDF-1.4 an earlier kit")
    assert run("print pulp -o kit.pdf --paper Letter").status == 0
    kit = Kit((tmp_path / "kit.pdf").read_bytes())
    assert kit.pages[0].size == pytest.approx((215.9, 279.4), abs=0.01)
    assert {"Reference", "Dials", "Templates"} < set(kit.starts)
    assert [path.name for path in tmp_path.iterdir()] == ["kit.pdf"]


def test_a_save_prints_under_house_rules_and_is_left_as_it_was(tmp_path):
    with duel() as match:
        match.save_as("duel.fullsteam")
    before = (tmp_path / "duel.fullsteam").read_bytes()
    assert run("print duel.fullsteam -o kit.pdf --set fixed_arc=30").status == 0
    assert Kit((tmp_path / "kit.pdf").read_bytes()).page("Ranges and arcs").piece("30° arc")
    assert (tmp_path / "duel.fullsteam").read_bytes() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pulp/dogfight -o notes.pdf", "notes.pdf: already exists. It is not a PDF"),
        ("pulp/dogfight -o notes.toml", "should end in .pdf"),
        ("pulp/dogfight -o nowhere/kit.pdf", "cannot be written"),
        ("pulp/dogfight -o kit.pdf --paper leter", "Did you mean 'letter'?"),
        ("pulp/dogfite -o kit.pdf", "Did you mean 'pulp/dogfight'?"),
        ("lost.fullsteam -o kit.pdf", "lost.fullsteam"),
    ],
)
def test_what_cannot_be_done_is_refused_with_nothing_written(tmp_path, command, cause):
    (tmp_path / "notes.pdf").write_text("my notes")
    ran = run(f"print {command}")
    assert ran.status == 2
    assert cause in ran.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.pdf": "my notes"}


def test_the_host_prints_a_scenario(server):
    wanted = {"scenario": "pulp/dogfight", "settings": ["melee_die=6"]}
    assert server.client("wrong").post("paper", json=wanted).status_code == 403
    assert server.host.post("paper?paper=a3", json=wanted).status_code == 400
    answer = server.host.post("paper?paper=letter", json=wanted)
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.headers["content-disposition"].endswith("Dogfight.pdf")
    assert "melee_die is 6" in Kit(answer.content).page("Reference").text


def test_only_the_game_master_prints_a_game(server):
    game = server.new_game()
    assert server.seat(game, "red").get("paper").status_code == 403
    assert "Turn 1 of 12" in Kit(server.seat(game, "gm").get("paper").content).pages[0].text
