"""Pulp Flying on a real table."""

from collections.abc import Sequence
from functools import partial

from fullsteam.engine.miniatures import Miniatures
from fullsteam.engine.phases import Phase
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview
from fullsteam.rulesets.pulp.miniatures import attacks, moves
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, Sky
from fullsteam.rulesets.pulp.orders import dials, firing, melee, phases
from fullsteam.rulesets.pulp.rules import bombing, turn
from fullsteam.rulesets.pulp.show import previews, scene

TURN = phases.TURN.replacing(
    dials=[
        Phase("dials", "Set dials", moves.reveal, asks=dials.prompts, opens=turn.begin),
        Phase("moves", "Move the models", moves.obey, asks=moves.prompts),
    ],
    bombs=[Phase("bombs", "Bombs fly", moves.fly_bombs, when=bombing.in_flight)],
    declare=[Phase("declare", "Declare melees", melee.obey, asks=attacks.melee_prompts)],
    aim=[Phase("aim", "Declare fire", firing.obey, asks=attacks.fire_prompts)],
)


def _check(sky: Sky, order: Order, pending: Sequence[Order]) -> None:
    if order.prompt.kind == "dial":
        dials.check(sky, order)
    elif order.prompt.kind == "fire":
        attacks.check_fire(sky, order)


def _preview(sky: Sky, prompt: Prompt, answer: Answer | None) -> Preview:
    """Only the odds of an attack can be known."""
    if prompt.kind in ("fire", "melee") and LARGE_BOMB not in str(answer):
        return previews.preview(sky, prompt, answer)
    return Preview()


MINIATURES = Miniatures[Sky](
    prompts=TURN.prompts,
    check=_check,
    apply=TURN.apply,
    advise=lambda sky, prompts: prompts,
    preview=_preview,
    scene=partial(scene.scene, turn=TURN),
    reopen=TURN.reopen,
)
