"""Makes up a battle: two factions, a mission, and islands to fight it over."""

from collections import Counter

from fullsteam.engine.geometry import Point
from fullsteam.engine.surprises import Hat, Table, Wish, pieces_beside

MOST_UNITS = 24


def surprise(hat: Hat, wish: Wish) -> Table:
    pieces = pieces_beside(__file__)
    size, mission = pieces["sizes"][wish.size - 1], hat.pick(pieces["missions"])
    width, height = size["width"], size["height"]
    ids = hat.shuffled(list(pieces["factions"]))[:2]
    factions = [pieces["factions"][side] for side in ids]
    words = {"place": hat.pick(pieces["places"]), "first": ids[0].title(), "second": ids[1].title()}
    words["first_prize"], words["second_prize"] = (each["prize"]["name"] for each in factions)
    briefing = f"{hat.pick(pieces['openings'])} {mission['briefing']}".format(**words)
    terrain = _islands(hat, words["place"], width, height)
    sides, units, objectives = [], [], []
    for number, (side, faction) in enumerate(zip(ids, factions, strict=True)):
        budget = size["budget"] * (1 + pieces["tilt"] * wish.edge * (-1 if number else 1))
        raiding, guarding = mission["prizes"][1 - number], mission["prizes"][number]
        force = _force(hat, faction, budget, raiding)
        prize = {**faction["prize"], "id": f"{side}-prize"}
        units += _deployed(hat, side, number, force, prize if guarding else None, width, height)
        orders = "Shoot down more than you lose."
        if raiding:
            target = f"{ids[1 - number]}-prize"
            objectives.append({"side": side, "goal": "damage", "unit": target, "points": 1})
            orders = f"Fight your way through to the {factions[1 - number]['prize']['name']}."
        if guarding:
            orders += f" Keep them away from the {prize['name']}."
        sides.append({"id": side, "edge": ("left", "right")[number], "briefing": orders})
    return {
        "title": mission["title"].format(**words),
        "briefing": briefing,
        "turns": pieces["turns"],
        "width": width,
        "height": height,
        "options": pieces["options"],
        "sides": sides,
        "objectives": objectives,
        "terrain": terrain,
        "units": units,
    }


def _islands(hat: Hat, name: str, width: float, height: float) -> list[Table]:
    terrain: list[Table] = []
    taken: list[tuple[Point, float]] = []
    for radius in (hat.between(9, 14), hat.between(3, 6), hat.between(2, 4)):
        if middle := hat.place((10, 6), (width - 10, height - 6), radius, taken):
            shore = {"type": "island", "points": hat.patch(middle, radius, width, height)}
            terrain.append(shore if terrain else {**shore, "name": name.removeprefix("the ")})
            inland = hat.patch(middle, 0.45 * radius, width, height)
            terrain.append({"type": hat.pick(["jungle", "hill", "mountain"]), "points": inland})
    return terrain


def _force(hat: Hat, faction: Table, budget: float, raiding: bool) -> list[Table]:
    """As many are drawn whatever the budget, so that a larger one only adds to the force."""
    drawn = [hat.pick(faction["units"]) for _ in range(MOST_UNITS)]
    if raiding:
        drawn[::3] = [faction["bomber"]] * len(drawn[::3])
    force, numbers = list[Table](), Counter[str]()
    for unit in drawn:
        if unit["cost"] / 2 <= budget or len(force) < 2:
            budget -= unit["cost"]
            numbers[unit["name"]] += 1
            named = {**unit, "name": f"{unit['name']} {numbers[unit['name']]}"}
            force.append({key: value for key, value in named.items() if key != "cost"})
    return force


def _deployed(
    hat: Hat,
    side: str,
    number: int,
    force: list[Table],
    prize: Table | None,
    width: float,
    height: float,
) -> list[Table]:
    """In ranks before their own edge, with any large object behind them."""
    front, middle = hat.between(12, 17), height * hat.between(0.42, 0.58)
    files = min(len(force), int(height / 6) - 1)

    def placed(unit: Table, depth: float, y: float, heading: float) -> Table:
        x = round(width - depth if number else depth, 1)
        return {**unit, "side": side, "x": x, "y": round(y, 1), "heading": heading}

    units = [placed(prize, 3, middle, 180 * number)] if prize else []
    for index, unit in enumerate(force):
        rank, file = divmod(index, files)
        y = middle + 5 * (file - (files - 1) / 2)
        units.append(placed(unit, max(1, front - 3.5 * rank), y, 90 + 180 * number))
    return units
