"""A club's server: many games open at once, each seat on its own screen and by its own link.

Starts its own server on loopback. Run it as `scripts/bench post`.
"""

import asyncio
import json
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import httpx
import psutil
from table import percentile, stored_orders
from websockets.asyncio.client import connect

GAMES, ORDERS_A_SECOND, SECONDS = 200, 20, 60
HEARTBEAT_SECONDS = 3


class Player:
    def __init__(self, http: httpx.AsyncClient, game: str, key: str) -> None:
        self.http, self.game, self.key = http, game, key
        self.known: dict[str, Any] = {}
        self.heard = asyncio.Event()
        self.answered = 0  # The last step for which it gave orders.

    async def listen(self) -> None:
        address = f"ws://{self.http.base_url.netloc.decode()}/api/games/{self.game}/socket"
        async with connect(address, proxy=None, max_size=None) as socket:
            await socket.send(self.key)
            while True:
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        news = json.loads(await socket.recv())
                except TimeoutError:
                    await socket.send("")
                    continue
                if news:
                    self.known |= news
                    self.heard.set()

    @property
    def is_asked(self) -> bool:
        return bool(self.known["prompts"]) and self.known["status"]["step"] > self.answered

    def order(self) -> dict[str, Any]:
        """All of a step's at once, as a browser gives them."""
        self.answered = self.known["status"]["step"]
        answers = {prompt["id"]: prompt["default"] for prompt in self.known["prompts"]}
        return {"do": "orders", "step": self.answered, "answers": answers}

    async def time(self, command: dict[str, Any] | None = None) -> float:
        """A command, until its screen has the news; or else a request that does nothing."""
        route, key = f"games/{self.game}", {"authorization": f"Bearer {self.key}"}
        began = perf_counter()
        if command is None:
            (await self.http.get(f"{route}/who", headers=key)).raise_for_status()
        else:
            self.heard.clear()
            sent = await self.http.post(f"{route}/commands", json={"command": command}, headers=key)
            sent.raise_for_status()
            await self.heard.wait()
        return perf_counter() - began


async def seat_everybody(http: httpx.AsyncClient, host_key: str) -> list[Player]:
    host, players = {"authorization": f"Bearer {host_key}"}, []
    for seed in range(GAMES):
        wanted = {"scenario": "pulp/dogfight", "seed": seed}
        game = (await http.post("games", json=wanted, headers=host)).json()["id"]
        links = (await http.get(f"games/{game}/invitations", headers=host)).json()
        keys = (links[seat]["links"][0].partition("key=")[2] for seat in ("red", "blue"))
        players += [Player(http, game, key) for key in keys]
    return players


async def measure(url: str, host_key: str, server: psutil.Process) -> int:
    """Orders go out by the clock, however long the last one takes. Says how many units had one."""
    async with httpx.AsyncClient(base_url=f"{url}api/", timeout=120, trust_env=False) as http:
        players, screens, chance = await seat_everybody(http, host_key), [], random.Random(1)
        for player in players:
            screens.append(asyncio.create_task(player.listen()))
            await player.heard.wait()
        quiet = [await player.time() for player in players]
        orders, empties, given = [], [], 0
        began, used = perf_counter(), sum(server.cpu_times()[:2])
        for number in range(ORDERS_A_SECOND * SECONDS):
            await asyncio.sleep(began + number / ORDERS_A_SECOND - perf_counter())
            player = chance.choice([player for player in players if player.is_asked])
            given += len((command := player.order())["answers"])
            orders.append(asyncio.create_task(player.time(command)))
            await asyncio.sleep(chance.random() / ORDERS_A_SECOND)
            empties.append(asyncio.create_task(chance.choice(players).time()))
        order, empty = await asyncio.gather(*orders), await asyncio.gather(*empties)
        seconds, used = perf_counter() - began, sum(server.cpu_times()[:2]) - used
        print(f"{GAMES} games, {sum(not screen.done() for screen in screens)} screens still open;")
        print(f"{len(order)} orders at {len(order) / seconds:.1f} a second")
        print(f"{used / seconds:.0%} of a core, and {server.memory_info().rss / 1e6:.0f} MB")
        slow = percentile(order, 95)
        print(f"An order: median {percentile(order, 50):.1f} ms, 95th percentile {slow:.1f} ms")
        for when, times in (("among them", empty), ("before they began", quiet)):
            bare = percentile(times, 95)
            print(f"  {slow / bare:.1f} times that of an empty request {when}, {bare:.1f} ms")
        for screen in screens:
            screen.cancel()
        await asyncio.gather(*screens, return_exceptions=True)
        return given


def main() -> None:
    with TemporaryDirectory() as folder:
        flags = ["--port=0", f"--games-dir={folder}", "--public-url=https://table.example"]
        command = [sys.executable, "-m", "fullsteam", "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                url = re.findall(r"http\S+", server.stdout.readline())[0]
                key = server.stdout.readline().strip().partition("key=")[2]
                given = asyncio.run(measure(url, key, psutil.Process(server.pid)))
            finally:
                server.kill()
        kept = sum(map(stored_orders, Path(folder).glob("*.fullsteam")))
        print(f"{given} units were given orders; after a kill, the saves hold {kept}")


if __name__ == "__main__":
    main()
