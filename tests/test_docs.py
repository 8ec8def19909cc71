"""The docs say what the product does."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fullsteam.files.registry import ruleset_names
from fullsteam.testing import CHECKS
from tests.cli.terminal_user import run
from tests.installing import install

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ruleset_names())
def test_each_rulebook_is_up_to_date(name):
    advice = f"Run: scripts/run rules {name} --markdown > docs/rules/{name}.md"
    assert page(f"docs/rules/{name}.md") == run(f"rules {name} --markdown").out, advice


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_python_examples_run(name):
    examples = "\n".join(blocks(name, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (results.failed, results.attempted > 0) == (0, True)


POTHOLE_TEST = """
def test_the_pothole():
    from fullsteam.engine.chance import RollKeys
    from fullsteam.play.scribe import TypedScribe

    cart, scribe = Unit(id="c", name="Cart", type="pram", x=9), TypedScribe(["1"], RollKeys(1, {}))
    hit_pothole(scribe, cart)
    assert (cart.x, scribe.entries()[0].text) == (8, "Cart hits a pothole, and loses 1 inch (d6 [1]).")
"""


def test_the_examples_in_the_guide_to_rule_sets_run(tmp_path):
    guide, example = "docs/rule-sets.md", ROOT / "examples" / "soapbox"
    assert blocks(guide, "toml")[0] in page(example / "pyproject.toml")
    examples = blocks(guide, "python")
    assert len(examples) == 4
    for number, code in enumerate(examples):
        own_test = POTHOLE_TEST if "def hit_pothole" in code else ""
        Path(f"test_example_{number}.py").write_text(code + own_test, encoding="utf-8")
    environment = os.environ | install(example, tmp_path / "installed")
    command = [sys.executable, "-m", "pytest", "-q", "--ignore", "installed"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert f"{len(CHECKS) + 2} passed" in ran.stdout, ran.stdout
    assert ran.returncode == 0, ran.stdout


def test_the_readmes_commands_run():
    commands = re.findall(r"^scripts/run (\w.*?)(?: +#.*)?$", page("README.md"), re.M)
    assert len(commands) > 5
    for command in commands:
        if not command.startswith("serve"):  # The browser's tests start it.
            ran = run(command.replace("--games 2000", "--games 20"))
            assert ran.status == 0, f"{command}: {ran.err}"


def test_every_link_leads_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target in re.findall(r"]\((?!http)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


@pytest.mark.parametrize("name", ["README.md", "docs/terminal.md", "docs/scenarios/pulp.md"])
def test_transcripts_are_what_the_commands_print(name):
    transcripts = "".join(blocks(name, "console")).replace("$ scripts/run ", "$ fullsteam ")
    transcripts = transcripts.split("$ fullsteam ")[1:]
    assert transcripts
    for transcript in transcripts:
        command, _, printed = transcript.partition("\n")
        assert run(command).out == printed


def test_the_pulp_pages_scenario_and_house_rules_can_be_played():
    scenario, house_rules = blocks("docs/scenarios/pulp.md", "toml")
    Path("raid.toml").write_text(scenario, encoding="utf-8")
    Path("club.toml").write_text(house_rules, encoding="utf-8")
    ran = run("play raid.toml --rules club.toml --bots all --seed 1")
    assert (ran.status, "Game over" in ran.out) == (0, True), ran.err


def test_the_campaign_pages_party_and_plan_can_be_played():
    party, plan = blocks("docs/campaigns.md", "toml")
    Path("party.toml").write_text(party, encoding="utf-8")
    Path("plan.toml").write_text(plan, encoding="utf-8")
    assert run("play party.toml --bots all --turns 2").status == 0
    assert "1. " in run("campaign ours.campaign --start plan.toml --seed 1 --bots").out
