"""What one seat may know of a position. No page is made from anything else."""

from fullsteam.engine.deployment import IN_RESERVE, with_arrivals
from fullsteam.engine.paper import Paper, millimetres, scale_to_fit
from fullsteam.engine.scene import marks
from fullsteam.printing.kit.position import Position


class View:
    """`unit` is how many millimetres on the table stand for one of the scene's measure.

    Reinforcements are not in the `scene`, but have `tokens` and `cards` for when they come.
    """

    def __init__(self, position: Position, seat: str, public: "View | None" = None) -> None:
        rules = position.rules
        state = rules.seen_by(position.state, seat)
        self.scene = scene = rules.draw(state)
        self.reserves = [unit for unit in state.units.values() if unit.gone == IN_RESERVE]
        mustered = with_arrivals(state, state.units)
        in_full = rules.draw(mustered) if self.reserves else scene
        self.paper: Paper = rules.paper(mustered)
        self.tokens = {token.unit: token for token in in_full.tokens}
        self.spares = {token.unit: token for token in self.paper.spares}
        self.cards = {card.unit: card for card in (*in_full.cards, *self.paper.cards)}
        # Public units are marked first, so that no secret changes what one is called.
        known = {card.unit: card for card in public.scene.cards} if public else {}
        self.marks = marks([*known.values(), *(c for c in scene.cards if c.unit not in known)])
        self.scale = self.paper.scale or scale_to_fit(scene.width, scene.height, scene.measure)
        self.unit = millimetres(scene.measure, self.scale)
