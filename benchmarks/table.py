"""How soon an order reaches every screen, and whether a busy server loses any.

Starts its own server on loopback. Run it as `.venv/bin/python benchmarks/table.py`.
"""

import asyncio
import json
import re
import statistics
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from fullsteam import Match

SEATS, UNITS, TURNS = 8, 120, 4
TABLES, TABLE_TURNS = 20, 3


def big_scenario() -> str:
    lines = ['ruleset = "pulp"', "width = 120", "height = 96"]
    for side, edge in (("red", "left"), ("blue", "right")):
        seats = [f"{side}-{number}" for number in range(SEATS // 2)]
        lines += ["[[sides]]", f'id = "{side}"', f'edge = "{edge}"', f"seats = {json.dumps(seats)}"]
    for index in range(UNITS):
        side, x, heading = ("red", 30, 90) if index % 2 else ("blue", 90, 270)
        seat, rank, file = f"{side}-{index // 2 % (SEATS // 2)}", index // 40, index // 2 % 20
        lines += ["[[units]]", 'type = "stukasaur"', f'seat = "{seat}"', f"heading = {heading}"]
        lines += [f"x = {x + 3 * rank}", f"y = {8 + 4 * file}"]
    return "\n".join(lines)


class Screen:
    """One seat's browser: it keeps the latest of each section that it is sent."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.known: dict[str, Any] = {}

    async def hear(self) -> None:
        self.known |= json.loads(await asyncio.wait_for(self.socket.recv(), 120))

    async def until_asked(self, after_step: int = 0) -> None:
        while not (self.known and self.status["waiting"] and self.status["step"] > after_step):
            await self.hear()

    @property
    def status(self) -> Any:
        return self.known["status"]


async def play(
    host: httpx.AsyncClient, key: str, scenario: str, turns: int
) -> tuple[str, list[float], list[float]]:
    """Give every order in turn. Times each until all screens have it, and all that a last one starts."""
    game = (await host.post("games", json={"scenario": scenario, "seed": 1})).json()["id"]
    links = (await host.get(f"games/{game}/invitations")).json()
    orders, phases = [], []
    async with AsyncExitStack() as stack:
        screens = {}
        for seat in (seat for seat in links if seat not in ("gm", "")):
            address = f"ws://{host.base_url.netloc.decode()}/api/games/{game}/socket"
            socket = connect(f"{address}?seat={seat}", proxy=None, max_size=None)
            screens[seat] = Screen(await stack.enter_async_context(socket))
            await screens[seat].socket.send(key)
            await screens[seat].until_asked()
        first = next(iter(screens.values()))
        while first.known["scene"]["turn"] <= turns:
            step = first.status["step"]
            asked = [(seat, p) for seat, screen in screens.items() for p in screen.known["prompts"]]
            for seat, prompt in asked:
                order = {
                    "do": "order",
                    "step": step,
                    "prompt": prompt["id"],
                    "answer": prompt["default"],
                }
                began = perf_counter()
                sent = await host.post(
                    f"games/{game}/commands?seat={seat}", json={"command": order}
                )
                sent.raise_for_status()
                for screen in screens.values():
                    await screen.hear()
                orders.append(perf_counter() - began)
            for screen in screens.values():
                await screen.until_asked(step)
            phases.append(perf_counter() - began)
    return game, orders, phases


def stored_orders(path: Path) -> int:
    with Match.open(path) as match:
        carried_out = sum(len(match.save.inputs(step)[0]) for step, _ in match.save.history())
        return carried_out + len(match.save.now.draft.orders)


def percentile(seconds: list[float], which: int) -> float:
    return 1000 * statistics.quantiles(seconds, n=100)[which - 1]


async def measure(url: str, folder: Path) -> None:
    async with httpx.AsyncClient(base_url=f"{url}api/", timeout=120, trust_env=False) as host:
        key = (await host.post("host")).json()["key"]
        host.headers["authorization"] = f"Bearer {key}"
        game, orders, phases = await play(host, key, "mine/big", TURNS)
        bare = []
        for _ in range(200):
            began = perf_counter()
            await host.get(f"games/{game}/who")
            bare.append(perf_counter() - began)
        slow, yardstick = percentile(orders, 95), percentile(bare, 95)
        print(
            f"{SEATS} seats, {UNITS} units, {len(orders)} orders, each until every screen had it:"
        )
        print(f"  median {percentile(orders, 50):.1f} ms; 95th percentile {slow:.1f} ms,")
        print(f"  which is {slow / yardstick:.1f} times that of a request that does nothing")
        print(
            f"  a phase's last order, until all was played out: median {percentile(phases, 50):.0f} ms"
        )

        tables = [play(host, key, "pulp/dogfight", TABLE_TURNS) for _ in range(TABLES)]
        played = await asyncio.gather(*tables)
        times = [seconds for _, orders, _ in played for seconds in orders]
        kept = sum(stored_orders(folder / f"{game}.fullsteam") for game, *_ in played)
        print(f"{TABLES} tables at once, flat out: {len(times)} orders sent, {kept} in the saves;")
        print(f"  95th percentile {percentile(times, 95):.0f} ms")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scenarios").mkdir()
        (folder / "scenarios" / "big.toml").write_text(big_scenario())
        serve = ["-m", "fullsteam", "serve", "--no-browser", "--port=0", f"--games-dir={folder}"]
        with subprocess.Popen(
            [sys.executable, *serve], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                asyncio.run(measure(re.findall(r"http\S+", server.stdout.readline())[0], folder))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
