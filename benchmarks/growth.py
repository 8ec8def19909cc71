"""How the cost of a turn grows with its units. Run it as `scripts/bench growth`."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from simulation import in_turns

from fullsteam import Lab, Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import Game, read_game

GUNS = ("lmg", "hmg", "autocannon")
PARTY = 10  # A vehicle, four hunters and a herd of five.


def dogfight(units: int, height: int) -> Game:
    """Two lines that meet head on; in as many ranks as it takes to fit the table."""
    files = min(units // 2, height // 3)
    placed = [
        {
            "type": "stukasaur",
            "gun": GUNS[number % 3],
            "id": f"{side}-{number}",
            "side": side,
            "x": front + back * (number // files),
            "y": height * (number % files + 0.5) / files,
            "heading": heading,
        }
        for side, front, back, heading in (("red", 12, -3, 90), ("blue", 60, 3, 270))
        for number in range(units // 2)
    ]
    sides = [{"id": "red", "edge": "left"}, {"id": "blue", "edge": "right"}]
    content = {"ruleset": "pulp", "turns": 6, "height": height, "sides": sides, "units": placed}
    return read_game(Document("dogfight", content))


def turn_seconds(game: Game) -> Callable[[], float]:
    lab, games = Lab(game, seed=1, workers=1), ceil(3000 / len(game.scenario.units))

    def measure() -> float:
        started = process_time()
        found = lab.simulate(games)
        assert not found.errors, found.faults
        return (process_time() - started) / (found.mean_turns * games)

    return measure


def safari(units: int) -> Game:
    """Parties side by side, each with a herd ahead of it, on a table that grows with them."""
    placed: list[dict[str, object]] = []
    for number in range(units // PARTY):
        vehicle, y = f"vehicle-{number}", 12 + 24 * number
        placed.append({"type": "ironclad", "id": vehicle, "side": "party", "x": 5, "y": y})
        placed += [{"type": "hunter", "side": "party", "aboard": vehicle}] * 4
        placed.append({"type": "parasaurolophus", "count": 5, "x": 20, "y": y})
    table = {"turns": 6, "width": 48, "height": 24 * (units // PARTY), "bag": units}
    content = {"ruleset": "steam", **table, "sides": [{"id": "party"}], "units": placed}
    return read_game(Document("safari", content))


def chase(units: int) -> Game:
    """Two files of carriages, on a table that grows with them."""
    placed = [
        {"type": "carriage", "side": "ab"[n % 2], "x": 100 + 100 * n, "y": 100 + 400 * (n % 2)}
        | {"heading": 90}
        for n in range(units)
    ]
    table = {"width": 100 * units + 200, "height": 600, "sides": [{"id": "a"}, {"id": "b"}]}
    return read_game(Document("chase", {"ruleset": "gempunks", **table, "units": placed}))


def saved_round(game: Game, sizes: list[int]) -> Callable[[], float]:
    """Measures the CPU seconds of a first round, and adds its bytes to `sizes`."""

    def measure() -> float:
        with TemporaryDirectory() as folder, Match.start(game, seed=1) as match:
            match.seat({"all": None})
            match.save_as(path := Path(folder, "game.fullsteam"))
            size, started = path.stat().st_size, process_time()
            match.advance(1)
            sizes.append(path.stat().st_size - size)
            return process_time() - started

    return measure


def main() -> None:
    for label, few, many in (
        (
            "Pulp, 12 to 120 units, on a table ten times as long",
            dogfight(12, 48),
            dogfight(120, 480),
        ),
        ("Pulp, 200 to 2,000 units, likewise", dogfight(200, 800), dogfight(2000, 8000)),
        ("Pulp, 12 to 120 units, crowded on the same table", dogfight(12, 48), dogfight(120, 48)),
        ("Steam, 200 to 400 units", safari(200), safari(400)),
    ):
        small, large, ratio = in_turns(5, turn_seconds(few), turn_seconds(many))
        print(f"{label}: {1e3 * small:.2f} to {1e3 * large:.2f} ms a turn: {ratio:.1f}x")
    sizes: list[int] = []
    small, large, ratio = in_turns(5, saved_round(chase(30), sizes), saved_round(chase(300), sizes))
    print(
        f"Gempunks, a saved round of 30 to 300 units: {small:.2f} to {large:.2f} s: {ratio:.1f}x; "
        f"{sizes[0] / 1e3:.0f} to {sizes[1] / 1e3:.0f} kB: {sizes[1] / sizes[0]:.1f}x"
    )


if __name__ == "__main__":
    main()
