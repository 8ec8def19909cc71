"""Soapbox Derby: each driver secretly dares some dice, and too many 1s mean a spill."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from fullsteam.engine import scenario
from fullsteam.engine.context import Context
from fullsteam.engine.points import won_on_points
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.prompts import Number, Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.engine.ruleset import RuleSet
from fullsteam.engine.scene import Card, Scene, Shape, Token
from fullsteam.engine.schema import Name, Positive, names, switch
from fullsteam.engine.state import Outcome, State, Unit
from fullsteam.engine.throws import D6, Hits, Sum

RACING = Chapter("soapbox.racing", "Racing")
NERVE = RACING.rule(
    "house",
    "nerve",
    "Dare up to {most_dice} dice, and throw them. A cart spills on {spills_at} or more 1s.",
    says="{unit} spills: {dice}",
    kind="fault",
)
SPEED = RACING.rule(
    "house",
    "speed",
    "A cart that stays upright throws as many dice again, and rolls that far, plus its bonus.",
    says='{unit} rolls {run}": {dice}',
    kind="moved",
)
FINISH = 4.0  # From the right edge.


class Kind(Struct, frozen=True):
    title: Name
    bonus: int


class Options(scenario.Options, frozen=True, kw_only=True):
    most_dice: Positive
    spills_at: Annotated[Positive, switch("How many 1s spill a cart")]
    carts: dict[str, Kind]


class Placement(scenario.Placement, frozen=True, kw_only=True):
    type: Annotated[str, names("carts")]


class Scenario(scenario.Scenario[scenario.Side, Placement], frozen=True, kw_only=True):
    pass


class Cart(Unit, kw_only=True):
    type: Annotated[str, names("carts")]


class Race(State[Options, Scenario, Cart], kw_only=True):
    over: bool = False


def coast(ctx: Context, options: Options, cart: Cart, dice: int) -> int:
    """The one rule. Play, real dice, `odds` and `sim` all run it."""
    if dice - ctx.roll(Hits(dice, D6, needs=2), NERVE, cart) >= options.spills_at:
        ctx.emit(NERVE, cart)
        return 0
    run = ctx.roll(Sum(dice, D6, options.carts[cart.type].bonus), SPEED, cart)
    ctx.emit(SPEED, cart, run=run)
    return run


def enlist(race: Race, placed: Placement) -> Cart:
    cart = Cart(**race.identify(placed, race.options.carts[placed.type].title))
    race.units[cart.id] = cart
    return cart


def scores(race: Race) -> dict[str, int]:
    return {
        side.id: max([round(cart.x) for cart in race.in_play() if cart.side == side.id], default=0)
        for side in race.scenario.sides
    }


def prompts(race: Race) -> Sequence[Prompt] | Outcome:
    if race.over:
        return won_on_points(race.scenario, scores(race), "The flag drops")
    dare = Number(1, race.options.most_dice, unit="dice")
    return [
        Prompt("dare", c.seat, c.id, "How many dice?", dare, 1) for c in race.in_play() if c.seat
    ]


def apply(race: Race, orders: Sequence[Order], ctx: Context) -> None:
    for order in orders:
        cart = race.units[order.prompt.unit]
        ctx.begin_action()
        cart.x += coast(ctx, race.options, cart, int(order.number))
    home = any(cart.x >= race.scenario.width - FINISH for cart in race.in_play())
    race.over = home or race.turn >= race.scenario.turns
    if not race.over:
        race.turn += 1


def scene(race: Race) -> Scene:
    width, height, kinds = race.scenario.width, race.scenario.height, race.options.carts
    line = [(width - FINISH, 0), (width, 0), (width, height), (width - FINISH, height)]
    return Scene(
        width=width,
        height=height,
        measure="in",
        backdrop="land",
        phase="The finish" if race.over else "Racing",
        scores=scores(race),
        shapes=[Shape(line, "goal", "Finish")],
        tokens=[
            Token(c.id, c.name, c.side, "cart", min(c.x, width), c.y, c.heading, 2, 3)
            for c in race.in_play()
        ],
        cards=[Card.of(cart, kinds[cart.type].title) for cart in race.units.values()],
    )


class Dare(Struct, frozen=True):
    cart: Annotated[str, names("carts")]
    dice: Positive


class Run(Struct, frozen=True):
    inches: int


def dare(race: Race, keys: Dare, ctx: Context) -> Run:
    cart = Cart(id="cart", name="The cart", type=keys.cart)
    return Run(coast(ctx, race.options, cart, keys.dice))


RULES = RuleSet(
    name="soapbox",
    title="Soapbox Derby",
    credit="Made up as an example for the authors of rule sets.",
    folder=Path(__file__).parent,
    state=Race,
    options=Options,
    scenario=Scenario,
    placement=Placement,
    enlist=enlist,
    prompts=prompts,
    check=lambda race, order, pending: None,  # The prompt's own limits are all there is.
    apply=apply,
    scene=scene,
    chapters=[RACING],
    procedures=[Procedure("dare", "One cart's turn.", Dare, dare, example="cart=pram dice=3")],
)
