"""Gempunks vehicles on a real table."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from fullsteam.engine.miniatures import Miniatures
from fullsteam.engine.phases import Phase
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview
from fullsteam.rulesets.gempunks.miniatures import moves, shots
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.orders import boarders, changing_mode, phases, posts
from fullsteam.rulesets.gempunks.rules import rounds
from fullsteam.rulesets.gempunks.show import previews


def _ask_to_act(chase: Chase) -> list[Prompt]:
    askers = changing_mode.prompts, shots.prompts, boarders.prompts, posts.prompts
    return [prompt for asks in askers for prompt in asks(chase, chase.up_next)]


TURN = phases.TURN.replacing(
    move=[Phase("move", "moves", moves.obey, asks=moves.prompts, opens=rounds.begin)],
    act=[
        Phase(
            "act",
            "acts",
            partial(phases.act, shots.obey),
            asks=_ask_to_act,
            when=lambda chase: chase.queue,
        )
    ],
)


def _check(chase: Chase, order: Order, pending: Sequence[Order]) -> None:
    if phases.kind_of(order.prompt) in ("mode", "board"):
        phases.check(chase, order, pending)


def _advise(chase: Chase, prompts: Sequence[Prompt]) -> list[Prompt]:
    """Only a move or a shot must be looked at. Boarders, once aboard, make for the helm."""
    return [
        structs.replace(prompt, default=boarders.STORM)
        if phases.kind_of(prompt) == "raid"
        else structs.replace(
            prompt, routine=phases.kind_of(prompt) in ("mode", "board", "height", "post", "rescue")
        )
        for prompt in prompts
    ]


def _preview(chase: Chase, prompt: Prompt, answer: Answer | None) -> Preview:
    if phases.kind_of(prompt) in ("board", "raid"):
        return previews.preview(chase, prompt, answer)
    firing = phases.kind_of(prompt) == "fire"
    if firing and (shot := shots.named(chase, chase.units[prompt.unit], prompt, str(answer))):
        note = f"The odds are for a shot square on, within {shot.distance:g} m."
        return structs.replace(previews.of_shot(chase.options, shot), note=note, shapes=())
    return Preview()


MINIATURES = Miniatures[Chase](
    prompts=TURN.prompts,
    check=_check,
    apply=partial(phases.apply, turn=TURN),
    advise=_advise,
    preview=_preview,
    reopen=TURN.reopen,
)
