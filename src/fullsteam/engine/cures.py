"""How conditions end by themselves: by time, by a roll, or by an action."""

from collections.abc import Collection
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.house_dice import Needing
from fullsteam.engine.house_rules import Cure
from fullsteam.engine.house_wording import rule_of_cure, verbs
from fullsteam.engine.latitude import Latitude
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import Options
from fullsteam.engine.state import Spell, Unit
from fullsteam.engine.wording import as_text

YES: Final = "yes"


def take_away(unit: Unit, names: Collection[str]) -> None:
    unit.conditions = tuple(name for name in unit.conditions if name not in names)
    unit.spells = tuple(spell for spell in unit.spells if spell.condition not in names)


def _spells(unit: Unit, turn: int) -> list[Spell]:
    """A condition that a scenario or a game master gave counts from the turn that it is noticed."""
    known = {spell.condition: spell for spell in unit.spells}
    return [known.get(name) or Spell(name, turn) for name in dict.fromkeys(unit.conditions)]


def offer(ctx: Context, latitude: Latitude, options: Options, unit: Unit, turn: int) -> None:
    """As a turn begins, ask which of its conditions a unit will spend it on."""
    spells = []
    for spell in _spells(unit, turn):
        name = spell.condition
        condition, rule = options.conditions[name], rule_of_cure(options, name)
        if tended := bool(action := condition.clears.action):
            ctx.begin_action()
            question = rule.saying(f"{{unit}}: {as_text(condition.title)}")
            costs = verbs(latitude, condition.clears.costs)
            answers = {YES: f"{action}, and not {costs}" if costs else action, "no": "Leave it"}
            tended = not unit.seat or ctx.ask(question, unit, answers, YES) == YES
        if tended:
            ctx.emit(rule.saying("{unit} chooses “{action}”"), unit, action=action)
        spells.append(Spell(name, spell.since, tended))
    unit.spells = tuple(spells)


def wear_off(ctx: Context, options: Options, unit: Unit, turn: int) -> list[str]:
    """As a turn ends. Returns the slug of each cure that worked."""
    spells, ended = _spells(unit, turn), []
    unit.spells = tuple(Spell(spell.condition, spell.since) for spell in spells)
    for spell in spells:
        ctx.begin_action()
        condition, rule = (
            options.conditions[spell.condition],
            rule_of_cure(options, spell.condition),
        )
        if _is_cured(ctx, condition.clears, rule, unit, spell, turn):
            take_away(unit, [spell.condition])
            line = "{unit} is rid of “{title}”"
            ctx.emit(rule.saying(line, headline=line), unit, title=rule.title)
            ended.append(rule.slug)
    return ended


def _is_cured(ctx: Context, cure: Cure, rule: Rule, unit: Unit, spell: Spell, turn: int) -> bool:
    if cure.turns is not None and turn >= spell.since + cure.turns:
        return True
    if not (cure.roll and cure.on):
        return spell.tended
    if not (spell.tended if cure.action else turn > spell.since):
        return False
    if ctx.roll(Needing(cure.roll, cure.on), rule, unit):
        return True
    still = rule.saying("{unit} is still marked “{title}”")
    ctx.emit(still, unit, title=rule.title)
    return False
