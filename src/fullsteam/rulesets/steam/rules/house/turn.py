"""House: the order of a turn, which `orders.phases` follows, and what lasts only for one."""

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import bring_on
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.steam.model.party import is_disabled
from fullsteam.rulesets.steam.model.state import Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find

CHAPTER = Chapter("steam.turn", "The turn")

PHASES = CHAPTER.rule(
    "house",
    "phases",
    "A turn runs: malfunctions, orders for the crew and movement; the encounter roll; spotting; "
    "shooting and repairs; animals react, move and attack; trophies and timers.",
)
TURN_ENDS = PHASES.saying("The turn ends")


ARRIVES = CHAPTER.rule(
    "house",
    "reinforcements",
    "A reinforcement comes on where the scenario puts it, as its turn begins or when the game master "
    "says. A herd still has to be spotted.",
    says="{unit} arrives",
    headline="{unit} arrives!",
)


def begin(safari: Safari, ctx: Context) -> None:
    bring_on(safari, ctx, ARRIVES)


def rest(safari: Safari, member: Member) -> None:
    """Forget what lasts only for a turn."""
    if isinstance(member, Vehicle):
        member.parked = not member.moved
        if member.parked:
            member.way, member.last_way = None, member.direction
        member.speed = 0.0
        member.gun_used, member.ports_used = False, ()
    elif isinstance(member, Hunter):
        member.busy = False
        vehicle = find(safari, Vehicle, member.rejoins)
        if vehicle is None or is_disabled(safari, vehicle):
            member.rejoins = None
    if not member.moved:
        member.trail = ()
    member.declined = member.declined and member.holding and not member.fired
    member.moved = member.fired = member.holding = False
