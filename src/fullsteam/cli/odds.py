from fractions import Fraction

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.analysis.previews import percent
from fullsteam.cli.flags import HouseRules, Json, Keys, ProcedureName, RuleSetName, Settings
from fullsteam.cli.output import columns, say, say_json
from fullsteam.cli.procedures import list_procedures, value_in_words
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.rulings import Case

BAR = 40
LONGEST_FRACTION = 20


def odds(
    ruleset: RuleSetName,
    procedure: ProcedureName = None,
    keys: Keys = None,
    *,
    house_rules: HouseRules = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Show the exact odds of a ruling."""
    game = mapless_game(ruleset, house_rules or (), settings or ())
    if procedure is None:
        list_procedures(game, json)
        return
    found = odds_of(Case.of(game, procedure, keys or ()))
    if json:
        outcomes = [{"result": r, "chance": str(chance)} for r, chance in found.chances.items()]
        say_json({"outcomes": outcomes, "remainder": str(found.remainder)})
        return
    for name, chances in by_field(found).items():
        say(name.replace("_", " "))
        say("\n".join(columns([_bar(value, chance) for value, chance in chances], "  ")))
    if found.remainder:
        say(f"Endless chains of dice were cut off, leaving out {float(found.remainder):.0e}.")


def _bar(value: object, chance: Fraction) -> tuple[str, str, str, str]:
    exact = str(chance) if len(str(chance)) <= LONGEST_FRACTION else ""
    return (
        value_in_words(value),
        percent(float(chance)).rjust(6),
        ("█" * round(chance * BAR)).ljust(BAR),
        exact,
    )
