"""What the log says of the table itself: undo, redo and changes of seat. No undo takes it back."""

from collections.abc import Iterable, Iterator, Sequence

from fullsteam.engine.context import SeenBy
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.wording import listed
from fullsteam.play.draft import Deed
from fullsteam.play.players import Players, seat_name, whose

Remark = tuple[str, SeenBy]
"""A line, and the seats that may read it."""

MOST_NAMED = 3
REDO_LOST: Remark = "Play goes on from here, so what was taken back cannot be redone.", None


def on_undo(deed: Deed, seats: Iterable[str]) -> list[Remark]:
    return [*_on_retracing("takes back", deed, seats), *_on_unsealing([deed])]


def on_undo_turn(turn: int, deeds: Sequence[Deed]) -> list[Remark]:
    return [
        (f"The game master goes back to the start of turn {turn}.", None),
        *_on_unsealing(deeds),
    ]


def on_redo(deed: Deed, seats: Iterable[str]) -> list[Remark]:
    return _on_retracing("restores", deed, seats)


def on_lateness(seat: str) -> Remark:
    return f"Time has run out for {seat_name(seat)}, so a bot stands in, this once.", None


def on_secret(what: str, seen_by: SeenBy, seats: Iterable[str]) -> list[Remark]:
    """For those who may not know what the game master did, that something was."""
    others = () if seen_by is None else tuple(s for s in (*seats, ONLOOKER) if s not in seen_by)
    return [(f"The game master {what} something secret.", others)] if others else []


def on_seating(before: Players, after: Players) -> Iterator[Remark]:
    for seat in before.bots | after.bots:
        if seat not in after.bots:
            yield f"A person takes {whose(seat)} seat.", None
        elif after.bots[seat] != before.bots.get(seat):
            yield f"The {after.bots[seat]} bot takes {whose(seat)} seat.", None
    for seat in before.friends | after.friends:
        if (friend := after.friends.get(seat)) != before.friends.get(
            seat
        ) and seat not in after.bots:
            who = seat_name(seat)
            yield f"{seat_name(friend)} plays for {who}." if friend else f"{who} is back.", None
    if taken_up := _names(after.real_dice, but=before.real_dice):
        yield f"Real dice are thrown for {taken_up}.", None
    if put_down := _names(before.real_dice, but=after.real_dice):
        yield f"The machine rolls for {put_down}.", None


def unsealed(deeds: Sequence[Deed], seat: str) -> str:
    """Which of a seat's orders these deeds gave, if any, in words for that seat alone."""
    orders = [deed.order for deed in deeds if deed.order and deed.seat == seat]
    which = (
        f"{len(orders)} orders" if len(orders) > MOST_NAMED else listed(list(dict.fromkeys(orders)))
    )
    return f"Taken back from {seat_name(seat)}: {which}." if orders else ""


def _on_retracing(verb: str, deed: Deed, seats: Iterable[str]) -> list[Remark]:
    told = f"The game master {verb} {deed.words}.", deed.seen_by
    return [told, *on_secret(verb, deed.seen_by, seats)]


def _on_unsealing(deeds: Sequence[Deed]) -> list[Remark]:
    seats = dict.fromkeys(deed.seat for deed in deeds if deed.order)
    return [(unsealed(deeds, seat), (seat,)) for seat in seats]


def _names(seats: Sequence[str], but: Sequence[str]) -> str:
    return listed([seat_name(seat) for seat in seats if seat not in but])
