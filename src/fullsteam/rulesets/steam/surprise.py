"""Makes up a hunt: a country, its game, and a party to go after it."""

from fullsteam.engine.geometry import Point
from fullsteam.engine.surprises import Hat, Table, Wish, pieces_beside
from fullsteam.engine.wording import capitalised

Taken = list[tuple[Point, float]]

CAMP = 4.5  # Its radius. The vehicles stand just outside.
HERD = 3.5  # The room that one needs.
BARRIERS = ("steep", "swamp", "marsh", "sand")


def surprise(hat: Hat, wish: Wish) -> Table:
    pieces = pieces_beside(__file__)
    size, country = pieces["sizes"][wish.size - 1], hat.pick(pieces["countries"])
    width, height, name = size["width"], size["height"], hat.pick(country["names"])
    camp = CAMP - 0.5, height * hat.between(0.3, 0.7)
    taken: Taken = [((CAMP + 1.5, camp[1]), CAMP + 1.5)]
    terrain = [{"type": "camp", "points": hat.patch(camp, CAMP, width, height)}]
    herds = []
    for species, count in hat.shuffled(country["game"])[: size["herds"]]:
        if haunt := hat.place((width / 2, 5), (width - 6, height - 5), HERD, taken):
            pose = {"x": haunt[0], "y": haunt[1], "heading": round(hat.between(180, 360))}
            herds.append({"type": species, "count": count, **pose, "scatter": pieces["scatter"]})
            terrain.append({"type": "spoor", "points": hat.patch(haunt, 1.6, width, height)})
    terrain += _ground(hat, country["ground"], size, pieces["lane"], taken)
    party = _party(hat, pieces, size["vehicles"], camp)
    briefing = f"{capitalised(country['briefing'].format(name=name))} {hat.pick(pieces['patrons'])}"
    bag = max(1, round(size["bag"] * (1 - pieces["tilt"]["bag"] * wish.edge)))
    turns = round(size["turns"] * (1 + pieces["tilt"]["turns"] * wish.edge))
    orders = f"Follow the spoor, and have everybody back in camp by turn {turns}."
    return {
        "title": capitalised(name),
        "briefing": briefing,
        "turns": turns,
        "width": width,
        "height": height,
        "bag": bag,
        "encounters": country["encounters"],
        "breakdowns": "hammering",
        "options": pieces["options"],
        "sides": [{"id": "party", "name": "The party", "briefing": orders}],
        "terrain": terrain,
        "units": party + herds,
    }


def _ground(hat: Hat, kinds: list[str], size: Table, lane: float, taken: Taken) -> list[Table]:
    """What a vehicle cannot cross has a lane all round it. The rest may lie where the herds are."""
    width, height, patches = size["width"], size["height"], []
    covered = taken[:1]
    drawn = [hat.pick(kinds) for _ in range(size["patches"])]
    for kind in sorted(drawn, key=lambda kind: kind not in BARRIERS):
        radius = hat.between(2.5, 4.5)
        room, others = (radius + lane / 2, taken) if kind in BARRIERS else (radius, covered)
        if middle := hat.place((2, 1), (width - 1, height - 1), room, others):
            if kind in BARRIERS:
                covered.append((middle, radius))
            patches.append({"type": kind, "points": hat.patch(middle, radius, width, height)})
    return patches


def _party(hat: Hat, pieces: Table, vehicles: int, camp: Point) -> list[Table]:
    names, machines, units = hat.shuffled(pieces["hunters"]), hat.shuffled(pieces["machines"]), []
    for number in range(vehicles):
        y = round(camp[1] + 3.5 * (number - (vehicles - 1) / 2), 1)
        vehicle = {"id": f"vehicle-{number + 1}", "name": machines[number], "side": "party"}
        pose = {"x": 2 * CAMP, "y": y, "heading": 90}
        units.append({**vehicle, "type": hat.pick(pieces["vehicles"]), **pose})
        for weapon in pieces["weapons"]:
            hunter = {"name": capitalised(names.pop()), "type": "hunter", "side": "party"}
            units.append({**hunter, "aboard": vehicle["id"], "weapon": weapon})
    return units
