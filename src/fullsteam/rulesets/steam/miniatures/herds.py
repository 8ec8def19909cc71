"""Running the animals that are on the table: the referee says what each herd does and how far to
move it, and asks for distances in bands. Those still hidden move on its own map."""

from collections.abc import Mapping
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.wording import as_text, listed
from fullsteam.rulesets.steam.model.herds import in_herds, roaming, species_of
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find
from fullsteam.rulesets.steam.rules.house import animals
from fullsteam.rulesets.steam.rules.house.reactions import REACT, Party

NOTHING: Final = "nothing"
GONE: Final = "gone"

_MOVE = animals.MOVES.saying('{herd}: move {run}" {way}', kind="moved")


def stir(safari: Safari, ctx: Context) -> None:
    party = Party(safari)
    for herd in in_herds(roaming(safari)):
        ctx.begin_action()
        if not herd[0].spotted:
            animals.stir_herd(safari, ctx, herd, party)
            continue
        if free := _open_to_reason(safari, ctx, herd, party):
            _set_moods(safari, ctx, free, party)
        for mood in dict.fromkeys(animal.mood for animal in herd):
            _act(safari, ctx, [animal for animal in herd if animal.mood == mood], party)


def _ask(
    safari: Safari,
    ctx: Context,
    rule: Rule,
    about: Animal,
    question: str,
    answers: Mapping[str, str],
) -> str:
    """Animals have no seat, so the keeper or the first is asked. The first answer is the usual one."""
    seat = safari.scenario.keeper or next(iter(safari.scenario.seats()))
    asked = Unit(id=about.id, name=about.name, type=about.type, seat=seat)
    return ctx.ask(rule.saying(question), asked, answers, next(iter(answers)))


def _open_to_reason(safari: Safari, ctx: Context, herd: list[Animal], party: Party) -> list[Animal]:
    gnawing = [animal for animal in herd if animal.mood == "gnaw"]
    meat = False
    if gnawing and any(isinstance(member, Hunter) for member in party.exposed):
        question = f'Is a hunter on foot within {safari.options.temper.close:g}" of {{unit}}?'
        answers = {"no": "No", "yes": "Yes"}
        meat = _ask(safari, ctx, animals.CHARGE, gnawing[0], question, answers) == "yes"
    return [animal for animal in herd if animals.is_open_to_reason(safari, animal, meat=meat)]


def _set_moods(safari: Safari, ctx: Context, herd: list[Animal], party: Party) -> None:
    temper, leader = safari.options.temper, herd[0]
    heeded = party.heeded(leader, party.exposed)
    causes = {member.id: member.name for member in (*party.guns, *heeded)}
    who = "{unit} or any of its herd" if len(herd) > 1 else "{unit}"
    bands = {
        "none": f'Over {temper.notice:g}"',
        "far": f'{temper.far:g}" to {temper.notice:g}"',
        "near": f'{temper.close:g}" to {temper.far:g}"',
        "close": f'Within {temper.close:g}"',
    }
    band = "none"
    if causes:
        nearest = "the nearest of " if len(causes) > 1 else ""
        names = as_text(listed(list(causes.values())))
        band = _ask(safari, ctx, REACT, leader, f"How far is {who} from {nearest}{names}?", bands)
    stung = bool(party.guns) and any(animal.stung for animal in herd)
    if band == "none" and not stung:
        animals.leave_in_peace(herd)
        return
    gunfire = stung or len(party.guns) == len(causes)
    if party.guns and not gunfire:
        guns = as_text(" or ".join(gun.name for gun in party.guns))
        question = f'Is {guns} within {temper.notice:g}" of {who}?'
        gunfire = _ask(safari, ctx, REACT, leader, question, {"no": "No", "yes": "Yes"}) == "yes"
    gap = {"close": temper.close, "near": temper.far}.get(band, temper.far + 1)
    if animals.rouse(safari, ctx, herd, leader, gap, gunfire=gunfire, quarry=bool(heeded)):
        veer = animals.roll_veer(safari, ctx, leader)
        animals.start_stampede(safari, ctx, herd, 0.0, _stampeding_way(veer))


def _stampeding_way(veer: float) -> str:
    if abs(veer) == 180:
        return "straight away from whatever startled it"
    off = f", veering {abs(veer):g}° {'right' if veer > 0 else 'left'}" if veer else ""
    return f"at whatever startled it{off}"


def _act(safari: Safari, ctx: Context, alike: list[Animal], party: Party) -> None:
    leader, temper = alike[0], safari.options.temper
    speed, heeded = species_of(safari, leader).speed, party.heeded(leader, party.exposed)
    quarry = " or ".join(member.name for member in heeded)
    ways = {
        "wander": (temper.wander, "straight on"),
        "leave": (temper.stalk, "away"),
        "flee": (1.0, "straight away from whatever alarmed it"),
        "stalk": (temper.stalk, f'towards {quarry}, stopping {temper.stalks_to:g}" short'),
        "charge": (1.0, f"at {'the nearest of ' * (len(heeded) > 1)}{quarry}"),
        "stampede": (1.0, "straight on"),
    }
    mood = leader.mood
    if mood not in ways or (mood in ("stalk", "charge") and not heeded):
        return
    share, way = ways[mood]
    ctx.emit(_MOVE, leader, herd=alike, run=round(speed * share, 1), way=way)
    if mood in ("flee", "leave"):
        answers = {NOTHING: "It is still on the table", GONE: "It has left the table"}
        question = "Where is {unit}" + (", with its herd?" if len(alike) > 1 else " now?")
        if _ask(safari, ctx, animals.MOVES, leader, question, answers) == GONE:
            for animal in alike:
                animals.leave_the_table(ctx, animal)
    for animal in alike:
        if mood == "charge":
            _charge(safari, ctx, animal, party.heeded(animal, party.exposed))
        elif mood == "stampede":
            _stampede(safari, ctx, animal, party)


def _named(members: list[Member]) -> dict[str, str]:
    return {f"meets:{member.id}": member.name for member in members if not member.gone}


def _charge(safari: Safari, ctx: Context, animal: Animal, heeded: list[Member]) -> None:
    answers = {NOTHING: "Nothing yet", **_named(heeded)}
    met = _ask(safari, ctx, animals.CHARGE, animal, "What does {unit} reach?", answers)
    if quarry := find(safari, Member, met.partition(":")[2]):
        animals.attack(safari, ctx, animal, quarry)


def _stampede(safari: Safari, ctx: Context, animal: Animal, party: Party) -> None:
    """It runs on over each hunter in its path, and stops at a vehicle or a slope."""
    ahead = list(party.exposed)
    while True:
        others = {"slope": "A steep slope", GONE: "The edge of the table"}
        answers = {NOTHING: "Nothing", **_named(ahead), **others}
        question = "What is next in the path of {unit}?"
        met = _ask(safari, ctx, animals.STAMPEDE, animal, question, answers)
        member = find(safari, Member, met.partition(":")[2])
        if member is None:
            break
        animals.run_into(safari, ctx, animal, member)
        if isinstance(member, Vehicle):
            return
        ahead = [each for each in ahead if each is not member]
    if met == "slope":
        animal.panic = 0
    elif met == GONE:
        animals.leave_the_table(ctx, animal)
