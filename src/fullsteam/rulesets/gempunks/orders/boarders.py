"""The prompts `board` and `board-SEAT`, for a piece's own fighters, and `raid-SEAT`, for boarders."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import intruders_of, on_foot
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import boarding, crew, health, hijacking

STAY: Final = "stay"
STORM: Final = "storm"
FIGHT: Final = "fight"
DISMOUNT: Final = "dismount"


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    fighters = boarding.fighters(chase.options, piece)
    if fighters and (ways := list(_ways_off(chase, piece, piece.side))):
        for seat, count in Counter([piece.allegiance_of(f)[1] for f in fighters]).items():
            wanted = Choice((Option(STAY, "Stay put"), *ways), count, open=True)
            kind = "board" if seat == piece.seat else f"board-{seat}"
            yield Prompt(kind, seat, piece.id, "Board", wanted, STAY)
    for seat, side in {
        f.seat: f.side for f in crew.idle(intruders_of(chase.options, piece))
    }.items():
        ours, theirs = (
            ("defenders", "boarders") if side == piece.flag else ("boarders", "defenders")
        )
        choices = (
            Option(STORM, "Make for the helm"),
            Option(FIGHT, f"Attack the {theirs}"),
            Option(STAY, "Lie low"),
            *_ways_off(chase, piece, side),
        )
        yield Prompt(f"raid-{seat}", seat, piece.id, f"Your {ours}", Choice(choices), STAY)


def _ways_off(chase: Chase, piece: Piece, side: str) -> Iterator[Option]:
    for other in boarding.alongside(chase, piece):
        group = f"If within {chase.options.contact:g} m of {other.name}" if chase.miniatures else ""
        yield Option(f"climb:{other.id}", f"Climb onto {other.name}", other.id, group=group)
        if other.side != side:
            yield Option(f"grapple:{other.id}", f"Grapple {other.name}", other.id, group=group)
    if boarding.can_step_off(chase, piece):
        yield Option(DISMOUNT, "Step off")


def party_of(options: Options, piece: Piece, prompt: Prompt) -> list[Figure]:
    if prompt.kind.startswith("board"):
        fighters = boarding.fighters(options, piece)
        return [figure for figure in fighters if piece.allegiance_of(figure)[1] == prompt.seat]
    return [figure for figure in intruders_of(options, piece) if figure.seat == prompt.seat]


def check(chase: Chase, piece: Piece, order: Order) -> None:
    assert isinstance(order.prompt.input, Choice)
    offered = [option.value for option in order.prompt.input.options]
    for pick in order.picks:
        if pick not in offered:
            verb, _, name = pick.partition(":")
            other = chase.units.get(name)
            boardable = other and not other.gone and not on_foot(chase.options, other)
            if other and boardable and verb in ("climb", "grapple"):
                boarding.check_contact(chase.options, piece, other)
            raise BadInput(unknown("option", pick, offered))


def obey(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Those who were told the same thing do it together."""
    options = chase.options
    party = party_of(options, piece, order.prompt)
    picks = order.picks if order.prompt.kind.startswith("board") else [order.choice] * len(party)
    parties: dict[str, list[Figure]] = {}
    for figure, pick in zip(party, picks, strict=False):
        parties.setdefault(pick, []).append(figure)
    for pick, figures in parties.items():
        ctx.begin_action()
        verb, _, name = pick.partition(":")
        if verb in (STORM, FIGHT):
            hijacking.raid(ctx, options, piece, figures, storm=verb == STORM)
        elif verb == DISMOUNT:
            for figure in figures:
                boarding.step_off(chase, ctx, piece, figure)
        elif name and not chase.units[name].gone:
            boarding.board(ctx, options, piece, figures, chase.units[name], verb == "grapple")
    health.reckon(ctx, options, piece)
