"""What import-linter cannot see of the floor plan: a chapter is a module, and only rules throw dice."""

import importlib
import re

import pytest

from fullsteam.engine.rules import Chapter
from fullsteam.files.registry import find_ruleset

STOCK = ["gempunks", "pulp", "steam"]


def sources(name, layer=""):
    folder = find_ruleset(name).folder
    return {
        ".".join(path.relative_to(folder).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted((folder / layer).rglob("*.py"))
        if path.name != "__init__.py"
    }


def holding(pattern, modules):
    return [module for module, text in modules.items() if re.search(pattern, text)]


@pytest.mark.parametrize("name", STOCK)
def test_each_chapter_of_the_rulebook_is_one_module_of_rules(name):
    modules = sources(name, "rules")
    chapters = [
        importlib.import_module(f"fullsteam.rulesets.{name}.{module}").CHAPTER for module in modules
    ]
    assert all(isinstance(chapter, Chapter) and chapter.rules for chapter in chapters)
    assert sorted(chapters, key=id) == sorted(find_ruleset(name).chapters, key=id)
    assert holding(r"\bChapter\(", sources(name)) == list(modules)


@pytest.mark.parametrize("name", STOCK)
def test_a_rule_is_declared_in_its_own_chapters_module(name):
    assert holding(r"\.rule\(", sources(name)) == list(sources(name, "rules"))
    assert holding(r"(?<!CHAPTER)\.rule\(|\.CHAPTER\.rule\(", sources(name)) == []


@pytest.mark.parametrize("name", STOCK)
def test_only_rules_throw_dice(name):
    throwers = holding(r"ctx\.(roll|merged)\(", sources(name))
    assert throwers
    assert [module for module in throwers if not module.startswith("rules.")] == []
    assert holding(r"\bContext\b", sources(name, "model")) == []


@pytest.mark.parametrize("name", STOCK)
def test_no_two_rules_share_a_slug(name):
    slugs = [rule.slug for chapter in find_ruleset(name).chapters for rule in chapter.rules]
    assert len(slugs) == len(set(slugs))


def test_the_hunt_holds_nothing_of_the_authors():
    assert holding(r'"source"', sources("steam", "rules/house")) == []
