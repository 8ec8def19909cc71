"""The fight in "Boarding and Hand to Hand": "add up the dice" and "Roll the Dice".

Who may melee is in `contact`, and monkeys' leaps are in `flying_monkeys`. Each beast's and bomb's
dice are its `melee_dice` in `data/units.toml`.
"""

from typing import Final, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.conditions import adjustment
from fullsteam.engine.contest import Contest, Lot, OneThrow, Pool
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, Hits
from fullsteam.engine.wording import listed
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.forces import culprit
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, wounds

CHAPTER = Chapter("pulp.melee", "Boarding and hand to hand: the dice")

HIGHEST_DIE = CHAPTER.rule(
    "source",
    "highest-die",
    "Each side throws a pool: {figure_dice:die/dice} for each human or monkey, {piloted_beast_dice} "
    "for each piloted dinosaur, and what the chart gives for other beasts and for bombs, which only "
    "defend. The highest single die wins, and kills the opposition.",
    says="Melee: {dice}. The winner is {winner}",
    reads=("melee_die", "melee_ties", "figure_dice", "piloted_beast_dice"),
    kind="attacked",
    headline="{unit} fights {target} hand to hand",
    words=("brawl", "close combat"),
)
_SLAIN = HIGHEST_DIE.saying(
    "{unit} is killed in the melee", kind="lost", headline="{unit} is killed"
)
_SWEPT = HIGHEST_DIE.saying("The whole crew of {unit} is killed", kind="hurt")


class Result(NamedTuple):
    """Which of the sides won, counting from 0, and the casualties that it took."""

    winner: int
    casualties: int


def pool(options: Options, model: Model) -> int:
    """The dice that a model adds: its own, and its figures'."""
    kind, figures = options.kinds[model.type], len(model.crew)
    piloted = kind.role == "beast" and figures > 0
    own = options.piloted_beast_dice if piloted else kind.melee_dice
    dice = own + figures * options.figure_dice
    return max(1, dice + adjustment(options, model, "melee")) if dice else 0


def add_up_dice(options: Options, side: list[Model]) -> int:
    return sum([pool(options, model) for model in side])


def is_bomb(options: Options, model: Model) -> bool:
    return options.kinds[model.type].role == "bomb"


def fight(ctx: Context, sky: Sky, sides: list[list[Model]]) -> Result:
    """The highest single die kills the opposition, and the winner's low dice cost it casualties."""
    options = sky.options
    won, low_dice = _roll_the_dice(ctx, options, sides)
    winners = [model for model in sides[won] if not is_bomb(options, model)]
    losers = [model for index, side in enumerate(sides) if index != won for model in side]
    victor = _victor(options, [*winners, *sides[won]])
    owed = 0
    for loser in losers:
        if not is_bomb(options, loser):
            _defeat(ctx, options, loser, victor)
            owed = max(owed, low_dice)
        elif _beaten_bomb_explodes(ctx, options, loser):
            owed = max(1, low_dice)
    casualties = _take_casualties(ctx, options, winners, losers, owed) if owed and winners else 0
    for loser in losers:
        if options.kinds[loser.type].large:
            _capture(ctx, sky, loser, winners)
    return Result(won, casualties)


def _victor(options: Options, side: list[Model]) -> Model:
    """Who has the credit for a win: the first that threw any dice, and so never an empty hull."""
    for model in side:
        if pool(options, model):
            return model
    return side[0]


def _defeat(ctx: Context, options: Options, loser: Model, victor: Model) -> None:
    crew, loser.crew = loser.crew, []
    loser.hurt_by = culprit(victor)
    if not options.kinds[loser.type].large:
        wounds.lose(ctx, loser, "killed", _SLAIN)
    elif crew:
        ctx.emit(_SWEPT, loser, by=loser.hurt_by)


def fight_next(sky: Sky, ctx: Context, riders: Riders) -> None:
    """Fight the first of the melees that are waiting on the table."""
    ctx.begin_action()
    melee = sky.melees.pop(0)
    fighters = [sky.units[name] for name in melee if not sky.units[name].gone]
    sides: dict[str, list[Model]] = {}
    for model in fighters:
        sides.setdefault(model.side, []).append(model)
    if len(sides) > 1:
        fight(ctx, sky, list(sides.values()))
        for model in fighters:
            aboard.clear_up(sky, ctx, model, riders)


