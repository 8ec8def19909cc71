"""Pictures for the rulebook, drawn by the rules from the figures in force."""

from fullsteam.engine.geometry import sector
from fullsteam.engine.paths import Leg, end_of, trace
from fullsteam.engine.scene import Diagram, Shape, Token
from fullsteam.rulesets.steam.model.forces import stock_vehicle
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.scenario import Scenario
from fullsteam.rulesets.steam.model.state import Safari
from fullsteam.rulesets.steam.rules import crew_and_armament, movement
from fullsteam.rulesets.steam.rules.house import spotting

SAMPLE_MOVE = (Leg(2.0), Leg(turn=45.0), Leg(3.0))
DRAWN_RANGE = 6.0


def diagrams(options: Options) -> list[Diagram]:
    safari, vehicle = Safari(options=options, scenario=Scenario()), stock_vehicle(options)
    kind, start = options.kinds[vehicle.type], (0.0, 0.0, 0.0)
    token = Token.spare("before", "", "", kind.art, kind.base, kind.length)
    moved = Token("after", "", "", kind.art, *end_of(start, SAMPLE_MOVE), kind.base, token.length)
    cost = movement.cost(options, SAMPLE_MOVE)
    ports = crew_and_armament.port_arcs(safari, vehicle)
    gun = crew_and_armament.gun_arc(safari, vehicle).outline(1.5 * DRAWN_RANGE)
    sight = options.sight
    rings = {"no roll needed": sight.obvious, "harder beyond": sight.far, "limit": sight.limit}
    return [
        Diagram(
            movement.PIVOTS.slug,
            f'Forward 2", a pivot of 45 degrees, and 3" more: {cost:g}" of speed in all.',
            [token, moved],
            [Shape(trace(start, SAMPLE_MOVE), "path", closed=False)],
        ),
        Diagram(
            crew_and_armament.ARCS.slug,
            f"The arcs of the {kind.title}'s gun and ports. Nothing between them can be shot.",
            [token],
            [
                *(Shape(port.outline(DRAWN_RANGE), "reach", "port") for port in ports),
                Shape(gun, "arc", "gun"),
            ],
        ),
        Diagram(
            spotting.SPOT.slug,
            "How near a hidden herd must be to be spotted.",
            [token],
            [Shape(sector(0, 0, far), "reach", f'{what} {far:g}"') for what, far in rings.items()],
        ),
    ]
