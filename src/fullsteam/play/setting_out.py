"""Where the models go, in a game with miniatures."""

from fullsteam.engine.deployment import IN_RESERVE, with_arrivals
from fullsteam.engine.paper import millimetres, scale_to_fit
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState
from fullsteam.play.save import Save


def as_set_out(save: Save, seat: str) -> AnyState:
    """A seat's view of the table before the first step, with any reinforcement that has since come."""
    come = {unit.id for unit in save.now.state.units.values() if unit.gone != IN_RESERVE}
    state = with_arrivals(save.state_after(save.history()[0][0]), come)
    view: AnyState = save.map_rules.seen_by(state, seat)
    return view


def places(rules: AnyRuleSet, view: AnyState) -> dict[str, str]:
    """The table's size, and then each model's place by its unit, for someone with a tape measure."""
    scene = rules.scene(view)
    scale = rules.paper(view).scale or scale_to_fit(scene.width, scene.height, scene.measure)

    def taped(length: float) -> str:
        if scale == 1:
            return f"{round(length, 1):g} {scene.measure}"
        return f"{round(length * millimetres(scene.measure, scale) / 10, 1):g} cm"

    size = f"The table is {taped(scene.width)} across and {taped(scene.height)} down"
    return {"": f"{size}." if scale == 1 else f"{size}, at 1:{scale}."} | {
        token.unit: f"{token.name}: {taped(token.x)} from the left, {taped(token.y)} from the top, "
        f"heading {token.heading:.0f}°."
        for token in scene.tokens
    }