POOLS = CHAPTER.rule(
    "ruling",
    "pools",
    "The die is a d{melee_die}. Pools are counted after firing, and wounds cost no dice. A pilot and "
    "his mount both count, and a riderless Stukasaur has {units[wild-stukasaur].melee_dice}. Three "
    "sides have a pool each. If the best dice tie, all are thrown again; or, by the switch, the next "
    "highest decide. A side with no dice loses without a throw.",
    says="Nobody is left to resist {winner}",
    reads=("melee_die", "melee_ties"),
)


HUGE_POOLS = CHAPTER.rule(
    "ruling",
    "huge-pools",
    "Huge pools would tie for ever. So where fewer than one throw in 100 would have a winner, as "
    "with 51 d10 a side, a tie is settled by lot, at exactly the chances that throwing on would "
    "give. A melee has at most 1,000 dice: larger pools are cut in proportion, to no fewer than one.",
    says="Melee: {dice}. Such pools would tie for ever, so the result is drawn by lot",
)
_CUT = HUGE_POOLS.saying("The pools are cut in proportion, from {total} dice in all")
_FAIR_CHANCE: Final = 1 / 100


def _roll_the_dice(ctx: Context, options: Options, sides: list[list[Model]]) -> tuple[int, int]:
    """Which side has the highest die, and how many of its dice are below the losers' best."""
    pools = [Pool(_banner(side), add_up_dice(options, side), side[0].seat) for side in sides]
    armed = [index for index, each in enumerate(pools) if each.dice]
    leader = sides[0][0]
    if len(armed) < 2:
        won = armed[0] if armed else 0
        ctx.emit(POOLS, leader, winner=pools[won].name)
        return won, 0
    thrown = _within_limit(ctx, [pools[index] for index in armed], leader)
    contest = Contest(thrown, options.melee_die, options.melee_ties == "next-highest")
    best, low_dice = _decide(ctx, contest, leader)
    won = armed[best]
    ctx.emit(HIGHEST_DIE, leader, target=sides[1][0], winner=pools[won].name)
    return won, low_dice


