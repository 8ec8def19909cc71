from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.output import say
from fullsteam.engine.scenario import GM
from fullsteam.play.journal import Format, render
from fullsteam.play.match import Match


def log(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved game.")],
    seat: Annotated[str, Option(metavar="SEAT", help="Only what this seat may know.")] = GM,
    form: Annotated[Format, Option("--format")] = "text",
) -> None:
    """Print a game's journal."""
    with Match.open(save) as match:
        say(render(match.state.scenario.title, match.journal(seat.lower(), remarks=True), form))
