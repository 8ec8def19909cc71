"""The three ways that a state changes: by orders, by a ruling, and by the game master's hand.

Each works on a copy, and ends by committing either a finished step or the question that stopped it.
"""

from collections.abc import Callable, Sequence

from msgspec import structs

from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.chance import RollKeys
from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.engine.triggers import take_step
from fullsteam.play.changes import account_of
from fullsteam.play.draft import Deed, Draft, Sealed
from fullsteam.play.edits import follow_house_rules
from fullsteam.play.journal import audience
from fullsteam.play.orders import opened, still_standing
from fullsteam.play.recorder import NeedInput, Recorder
from fullsteam.play.remarks import on_secret
from fullsteam.play.rulings import Case
from fullsteam.play.save import Save, Step
from fullsteam.play.scribe import Scribe
from fullsteam.play.snapshots import as_stored

Orders = dict[str, Sealed]


def asked_of(rules: AnyRuleSet, state: AnyState) -> Sequence[Prompt] | Outcome:
    """A roster has no turns, so it asks nothing."""
    return rules.asked(state) if state.scenario.sides else ()


def obey(save: Save, prompts: Sequence[Prompt]) -> bool:
    """Carry out the sealed orders and the bots'. Bots decide last, but see nobody else's."""
    rules, sealed = save.rules, save.now.draft.orders
    bots = {seat: rules.bot(name) for seat, name in save.players.bots.items()}
    theirs = [prompt for prompt in prompts if prompt.id not in sealed]
    given = bot_orders(rules, save.now.state, theirs, bots, save.seed, opened(prompts, sealed))
    orders = sealed | {order.prompt.id: Sealed(order.answer) for order in given}

    def apply(state: AnyState, ctx: Scribe) -> Orders:
        for order in orders.values():
            if order.waived:
                ctx.note(f"The game master allows an order all the same: {order.waived}")
        ctx.begin_action()
        take_step(rules, state, opened(prompts, orders), ctx)
        return {}

    return _attempt(save, structs.replace(save.now.draft, orders=orders), apply)


def rule(save: Save, draft: Draft, deed: Deed | None = None) -> bool:
    """Run the draft's ruling on the game's own units."""

    def apply(state: AnyState, ctx: Context) -> Orders:
        assert draft.ruling is not None
        case = Case.read(save.rules, state, draft.ruling.procedure, draft.ruling.keys)
        case.run_on(state, ctx)
        save.rules.make_sense_of(state, ctx)
        return _standing(save, state)

    return _attempt(save, draft, apply, deed)


def overrule(save: Save, change: Callable[[AnyState], None]) -> None:
    """Make an edit, and tell each seat just what it can see of it."""
    rules, before, state = save.rules, save.now.state, copy_of(save.now.state)
    change(state)
    if state.options is not before.options:
        follow_house_rules(rules, state)
    if not (account := account_of(rules, before, state)):
        return
    scribe = Scribe(save.seed, _keys(save), state.options.changed)
    for line, seen_by in account:
        scribe.note(line, seen_by)
    rules.follow_edit(before, state, scribe)
    state = as_stored(state)
    draft = structs.replace(save.now.draft, orders=_standing(save, state), need=None)
    step = _finished(state, scribe)
    deed = Deed("an edit", audience(step.entries))
    save.commit(
        draft, step, deed=deed, remarks=on_secret("changes", deed.seen_by, state.scenario.seats())
    )


def _attempt(
    save: Save, draft: Draft, apply: Callable[[AnyState, Scribe], Orders], deed: Deed | None = None
) -> bool:
    """Say whether the step was finished. `apply` returns the orders that are left for the next."""
    state, recorder = save.workbench.copy_of(save.now.state), Recorder(save, draft)
    try:
        left = apply(state, recorder)
    except NeedInput as stop:
        save.commit(structs.replace(draft, tape=recorder.tape, need=stop.need), deed=deed)
        return False
    state = save.workbench.finished(save.now.state, state)
    used = {key: sealed for key, sealed in draft.orders.items() if key not in left}
    step = structs.replace(_finished(state, recorder), orders=used, tape=recorder.tape)
    ahead = draft.ahead if state.turn == save.now.state.turn else []
    save.commit(Draft(left, ahead=ahead), step, deed=deed)
    return True


def _keys(save: Save) -> RollKeys:
    return RollKeys(save.now.state.turn, dict(save.now.thrown))


def _finished(state: AnyState, scribe: Scribe) -> Step:
    entries = scribe.finish(state.turn)
    return Step(state, scribe.keys.thrown, entries)


def _standing(save: Save, state: AnyState) -> Orders:
    asked = asked_of(save.rules, state)
    prompts = () if isinstance(asked, Outcome) else asked
    return still_standing(save.rules, state, prompts, save.now.draft.orders)
