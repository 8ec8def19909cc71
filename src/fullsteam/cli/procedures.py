"""What `resolve` and `odds` share: the list of procedures, and results in words."""

from msgspec import Struct, structs

from fullsteam.cli.output import say, say_json, wrapped
from fullsteam.files.fields import Field, describe, spelled
from fullsteam.files.scenarios import Game
from fullsteam.play.rulings import procedures


def list_procedures(game: Game, json: bool) -> None:
    described = [(each, describe(each.keys, game.options)) for each in procedures(game.rules)]
    if json:
        say_json([{"name": p.name, "summary": p.summary, "keys": keys} for p, keys in described])
        return
    for procedure, keys in described:
        say(f"{game.rules.name} {procedure.name} {procedure.example}".rstrip())
        say(wrapped(procedure.summary, "    "))
        for key in keys:
            say(wrapped(_help(key), "      "))
        say()


def _help(key: Field) -> str:
    default = (
        ""
        if key.required
        else "optional"
        if key.default is None
        else f"default {spelled(key.default)}"
    )
    about = "; ".join(part for part in (key.about, ", ".join(key.choices)) if part) or key.form
    return f"{key.name}: {about}" + (f" ({default})" if default else "")


def in_words(result: Struct) -> str:
    fields = structs.asdict(result)
    return ", ".join(f"{name.replace('_', ' ')}: {value_in_words(v)}" for name, v in fields.items())


def value_in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else spelled(value) or "none"
