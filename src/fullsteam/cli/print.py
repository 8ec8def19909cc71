from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import HouseRules, Settings
from fullsteam.cli.output import say
from fullsteam.files.registry import ruleset_names
from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.play.database import is_save
from fullsteam.play.match import Match
from fullsteam.printing.kit.edition import PAGES, Edition
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import sheet_named


def print_kit(
    game: Annotated[
        str,
        Argument(metavar="SCENARIO|SAVE", help="A rule set's name gives just its rules and aids."),
    ],
    *,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.pdf")],
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    without: Annotated[
        list[str] | None, Option(metavar="PAGES,...", help=f"Leave out: {', '.join(PAGES)}.")
    ] = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
) -> None:
    """Print the paper kit: map, briefings, reference, cards, dials, templates and counters."""
    from fullsteam.printing.kit.pdf import write_kit

    sheet, edition = sheet_named(paper), Edition.of(without or ())
    if is_save(Path(game)):
        with Match.open(game) as match:
            position = Position.present(match).under(house_rules or (), settings or ())
    else:
        load = mapless_game if game.lower() in ruleset_names() else load_game
        position = Position.opening(load(game, house_rules or (), settings or ()))
    write_kit(position, sheet, output, edition)
    say(f"Wrote {output}. Print it at actual size, on one side of the paper.")
