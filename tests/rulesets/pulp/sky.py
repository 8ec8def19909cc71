"""Small Pulp Flying games for tests."""

import json

from fullsteam.testing import Rig

MM = 1 / 25.4
HEAD = """
ruleset = "pulp"
title = "Test"
turns = 9
width = 100
height = 100
sides = [
    { id = "red", edge = "left" },
    { id = "blue", edge = "right" },
    { id = "green", edge = "top" },
]
"""


def unit(name, kind, x=50, y=50, heading=0, **keys):
    """Names that begin with r, b and g belong to red, blue and green."""
    side = {"r": "red", "b": "blue", "g": "green"}[name[0]]
    keys = {"id": name, "name": name, "type": kind, "side": side, "x": x, "y": y, **keys}
    lines = [f"{key} = {json.dumps(value)}" for key, value in {**keys, "heading": heading}.items()]
    return "\n".join(["[[units]]", *lines, ""])


def scenario(*units):
    return HEAD + "".join(units)


def table(*units, phase="declare", settings=(), reserves=True):
    """A game just after movement. Carpets hovering in two corners keep it from ending."""
    far = [unit("red-reserve", "small-carpet", 3, 97), unit("blue-reserve", "small-carpet", 97, 97)]
    hover = '[options.dials]\nsmall-carpet = ["0O"]\n'
    hovering = reserves and not any("small-carpet" in each for each in units)
    rig = Rig(scenario(*units, *far * reserves, hover * hovering), *settings)
    rig.state.phase = phase
    return rig


def offered(rig, prompt_id):
    return [option.value for option in rig.until(prompt_id).input.options]


def ceasefire(*names):
    return {f"fire:{name}": "hold" for name in names}


def citation(rig, words):
    """The origin and rule of the one journal line that holds `words`."""
    (entry,) = [entry for entry in rig.journal if words in entry.text]
    return entry.citation
