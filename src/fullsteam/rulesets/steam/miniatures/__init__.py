"""A steam safari on a real table."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from fullsteam.engine.miniatures import Miniatures
from fullsteam.engine.phases import Phase
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview
from fullsteam.rulesets.steam.bot import advice
from fullsteam.rulesets.steam.miniatures import herds, moves, shots
from fullsteam.rulesets.steam.model.state import Safari
from fullsteam.rulesets.steam.model.units import the_firer
from fullsteam.rulesets.steam.orders import firing, phases
from fullsteam.rulesets.steam.show import previews

TURN = phases.TURN.replacing(
    move=[Phase("move", "Movement", moves.obey, asks=moves.prompts, opens=phases.move_off)],
    fire=[
        Phase("fire", "Shooting", partial(phases.shoot_and_repair, shots.obey), asks=shots.prompts)
    ],
    animals=[Phase("animals", "Animals", lambda safari, _, ctx: herds.stir(safari, ctx))],
)


def _check(safari: Safari, order: Order, pending: Sequence[Order]) -> None:
    if order.prompt.kind in ("crew", "job"):
        phases.check(safari, order, pending)


def _advise(safari: Safari, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
    return advice.advise(safari, prompts) if safari.phase == "crew" else prompts


def _preview(safari: Safari, prompt: Prompt, answer: Answer | None) -> Preview:
    if prompt.kind != "fire" or answer in (None, firing.HOLD, f"{firing.TRAVERSE}:0"):
        return Preview()
    firer, target = firing.read_shot(safari, the_firer(safari, prompt.unit), str(answer))
    odds = previews.of_shot(safari, shots.sighted(safari, firer, target, far=False, cover=False))
    return structs.replace(odds, note="The odds are for a near shot in the open.")


MINIATURES = Miniatures[Safari](
    prompts=partial(phases.prompts, turn=TURN),
    check=_check,
    apply=partial(phases.apply, turn=TURN),
    advise=_advise,
    preview=_preview,
)
