"""What docs/scenarios/steam.md shows can be done."""

from fullsteam.files.scenarios import load_game
from fullsteam.play.playout import Playout
from tests.cli.terminal_user import run
from tests.test_docs import blocks

PAGE = "docs/scenarios/steam.md"


def test_its_scenario_can_be_played_under_its_house_rules(tmp_path):
    scenario, club = tmp_path / "drive.toml", tmp_path / "club.toml"
    for path, text in zip((scenario, club), blocks(PAGE, "toml"), strict=True):
        path.write_text(text, encoding="utf-8")
    game = load_game(scenario, [club])
    assert game.options.species["megalosaurus"].family == "carnosaur"
    assert Playout(game, {"party": "tactical"}, 1).play()


def test_its_transcript_is_what_is_printed():
    command, _, printed = blocks(PAGE, "console")[0].removeprefix("$ fullsteam ").partition("\n")
    assert run(command).out == printed
