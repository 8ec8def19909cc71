from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Encoding, HouseRules, Settings
from fullsteam.cli.output import say, wrapped
from fullsteam.engine.chance import new_seed
from fullsteam.engine.errors import BadInput
from fullsteam.engine.surprises import Difficulty, Size
from fullsteam.files import pictures
from fullsteam.files.disk import create
from fullsteam.files.options import is_example, open_house_rules, with_house_rules
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game, load_game
from fullsteam.play.database import is_save


def new(
    scenario: Annotated[
        str,
        Argument(
            metavar="SCENARIO|SAVE|RULESET",
            help="A save gives its position, and a rule set or an example begins house rules.",
        ),
    ],
    *,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.toml", help="FILE.csv takes just the roster.")
    ],
    house_rules: HouseRules = None,
    settings: Settings = None,
    encoding: Encoding = None,
    surprise: Annotated[
        bool, Option("--surprise", help="Make up a fresh scenario for the rule set.")
    ] = False,
    size: Annotated[Size | None, Option(help="Of a surprise: medium.")] = None,
    difficulty: Annotated[
        Difficulty | None, Option(help="Of a surprise, for its first side: even.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Make the same surprise again.")] = None,
) -> None:
    """Write a fresh scenario, or a commented copy of one, its roster, or house rules to edit."""
    from fullsteam.files.rosters import roster_csv
    from fullsteam.files.writing import house_rules_text

    suffix = output.suffix.lower()
    if suffix not in (".toml", ".csv"):
        raise BadInput(f"{output}: should end in .toml, or in .csv for a roster.")
    if not surprise and (size or difficulty or seed is not None):
        raise BadInput("--size, --difficulty and --seed are for a --surprise.")
    if surprise:
        if suffix == ".csv" or house_rules or settings:
            raise BadInput("A --surprise goes in a .toml file, and takes no --rules or --set.")
        _write_surprise(scenario, output, seed, size or "medium", difficulty or "even")
    elif scenario.lower() in ruleset_names() or is_example(scenario):
        if suffix == ".csv" or house_rules or settings:
            raise BadInput(
                f"{scenario}: gives house rules, in a .toml file. "
                "For a roster, --rules or --set, name a scenario."
            )
        if is_example(scenario):
            create(output, open_house_rules(scenario).text.encode())
        else:
            create(output, house_rules_text(find_ruleset(scenario)).encode())
    else:
        if is_save(Path(scenario)):
            game = _position(Path(scenario), house_rules or [], settings or [])
        else:
            game = load_game(scenario, house_rules or (), settings or (), encoding=encoding)
        if suffix == ".csv":
            create(output, roster_csv(game).encode("utf-8-sig"))
        else:
            for picture in write_scenario(game, output):
                say(f"Wrote {picture}.")
    say(f"Wrote {output}.")


def _position(save: Path, house_rules: list[Path], settings: list[str]) -> Game:
    from fullsteam.files.drafts import as_it_stands
    from fullsteam.play.match import Match

    with Match.open(save) as match:
        game = as_it_stands(match.game, match.state)
    return replace(game, options=with_house_rules(game.rules, game.options, house_rules, settings))


def _write_surprise(
    ruleset: str, output: Path, seed: int | None, size: Size, difficulty: Difficulty
) -> None:
    from fullsteam.analysis.surprise import surprise

    seed = 1 + new_seed() % 999_999 if seed is None else seed
    game = surprise(find_ruleset(ruleset), seed, size, difficulty)
    write_scenario(game, output)
    say(f"{game.scenario.title}, from seed {seed}.")
    say(wrapped(game.scenario.briefing))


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
