from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Json
from fullsteam.cli.output import columns, say, say_json
from fullsteam.engine.wording import counted
from fullsteam.play.match import Match

BAR = 20


def review(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved game.")],
    games: Annotated[
        int | None, Option(min=16, max=10_000, metavar="N", help="To play on from each turn: 48.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Chart each side's chance of winning by turn, and name the turning points."""
    from fullsteam.analysis.review import GAMES, Reviewer

    with Match.open(save) as match:
        scenario, reviewer = match.state.scenario, Reviewer(match)
    found = reviewer.review(games or GAMES)
    if as_json:
        say_json(found)
        return
    rows = [("Turn", *(side.title for side in scenario.sides))]
    rows += [(str(each.turn), *map(_bar, each.chances.values())) for each in found.turns]
    if found.result:
        rows.append(("End", *map(_bar, found.result.values())))
    say(f"{scenario.title}: the chance of winning, as each turn began\n")
    say("\n".join(columns(rows, "  ")))
    calm = "No one turn decided it." if found.result else "The game is not over."
    say(f"\n{'Turning points' if found.turning_points else calm}")
    for point in found.turning_points:
        swing = f"{scenario.side(point.side).title} from {point.before:.0%} to {point.after:.0%}"
        say(" ".join([f"  Turn {point.turn}, {swing}.", *point.headlines]))
    say(f"\nBots played on from each turn {counted(found.games, 'time')}; people would differ.")


def _bar(chance: float) -> str:
    return f"{chance:4.0%} {'█' * round(BAR * chance):{BAR}}"
