"""Record sheets, guides and diagrams, in every rule set."""

import pytest

import fullsteam
from fullsteam.files.guide import guide_to
from fullsteam.files.scenarios import guided_games
from fullsteam.printing.rulebook import rulebook

SAMPLES = ["pulp/carrier-strike", "steam/back-for-tea", "gempunks/pirate-chase"]


def corrections(match, unit):
    return {
        each.path: each for each in match.rules.corrections(match.state, match.state.units[unit])
    }


@pytest.mark.parametrize("scenario", SAMPLES)
def test_every_correction_on_offer_can_be_made_and_then_reads_so(scenario):
    with fullsteam.Match.start(fullsteam.load_game(scenario), 1) as match:
        one_of_each = {unit.type: unit.id for unit in match.state.units.values()}
        for unit in one_of_each.values():
            for path, offered in corrections(match, unit).items():
                values = [value for value, _ in offered.choices] or ["1"]
                for value in {values[1 % len(values)], values[-1]} - {offered.value}:
                    match.edit(f"{unit}.{path}={value}")
                    if not match.state.units[unit].gone and not offered.boxes:
                        assert corrections(match, unit)[path].value == value, (unit, path)
                    match.undo()


def test_a_ships_sheet_has_a_part_for_all_that_can_be_aimed_at():
    with fullsteam.Match.start(fullsteam.load_game("gempunks/pirate-chase"), 3) as match:
        match.seat({"pirates": "tactical"})
        aimed = set()
        while match.advance() or not match.outcome:
            if match.need:
                match.answer(match.need.default)
                continue
            parts = {card.unit: [part.key for part in card.parts] for card in match.scene().cards}
            for prompt in match.waiting():
                for option in getattr(prompt.input, "options", ()):
                    if option.part:
                        assert option.part in parts[option.target]
                        aimed.add(option.part)
                match.order(prompt.id, prompt.default)
    assert aimed >= {"body", "mast", "lower-hull", "driver"}


def test_a_fault_shows_on_its_part_with_its_timer_and_someone_can_be_set_to_it():
    with fullsteam.Match.start(fullsteam.load_game("steam/back-for-tea"), 1) as match:
        match.edit("boadicea.fault=gun-jam", "boadicea.fault_turns=3")
        scene = match.scene()
    parts = {part.key: part for part in scene.cards[0].parts}
    assert (parts["gun"].note, parts["gun"].timer, parts["engine"].trouble) == (
        "jammed gun",
        3,
        False,
    )
    assert "repair:perkins" in [job.value for job in parts["perkins"].jobs]
    assert scene.tokens[0].smoking


@pytest.mark.parametrize("scenario", guided_games())
def test_a_first_game_asks_for_all_that_it_teaches_and_has_a_tip_for_all_that_it_asks(scenario):
    game = fullsteam.load_game(scenario)
    guide, asked = guide_to(game.rules), set()
    for seed in range(6):
        with fullsteam.Match.start(game, seed) as match:
            match.seat({"all": "tactical"})
            while match.step():
                asked |= {prompt.kind.split("-")[0] for prompt in match.prompts()}
    taught = {lesson.prompt for lesson in game.scenario.lessons}
    assert taught - asked <= {"board"}  # The bot would rather sink her.
    assert asked | taught <= guide.tips.keys()
    assert scenario not in fullsteam.scenarios()


@pytest.mark.parametrize(
    ("scenario", "setting", "label"),
    [
        ("pulp/dogfight", "weapons.lmg.range=11", 'LMG 11"'),
        ("steam/back-for-tea", "sight.limit=25", 'limit 25"'),
        ("gempunks/pirate-chase", "mounts.medium.arc=60", "Medium 60°"),
    ],
)
def test_diagrams_are_drawn_from_the_figures_in_force(scenario, setting, label):
    game = fullsteam.load_game(scenario, settings=[setting])
    book = rulebook(game.rules, game.options)
    assert label in [shape.label for diagram in book.diagrams for shape in diagram.shapes]
    slugs = {rule.slug for chapter in book.chapters for rule in chapter.rules}
    assert {diagram.rule for diagram in book.diagrams} <= slugs
