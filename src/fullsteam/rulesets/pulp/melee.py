"""One melee, from the pools to the winner's casualties, with no map."""

from collections.abc import Sequence
from typing import NamedTuple

from fullsteam.engine.contest import Contest, Pool
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, Hits
from fullsteam.engine.wording import listed
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.state import Model
from fullsteam.rulesets.pulp.wounds import count_the_dead, kill_figures, lose, wound_beast

MELEE = Chapter("pulp.melee", "Melee")
HIGHEST = MELEE.rule(
    "source",
    "highest-die",
    "Each side throws a pool: {figure_dice:die/dice} for each human or monkey, {piloted_beast_dice} "
    "for each piloted dinosaur, and what the chart gives for other beasts and for bombs, which only "
    "defend. The highest single die wins, and kills the opposition.",
    says="Melee: {dice}. The winner is {winner}",
    reads=("melee_die", "melee_ties", "figure_dice", "piloted_beast_dice"),
    counts="shot",
)
POOLS = MELEE.rule(
    "ruling",
    "pools",
    "The die is a d{melee_die}. Pools are counted after firing, and wounds cost no dice. A pilot and "
    "his mount both count, and a riderless Stukasaur has {units[wild-stukasaur].melee_dice}. Three "
    "sides have a pool each. If the best dice tie, all are thrown again; or, by the switch, the next "
    "highest decide. A side with no dice loses without a throw.",
    says="Nobody is left to resist {winner}",
    reads=("melee_die", "melee_ties"),
)
CASUALTIES = MELEE.rule(
    "source",
    "casualties",
    "Each of the winner's dice that is lower than the best losing die costs the winner a casualty.",
    says="The winner owes {low:casualty/casualties}, one for each die below the best losing die",
)
WHO_FALLS = MELEE.rule(
    "ruling",
    "who-falls",
    "A casualty kills a human or monkey, or wounds a beast, as their owner chooses. A beast takes "
    "at most one wound in a melee, unless the switch says otherwise.",
    says="{unit} can take no more wounds in this melee",
    reads=("beast_casualties",),
)
BEATEN_BOMB = MELEE.rule(
    "source",
    "beaten-bomb",
    "A beaten bomb either goes off course, or explodes and costs the winners casualties.",
)
BOMB_DIE = MELEE.rule(
    "ruling",
    "bomb-die",
    "A beaten bomb explodes on a d6 of {beaten_bomb_explodes}+, and only then do the winner's low "
    "dice count. A winning bomb kills, and flies on.",
    says="{unit} {explodes:explodes|veers off, harmless}: {dice}",
    reads=("beaten_bomb_explodes",),
)
CAPTURE = MELEE.rule(
    "ruling",
    "capture",
    "A carrier's whole crew defends it, with any friends on deck. If they lose it is captured, and "
    "drifts where it is; it can be taken again.",
    says="{unit} is captured by {target}",
    counts="loss",
)

_SLAIN = HIGHEST.saying("{unit} is killed in the melee", counts="loss")
_SWEPT = HIGHEST.saying("The whole crew of {unit} is killed")
_BLAST = BEATEN_BOMB.saying("The winner owes {low:casualty/casualties} to the blast")
_WHICH = WHO_FALLS.saying("Who takes a casualty in the melee that {unit} won?")


class Casualty(NamedTuple):
    model: Model
    beast: bool


def pool(options: Options, model: Model) -> int:
    traits, crew = options.traits[model.type], len(model.crew)
    own = options.piloted_beast_dice if traits.role == "beast" and crew else traits.kind.melee_dice
    return own + crew * options.figure_dice


