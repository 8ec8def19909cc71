from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.output import say
from fullsteam.engine.wording import counted
from fullsteam.play.shelf import games_folder


def backup(
    file: Annotated[Path, Argument(metavar="FILE.zip", help="A new file.")],
    *,
    games_dir: Annotated[Path | None, Option(metavar="DIR", help="Where games are saved.")] = None,
) -> None:
    """Copy all games, campaigns, scenarios and links into one file, even while they are served."""
    from fullsteam.play.backups import back_up

    count = back_up(games_dir or games_folder(), file)
    say(f"Wrote {counted(count, 'file')} to {file}. It holds every key, so keep it to yourself.")
