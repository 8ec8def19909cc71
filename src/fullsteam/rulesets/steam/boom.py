"""A boiler explosion, and what becomes of those aboard."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, Lookups, Sum
from fullsteam.rulesets.steam.crew import set_down
from fullsteam.rulesets.steam.options import Injury
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.wounds import weaken

EXPLOSIONS = Chapter("steam.explosions", "Explosions")
BOOM = EXPLOSIONS.rule(
    "source",
    "boom",
    "When a vehicle blows up, each of the crew rolls a d6, and is killed, wounded or thrown clear.",
    says="Boom! {unit} blows up",
    reads=("boom",),
    counts="loss",
)
FATES = BOOM.saying("A die each for {crew}: {dice}")
KILLED = BOOM.saying("{unit} is killed in the blast", counts="loss")
CLEAR = BOOM.saying("{unit} is thrown clear")
SCALDED = EXPLOSIONS.rule(
    "source",
    "blast-wound",
    "The wounded lose {boom_wound} Strength.",
    says="{unit} is wounded, and loses {lost} Strength",
    reads=("boom_wound",),
)
WRECK = EXPLOSIONS.rule(
    "ruling",
    "wreck",
    "Everyone aboard counts as crew, and nobody outside is hurt. Survivors stand beside the wreck, "
    "which stays where it is.",
)


class Fates(Lookups[Injury]):
    """A row for each of the crew, in their order. Odds do not tell them apart, and so stay small."""

    def read(self, faces: Sequence[int]) -> tuple[Injury, ...]:
        return tuple([self.table.at(face) for face in faces])


def blow_up(
    safari: Safari, ctx: Context, vehicle: Vehicle, crew: list[Hunter]
) -> tuple[Injury, ...]:
    options = safari.options
    vehicle.fate, vehicle.fault, vehicle.fault_turns = "wrecked", None, 0
    vehicle.destination = vehicle.repairer = None
    safari.news = True
    ctx.emit(BOOM, vehicle, by=None)
    if not crew:
        return ()
    set_down(safari, vehicle, [hunter for hunter in crew if hunter.aboard])
    fates = ctx.roll(Fates(len(crew), options.boom_table, D6), FATES, vehicle)
    ctx.emit(FATES, vehicle, crew=crew)
    for hunter, fate in zip(crew, fates, strict=True):
        if fate == "dead":
            hunter.gone = "dead"
            ctx.emit(KILLED, hunter, by=vehicle.id)
        elif fate == "wounded":
            lost = max(0, ctx.roll(Sum.of(dice(options.boom_wound)), SCALDED, hunter))
            ctx.emit(SCALDED, hunter, lost=lost)
            weaken(ctx, options, hunter, lost, vehicle)
        else:
            ctx.emit(CLEAR, hunter)
    return fates
