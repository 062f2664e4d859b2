import math

import pytest

from game.grid.hexes import Hex
from game.model.board import Light
from game.model.ruleset import Cover
from game.rules.cover import trace
from game.space.layout import layout_of
from tests.builders import RULES
from tests.files.importers.foreign_files import b64, board_of, complaint, imported, picture, uvtt, words

ROOM = [(1, 1), (7, 1), (7, 5), (1, 5), (1, 1)]


def in_squares(board, point, size=(8, 6)):
    first, last = board.backdrop.top_left, board.backdrop.bottom_right
    return tuple((point[axis] - first[axis]) / (last[axis] - first[axis]) * size[axis] for axis in (0, 1))


def hex_near(board, *square):
    return min(board.grid.hexes(), key=lambda cell: math.dist(square, in_squares(board, board.grid.centre(cell))))


def sees(board, a, b, opened=False):
    layout = layout_of(board, RULES)
    return layout.with_open(layout.door_ids if opened else frozenset()).sees(hex_near(board, *a), hex_near(board, *b))


def doors_of(board):
    return [wall for wall in board.walls if wall.kind == "door"]


@pytest.mark.parametrize(
    ("options", "size"),
    [({}, (8, 7)), ({"orientation": "flat"}, (9, 6)), ({"hexes_per_square": 2}, (16, 14))],
)
def test_walls_lie_on_the_picture_where_the_file_puts_them(tmp_path, options, size):
    board = board_of(uvtt(tmp_path, walls=[ROOM]), **options)
    assert (board.grid.columns, board.grid.rows) == size
    for point, square in zip(board.walls[0].points, ROOM, strict=True):
        assert in_squares(board, point) == pytest.approx(square, abs=0.01)


def test_the_origin_is_subtracted_from_walls_doors_props_and_lights_alike(tmp_path):
    def moved(dx, dy):
        def shift(points):
            return [(x + dx, y + dy) for x, y in points]

        parts = {"walls": [shift(ROOM)], "doors": [shift([(1, 2), (1, 3)])], "props": [shift([(3, 3), (4, 4)])]}
        return board_of(uvtt(tmp_path, origin=(dx, dy), lights=[((5 + dx, 2 + dy), 4)], **parts))

    assert moved(16, -8) == moved(0, 0)


def test_walls_are_clipped_to_the_picture_and_those_outside_are_reported(tmp_path):
    result = imported(uvtt(tmp_path, walls=[[(4, -9), (4, 30)], [(20, 0), (20, 5)], [(2, 2), (2, 2)]]))
    board = result.scenario.board
    [wall] = board.walls
    assert [in_squares(board, point)[1] for point in wall.points] == pytest.approx([0, 6], abs=0.01)
    assert "1 wall or door outside the picture" in words(result.left_out)


def test_hexes_past_the_edge_of_a_picture_of_odd_size_are_no_way_round_its_walls(tmp_path):
    board = board_of(uvtt(tmp_path, (7.5, 6), walls=[[(0, 3), (7.5, 3)]]))
    layout = layout_of(board, RULES)
    beyond = [cell for cell in board.grid.hexes() if board.grid.centre(cell)[0] >= board.backdrop.bottom_right[0]]
    assert beyond
    assert not any(layout.standable(cell) for cell in beyond)


def test_a_wall_that_stops_just_short_of_the_edge_reaches_it(tmp_path):
    board = board_of(uvtt(tmp_path, walls=[[(4, 0.1), (4, 5)]]))
    assert [in_squares(board, point)[1] for point in board.walls[0].points] == pytest.approx([0, 5], abs=0.01)


def test_ends_that_nearly_meet_are_welded_and_a_real_opening_is_not(tmp_path):
    result = imported(uvtt(tmp_path, walls=[[*ROOM[:4], (1, 1.1)], [(4, 1.08), (4, 4)]]))
    room, partition = result.scenario.board.walls
    assert room.points[0] == room.points[-1]
    assert partition.points[0] in room.points
    assert partition.points[-1] not in room.points
    assert "2 gaps between wall ends closed" in words(result.taken)


def test_a_wall_drawn_through_a_door_is_cut(tmp_path):
    board = board_of(uvtt(tmp_path, walls=[[(4, 0), (4, 6)]], doors=[((4, 2), (4, 4))]))
    assert not sees(board, (2, 3), (6, 3))
    assert sees(board, (2, 3), (6, 3), opened=True)


def test_a_door_and_its_frame_make_one_door(tmp_path):
    result = imported(uvtt(tmp_path, doors=[((4, 2.1), (4, 2.9)), ((4.02, 3), (4.02, 2))]))
    assert len(doors_of(result.scenario.board)) == 1
    assert "1 door that doubles another" in words(result.left_out)


def test_two_narrow_leaves_make_one_door_and_two_wide_ones_stay_two(tmp_path):
    for width, count in ((0.5, 1), (1, 2)):
        leaves = [((4, 3 - width), (4, 3)), ((4, 3 + width), (4, 3))]
        assert len(doors_of(board_of(uvtt(tmp_path, doors=leaves)))) == count


