from typing import Annotated

from typer import Option

from fullsteam.cli.flags import HouseRules, Json, Keys, ProcedureName, RuleSetName, Seed, Settings
from fullsteam.cli.output import say, say_json
from fullsteam.cli.procedures import in_words, list_procedures
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.rulings import Case


def resolve(
    ruleset: RuleSetName,
    procedure: ProcedureName = None,
    keys: Keys = None,
    *,
    dice: Annotated[str | None, Option(metavar='"8 3 10"', help="Your own dice, in order.")] = None,
    seed: Seed = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Make one ruling with no map, and explain it."""
    game = mapless_game(ruleset, house_rules or (), settings or ())
    if procedure is None:
        list_procedures(game, json)
        return
    resolved = Case.of(game, procedure, keys or ()).resolve(dice, seed)
    lines = [str(entry) for entry in resolved.log]
    if json:
        say_json({"result": resolved.result, "log": lines})
    else:
        say("\n".join([*lines, f"Result: {in_words(resolved.result)}"]))
