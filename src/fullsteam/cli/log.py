from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.output import say
from fullsteam.engine.scenario import GM
from fullsteam.play.journal import Format, render
from fullsteam.play.match import Match
from fullsteam.play.story import headlines


def log(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved game.")],
    seat: Annotated[str, Option(metavar="SEAT", help="Only what this seat may know.")] = GM,
    form: Annotated[Format, Option("--format")] = "text",
    brief: Annotated[
        bool, Option("--brief", help="The story: a headline for each action that mattered.")
    ] = False,
) -> None:
    """Print a game's journal."""
    with Match.open(save) as match:
        lines = match.journal(seat.lower(), remarks=True)
        if brief:
            lines = headlines(match.story(seat.lower()))
        say(render(match.state.scenario.title, lines, form, cited=not brief))
