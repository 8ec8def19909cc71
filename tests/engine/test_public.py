"""The engine's public modules say what they offer, and the guide lists them."""

import importlib
import pkgutil
import re
from pathlib import Path

import pytest

from fullsteam import engine

GUIDE = Path(__file__).parents[2] / "docs" / "rule-sets.md"
MODULES = {
    found.name: importlib.import_module(f"fullsteam.engine.{found.name}")
    for found in pkgutil.iter_modules(engine.__path__)
}
PUBLIC = [name for name, module in MODULES.items() if hasattr(module, "__all__")]


def test_the_guide_lists_just_the_modules_that_offer_something():
    section = GUIDE.read_text("utf-8").partition("## The engine")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.*?`) \|", section, re.M)
    assert sorted(re.findall(r"`(\w+)`", " ".join(cells))) == PUBLIC


@pytest.mark.parametrize("name", PUBLIC)
def test_all_that_a_module_offers_is_there(name):
    assert [each for each in MODULES[name].__all__ if not hasattr(MODULES[name], each)] == []
