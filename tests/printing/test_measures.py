"""What is cut out, measured from the PDF itself."""

from itertools import combinations
from math import dist

import pytest
import shapely

from fullsteam.engine.geometry import bearing, in_arc, offset, relative, turn_to
from fullsteam.files.document import Document
from fullsteam.files.scenarios import find_scenario, load_game, read_game
from fullsteam.printing.kit.position import Position
from tests.printing.pages import kit_of, printed

USUAL_TEMPLATES = (
    "templates.straight=40 mm",
    "templates.banks=80 mm,130 mm,180 mm",
    "templates.turns=35 mm,62.5 mm,90 mm",
)
both_papers = pytest.mark.parametrize("paper", ["a4", "letter"])


def mm(expected):
    return pytest.approx(expected, abs=0.2)


def middle(a, b):
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def sides_of(piece):
    """The two long edges of a strip or a fan, both running the same way."""
    points = piece.points
    return points[: len(points) // 2], points[len(points) // 2 :][::-1]


def flown(piece, base=40):
    """Where a template takes a base, as a player lays it: forward, and to the right."""
    left, right = sides_of(piece)
    start, end = middle(left[0], right[0]), middle(left[-1], right[-1])
    before, after = bearing(*left[0], *right[0]) - 90, bearing(*left[-1], *right[-1]) - 90
    return relative(*offset(*start, before, -base / 2), before, *offset(*end, after, base / 2))


def spans(shape):
    box = shapely.oriented_envelope(shape).exterior.coords
    return sorted([dist(box[0], box[1]), dist(box[1], box[2])])


@both_papers
@pytest.mark.parametrize(
    ("label", "end"),
    [
        ("1 straight", (80, 0)),
        ("2 straight", (120, 0)),
        ("3 straight", (160, 0)),
        ("4 straight", (200, 0)),
        ("5 straight", (240, 0)),
        ("1 bank", (90.711, 37.574)),
        ("2 bank", (126.066, 52.218)),
        ("3 bank", (161.421, 66.863)),
        ("1 turn", (55, 55)),
        ("2 turn", (82.5, 82.5)),
        ("3 turn", (110, 110)),
    ],
)
def test_a_template_takes_a_base_where_the_referee_does(paper, label, end):
    kit = kit_of("pulp/mibutt-island", paper, *USUAL_TEMPLATES)
    (piece,) = filter(None, [page.piece(label) for page in kit.section("Templates")])
    assert flown(piece) == mm(end)


@both_papers
def test_every_page_to_cut_has_true_bars_and_pieces_clear_of_each_other(paper):
    kit = kit_of("pulp/mibutt-island", paper, *USUAL_TEMPLATES)
    assert kit.pages[0].size == mm({"a4": (210, 297), "letter": (215.9, 279.4)}[paper])
    for heading in ("Dials", "Templates", "Ranges and arcs", "Counters"):
        for page in kit.section(heading):
            bars = [spans(s.area) for s in page.strokes if len(s.points) in (4, 5) and s.area.area]
            assert mm([1.6, 100]) in bars
            assert mm([1.6, 101.6]) in bars
    for page in (*kit.section("Dials"), *kit.section("Templates")):
        printable = shapely.box(11.9, 11.9, page.size[0] - 11.9, page.size[1] - 16.9)
        assert page.pieces
        assert all(printable.contains(piece.area) for piece in page.pieces)
        assert all(a.area.distance(b.area) > 1 for a, b in combinations(page.pieces, 2))


@both_papers
def test_counters_are_the_size_of_their_bases(paper):
    pages = kit_of("pulp/mibutt-island", paper, *USUAL_TEMPLATES).section("Counters")
    sizes = [spans(piece.area) for page in pages for piece in page.pieces]
    for base in ([30, 30], [40, 40], [177.8, 177.8], [101.6, 203.2], [101.6, 304.8]):
        assert mm(base) in sizes


@both_papers
def test_a_ruler_in_parts_is_true_once_they_are_glued(paper):
    page = kit_of("pulp/mibutt-island", paper, *USUAL_TEMPLATES).page("Ranges and arcs")
    parts = [piece for piece in page.pieces if spans(piece.area) == mm([20, 21 * 25.4])][:3]
    flaps = [s.area for s in page.strokes if s.filled and _is_box(s, [10, 20])]
    # Each part draws the whole ruler behind a window, which opens at the left margin.
    hidden = [12 - part.area.bounds[0] for part in parts]
    first_flap = min(flap.bounds[0] for flap in flaps) - 12
    assert hidden == mm([0, first_flap, 2 * first_flap])
    top = parts[0].area.bounds[1]
    ticks = [s.points for s in page.strokes if len(s.points) == 2 and s.points[0][1] == mm(top)]
    inches = [a[0] - 12 for a, b in ticks if dist(a, b) == mm(4.5)]
    assert inches == mm([25.4 * inch for inch in range(22)])


def _is_box(stroke, size):
    return len(stroke.points) in (4, 5) and stroke.area.area > 0 and spans(stroke.area) == mm(size)


def test_house_rules_reshape_templates_and_arcs():
    settings = "templates.straight=30 mm", "fixed_arc=60", "templates.turn_angle=60"
    kit = kit_of("pulp/dogfight", "a4", *USUAL_TEMPLATES, *settings)
    templates, arcs = kit.page("Templates"), kit.page("Ranges and arcs")
    assert flown(templates.piece("4 straight")) == mm((160, 0))
    assert flown(templates.piece("3 turn")) == mm((107.942, 62.321))
    rim = arcs.piece("60° arc").points
    edges = sorted(zip(rim, rim[1:] + rim[:1], strict=True), key=lambda edge: dist(*edge))[-2:]
    (outer_right, inner_right), (inner_left, outer_left) = sorted(
        edges, key=lambda e: rim.index(e[0])
    )
    width = turn_to(bearing(*inner_left, *outer_left), bearing(*inner_right, *outer_right))
    assert width == pytest.approx(60, abs=0.02)
    assert dist(inner_left, inner_right) == mm(20)  # A sixth of the way round a 40 mm base.
    assert "changed" in templates.text


@both_papers
def test_the_arc_drawn_is_the_arc_judged(paper):
    page = kit_of("steam/back-for-tea", paper, "vehicles.ironclad.ports=350").page(
        "Ranges and arcs"
    )
    rose = page.piece("port").area
    centre = rose.centroid.coords[0]
    within = [s for s in page.strokes if s.filled and len(s.points) > 2 and s.area.area > 1]
    (port,) = [s.area for s in within if dist(s.points[0], centre) < 0.01]
    (arrow,) = [s for s in within if len(s.points) < 5 and rose.contains(s.area)]
    nose = bearing(*centre, *arrow.points[0])
    for side in (1, -1):
        directions = [350 + side * off for off in (22.4, 22.5, 22.6)]
        targets = [shapely.Point(offset(*centre, nose + each, 45)) for each in directions]
        on_paper = [port.distance(target) < 0.01 for target in targets]
        assert on_paper == [in_arc(350, 45, each) for each in directions] == [True, True, False]


@both_papers
def test_turning_circles_are_at_the_scale_that_the_page_states(paper):
    page = kit_of("gempunks/pirate-chase", paper).page("Turning circles")
    assert "Scale 1:1500" in page.text
    for metres in (30, 40):
        assert spans(page.piece(f"radius {metres} m").area) == mm([2 * metres / 1.5] * 2)
    outer, _ = sides_of(page.piece("radius 80 m"))
    assert dist(outer[0], outer[-1]) == mm(80 / 1.5 * 2**0.5)
    assert shapely.LineString(outer).length == mm(80 / 1.5 * 1.5708)


def test_a_scenario_may_choose_its_scale():
    text = find_scenario("gempunks/carriage-heist").read_text("utf-8")
    kit = printed(Position.opening(read_game(Document.parse("heist", "scale = 300\n" + text))))
    assert "at 1:300 is 300 by 100 cm" in kit.pages[0].text
    assert spans(kit.page("Turning circles").piece("radius 12 m").area) == mm([80, 80])


def test_a_dial_is_a_face_and_a_cover_whose_notch_shows_one_manoeuvre():
    page = kit_of("pulp/dogfight", "a4", *USUAL_TEMPLATES).page("Dials")
    cover, face = sorted(page.pieces[:2], key=lambda piece: piece.area.area)
    assert spans(face.area) == mm([50, 50])
    assert 2 * shapely.minimum_bounding_radius(cover.area) == mm(50)
    manoeuvres = len(load_game("pulp/dogfight").options.flights["stukasaur"].manoeuvres)
    ring = face.area.area * (1 - (12.5 / 25) ** 2)
    assert face.area.area - cover.area.area == pytest.approx(ring / manoeuvres, rel=0.02)
