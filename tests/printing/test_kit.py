"""What a kit says, and what it keeps to itself."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from msgspec import structs
from pypdf import PdfReader

from fullsteam import BadInput, Match
from fullsteam.engine.paper import Paper
from fullsteam.files.document import Document
from fullsteam.files.maps import read_map
from fullsteam.files.scenarios import load_game, mapless_game, read_game, stock_scenarios
from fullsteam.printing.kit.contents import contents
from fullsteam.printing.kit.edition import Edition
from fullsteam.printing.kit.pdf import typeset
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import SHEETS
from tests.files.samples import picture
from tests.play.duel import at_first_roll, duel
from tests.play.test_reinforcements import start
from tests.printing.pages import kit_of, printed
from tests.rulesets.pulp.sky import scenario, unit

NAMES = ['Zoë "Łucznik" O\'Hara & <翼>', "=1+1", '#panic("x") *b* $y$ @z \\ // _i_ --']


def crosses(page):
    return sum(len(s.points) == 2 and s.width == pytest.approx(1.1) for s in page.strokes) // 2


@pytest.mark.parametrize(
    "name", ["pulp/mibutt-island", "steam/back-for-tea", "gempunks/pirate-chase"]
)
def test_a_stock_kit_has_a_whole_reference_on_one_page_and_a_briefing_a_seat(name):
    game, kit = load_game(name), kit_of(name, "letter")  # The smaller page.
    cover, (reference,) = kit.pages[0], kit.section("Reference")
    assert (kit.starts["How to play"], kit.starts["Reference"]) == (1, 2)
    assert "unofficial" in cover.text
    assert game.rules.credit[:40] in cover.text
    assert "Rulings in force" in reference.text
    assert "Not all fits" not in reference.text
    for side in game.scenario.sides:
        briefings = [page.text for page in kit.pages if side.briefing[:30] in page.text]
        assert len(briefings) == len(side.seats or [side.id])
        assert all("Objectives" in briefing for briefing in briefings)


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_unit_that_is_set_out_has_a_card_and_a_place_on_a_map(name):
    position = Position.opening(load_game(name))
    kit, scene = contents(position, SHEETS["a4"]), position.rules.scene(position.state)
    handouts = [kit.cover, *kit.briefings, kit.masters or kit.cover]
    carded = {record.card.unit for handout in handouts for record in handout.records}
    assert carded >= set(position.state.units)
    assert len(handouts[-1].map.pins) == len(scene.tokens)


def test_house_rules_are_obeyed_and_marked_and_origins_shown():
    stock = kit_of("pulp/first-game", "letter").page("Reference").text
    assert "changed" not in stock
    assert re.search("To hit source .* Range ruling .* Points house", stock)
    rows = "\n".join(f'w{n} = {{ title = "gun {n}", dice = 1, range = 5 }}' for n in range(120))
    club = Document.parse("club", f"fixed_arc = 60\n[weapons]\n{rows}")
    kit = printed(Position.opening(load_game("pulp/dogfight", [club])))
    (reference,) = kit.section("Reference")
    assert re.search(r"Arcs ruling changed .* covers 60 degrees", reference.text)
    assert "With house rules" in reference.text
    assert "Not all fits" in reference.text
    assert any("gun 119" in page.text for page in kit.section("The rules in full"))


def test_names_are_printed_as_they_were_written():
    units = [unit(f"r{n}", "eagle", 10 + 10 * n) for n in range(len(NAMES))]
    game = read_game(Document.parse("names", scenario(*units)))
    named = [
        structs.replace(u, name=name) for u, name in zip(game.scenario.units, NAMES, strict=True)
    ]
    table = structs.replace(game.scenario, units=tuple(named), briefing=NAMES[2], title=NAMES[1])
    kit = printed(Position.opening(replace(game, scenario=table)))
    assert NAMES[2] in kit.pages[0].text
    for page in (kit.page("Red"), kit.page("Unit cards")):
        # A computer with no font for 翼 prints an empty box in its place.
        for name in (*NAMES[0].split("翼"), *NAMES[1:]):
            assert name.replace(" ", "") in page.text.replace(" ", "")


def test_only_the_game_masters_pages_depend_on_what_is_hidden():
    game = load_game("steam/back-for-tea")
    party = tuple(placed for placed in game.scenario.units if placed.side)
    empty = replace(game, scenario=structs.replace(game.scenario, units=party))
    hunted, quiet = (
        kit_of("steam/back-for-tea", "letter"),
        printed(Position.opening(empty), "letter"),
    )
    assert len(hunted.pages) > len(quiet.pages)
    for one, other in zip(hunted.pages, quiet.pages, strict=False):
        assert one.content == other.content
    secret = hunted.pages[len(quiet.pages)].text
    assert "Game master only" in secret
    assert "Triceratops" in secret


def test_seats_that_keep_secrets_from_each_other_are_briefed_apart():
    def own_units(sky, seat):
        seen = {key: model for key, model in sky.units.items() if model.seat == seat}
        return structs.replace(
            sky, units=seen, scenario=structs.replace(sky.scenario, objectives=())
        )

    game = load_game("pulp/mibutt-island")
    blind = replace(game, rules=replace(game.rules, view=own_units))
    kit = contents(Position.opening(blind), SHEETS["a4"])
    assert kit.cover.map.pins == []
    assert [each.seats for each in kit.briefings] == [[seat] for seat in game.scenario.seats()]
    for briefing in kit.briefings:
        assert {record.card.seat for record in briefing.records} == set(briefing.seats)
        assert len(briefing.map.pins) == len(briefing.records)


def test_a_save_prints_as_it_stands_with_each_sides_own_orders():
    match = duel()
    match.edit("r.wounds=1", "r.x=33.5", "turn=4")
    match.remove_unit("r2")
    match.order("dial:r", "4K")
    kit = printed(Position.present(match))
    assert "Turn 4 of 9: Set dials" in kit.pages[0].text
    assert "33.5 in" in kit.page("Red").text
    assert "removed" in kit.page("Red").text
    assert "Set the dial: 4K" in kit.page("Red").text
    assert "4K" not in kit.page("Blue").text + kit.pages[0].text
    assert "Orders wanted" in kit.page("Blue").text
    assert crosses(kit.page("Unit cards")) == 1


def test_a_save_in_mid_roll_says_what_is_in_hand():
    match = at_first_roll(duel())
    kit = contents(Position.present(match), SHEETS["a4"])
    assert "r attacks b: 1 x HMG" in kit.cover.notes["Declared, and still to resolve"]
    assert match.need.title in kit.masters.briefing


def test_a_roster_has_cards_and_no_table():
    match = Match.start(mapless_game("gempunks"), 1)
    match.add_unit({"type": "ship", "name": "Marigold"})
    kit = printed(Position.present(match))
    assert "1 unit on the roster" in kit.pages[0].text
    assert "The table is" not in kit.pages[0].text
    assert "Marigold" in kit.page("Unit cards").text


def test_a_rule_set_that_declares_nothing_gets_a_kit_over_its_picture():
    game = load_game("pulp/dogfight")
    plain = replace(game.rules, paper=lambda view: Paper())
    laid = read_map("table.png", picture(), width=72).picture
    kit = printed(Position.opening(replace(game, rules=plain, picture=laid)))
    assert [image.image.size for image in kit.pages[0].pdf.images] == [(300, 200)]
    assert "Phases" in kit.page("Reference").text
    assert len(kit.section("Reference")) == 1
    assert kit.page("Ruler").pieces
    assert {"Red", "Blue", "Unit cards", "Counters"} < set(kit.starts)


def test_pages_can_be_left_out_and_each_seat_gets_its_own_code():
    position = Position.opening(load_game("pulp/mibutt-island"))
    codes = {"navy": ["10", "01"], "gm": ["11", "11"]}
    edition = Edition.of(["counters, rules", "aids"], codes)
    kit = contents(position, SHEETS["a4"], edition)
    assert {b.seats[0]: b.code for b in kit.briefings if b.code} == {"navy": ["10", "01"]}
    assert {r.card.seat for r in kit.briefings[1].records} == {"navy"}
    pages = PdfReader(BytesIO(typeset(position, SHEETS["a4"], edition))).pages
    text = " ".join(page.extract_text() for page in pages)
    assert text.count("Scan to take this seat") == 1
    assert "Unit cards" in text
    assert "Counters" not in text
    with pytest.raises(BadInput, match="counters"):
        Edition.of(["counter"])


def test_a_long_name_loses_its_middle_and_any_alphabet_gives_a_mark():
    game = load_game("pulp/dogfight")
    names = ["Дракон Два", "The " + "Very " * 20 + "Long 2"]
    units = [
        structs.replace(u, name=name) for u, name in zip(game.scenario.units, names, strict=False)
    ]
    kit = printed(
        Position.opening(replace(game, scenario=structs.replace(game.scenario, units=units)))
    )
    assert re.search(r"The Very.{0,25}….{0,15}Long 2", kit.page("Dials").text)
    assert "ДД" in kit.page("Counters").text


def test_a_hunt_with_no_camp_speaks_of_none():
    game = load_game("steam/back-for-tea")
    sides = tuple(structs.replace(side, briefing="") for side in game.scenario.sides)
    bare = replace(game, scenario=structs.replace(game.scenario, terrain=(), sides=sides))
    kit = contents(Position.opening(bare), SHEETS["a4"])
    assert kit.briefings[0].notes["Objectives"] == [
        "Take 8 points of trophies. Each hunter who is lost costs 2."
    ]


def test_a_reinforcement_has_a_card_a_counter_a_place_and_a_time_for_those_who_know_of_it():
    position = Position.opening(start("gempunks", "arrives = 3").game)
    pages = [page.text for page in printed(position).pages]
    briefing, masters = [text for text in pages if "Latecomer" in text]
    assert re.search(r"Them.*Latecomer is set out on turn 3.*500 m", briefing)
    assert re.match("Game master only.*Toughness", masters)
    assert "Hidden counters" in pages[-1]
