"""What has become of a vehicle's components."""

from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.gempunks.blocks import Component, Effect, Vehicle
from fullsteam.rulesets.gempunks.state import Piece

COMPONENTS = Chapter("gempunks.components", "Components")
OWN_WOUNDS = COMPONENTS.rule(
    "ruling",
    "own-wounds",
    "Wounds to a component do not reach the main body. One with no HP cannot be destroyed, and "
    "only counts its wounds. Of several alike, one is finished off before the next is harmed.",
    says="{unit} loses {part}",
)
WHEELS = COMPONENTS.rule(
    "source",
    "wheels",
    "A carriage that has lost a wheel turns towards that side as tightly as it can. With two or "
    "more gone it runs on for one round in a random direction, and then halts.",
    says="{unit} loses {part}, and {careers:is out of control|can only turn that way}",
)
MASTS = COMPONENTS.rule(
    "source",
    "masts",
    "Each mast that is destroyed takes away the fastest mode that is left.",
    says="{unit} loses {part}, and with it the fastest mode it had",
)
PADDLES = COMPONENTS.rule(
    "source",
    "paddles",
    "A Steamship that has lost one paddle-wheel cannot turn towards the other. With both gone it "
    "stops.",
    says="{unit} loses {part}, and can no longer turn the other way",
)
WINGS = COMPONENTS.rule(
    "source",
    "wings",
    "An Ornithopter that has lost either wing has no Slow mode.",
    says="{unit} loses {part}, and can no longer fly slowly",
)
LOWER_HULL = COMPONENTS.rule(
    "source",
    "lower-hull",
    "In the water, each wound to a lower hull lets in the listed weight of water every round.",
    says="{unit} is holed, and now takes in {kg:,.0f} kg of water a round",
)
MANIFOLD = COMPONENTS.rule(
    "source",
    "manifold",
    "Each wound to a Zeppelin's manifold takes the listed weight off its capacity.",
    says="{unit} has now lost {kg:,.0f} kg of lift",
)
FURNACE = COMPONENTS.rule(
    "source",
    "furnace",
    "Without its furnace, a Zeppelin loses the listed weight of capacity every round.",
    says="{unit} loses {part}, and begins to cool",
)
GENERATOR = COMPONENTS.rule(
    "source",
    "generator",
    "A Skyship whose Skyfloat Generator is destroyed falls at once, at full speed.",
    says="{unit} loses {part}, and nothing holds it up",
)
NO_PADDLES = PADDLES.saying("{unit} loses {part}, and has none left")

EFFECTS: dict[Effect, Rule] = {
    "none": OWN_WOUNDS,
    "leak": LOWER_HULL,
    "buoyancy": MANIFOLD,
    "furnace": FURNACE,
    "lift": GENERATOR,
    "mast": MASTS,
    "wing": WINGS,
    "left-wheel": WHEELS,
    "right-wheel": WHEELS,
    "left-paddle": PADDLES,
    "right-paddle": PADDLES,
}


def broken(piece: Piece, part: Component) -> int:
    """How many of a component are destroyed."""
    return min(part.count, piece.parts.get(part.name, 0) // part.hp) if part.hp else 0


def lost(kind: Vehicle, piece: Piece, *effects: Effect) -> int:
    return sum([broken(piece, part) for part in kind.components if part.effect in effects])


def unpaddled(kind: Vehicle, piece: Piece) -> bool:
    return bool(lost(kind, piece, "left-paddle") and lost(kind, piece, "right-paddle"))


def news_of(kind: Vehicle, piece: Piece, part: Component) -> Rule:
    """What to say of a component just destroyed. The second of a pair is not news of the first."""
    if part.effect == "wing" and lost(kind, piece, "wing") > 1:
        return OWN_WOUNDS
    rule = EFFECTS[part.effect]
    return NO_PADDLES if rule is PADDLES and unpaddled(kind, piece) else rule


def toll(kind: Vehicle, piece: Piece, effect: Effect) -> float:
    """The kilograms that wounds to such components come to."""
    parts = [part for part in kind.components if part.effect == effect]
    return sum([part.kg * piece.parts.get(part.name, 0) for part in parts])


def cooling(kind: Vehicle, piece: Piece) -> float:
    """The capacity that is lost each round for want of a furnace."""
    return sum([p.kg * broken(piece, p) for p in kind.components if p.effect == "furnace"])


def out_of_control(kind: Vehicle, piece: Piece) -> bool:
    return lost(kind, piece, "left-wheel", "right-wheel") > 1
