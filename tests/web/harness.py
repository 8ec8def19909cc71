"""A real server on loopback, and clients for it."""

import asyncio
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx
from websockets.sync.client import connect

SEEDED = [sys.executable, "-P", Path(__file__).with_name("seeded.py")]
NASTY_NAME = 'Zoë "Łucznik" O\'Hara & <翼> <img src=x onerror=alert(1)>'


def in_its_own_loop(coroutine):
    """On another thread, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, coroutine).result()


class Server:
    def __init__(self, folder, env=None, public_url=None, proxy="127.0.0.1"):
        self.flags = [f"--public-url={public_url}", f"--proxy={proxy}"] if public_url else []
        self.folder = folder
        self.env = os.environ | (env or {})
        self.port = 0
        self.reseed()
        self.start()
        if public_url:
            self.key = self.process.stdout.readline().strip().partition("key=")[2]
        else:
            self.key = httpx.post(f"{self.url}/api/host", trust_env=False).json()["key"]
        self.host = self.client(self.key)

    def reseed(self):
        (self.folder / "luck").write_text(os.environ.get("FULLSTEAM_TEST_LUCK", ""))

    def start(self):
        flags = ["--no-browser", f"--port={self.port}", f"--games-dir={self.folder}"]
        with (self.folder / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                [*SEEDED, self.folder / "luck", "serve", *flags, *self.flags],
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.kill()
        assert (self.folder / "errors.txt").read_text() == ""

    def client(self, key):
        headers = {"authorization": f"Bearer {key}".strip(), "connection": "close"}
        # There is no TLS here, and loading the certificates would take longer than most requests.
        return httpx.Client(
            base_url=f"{self.url}/api/", headers=headers, timeout=60, trust_env=False, verify=False
        )

    def new_game(self, scenario="pulp/dogfight", **wanted):
        made = self.host.post("games", json={"scenario": scenario, "seed": 7, **wanted})
        assert made.status_code == 201, made.text
        return made.json()["id"]

    def add_scenario(self, name, text):
        """Put a scenario in the host's own folder, and return its id."""
        (self.folder / "scenarios").mkdir(exist_ok=True)
        (self.folder / "scenarios" / f"{name}.toml").write_text(text)
        return f"mine/{name}"

    def link(self, game, seat):
        return self.host.get(f"games/{game}/invitations").json()[seat]["links"][0]

    def seat(self, game, seat):
        return Seat(self, game, self.link(game, seat).partition("key=")[2])

    def dial(self, game, headers=None, origin=None, **query):
        address = f"ws://127.0.0.1:{self.port}/api/games/{game}/socket?{urlencode(query)}"
        return connect(address, additional_headers=headers, origin=origin, proxy=None)

    @contextmanager
    def socket(self, game, key, origin=None, **query):
        with self.dial(game, origin=origin, **query) as socket:
            socket.send(key)
            yield socket


class Seat:
    """What a screen does: it keeps what it is told, and sends commands."""

    def __init__(self, server, game, key):
        self.server, self.game, self.key = server, game, key
        self.http = server.client(key)

    def look(self):
        with self.server.socket(self.game, self.key) as socket:
            return json.loads(socket.recv(30))

    def wait_for(self, test):
        """Everything that the seat knows, once `test` holds of it."""
        known = {}
        with self.server.socket(self.game, self.key) as socket:
            while not known or not test(known):
                known |= json.loads(socket.recv(30))
        return known

    def once_asked(self):
        """Itself, when the game has played on as far as it can without people."""
        self.wait_for(lambda known: known["status"]["waiting"])
        return self

    def get(self, route, **query):
        return self.http.get(f"games/{self.game}/{route}", params=query)

    def post(self, route, body):
        return self.http.post(f"games/{self.game}/{route}", json=body)

    def command(self, do, step=None, **details):
        step = self.look()["status"]["step"] if step is None else step
        return self.post("commands", {"command": {"do": do, "step": step, **details}})
