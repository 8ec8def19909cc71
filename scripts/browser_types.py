"""Writes the browser's types from the Structs that the server sends. A test holds them to it."""

import importlib
import json
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import NODEFAULT, Struct, inspect

import fullsteam.table
from fullsteam.analysis.review import Review
from fullsteam.analysis.simulation.suggestions import Suggestion
from fullsteam.campaigns.chronicle import Chronicle
from fullsteam.engine.geometry import Point
from fullsteam.engine.prompts import Answer
from fullsteam.play.hints import Hint
from fullsteam.play.luck import Luck
from fullsteam.printing.rulebook import Rulebook
from fullsteam.table.asking import Question
from fullsteam.table.commands import Command
from fullsteam.web.correspondence import Arrangements, OwnGame
from fullsteam.web.house_rules import Proof
from fullsteam.web.shipyard import Estimate

FILE = Path(__file__).parents[1] / "src/fullsteam/web/static/lib/types.js"
HEAD = (
    "// What the server sends. Do not edit: scripts/browser_types.py writes this from its Structs."
)
ALIASES = {"Answer": inspect.type_info(Answer), "Point": inspect.type_info(Point)}
RENAMED = {"Asked": "Prompt", "Drawn": "Scene", "Number": "NumberInput"}
PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def sent() -> Iterator[type[Struct]]:
    """The table's Structs and the lobby's, other than those that a screen sends to them."""
    yield from (
        Chronicle,
        Estimate,
        Arrangements,
        Hint,
        Luck,
        OwnGame,
        Proof,
        Review,
        Rulebook,
        Suggestion,
    )
    table = pkgutil.iter_modules(fullsteam.table.__path__, "fullsteam.table.")
    for name in [
        *(each.name for each in table),
        "fullsteam.web.invitations",
        "fullsteam.web.lobby",
    ]:
        for found in vars(importlib.import_module(name)).values():
            own = isinstance(found, type) and found.__module__ == name
            if own and issubclass(found, Struct) and not issubclass(found, Command | Question):
                yield found


class Typedefs:
    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.written: dict[str, str] = {}
        for name, kind in ALIASES.items():
            self.written[name] = self.spell_out(kind)

    def spell(self, kind: inspect.Type) -> str:
        aliases = (name for name, alias in ALIASES.items() if alias == kind)
        return next(aliases, None) or self.spell_out(kind)

    def spell_out(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self.spell(kind.type)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self.spell, kind.types)))
            case inspect.TupleType():
                return f"[{', '.join(map(self.spell, kind.item_types))}]"
            case inspect.CollectionType():
                item = self.spell(kind.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<string, {self.spell(kind.value_type)}>"
            case inspect.StructType():
                return self.define(kind)
        return PLAIN[type(kind)]

    def define(self, struct: inspect.StructType) -> str:
        name = RENAMED.get(struct.cls.__name__, struct.cls.__name__)
        if name in self.classes:
            if self.classes[name] is not struct.cls:
                raise TypeError(f"{struct.cls} and {self.classes[name]} are both called {name}.")
            return name
        self.classes[name] = struct.cls
        fields = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag else []
        for field in struct.fields:
            has_default = field.default is not NODEFAULT or field.default_factory is not NODEFAULT
            mark = "?" if has_default and struct.cls.__struct_config__.omit_defaults else ""
            fields.append(f"{field.encode_name}{mark}: {self.spell(field.type)}")
        self.written[name] = f"{{ {', '.join(fields)} }}"
        return name


def text() -> str:
    typedefs = Typedefs()
    for struct in sent():
        typedefs.spell(inspect.type_info(struct))
    lines = [
        f"/** @typedef {{{kind}}} {name} */" for name, kind in sorted(typedefs.written.items())
    ]
    return "\n".join([HEAD, "", *lines, "", "export {};", ""])


if __name__ == "__main__":
    FILE.write_text(text(), "utf-8")
