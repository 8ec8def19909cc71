import io
import struct

import pytest
import shapely
from PIL import Image

from fullsteam import Match
from fullsteam.files.maps import Portal, read_map
from fullsteam.files.pictures import LONGEST_SIDE
from fullsteam.files.writing import MAP_FILE, scenario_text
from tests.files.samples import duel, encoded, game_of, picture, problems, vtt


def opened(laid):
    return Image.open(io.BytesIO(laid.picture.data))


def near(colour):
    return pytest.approx(colour, abs=6)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_a_picture_takes_its_height_from_its_shape(form):
    laid = read_map("table", picture(form=form), width=72)
    assert (laid.width, laid.height, laid.picture.media_type) == (72, 48, "image/jpeg")
    assert (opened(laid).format, opened(laid).size) == ("JPEG", (300, 200))
    assert opened(laid).getpixel((10, 10)) == near((255, 0, 0))


def test_a_large_picture_is_shrunk_whole():
    image = opened(read_map("table.png", picture((5000, 1000)), width=72))
    assert image.size == (LONGEST_SIDE, 819)
    assert all(image.getpixel((4090, y)) == near((0, 0, 255)) for y in range(819))


def test_a_photograph_is_set_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "The photographer"})  # Turn it right; the artist.
    laid = read_map("photo.jpg", encoded(Image.open(io.BytesIO(picture())), "JPEG", exif=exif), 40)
    assert laid.height == 60
    assert opened(laid).getpixel((190, 10)) == near((255, 0, 0))
    assert not opened(laid).getexif()


@pytest.mark.parametrize(
    ("mode", "ink", "seen"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0), ("LA", (0, 128), 127)],
)
def test_clear_and_deep_pictures_look_as_they_did(mode, ink, seen):
    laid = read_map("table.png", encoded(Image.new(mode, (8, 8), ink)), width=1)
    assert opened(laid).getpixel((4, 4)) == near((seen,) * 3)


def test_a_cropped_map_has_its_origin_subtracted():
    laid = read_map("keep.dd2vtt", vtt(), cell=1)
    assert laid.walls[0][0] == (5, 1)
    assert laid.portals == (Portal(((5, 3), (5, 4)), True), Portal(((5, 5), (5, 6)), False))
    assert (laid.width, laid.height, len(laid.walls)) == (12, 8, 3)


def test_a_width_gives_the_cell():
    laid = read_map("keep.uvtt", vtt(), width=18)
    assert laid == read_map("keep.uvtt", vtt().decode().encode("utf-16"), cell=1.5)
    assert (laid.walls[0][0], laid.picture.height) == ((7.5, 1.5), 12)


@pytest.mark.parametrize(
    ("doors", "blocked"),
    [("as-drawn", [True, False]), ("open", [False, False]), ("closed", [True, True])],
)
def test_walls_become_thin_areas_on_the_map(doors, blocked):
    areas = [shapely.Polygon(o) for o in read_map("keep.uvtt", vtt(), cell=1).outlines(0.2, doors)]
    solid = shapely.union_all(areas)
    assert all(area.is_valid for area in areas)
    assert shapely.box(0, 0, 12, 8).covers(solid)
    assert solid.covers(shapely.LineString([(7, 2), (10, 2), (10, 5), (7, 5), (7, 2)]))
    assert not solid.intersects(shapely.box(7.11, 2.11, 9.89, 4.89))
    assert [solid.covers(shapely.Point(5, y)) for y in (3.5, 5.5)] == blocked


