"""The files and the transcript in docs/scenarios.md and docs/house-rules.md are real."""

from pathlib import Path

from tests.cli.terminal_user import run
from tests.files.samples import picture
from tests.test_docs import blocks

PAGE = "docs/scenarios.md"


def test_the_examples_play_and_their_faults_are_reported_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [scenario], [house_rules, triggers] = (
        blocks(PAGE, "toml"),
        blocks("docs/house-rules.md", "toml"),
    )
    [roster], [transcript] = blocks(PAGE, "csv"), blocks(PAGE, "console")
    for name, text in {
        "raid.toml": scenario,
        "club.toml": house_rules,
        "jams.toml": triggers,
        "forces.csv": roster,
    }.items():
        Path(name).write_text(text, "utf-8")
    Path("coast.png").write_bytes(picture())
    ran = run("play raid.toml --rules club.toml --rules jams.toml --bots all --seed 1")
    assert (ran.status, "Red Leader" in ran.out) == (0, True), ran.err

    Path("faulty.toml").write_text(
        scenario.replace("= 6", "= 7").replace("right", "rihgt"), "utf-8"
    )
    Path("forces.csv").write_text(roster.replace("bob,20", "bob,200"), "utf-8")
    command, _, printed = transcript.removeprefix("$ fullsteam ").partition("\n")
    assert run(command).err == printed
