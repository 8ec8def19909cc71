"""Small hunts for tests, on a table 60" square with no camp and no encounters."""

import shlex

from fullsteam.analysis.odds import odds_of
from fullsteam.files.document import Document
from fullsteam.files.scenarios import mapless_game, read_game
from fullsteam.play.match import Match
from fullsteam.play.rulings import Case
from fullsteam.testing import Rig

SOUND = "1"  # A D100 that finds nothing wrong.
CREW = ("ann", "bob", "cat", "dan", "eve")  # Engineer, gunner, loader and two passengers.


def entry(section, **keys):
    values = {k: f'"{v}"' if isinstance(v, str) else str(v).lower() for k, v in keys.items()}
    return f"[[{section}]]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())


def vehicle(id="tank", type="ironclad", x=30, y=30, **keys):
    return entry("units", id=id, name=id.title(), type=type, side="party", x=x, y=y, **keys)


def hunter(id, **keys):
    scores = {"shooting": 70, "awareness": 70, "agility": 7, "strength": 7}
    return entry("units", id=id, name=id.title(), type="hunter", side="party", **scores | keys)


def crewed(count=5, **keys):
    """A vehicle called Tank, facing north in the middle of the table."""
    return vehicle(**keys) + "".join(hunter(name, aboard="tank") for name in CREW[:count])


def animal(type, x, y, spotted=True, **keys):
    return entry("units", type=type, x=x, y=y, spotted=spotted, **keys)


def patch(type, left, top, right, bottom):
    points = [[left, top], [right, top], [right, bottom], [left, bottom]]
    return entry("terrain", type=type, points=points)


def always(family, reaction):
    """A reaction chart with one row."""
    return f'[options.reaction_charts.{family}]\n"1-10" = "{reaction}"\n'


def scenario(*parts, top=""):
    head = f'ruleset = "steam"\nwidth = 60\nheight = 60\n{top}\n'
    return head + entry("sides", id="party") + "".join(parts)


class Hunt(Rig):
    """Rolls that are not scripted come from a seed, but boilers are sound unless told otherwise."""

    def __init__(self, *parts, settings=(), top=""):
        super().__init__(scenario(*parts, top=top), *settings, seed=1)

    def play(self, orders=None, *, chart=SOUND, speed=None, answers=(), **dice):
        """Play a turn. `chart=None` expects no roll; other keywords are the endings of rules."""
        before = len(self.cited("malfunctions.chart"))
        faces = {"malfunctions.chart": chart, "driving.speed": speed}
        faces |= {ending.replace("_", "-"): face for ending, face in dice.items()}
        self.turn(orders, {k: str(v) for k, v in faces.items() if v is not None}, answers)
        assert len(self.cited("malfunctions.chart")) - before == len(str(chart or "").split())

    def to_drive(self, speed):
        return self.until("drive:tank", dice={"malfunctions.chart": SOUND, "speed": str(speed)})

    def where(self, unit):
        return tuple(round(n, 1) for n in (self[unit].x, self[unit].y, self[unit].heading))


def stampeding(species, *parts):
    hunt = Hunt(*parts, animal(species, 30, 25, heading=180))
    hunt[species].mood, hunt[species].panic = "stampede", 2
    return hunt


def match(*parts, top="", settings=(), seed=1):
    game = read_game(Document.parse("scenario", scenario(*parts, top=top)), (), settings)
    return Match.start(game, seed)


def case(words, *settings):
    name, *keys = shlex.split(words)
    return Case.of(mapless_game("steam", (), settings), name, keys)


def chances(words, field, *settings):
    found = {}
    for result, chance in odds_of(case(words, *settings)).chances.items():
        found[getattr(result, field)] = found.get(getattr(result, field), 0) + chance
    return found