@pytest.mark.parametrize("at", [1.4, 1.7, 2.1, 2.4])
def test_a_narrow_door_in_a_wall_with_two_faces_can_be_walked(tmp_path, at):
    left = [(0, 2.9), (at, 2.9), (at, 3.1), (0, 3.1)]
    right = [(8, 2.9), (at + 0.4, 2.9), (at + 0.4, 3.1), (8, 3.1)]
    board = board_of(uvtt(tmp_path, walls=[left, right], doors=[((at, 3), (at + 0.4, 3))]))

    def crossings(layout):
        sides = {cell: in_squares(board, board.grid.centre(cell))[1] < 3 for cell in board.grid.hexes()}
        return sum(sides[cell] != sides[other] for cell in sides for other, _ in layout.steps(cell))

    shut = layout_of(board, RULES)
    assert crossings(shut) == 0
    assert crossings(shut.with_open(shut.door_ids)) > 0


def test_a_door_that_leads_into_a_cupboard_without_a_hex_is_reported(tmp_path):
    cupboard = [(3, 3), (3, 3.2), (3.5, 3.2), (3.5, 3)]
    result = imported(uvtt(tmp_path, walls=[cupboard], doors=[((3, 3), (3.5, 3))]))
    assert "No step goes through the door near" in words(result.advice)


def test_a_door_near_the_edge_has_a_hex_on_its_far_side(tmp_path):
    board = board_of(uvtt(tmp_path, walls=[[(0, 0.2), (3, 0.2)], [(4, 0.2), (8, 0.2)]], doors=[((3, 0.2), (4, 0.2))]))
    assert in_squares(board, board.grid.centre(Hex(3, 0)))[1] < 0.2


@pytest.mark.parametrize(
    ("choice", "kind", "is_open"), [("open", "door", True), ("closed", "door", False), ("window", "window", False)]
)
def test_a_portal_that_is_not_closed_becomes_what_was_asked(tmp_path, choice, kind, is_open):
    board = board_of(uvtt(tmp_path, doors=[((4, 2), (4, 3), False)]), open_portals=choice)
    assert [(wall.kind, wall.id in board.open_doors) for wall in board.walls] == [(kind, is_open)]


def test_a_prop_gives_cover_and_hides_nothing(tmp_path):
    board = board_of(uvtt(tmp_path, props=[[(5, 2), (6, 2), (6, 4), (5, 4), (5, 2.01)]]))
    assert board.walls[0].points[0] == board.walls[0].points[-1]
    assert trace(layout_of(board, RULES), hex_near(board, 1, 3), hex_near(board, 7, 3)).cover is Cover.HINDERING


def test_a_cave_of_many_tiny_segments_becomes_one_closed_wall_of_few(tmp_path):
    ring = [(4 + 2.5 * math.cos(n * math.tau / 600), 3 + 2.5 * math.sin(n * math.tau / 600)) for n in range(600)]
    [wall] = board_of(uvtt(tmp_path, walls=[[ring[n - 1], ring[n]] for n in range(600)])).walls
    assert wall.points[0] == wall.points[-1]
    assert 12 < len(wall.points) < 60


@pytest.mark.parametrize("y", [1.3, 1.9, 2.6, 3.3])
def test_a_light_against_a_wall_stays_in_its_room(tmp_path, y):
    board = board_of(uvtt(tmp_path, walls=[[(4, 0), (4, 6)]], lights=[((3.98, y), 5)]))
    [lamp] = board.lamps
    assert 3 < in_squares(board, board.grid.centre(lamp.at))[0] < 4
    assert (lamp.bright, lamp.dim) == (3, 5)


def test_a_light_outside_the_picture_is_left_out(tmp_path):
    result = imported(uvtt(tmp_path, lights=[((-1, 2), 4)]))
    assert not result.scenario.board.lamps
    assert "1 light outside" in words(result.left_out)


@pytest.mark.parametrize(
    ("colour", "lit", "light"),
    [
        ("ffffffff", True, Light.BRIGHT),
        ("ff707070", True, Light.DIM),
        ("FF101010", True, Light.DARK),
        ("101010", True, Light.DARK),
        ("ff101010", False, Light.DIM),
    ],
)
def test_the_ambient_colour_sets_the_light_but_a_map_without_lamps_is_never_dark(tmp_path, colour, lit, light):
    path = uvtt(tmp_path, lights=[((2, 2), 3)] * lit, environment={"ambient_light": colour})
    assert board_of(path).light is light


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_picture_is_kept_byte_for_byte(tmp_path, kind):
    data = picture(32, 24, kind)
    assert board_of(uvtt(tmp_path, image=b64(data))).backdrop.picture.data == data


def test_a_file_without_a_picture_gives_its_walls_and_says_so(tmp_path):
    result = imported(uvtt(tmp_path, walls=[ROOM], image="", format=1.0))
    assert result.scenario.board.backdrop is None
    assert len(result.scenario.board.walls) == 1
    assert "the file holds none" in words(result.left_out)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"resolution": {}}, "the key “map_size” is missing"),
        ({"size": (0, 6), "image": ""}, "at least one hex wide"),
    ],
)
def test_damage_is_named_with_its_file_and_place(tmp_path, damage, cause):
    message = complaint(uvtt(tmp_path, **damage))
    assert "plan.dd2vtt" in message
    assert cause in message


def test_a_tangle_is_refused_before_its_walls_are_mended_unless_it_is_off_the_picture(tmp_path, monkeypatch):
    def tangle(left):
        return [[(left + n / 1000, 1), (left + 1 - n / 1000, 2)] for n in range(900)]

    assert not board_of(uvtt(tmp_path, walls=tangle(20))).walls
    monkeypatch.setattr("game.files.importers.uvtt.mended", None)
    assert "crowd" in complaint(uvtt(tmp_path, walls=tangle(1)))