def _within_limit(ctx: Context, pools: list[Pool], leader: Model) -> list[Pool]:
    total = sum([each.dice for each in pools])
    if total <= limits.DICE:
        return pools
    ctx.emit(_CUT, leader, total=total)
    spare, wanted = limits.DICE - len(pools), total - len(pools)
    return [Pool(name, 1 + (dice - 1) * spare // wanted, seat) for name, dice, seat in pools]


def _decide(ctx: Context, contest: Contest, leader: Model) -> tuple[int, int]:
    if contest.next_highest or contest.chance_of_one_best() >= _FAIR_CHANCE:
        return ctx.roll(contest, HIGHEST_DIE, leader)
    result = ctx.roll(OneThrow(contest), HIGHEST_DIE, leader)
    if result is not None:
        return result
    ctx.emit(HUGE_POOLS, leader)
    return ctx.roll(Lot(contest), HUGE_POOLS, leader)


def _banner(side: list[Model]) -> str:
    names = [model.name for model in side]
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


CASUALTIES = CHAPTER.rule(
    "source",
    "casualties",
    "Each of the winner's dice that is lower than the best losing die costs the winner a casualty.",
    says="The winner owes {low:casualty/casualties}, one for each die below the best losing die",
)
WHO_FALLS = CHAPTER.rule(
    "ruling",
    "who-falls",
    "A casualty kills a human or monkey, or wounds a beast, as their owner chooses.",
)
ONE_WOUND = CHAPTER.rule(
    "house",
    "one-wound",
    "Only by the switch, a winning beast takes at most one wound in a melee, however many of its "
    "dice are low.",
    says="{unit} can take no more wounds in this melee",
    reads=("beast_casualties",),
)
_WHICH = WHO_FALLS.saying("Who takes a casualty in the melee that {unit} won?")


class Casualty(NamedTuple):
    """A wound to a model's beast, or else the death of one of its figures."""

    model: Model
    beast: bool


class WhoFalls(NamedTuple):
    """The winner of a melee must pick a casualty, by its key."""

    options: Options
    casualties: dict[str, Casualty]


def _take_casualties(
    ctx: Context, options: Options, winners: list[Model], losers: list[Model], owed: int
) -> int:
    """Returns how many were taken, since the winners may run out of those who can fall."""
    blast = all(is_bomb(options, loser) for loser in losers)
    ctx.emit(_BLAST if blast else CASUALTIES, winners[0], low=owed)
    for model in winners:
        model.hurt_by = culprit(losers[0])
    taken = 0
    spared: dict[str, Model] = {}  # Beasts that have had their one wound.
    while taken < owed and (choices := _who_can_fall(options, winners, spared)):
        model, beast = _choose(ctx, options, choices)
        if beast:
            wounds.wound_beast(ctx, options, model)
            taken += 1
            if options.beast_casualties == "one-wound":
                spared[model.id] = model
        else:
            # With nobody else to choose, the rest fall together.
            count = 1 if len(choices) > 1 else min(owed - taken, len(model.crew))
            wounds.kill_figures(ctx, options, model, count, WHO_FALLS)
            taken += count
        wounds.count_the_dead(ctx, options, model)
    standing = [model for model in spared.values() if not model.gone]
    if taken < owed and standing:
        ctx.emit(ONE_WOUND, standing[0])
    return taken


def _who_can_fall(
    options: Options, winners: list[Model], spared: dict[str, Model]
) -> list[Casualty]:
    choices = []
    for model in winners:
        if model.gone:
            continue
        if options.kinds[model.type].role == "beast" and model.id not in spared:
            choices.append(Casualty(model, beast=True))
        if model.crew:
            choices.append(Casualty(model, beast=False))
    return choices


def _choose(ctx: Context, options: Options, choices: list[Casualty]) -> Casualty:
    if len(choices) == 1:
        return choices[0]
    keyed = {f"{each.model.id}:{'beast' if each.beast else 'crew'}": each for each in choices}
    labels = {key: _label(options, each) for key, each in keyed.items()}
    return keyed[ctx.decide(_WHICH, choices[0].model, labels, WhoFalls(options, keyed))]


def _label(options: Options, casualty: Casualty) -> str:
    name, role = casualty.model.name, options.kinds[casualty.model.type].role
    if casualty.beast:
        return f"{name} is wounded (it has {casualty.model.wounds} already)"
    who = {"beast": f"The pilot of {name}", "flyer": name}.get(role, f"One figure of {name}")
    return f"{who} is killed"


BEATEN_BOMB = CHAPTER.rule(
    "source",
    "beaten-bomb",
    "A beaten bomb either goes off course, or explodes and costs the winners casualties.",
)
BOMB_DIE = CHAPTER.rule(
    "ruling",
    "bomb-die",
    "A beaten bomb explodes on a d6 of {beaten_bomb_explodes}+, and only then do the winner's low "
    "dice count, for at least one casualty. A winning bomb kills, and flies on.",
    says="{unit} {explodes:explodes|veers off, harmless}: {dice}",
    reads=("beaten_bomb_explodes",),
    headline="{unit} {explodes:explodes|veers off, harmless}",
)
_BLAST = BEATEN_BOMB.saying("The winner owes {low:casualty/casualties} to the blast")


def _beaten_bomb_explodes(ctx: Context, options: Options, bomb: Model) -> bool:
    explodes = ctx.roll(Hits(1, D6, options.beaten_bomb_explodes), BOMB_DIE, bomb) > 0
    bomb.gone = "spent"
    ctx.emit(BOMB_DIE, bomb, explodes=explodes)
    return explodes


CAPTURE = CHAPTER.rule(
    "ruling",
    "capture",
    "A carrier's whole crew defends it, with any friends on deck. If they lose, and the winners "
    "have a human or monkey left after their casualties, it is captured and drifts where it is; it "
    "can be taken again. Otherwise it drifts, empty and nobody's: it scores for no side.",
    says="{unit} is captured by {target}",
    kind="lost",
    words=("board", "hijack"),
)
_NOBODYS = CAPTURE.saying("No human or monkey is left to take {unit}, which drifts empty")


def defenders(model: Model, riders: Riders) -> list[Model]:
    """A model, and the friends aboard who fight with it."""
    return [model, *[rider for rider in riders.on(model) if rider.side == model.side]]


def _capture(ctx: Context, sky: Sky, carrier: Model, winners: list[Model]) -> None:
    captors = [model for model in winners if model.crew and not model.gone]
    if captors:
        captor = captors[0]
        carrier.side, carrier.seat, carrier.hurt_by = captor.side, captor.seat, culprit(captor)
        ctx.emit(CAPTURE, carrier, target=captor, by=carrier.hurt_by, captured=True)
        return
    if carrier.captured:  # Its last captors hold it no longer.
        seats = [seat for seat, side in sky.scenario.seats().items() if side == carrier.flag]
        carrier.side, carrier.seat = carrier.flag, seats[0] if seats else ""
    ctx.emit(_NOBODYS, carrier)
