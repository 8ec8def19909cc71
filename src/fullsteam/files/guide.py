"""What a rule set says to newcomers, from its `guide/guide.toml`."""

from msgspec import Struct, toml

from fullsteam.engine.ruleset import AnyRuleSet


class Step(Struct, frozen=True):
    title: str
    text: str


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    """The `aim` and the `steps` of a turn suit a real table too. `tips` are by kind of prompt.

    The `seed` is one whose dice begin kindly in the first game.
    """

    seed: int | None = None
    aim: str = ""
    steps: list[Step] = []
    advice: list[str] = []
    tips: dict[str, str] = {}
    tips_with_miniatures: dict[str, str] = {}


def guide_to(rules: AnyRuleSet) -> Guide:
    path = rules.folder / "guide/guide.toml"
    return toml.decode(path.read_bytes(), type=Guide) if path.is_file() else Guide()
