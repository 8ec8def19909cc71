"""Small tables to play scripted turns on."""

import shlex

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.analysis.previews import trial_odds
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.rulings import Case
from fullsteam.testing import Rig

SUBMARINE = """
[options.vehicles.submarine]
like = "steamship"
title = "Submarine"
size = 8
capacity = 2000
weight = 30000
sinks_in = "none"
deckhands = 0
pumpers = 0
on_deck = []
components = [{ name = "pressure-hull", toughness = 11, effect = "leak", kg = 800 }]
modes = [{ name = "slow", medium = "submarine", least = 0, most = 80, radius = 25, climb = 20 }]
"""
AFLOAT = ("rowboat", "boat", "ship", "steamship", "submarine")


def unit(name, kind, x=1000, y=1000, side="red", more=""):
    keys = f'id = "{name}", type = "{kind}", side = "{side}", x = {x}, y = {y}'
    return f"{{ {keys}, {more} }}" if more else f"{{ {keys} }}"


def red(kind, more="", x=1000, y=1000):
    """The piece `a`, which goes first. It faces the top of the table unless told otherwise."""
    return unit("a", kind, x, y, "red", more)


def blue(kind, more="", x=1000, y=900, name="b"):
    return unit(name, kind, x, y, "blue", more)


def wall(kind, y, more=""):
    """A line of terrain across the path of a piece that is going up the table."""
    return f'[[terrain]]\ntype = "{kind}"\npoints = [[900, {y}], [1100, {y}]]\n{more}\n'


def scenario(*units, extra=""):
    surface = "water" if any(f'"{kind}"' in units[0] for kind in AFLOAT) else "land"
    sides = [side for side in ("red", "blue") if any(f'"{side}"' in each for each in units)]
    return f"""
ruleset = "gempunks"
width = 2000
height = 2000
turns = 30
surface = "{surface}"
sides = [{", ".join(f'{{ id = "{side}" }}' for side in sides)}]
units = [{", ".join(units)}]
{extra}
"""


def table(*units, extra="", settings=(), seed=None):
    """A game with initiative rolled, and the first red piece about to move."""
    rig = Rig(scenario(*units, extra=extra), *settings, seed=seed)
    rig.step(dice="6 1" if len(rig.state.scenario.sides) == 2 else "6")
    return rig


def ready(*units, **more):
    """The same, with that piece past its move and about to act."""
    rig = table(*units, **more)
    rig.state.phase = "act"
    return rig


def settle(rig):
    rig.rules.settle(rig.state, rig._script)


def armed(weapon, more="", kind="ship", count=1, facing=0):
    mounts = f'mounts = [{{ weapon = "{weapon}", count = {count}, facing = {facing} }}]'
    return red(kind, ", ".join(filter(None, [mounts, more])))


def damaged(kind, more="", extra="", seed=None, **parts):
    rig = table(red(kind, more), extra=extra, seed=seed)
    rig["a"].parts |= {name.replace("_", "-"): wounds for name, wounds in parts.items()}
    settle(rig)
    return rig


def offered(rig, prompt):
    return [option.value for option in rig.prompts[prompt].input.options]


def hint(rig, prompt, answer):
    return dict(trial_odds(rig.rules.preview(rig.state, rig.prompts[prompt], answer)))


def at_post(piece, post):
    return [figure for figure in piece.crew if figure.post == post]


def case(line, *settings):
    name, *words = shlex.split(line)
    return Case.of(mapless_game("gempunks", (), settings), name, words)


def resolve(line, faces="", *settings):
    return case(line, *settings).resolve(faces).result


def chances(line, field):
    return dict(by_field(odds_of(case(line)))[field])
