"""The arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

RuleSetName = Annotated[str, Argument(metavar="RULESET", help="A rule set, such as pulp.")]
ProcedureName = Annotated[
    str | None, Argument(metavar="[PROCEDURE]", help="Leave it out to list them, with their keys.")
]
Keys = Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...")]
HouseRules = Annotated[
    list[Path] | None,
    Option("--rules", metavar="FILE.toml", help="A house-rules file. May repeat."),
]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="SWITCH=VALUE", help="Change one option. May repeat.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Roll the same dice every time.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The file's encoding, such as cp1250, if the guess is wrong."),
]