@pytest.mark.parametrize(
    ("name", "data", "scale", "message"),
    [
        ("a.png", picture(), {}, "Give its real width"),
        ("a.png", picture(), {"width": 0}, "must be more than 0"),
        ("a.png", picture()[:200], {"width": 1}, "is damaged or cut short"),
        ("a.png", b"%PDF-1.7", {"width": 1}, "is not a picture"),
        ("a.uvtt", vtt(), {}, "has no scale"),
        ("a.uvtt", vtt(), {"width": 1, "cell": 1}, "either its cell"),
        ("a.uvtt", vtt()[:200], {"cell": 1}, "is not a Universal VTT file"),
        ("a.uvtt", vtt(portals=[{"bounds": [{"x": 1}]}]), {"cell": 1}, "portals[0].bounds[0]"),
        ("a.uvtt", vtt(image="abcde"), {"cell": 1}, "image: is not base64"),
        ("a.uvtt", vtt(resolution={"map_size": {"x": 0, "y": 1}}), {"cell": 1}, "map_size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_by_name(name, data, scale, message):
    [found] = problems(read_map, name, data, **scale)
    assert found.startswith(name)
    assert message in found


FILES = {"sea.png": picture(), "keep.dd2vtt": vtt()}


@pytest.mark.parametrize(
    ("top", "table", "laid"),
    [
        ('map = { file = "sea.png", width = "152,4 cm" }', (60, 40), (60, 40)),
        ('width = 30\nmap.file = "sea.png"', (30, 20), (30, 20)),
        ('width = 90\nmap = { file = "sea.png", width = 60, height = 48 }', (90, 48), (60, 48)),
        ('map = { file = "keep.dd2vtt", cell = "2 in" }', (24, 16), (24, 16)),
    ],
)
def test_the_table_and_its_map_take_their_size_from_each_other(top, table, laid):
    game = game_of(duel(top), attachments=FILES)
    assert (game.scenario.width, game.scenario.height) == table
    assert (game.picture.width, game.picture.height) == laid


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('file = "sea.png", widht = 3', "map.widht: unknown key 'widht'. Did you mean 'width'?"),
        ('file = "sea.png", width = "1,500 m"', "map.width: '1,500' is ambiguous"),
        ('file = "keep.dd2vtt", cell = 1, walls = "rock"', "unknown value 'rock'"),
        ('file = "keep.dd2vtt", cell = 1, doors = "open"', "mean nothing without walls."),
        ('file = "keep.dd2vtt", cell = 1, height = 3', "cannot be stretched."),
    ],
)
def test_no_key_of_a_map_is_ignored(keys, message):
    [found] = problems(game_of, duel(f"map = {{ {keys} }}"), attachments=FILES)
    assert found.startswith("duel.toml, line 2, map")
    assert message in found


def test_walls_become_terrain_that_is_written_out_with_the_scenario():
    text = """
        ruleset = "steam"
        map = { file = "keep.dd2vtt", cell = "2 in", walls = "steep", thickness = "0.5 in" }
        sides = [{ id = "party" }]
        units = [{ type = "hunter", side = "party", x = 2, y = 2 }]
        terrain = [{ type = "camp", points = [[0, 0], [4, 0], [4, 4]] }]
    """
    game = game_of(text, attachments=FILES)
    camp, wall, *others = game.scenario.terrain
    assert (camp.type, {each.type for each in (wall, *others)}) == ("camp", {"steep"})
    assert shapely.Polygon(wall.points).bounds == (9.75, 1.75, 10.25, 6.25)
    assert game_of(scenario_text(game), attachments={MAP_FILE: game.picture.data}) == game
    [message] = problems(game_of, text.replace("steep", "stepe"), attachments=FILES)
    assert message.startswith("duel.toml, line 3, map.walls: unknown value 'stepe'. Did you mean")


def test_a_map_is_measured_in_metres_where_the_rules_are():
    text = """
        ruleset = "gempunks"
        map = { file = "keep.dd2vtt", cell = "5 ft", walls = "wall" }
        sides = [{ id = "red" }, { id = "blue" }]
    """
    scenario = game_of(text, attachments=FILES).scenario
    assert (scenario.width, scenario.height) == (18.288, 12.192)
    assert shapely.Polygon(scenario.terrain[0].points).covers(shapely.Point(7.62, 1.524))


def test_the_picture_travels_inside_a_save(tmp_path):
    game = game_of(duel('map = { file = "sea.png", width = 72 }'), attachments=FILES)
    with Match.start(game, seed=1) as match:
        match.save_as(tmp_path / "game.fullsteam")
    with Match.open(tmp_path / "game.fullsteam") as match:
        assert match.game == game
    assert [path.name for path in tmp_path.iterdir()] == ["game.fullsteam"]


@pytest.mark.parametrize(
    ("keys", "laid"),
    [
        ("", ["steep"]),
        (', windows = "camp"', ["camp"]),
        (', windows = "none"', []),
        (', doors = "open"', []),
    ],
)
def test_a_portal_that_is_not_closed_is_a_window(keys, laid):
    text = f"""
        ruleset = "steam"
        map = {{ file = "keep.dd2vtt", cell = 1, walls = "steep"{keys} }}
        sides = [{{ id = "party" }}]
        units = [{{ type = "hunter", side = "party", x = 2, y = 2 }}]
        terrain = [{{ type = "camp", points = [[0, 0], [4, 0], [4, 4]] }}]
    """
    terrain, window = game_of(text, attachments=FILES).scenario.terrain, shapely.Point(5, 5.5)
    assert [each.type for each in terrain if shapely.Polygon(each.points).covers(window)] == laid


def test_an_odd_exif_tag_does_not_keep_a_photograph_from_being_set_upright():
    tags = [(0x0112, 3, 1, b"\6\0\0\0"), (0x011A, 2, 3, b"72\0\0")]  # A resolution, as text.
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)
    photograph = encoded(Image.open(io.BytesIO(picture())), "JPEG", exif=exif, dpi=(72, 72))
    assert read_map("photo.jpg", photograph, 40).height == 60


def test_avif():
    assert read_map("moor.avif", picture(form="AVIF"), 30).height == 20
    assert "moor.avif: is " in problems(read_map, "moor.avif", picture(form="AVIF")[:-40], 30)[0]
