"""The least adapter there can be: screens that keep what they are told, around one table."""

import json

from fullsteam import Match, load_game
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.table import Table

HUNT = """
ruleset = "steam"
title = "A quiet day"
width = 200
height = 200
turns = 4
sides = [{ id = "party" }]
units = [
  { id = "tank", type = "ironclad", side = "party", x = 10, y = 10, heading = 90 },
  { id = "ann", type = "hunter", side = "party", aboard = "tank" },
  { id = "bob", type = "hunter", side = "party", aboard = "tank" },
  LURKING
]
"""
HERDS = (
    '{ id = "lurker", type = "stegosaurus", x = 190, y = 190 }',
    '{ type = "velociraptor", x = 180, y = 150, count = 3 }',
)


def stock(name="pulp/dogfight", **seating):
    return Club(load_game(name), **seating)


def written(text, **seating):
    return Club(read_game(Document.parse("test", text)), **seating)


class Club:
    def __init__(self, game, seed=7, bots=None, dice=None):
        match = Match.start(game, seed)
        match.seat(bots, dice)
        self.table = Table(match)

    def sit(self, holder, seat=None):
        screen = Screen(self, self.table.admit(holder, seat))
        self.table.join(screen, screen.viewer)
        self.tell()
        return screen

    def tell(self):
        for screen, news in self.table.news().items():
            screen.hear(news)

    def play_on(self):
        """Returns the pauses that the table asked for, none of which is taken."""
        pauses = []
        while self.table.ready:
            pauses.append(self.table.play_on())
            self.tell()
        return pauses

    def play_out(self, *players):
        """Give the usual answer to everything until the game ends, yielding before each round."""
        self.play_on()
        while not players[0].status["outcome"]:
            yield
            played = 0
            for player in players:
                played += player.play()
            assert played, "Nobody was asked anything."


class Screen:
    def __init__(self, club, viewer):
        self.club, self.viewer = club, viewer
        self.heard, self.known, self.story, self.chat = [], {}, [], []

    def hear(self, news):
        self.heard.append(news)
        sections = json.loads(news)
        if story := sections.pop("story", None):
            self.story = [action for action in self.story if action["step"] <= story["keep"]]
            self.story += story["actions"]
        if talk := sections.pop("talk", None):
            self.chat = self.chat[: talk["keep"]] + talk["lines"]
        self.known |= sections

    @property
    def status(self):
        return self.known["status"]

    @property
    def lines(self):
        told = ({"step": action["step"]} | e for action in self.story for e in action["events"])
        return [event for event in told if event["text"]]

    @property
    def texts(self):
        return [line["text"] for line in self.lines]

    def do(self, command, **details):
        try:
            self.club.table.command(
                self.viewer, {"do": command, "step": self.status["step"], **details}
            )
        finally:
            self.club.tell()
        self.club.play_on()

    def ask(self, question, **details):
        return self.club.table.ask(self.viewer, {"ask": question, **details})

    def undo(self):
        self.do("undo", moment=self.status["moment"])

    def unanswered(self):
        return [p for p in self.known["prompts"] if p["id"] not in self.status["sealed"]]

    def play(self):
        """Do what this screen shows to be wanted of it, and say whether anything was."""
        if need := self.status["need"]:
            self.do("reply", key=need["key"], text=need.get("default", ""))
            return True
        prompts = [] if self.status["busy"] else self.unanswered()
        for prompt in prompts:
            self.do("order", prompt=prompt["id"], answer=prompt["default"])
        return bool(prompts)
