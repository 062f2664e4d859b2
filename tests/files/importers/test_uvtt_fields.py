"""One odd field costs only itself."""

import math

import pytest

from tests.files.importers.foreign_files import b64, board_of, imported, picture, uvtt, uvtt_data, words, write_json, xy

WALL = [(4, 2), (2, 2), (2, 5), (7, 5), (7, 2), (5, 2)]
DOOR = {"bounds": [xy((4, 2)), xy((5, 2))], "closed": True}
LIGHT = {"position": xy((4, 4)), "range": 3}
SIZE = {"map_size": xy((8, 6)), "pixels_per_grid": 4}


def with_fields(folder, **fields):
    data = uvtt_data(walls=[WALL], portals=[DOOR]) | {"lights": [LIGHT]} | fields
    return imported(write_json(folder / "plan.uvtt", data))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"portals": [DOOR | {"closed": "ajar"}]}, "portals 1 > closed: expected"),
        ({"portals": [DOOR | {"closed": []}]}, "taken as closed"),
        ({"portals": [DOOR, {"bounds": []}]}, "portals 2 > bounds: a portal needs two ends"),
        ({"portals": [7, DOOR]}, "portals 1: expected"),
        ({"portals": [{"position": xy((4.5, 2)), "rotation": 0}]}, "placed by its middle"),
        ({"lights": [LIGHT, LIGHT | {"range": "far"}]}, "lights 2 > range"),
        ({"lights": [{"range": 2}, LIGHT]}, "“position” is missing"),
        ({"objects_line_of_sight": "none"}, "objects_line_of_sight: expected"),
        ({"objects_line_of_sight": [[0] * 100_002]}, "objects_line_of_sight: it holds more than the limit"),
        ({"objects_line_of_sight": [[xy((1 + n / 999, 1)), xy((2 - n / 999, 2))] for n in range(900)]}, "crowd"),
        ({"environment": {"ambient_light": "white"}}, "ambient_light: expected a colour"),
        ({"environment": []}, "environment: expected"),
        ({"resolution": SIZE | {"map_origin": "0,0"}}, "map_origin: expected"),
        ({"resolution": SIZE | {"map_size": xy((0, 0))}}, "worked out from the rest"),
        ({"resolution": SIZE | {"map_size": xy((9000, 9000))}}, "worked out from the rest"),
        ({"resolution": {"pixels_per_grid": 4}}, "“map_size” is missing"),
    ],
    ids=range(16),
)
def test_the_rest_of_the_map_comes_whole_and_the_report_names_the_field(tmp_path, fields, cause):
    result = with_fields(tmp_path, **fields)
    assert result.scenario.board == with_fields(tmp_path).scenario.board
    assert cause in words(result.left_out)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("maps/hold.jpg", "only names it (“maps/hold.jpg”)"),
        ("C:\\Mes cartes\\soute.PNG", "only names it"),
        ("https://example.org/hold.webp?v=2", "only names it"),
        ("not base64!", "image: the base64 data is damaged"),
        (b64(picture(32, 24)[:-30]), "the picture is damaged"),
        ({"data": 1}, "image: expected"),
    ],
    ids=range(6),
)
def test_a_picture_that_cannot_be_had_leaves_the_walls(tmp_path, image, cause):
    result = with_fields(tmp_path, image=image)
    assert result.scenario.board == with_fields(tmp_path, image="").scenario.board
    assert cause in words(result.left_out)


@pytest.mark.parametrize(("state", "is_open"), [([True], False), ([False, "true"], False), ([False], True)])
def test_a_list_of_states_is_closed_if_any_is(tmp_path, state, is_open):
    board = board_of(uvtt(tmp_path, portals=[DOOR | {"closed": state}]))
    assert [(wall.kind, wall.id in board.open_doors) for wall in board.walls] == [("door", is_open)]


@pytest.mark.parametrize(("x", "cause"), [("2,5", "this looks like a decimal comma"), (math.nan, "expected a number")])
def test_a_bad_point_costs_the_two_segments_that_end_at_it(tmp_path, x, cause):
    result = imported(uvtt(tmp_path, walls=[[(1, 1), (3, 1), (x, 3), (3, 5), (1, 5)]]))
    assert result.scenario.board == board_of(uvtt(tmp_path, walls=[[(1, 1), (3, 1)], [(3, 5), (1, 5)]]))
    assert f"line_of_sight 1 3 > x: {cause}" in words(result.left_out)


def test_a_file_with_neither_size_nor_picture_is_as_large_as_its_walls(tmp_path):
    board = with_fields(tmp_path, resolution=None, image="").scenario.board
    assert board == with_fields(tmp_path, image="").scenario.board


@pytest.mark.parametrize("resolution", [None, "8x6", [SIZE], {}, {"map_size": 0, "pixels_per_grid": 0}], ids=range(5))
def test_a_resolution_that_cannot_be_read_costs_only_the_picture(tmp_path, resolution):
    result = with_fields(tmp_path, resolution=resolution)
    assert result.scenario.board == with_fields(tmp_path, image="").scenario.board
    assert "nothing says where it lies" in words(result.left_out)


def test_lights_past_the_limit_and_a_flood_of_faults_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("game.model.limits.LAMPS", 3)
    result = with_fields(tmp_path, lights=[LIGHT] * 5, portals=[0] * 14)
    assert len(result.scenario.board.lamps) == 3
    assert "2 lights past the limit" in words(result.left_out)
    assert "4 more unreadable fields" in words(result.left_out)
