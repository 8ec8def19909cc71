from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fullsteam.cli.flags import Json
from fullsteam.cli.output import columns, say, say_json, wrapped
from fullsteam.engine.chance import new_seed
from fullsteam.engine.errors import BadInput

if TYPE_CHECKING:
    from fullsteam.campaigns.campaign import Campaign
    from fullsteam.campaigns.chronicle import Chronicle


def campaign(
    file: Annotated[
        Path | None,
        Argument(metavar="FILE.campaign", help="Without it, the stock ones are listed."),
    ] = None,
    *,
    start: Annotated[
        str | None,
        Option(metavar="CAMPAIGN", help="Begin a stock campaign, or one from a TOML file."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="With --start: fix all its games' dice.")
    ] = None,
    buy: Annotated[int | None, Option(metavar="N", help="Take one of the offers.")] = None,
    add: Annotated[
        str | None, Option(metavar="SCENARIO[:SIDE]", help="Have this game come next.")
    ] = None,
    next_game: Annotated[bool, Option("--next", help="Set out the next game, as a save.")] = False,
    take_back: Annotated[
        bool, Option("--take-back", help="Undo a purchase, or the start of a game.")
    ] = False,
    bots: Annotated[bool, Option("--bots", help="Have bots play all that is left.")] = False,
    json: Json = False,
) -> None:
    """Take a party from game to game, with its wounds, losses and purse."""
    from msgspec import to_builtins

    from fullsteam.campaigns import camp, plans
    from fullsteam.campaigns.campaign import Campaign
    from fullsteam.campaigns.chronicle import chronicle

    if file is None:
        if start or buy or add or next_game or take_back or bots:
            raise BadInput(
                "Name the campaign's file, as in: campaign ours.campaign --start CAMPAIGN"
            )
        titles = [(name, plans.open_plan(name).get("title")) for name in plans.stock_campaigns()]
        say("\n".join(columns(titles)))
        return
    if start:
        Campaign.create(
            file, plans.read_plan(plans.open_plan(start), new_seed() if seed is None else seed)
        )
    elif seed is not None:
        raise BadInput("--seed is for a campaign that you --start.")
    ours = Campaign.open(file)
    if take_back:
        ours.take_back()
    if buy is not None:
        camp.buy(ours, buy)
    if add:
        _add(ours, add)
    if next_game:
        ours.start_next()
    if bots:
        ours = camp.play_out(ours)
    if json:
        say_json(to_builtins(chronicle(ours)))
    else:
        _tell(chronicle(ours), file)


def _add(ours: "Campaign", wanted: str) -> None:
    from fullsteam.campaigns.book import Planned
    from fullsteam.campaigns.plans import with_scenario
    from fullsteam.files.scenarios import load_game

    name, _, side = wanted.rpartition(":")
    if not name or "/" in side or "\\" in side or "." in side:
        name, side = wanted, ""
    ours.choose_next(with_scenario(Planned(title="", side=side), load_game(name), ours.rules))


def _tell(told: "Chronicle", file: Path) -> None:
    say(told.title)
    for number, episode in enumerate(told.episodes, 1):
        say(f"\n{number}. {episode.title}: {episode.reason or 'being played'}.")
        sums = [f"{item.label}: {item.amount:+,}" for item in episode.spoils + episode.dealings]
        lost = [f"Lost: {line}" for line in episode.fallen]
        for line in filter(None, [episode.warning, *episode.highlights, *lost, *sums]):
            say(f"   {line}")
    say(f"\nThe party has {told.purse:,} {told.coin}.")
    for card in told.party:
        hurts = [f"{t.label} {t.total - t.lost}/{t.total}" for t in card.tracks if t.lost]
        say(f"   {', '.join([card.name, *hurts])}")
    if told.offers:
        say("\nOn offer, with --buy N:")
    for ware in told.offers:
        whose = "" if ware.unit is None else f"{ware.name}: "
        say(f"   {ware.number}. {whose}{ware.label}, {ware.price:,}")
    if told.playing:
        say(f"\n{told.trouble or f'Play it with: fullsteam play {file.with_name(told.playing)}'}")
    elif told.coming:
        say(f"\nWith --next: {told.coming.title}.\n{wrapped(told.coming.story)}".rstrip())
    else:
        say(f"\n{wrapped(told.ending or 'Choose the next game with --add SCENARIO.')}")
