"""A map goes out as Universal VTT and comes back."""

import base64
import io
import json

import pytest
from PIL import Image

from game.files.catalogue import find_map
from game.files.exporters.floor import Floor
from game.files.exporters.maps import export_map
from game.files.exporters.options import ExportOptions
from game.files.formats.maps import read_map
from game.files.importers.convert import import_map, save_import
from game.files.importers.result import ImportOptions
from game.grid.hexes import Hex
from game.model.scenario import Scenario
from game.model.token import Cast
from game.space.layout import layout_of
from tests.builders import RULES, board, lamp, wall


def rooms(on, hexes=None):
    """The sets of hexes that no wall or door parts."""
    layout, found = layout_of(on, RULES).with_open(frozenset()), set()
    left = {cell for cell in hexes or on.grid.hexes() if layout.standable(cell)}
    while left:
        room = [left.pop()]
        for cell in room:
            near = [other for other in on.grid.neighbours(cell) if other in left and is_joined(layout, cell, other)]
            left.difference_update(near)
            room += near
        found.add(frozenset(room))
    return found


def is_joined(layout, a, b):
    return layout.step_cost(a, b) is not None and not layout.doors_crossed(a, b)


def doors(on):
    return [(each.points, each.id in on.open_doors) for each in on.walls if each.kind == "door"]


def exported(scenario, folder, **options):
    made = export_map(scenario, RULES, folder / "map.dd2vtt", ExportOptions(hex_pixels=20, **options))
    made.write()
    return list(made.files)


def cabins(orientation):
    """Two rooms in the open, with a door between them, a bent one that stands open, and a window."""
    lines = [
        ("steel", (10.5, 10.5), (10.5, 4.5), (2.5, 4.5), (2.5, 10.5)),
        ("door", (2.5, 10.5), (2.5, 13.5), (2.5, 16.5)),
        ("steel", (2.5, 16.5), (2.5, 22.5), (18.5, 22.5), (18.5, 13.5)),
        ("window", (18.5, 13.5), (18.5, 7.5)),
        ("steel", (18.5, 7.5), (18.5, 4.5), (10.5, 4.5)),
        ("door", (10.5, 10.5), (10.5, 16.5)),
        ("steel", (10.5, 16.5), (10.5, 22.5)),
    ]
    way = 1 if orientation == "pointy" else -1
    walls = (wall(kind, *(point[::way] for point in points)) for kind, *points in lines)
    return board(*(12, 10)[::way], *walls, lamp("D4", 1, 4), orientation=orientation, light="dark", open_doors=[2])


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_rooms_doors_and_lamps_come_back_on_the_same_hexes(orientation, tmp_path):
    on = cabins(orientation)
    (path,) = exported(Scenario("Cabins", on), tmp_path)
    back = import_map(path, RULES, Cast()).scenario.board
    assert len(rooms(on)) == 3
    assert (back.grid, back.light, back.lamps) == (on.grid, on.light, on.lamps)
    assert (rooms(back), doors(back)) == (rooms(on), doors(on))
    assert [each.kind for each in back.walls].count("window") == 1


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_the_formats_own_fields_are_enough_to_close_the_rooms(orientation, tmp_path):
    (path,) = exported(Scenario("Cabins", cabins(orientation)), tmp_path)
    content = json.loads(path.read_text())
    del content["hex_grid"]
    path.write_text(json.dumps(content))
    back = import_map(path, RULES, Cast(), ImportOptions(orientation=orientation)).scenario.board
    assert len([room for room in rooms(back) if len(room) > 15]) == 3
    assert [is_open for _, is_open in doors(back)].count(False) == 1
    size, pixels = content["resolution"]["map_size"], content["resolution"]["pixels_per_grid"]
    assert Image.open(io.BytesIO(base64.b64decode(content["image"]))).size == (size["x"] * pixels, size["y"] * pixels)


@pytest.mark.parametrize("name", ["derelict", "marigold"])
def test_each_deck_of_a_bundled_map_keeps_its_rooms_and_doors(name, tmp_path):
    scenario = read_map(find_map(name), RULES)
    on, count = scenario.board, 0
    for deck, path in enumerate(exported(scenario, tmp_path, secrets=True)):
        back, first = import_map(path, RULES, Cast()).scenario.board, on.grid.band(deck)[0]
        lowered = {frozenset(Hex(column, row + first) for column, row in room) for room in rooms(back)}
        assert lowered == rooms(on, Floor(scenario, RULES, deck).hexes)
        count += len(doors(back))
    assert count == len(doors(on)) > 0


def test_a_file_of_ours_that_was_spoilt_still_gives_a_map_that_opens(tmp_path):
    (path,) = exported(Scenario("Cabins", cabins("pointy")), tmp_path)
    content = json.loads(path.read_text())
    content["lights"][0]["position"]["x"] = -5
    for width in (content["resolution"]["map_size"]["x"], 0):
        content["resolution"]["map_size"]["x"] = width
        path.write_text(json.dumps(content))
        back = import_map(path, RULES, Cast())
        assert "import.lights_outside" in [message.key for message in back.left_out]
        save_import(back, tmp_path / "back.toml", force=True)
        assert read_map(tmp_path / "back.toml").board.backdrop
