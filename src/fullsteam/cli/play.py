from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Encoding, HouseRules, Json, Seed, Settings
from fullsteam.cli.output import say_json
from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.files.scenarios import load_game
from fullsteam.play.database import SUFFIX, is_database
from fullsteam.play.edits import adopt_house_rules
from fullsteam.play.match import Match
from fullsteam.play.shelf import free_path, games_folder


def play(
    game: Annotated[str, Argument(metavar="SCENARIO|SAVE", help="An id, a TOML file or a save.")],
    *,
    bots: Annotated[
        str | None, Option(metavar="all|none|SIDE,...", help="The sides or seats that bots play.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(metavar="SIDE=NAME", help="Seat a bot by name: tactical, easy, ace or random."),
    ] = None,
    seed: Seed = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the game in a new file.")
    ] = None,
    turns: Annotated[
        int | None, Option(metavar="N", min=0, max=limits.TURNS, help="Stop after game turn N.")
    ] = None,
    real_dice: Annotated[bool, Option("--real-dice", help="Ask for every roll.")] = False,
    miniatures: Annotated[
        bool, Option("--miniatures", help="Play with models on a real table, and no map.")
    ] = False,
    house_rules: HouseRules = None,
    settings: Settings = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Play a scenario, or resume a saved game, in the terminal."""
    from fullsteam.cli.terminal.session import Session

    if game.lower().endswith(".campaign"):
        raise BadInput(f"{game}: is a campaign. `fullsteam campaign` sets out its next game.")
    resuming = game.endswith(SUFFIX) or is_database(Path(game))
    if resuming:
        match = Match.open(game)
    else:
        loaded = load_game(game, house_rules or (), settings or (), encoding=encoding)
        match = Match.start(loaded, seed, miniatures=miniatures)
    with match:
        if seed not in (None, match.save.seed):
            raise BadInput(f"{game}: a saved game keeps its own dice. Leave out --seed.")
        if miniatures and not match.state.miniatures:
            raise BadInput(f"{game}: was begun on the map. Leave out --miniatures.")
        if not match.state.scenario.sides:
            raise BadInput(f"{game}: is a roster, which has no table to play on.")
        elsewhere = save is not None and not (resuming and save.resolve() == Path(game).resolve())
        if save and elsewhere and resuming:
            match.save_as(save)  # First, so that the original stays as it was.
        match.seat(wanted_bots(bots, bot or []), ["all"] if real_dice else None)
        if resuming:
            match.overrule(
                lambda s: adopt_house_rules(match.rules, s, house_rules or (), settings or ())
            )
        elif save:
            match.save_as(save)
        elif real_dice or match.people():
            match.save_as(free_path(games_folder(), match.state.scenario.title))
        Session(match, turns, quiet=json).run()
        if json:
            say_json(_summary(match, turns))


def wanted_bots(sides: str | None, named: list[str]) -> dict[str, str | None] | None:
    """The bots that the flags ask for, or None if they do not say."""
    if sides is None and not named:
        return None
    wanted: dict[str, str | None] = dict.fromkeys(sides.split(",") if sides else [])
    for pair in named:
        side, equals, name = pair.partition("=")
        if not equals:
            raise BadInput(f"--bot: {pair!r} should look like red=random.")
        wanted[side] = name.strip().lower()
    return wanted


def _summary(match: Match, last_turn: int | None) -> dict[str, object]:
    outcome = match.outcome
    just_stopped = outcome is None and last_turn == match.turn - 1
    return {
        "finished": outcome is not None,
        "turn": last_turn if just_stopped else match.turn,
        "winners": outcome.winners if outcome else [],
        "scores": outcome.scores if outcome else match.scene().scores,
    }
