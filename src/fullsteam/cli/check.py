import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Encoding, HouseRules, Json, Settings
from fullsteam.cli.output import say, say_json
from fullsteam.engine.schema import printable


def check(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="A scenario, house rules, roster, map, save or campaign."),
    ],
    *,
    meant_for: Annotated[
        str | None,
        Option("--for", metavar="SCENARIO|RULESET", help="What a roster or house rules are for."),
    ] = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """List every problem in a file, or say how it was understood."""
    from fullsteam.campaigns.checking import CheckOfAnyFile

    found = CheckOfAnyFile(file, meant_for, house_rules or (), settings or (), encoding).run()
    warnings = [f"Warning: {each}" for each in found.warnings]
    if json:
        say_json({"kind": found.kind, **found.content})
        for warning in warnings:  # Apart, so that the same content always gives the same JSON.
            print(printable(warning), file=sys.stderr)
    else:
        say("\n  ".join([f"{file}: no problems. It is {found.summary}.", *found.notes, *warnings]))
