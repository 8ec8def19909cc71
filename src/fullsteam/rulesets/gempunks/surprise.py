"""Makes up a chase by sea, road or air: a prize, a haven to run for, and hunters lying in wait."""

from fullsteam.engine.geometry import Point, bearing, offset
from fullsteam.engine.surprises import Hat, Table, Wish, pieces_beside

PATCHES = 9
PRIZE = "prize"


def surprise(hat: Hat, wish: Wish) -> Table:
    pieces = pieces_beside(__file__)
    size, theatre = pieces["sizes"][wish.size - 1], hat.pick(pieces["theatres"])
    width, height, names = theatre["width"], theatre["height"], hat.shuffled(theatre["names"])
    runners, hunters = theatre["sides"]
    hunting = hat.pick([False, True])  # Whether the first side is the hunters.
    favour = -wish.edge if hunting else wish.edge
    words = {"prize": names[0], "haven": hat.pick(theatre["havens"])}
    title = hat.pick(theatre["titles"]).format(**words)
    briefing = theatre["briefing"].format(**words, cargo=hat.pick(pieces["cargoes"]))

    goal = 0.9 * width, height * hat.between(0.45, 0.55)
    start = goal[0] - theatre["run"] * (1 - pieces["tilt"]["run"] * favour), goal[1]
    guards = max(0, round(theatre["guards"] * size["hunters"] + pieces["tilt"]["guards"] * favour))
    prize = {**theatre["prize"], "id": PRIZE, "points": 3}
    prize["crew"] = [
        *prize.get("crew", []),
        {"type": "boarder", "weapon": "arbalest", "count": guards},
    ]
    units = [_placed(prize, names.pop(0), runners, start, goal)]
    for number in range(size["escorts"]):
        abeam = offset(*start, 20 + 125 * number, theatre["run"] / 12)
        units.append(_placed(hat.pick(theatre["escorts"]), names.pop(0), runners, abeam, goal))
    for number in range(size["hunters"]):
        along = start[0] + (goal[0] - start[0]) * hat.between(-0.1, 0.5), goal[1]
        lair = offset(*along, hat.between(-40, 20), hat.between(*theatre["apart"]))
        lair = max(lair[0], width / 20), height - lair[1] if number % 2 else lair[1]
        lair = lair[0], min(max(lair[1], height / 20), height * 19 / 20)
        units.append(_placed(hat.pick(theatre["hunters"]), names.pop(0), hunters, lair, along))

    sides = [
        {"id": runners, "briefing": f"Bring the {words['prize']} to {words['haven']}."},
        {"id": hunters, "briefing": f"Take the {words['prize']}'s helm; or else, wreck her."},
    ]
    return {
        "title": title,
        "briefing": briefing,
        "turns": pieces["turns"],
        "width": width,
        "height": height,
        "surface": theatre["surface"],
        "sides": sides[::-1] if hunting else sides,
        "objectives": [
            {"side": runners, "goal": "escape", "unit": PRIZE, "points": 6},
            {"side": runners, "goal": "protect", "unit": PRIZE, "points": 1},
            {"side": hunters, "goal": "capture", "unit": PRIZE, "points": 5},
            {"side": hunters, "goal": "destroy", "unit": PRIZE, "points": 2},
        ],
        "terrain": [*_ground(hat, theatre, units, goal), _haven(words["haven"], goal, height)],
        "units": units,
    }


def _placed(unit: Table, name: str, side: str, at: Point, facing: Point) -> Table:
    pose = {"x": round(at[0]), "y": round(at[1]), "heading": round(bearing(*at, *facing))}
    return {**unit, "name": name, "side": side, **pose}


def _ground(hat: Hat, theatre: Table, units: list[Table], goal: Point) -> list[Table]:
    """Clear of the haven, and of every unit by enough for it to turn aside."""
    width, height, patches = theatre["width"], theatre["height"], []
    taken = [((unit["x"], unit["y"]), height / 7) for unit in units] + [(goal, height / 5)]
    for _ in range(PATCHES):
        kind, radius = hat.pick(theatre["ground"]), hat.between(*theatre["patch"])
        radius = min(radius, theatre["patch"][0]) if kind == "building" else radius
        if middle := hat.place((0, 0), (width, height), 1.5 * radius, taken):
            patches.append({"type": kind, "points": hat.patch(middle, radius, width, height)})
    return patches


def _haven(name: str, middle: Point, height: float) -> Table:
    across, along = height / 10, height / 24
    corners = [(-along, -across), (along, -across), (along, across), (-along, across)]
    points = [[round(middle[0] + x), round(middle[1] + y)] for x, y in corners]
    return {"type": "goal", "name": name, "points": points}