def fight(ctx: Context, options: Options, sides: Sequence[Sequence[Model]]) -> tuple[int, int]:
    """Fight it out. Returns the index of the side that won, and the casualties that it took."""
    pools = [
        Pool(_banner(side), sum([pool(options, model) for model in side]), side[0].seat)
        for side in sides
    ]
    armed = [index for index, each in enumerate(pools) if each.dice] or [0]
    leader = sides[0][0]
    if len(armed) == 1:
        won, low = armed[0], 0
        ctx.emit(POOLS, leader, winner=pools[won].name)
    else:
        ties = options.melee_ties == "next-highest"
        best, low = ctx.roll(
            Contest([pools[i] for i in armed], options.melee_die, ties), HIGHEST, leader
        )
        won = armed[best]
        ctx.emit(HIGHEST, leader, target=sides[1][0], winner=pools[won].name)
    winners = [model for model in sides[won] if options.kinds[model.type].role != "bomb"]
    losers = [model for index, side in enumerate(sides) if index != won for model in side]
    fought_back = [_defeat(ctx, options, loser, (winners or sides[won])[0]) for loser in losers]
    if not low or not winners or not any(fought_back):
        return won, 0
    blast = all(options.kinds[loser.type].role == "bomb" for loser in losers)
    ctx.emit(_BLAST if blast else CASUALTIES, winners[0], low=low)
    for model in winners:
        model.hurt_by = losers[0].parent or losers[0].id
    return won, _take_casualties(ctx, options, winners, low)


def _banner(side: Sequence[Model]) -> str:
    names = [model.name for model in side]
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def _defeat(ctx: Context, options: Options, loser: Model, victor: Model) -> bool:
    """Finish a loser, and return whether it could hurt the winners as it went."""
    role = options.kinds[loser.type].role
    if role == "bomb":
        explodes = bool(ctx.roll(Hits(1, D6, options.beaten_bomb_explodes), BOMB_DIE, loser))
        loser.gone = "spent"
        ctx.emit(BOMB_DIE, loser, explodes=explodes)
        return explodes
    loser.crew, loser.hurt_by = [], victor.parent or victor.id
    if not options.kinds[loser.type].large:
        lose(ctx, loser, "killed", _SLAIN)
    elif options.kinds[victor.type].role == "bomb":
        ctx.emit(_SWEPT, loser)
    else:
        loser.side, loser.seat = victor.side, victor.seat
        ctx.emit(CAPTURE, loser, target=victor, by=loser.hurt_by)
    return True


def _take_casualties(ctx: Context, options: Options, winners: Sequence[Model], low: int) -> int:
    taken = 0
    wounded: list[Model] = []
    while taken < low:
        spared = wounded if options.beast_casualties == "one-wound" else []
        choices = _who_can_fall(options, winners, spared)
        if not choices:
            if standing := [model for model in wounded if not model.gone]:
                ctx.emit(WHO_FALLS, standing[0])
            break
        model, beast = _choose(ctx, options, choices)
        count = 1 if beast or len(choices) > 1 else min(low - taken, len(model.crew))
        if beast:
            wounded.append(model)
            wound_beast(ctx, options, model)
        else:
            kill_figures(ctx, options, model, count, WHO_FALLS)
        count_the_dead(ctx, options, model)
        taken += count
    return taken


def _who_can_fall(
    options: Options, winners: Sequence[Model], spared: list[Model]
) -> list[Casualty]:
    choices = []
    for model in winners:
        if not model.gone:
            if options.kinds[model.type].role == "beast" and all(model is not m for m in spared):
                choices.append(Casualty(model, beast=True))
            if model.crew:
                choices.append(Casualty(model, beast=False))
    return choices


def _choose(ctx: Context, options: Options, choices: list[Casualty]) -> Casualty:
    if len(choices) == 1:
        return choices[0]

    def cost(choice: Casualty) -> float:
        """The share of its model that a casualty would use up."""
        model, points = choice.model, 1 + options.kinds[choice.model.type].points
        if choice.beast:
            return points * (model.wounds / options.beasts.killed_at + 0.1)
        return points / len(model.crew)

    keyed = {f"{each.model.id}:{'beast' if each.beast else 'crew'}": each for each in choices}
    labels = {key: _label(options, each) for key, each in keyed.items()}
    cheapest = min(keyed, key=lambda key: cost(keyed[key]))
    return keyed[ctx.ask(_WHICH, choices[0].model, labels, cheapest)]


def _label(options: Options, choice: Casualty) -> str:
    name, role = choice.model.name, options.kinds[choice.model.type].role
    if choice.beast:
        return f"{name} is wounded (it has {choice.model.wounds} already)"
    who = {"beast": f"The pilot of {name}", "flyer": name}.get(role, f"One figure of {name}")
    return f"{who} is killed"
