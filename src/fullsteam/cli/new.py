from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Encoding, HouseRules, Settings
from fullsteam.cli.output import say
from fullsteam.engine.errors import BadInput
from fullsteam.files import pictures
from fullsteam.files.disk import create
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game, load_game


def new(
    scenario: Annotated[
        str, Argument(metavar="SCENARIO|RULESET", help="A rule set's name begins house rules.")
    ],
    *,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.toml", help="FILE.csv takes just the roster.")
    ],
    house_rules: HouseRules = None,
    settings: Settings = None,
    encoding: Encoding = None,
) -> None:
    """Write a commented copy of a scenario, its roster, or house rules, for you to edit."""
    from fullsteam.files.rosters import roster_csv
    from fullsteam.files.writing import house_rules_text

    suffix = output.suffix.lower()
    if suffix not in (".toml", ".csv"):
        raise BadInput(f"{output}: should end in .toml, or in .csv for a roster.")
    if scenario.lower() in ruleset_names():
        if suffix == ".csv" or house_rules or settings:
            raise BadInput(
                f"{scenario}: is a rule set, which gives blank house rules in a .toml file. "
                "For a roster, --rules or --set, name a scenario."
            )
        create(output, house_rules_text(find_ruleset(scenario)).encode())
    else:
        game = load_game(scenario, house_rules or (), settings or (), encoding=encoding)
        if suffix == ".csv":
            create(output, roster_csv(game).encode("utf-8-sig"))
        else:
            for picture in write_scenario(game, output):
                say(f"Wrote {picture}.")
    say(f"Wrote {output}.")


def write_scenario(game: Game, output: Path) -> list[Path]:
    """Returns the other files that the scenario needed."""
    from fullsteam.files.writing import scenario_text

    picture = output.with_name(f"{output.stem}-map{pictures.SUFFIX}")
    create(output, scenario_text(game, picture.name).encode())
    if game.picture:
        try:
            create(picture, game.picture.data)
        except BadInput:
            output.unlink()
            raise
    return [picture] if game.picture else []
