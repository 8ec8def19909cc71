"""Scenario and house-rules files, written with comments for whoever is to edit them."""

from typing import Any, Final

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Table

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.files import pictures
from fullsteam.files.document import Document
from fullsteam.files.fields import Field, describe, measure_of, switches
from fullsteam.files.layout import comment_out, entries, explain, fill, put, suggest
from fullsteam.files.options import FORMAT, stock_files, stock_options
from fullsteam.files.scenarios import Game
from fullsteam.files.values import as_written

MAP_FILE: Final = f"map{pictures.SUFFIX}"

_ALWAYS: Final = ("title", "turns", "width", "height")


def scenario_content(game: Game, map_file: str = MAP_FILE) -> dict[str, Any]:
    """What differs from the defaults and from stock options, as plain values.

    `read_game(Document(name, content))` reads it back to an equal game. An imported roster is now
    among the units, and walls among the terrain. A picture is named as `map_file`, so attach
    `game.picture.data` under that name.
    """
    content = {"format": FORMAT, "ruleset": game.rules.name, **as_written(game.scenario)}
    if game.picture:
        size = {"width": game.picture.width, "height": game.picture.height}
        content["map"] = {"file": map_file, **size}
        content |= {"width": game.scenario.width, "height": game.scenario.height}
    if options := as_written(game.options, stock_options(game.rules)):
        content["options"] = options
    return content


def scenario_text(game: Game, map_file: str = MAP_FILE) -> str:
    """`scenario_content` as commented TOML."""
    content = scenario_content(game, map_file)
    unit = {"in": "inches", "m": "metres"}[measure_of(game.rules)]
    file = _headed(
        game.rules,
        f"A scenario for {game.rules.title}. Edit it, then run `fullsteam check` on it. "
        f'A bare distance is in {unit}; or write "20 cm" or "8 in". '
        "x runs right and y down, from the top left corner of the table.",
    )
    fields = describe(type(game.scenario), game.options)
    lists = [field for field in fields if field.many and field.fields]
    for field in fields:
        if field in lists or field.name == "pictures":
            continue
        remark = field.about and field.about + _choices(field)
        if field.name in content or field.name in _ALWAYS:
            value = content.get(field.name, getattr(game.scenario, field.name))
            put(file, field.name, value, remark)
        else:
            suggest(file, field.name, "none" if field.default is None else field.default, remark)
    suggest(
        file, "roster", "forces.csv", "More units, from a CSV, XLSX or ODS file beside this one"
    )
    if "map" in content:
        file.add("map", fill(tomlkit.table(), content["map"]))
    else:
        example = {"file": "table.png", "width": "6 ft"}
        suggest(file, "map", example, "A picture or a Universal VTT file")
    _add_options(file, game, content.get("options", {}))
    for field in lists:
        _add_list(file, field, content.get(field.name, []))
    if "pictures" in content:
        file.add(tomlkit.nl())
        explain(file, "Units' own pictures. For a new one, give a unit's `picture` a file's name.")
        file.add("pictures", fill(tomlkit.table(), content["pictures"]))
    return file.as_string()


def house_rules_text(rules: AnyRuleSet) -> str:
    """A house-rules file that changes nothing yet: every stock figure, as a comment."""
    file = _headed(
        rules,
        f"House rules for {rules.title}. Remove the # from a line to change it, and from the "
        '[heading] above it. A new entry may begin as a copy of another: like = "its-name". '
        "Use the file with --rules, after running `fullsteam check` on it.",
    )
    # Keys that are in no table have to come before the first.
    halves = [_keys_and_tables(Document.open(path).text) for path in stock_files(rules)]
    for part in [keys for keys, _ in halves] + [tables for _, tables in halves]:
        if part.strip():
            file.add(tomlkit.nl())
            comment_out(file, part.strip())
    return file.as_string()


def house_rules_content(game: Game, title: str) -> dict[str, Any]:
    """What a game's options change, as plain values."""
    changed = as_written(game.options, stock_options(game.rules))
    return {
        "ruleset": game.rules.name,
        "title": " ".join(title.split()) or "House rules",
        **changed,
    }


def own_rules_text(content: dict[str, Any]) -> str:
    file = tomlkit.document()
    explain(file, "House rules. Use the file with --rules, or open it in the browser.")
    file.add("format", FORMAT)
    return fill(file, content).as_string()


def _headed(rules: AnyRuleSet, advice: str) -> Container:
    file = tomlkit.document()
    explain(file, advice)
    return file.add("format", FORMAT).add("ruleset", rules.name)


def _keys_and_tables(text: str) -> tuple[str, str]:
    """A file in two, parted after the last of its keys that are under no heading."""
    keys, end = Container(parsed=True), 0
    for key, item in tomlkit.parse(text).body:
        if key and not key.is_dotted() and isinstance(item, Table | AoT):
            break
        keys.append(key, item)
        if key:
            end = len(keys.as_string())
    return text[:end], text[end:]


def _add_options(file: Container, game: Game, changed: dict[str, Any]) -> None:
    file.add(tomlkit.nl())
    explain(
        file,
        "House rules for this scenario. Remove the # from a switch to change it; "
        f"`fullsteam rules {game.rules.name}` shows every other figure.",
    )
    table, others = tomlkit.table(is_super_table=False), dict(changed)
    for switch in switches(game.options):
        explain(table, f"{switch.about}{_choices(switch)}.")
        if switch.name in others:
            put(table, switch.name, others.pop(switch.name))
        else:
            suggest(table, switch.name, getattr(game.options, switch.name))
    file.add("options", fill(table, others))
    table.trivia.indent = ""  # No blank line between a heading and the comment on it.


def _add_list(file: Container, field: Field, listed: list[dict[str, Any]]) -> None:
    file.add(tomlkit.nl())
    explain(file, f"Each [[{field.name}]] entry may have:")
    _list_keys(file, field.fields, "  ")
    if listed:
        file.add(field.name, entries(listed))


def _list_keys(file: Container, fields: list[Field], indent: str) -> None:
    for field in fields:
        about = field.about or ("a list" if field.many else "")
        needed = " (needed)" if field.required else ""
        explain(file, field.name + needed + (about and f": {about}") + _choices(field), indent)
        _list_keys(file, field.fields, indent + "  ")


def _choices(field: Field) -> str:
    return f": {', '.join(field.choices)}" if field.choices else ""
