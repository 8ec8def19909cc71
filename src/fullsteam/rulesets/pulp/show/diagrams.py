"""Pictures for the rulebook, drawn by the rules from the figures in force."""

from collections.abc import Iterator

from msgspec import structs

from fullsteam.engine.paths import trace
from fullsteam.engine.scene import Diagram, Shape, Token
from fullsteam.rulesets.pulp.model.bases import Base
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.rules import flying_monkeys, movement, shooting
from fullsteam.rulesets.pulp.show.scene import arcs


def diagrams(options: Options) -> list[Diagram]:
    return list(_diagrams(options))


def _diagrams(options: Options) -> Iterator[Diagram]:
    bases = {name: Base(stock(options, name), kind) for name, kind in options.units.items()}
    for name in [name for name, base in bases.items() if base.kind.fixed and base.kind.dial][:1]:
        base, start = bases[name], (0.0, 0.0, 0.0)
        paths = [
            Shape(trace(start, move.path), "path", move.code, closed=False)
            for move in options.flights[name].manoeuvres
        ]
        caption = f"Every manoeuvre on the dial of the {base.kind.title}."
        yield Diagram(movement.TEMPLATES.slug, caption, [_token(base)], paths)
        caption = f"The fixed gun of the {base.kind.title} fires only ahead; a sidearm, all round."
        guns = [arc for arc in arcs(options, base) if arc.style == "arc"]
        yield Diagram(shooting.ARCS.slug, caption, [_token(base)], guns)
    for base in [b for b in bases.values() if flying_monkeys.leap_from(options, b.kind)][:1]:
        caption = f"How far monkeys can leap, and shoot, from a {base.kind.title}."
        yield Diagram(flying_monkeys.LEAP.slug, caption, [_token(base)], list(arcs(options, base)))


def _token(base: Base) -> Token:
    token = Token.of(base.model, base.kind.art, base.kind.base, base.kind.length)
    return structs.replace(token, name="")
