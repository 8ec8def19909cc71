from collections.abc import Iterator
from typing import Annotated

from typer import Option

from fullsteam.cli.flags import HouseRules, Json, RuleSetName, Settings
from fullsteam.cli.output import columns, say, say_json, wrapped
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.journal import origin_label
from fullsteam.printing.rulebook import Rulebook, as_markdown, rulebook


def rules(
    ruleset: RuleSetName,
    *,
    house_rules: HouseRules = None,
    settings: Settings = None,
    markdown: Annotated[bool, Option("--markdown", help="Print it as Markdown.")] = False,
    json: Json = False,
) -> None:
    """Print a rulebook, with each rule's origin and the switches."""
    game = mapless_game(ruleset, house_rules or (), settings or ())
    book = rulebook(game.rules, game.options)
    if json:
        say_json(book)
    else:
        say(as_markdown(book) if markdown else "\n".join(_lines(book)))


def _lines(book: Rulebook) -> Iterator[str]:
    yield from (book.title.upper(), wrapped(book.credit), "")
    yield from columns(list(book.origins.items()), "  ")
    for chapter in book.chapters:
        yield f"\n{chapter.title.upper()}"
        for rule in chapter.rules:
            switches = "".join(f"  --set {name}=..." for name in rule.switches)
            yield f"  {rule.slug} [{origin_label(rule.origin, rule.changed)}]{switches}"
            yield wrapped(rule.text, "      ")
    for chart in book.charts:
        yield f"\n{chart.title.upper()} [{origin_label(chart.origin, chart.changed)}]"
        yield from columns([chart.header, *chart.rows], "  ")
    yield "\nSWITCHES"
    for switch in book.switches:
        yield f"  {switch.name} = {switch.value}" + " (changed)" * switch.changed
        choices = f": {', '.join(switch.choices)}" if switch.choices else ""
        yield wrapped(f"{switch.question}{choices}.", "      ")
