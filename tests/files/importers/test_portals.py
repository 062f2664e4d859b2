import pytest

from tests.files.importers.foreign_files import board_of, imported, uvtt, words

HULL = [(1, 1), (7, 1), (7, 5), (1, 5), (1, 1)]
BULKHEAD = [(4, 1), (4, 5)]


def openings(board):
    """From left to right."""
    walls = sorted((wall for wall in board.walls if wall.kind != "steel"), key=lambda wall: sorted(wall.points))
    return ["open" if wall.id in board.open_doors else wall.kind for wall in walls]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("choice", ["auto", "window"])
@pytest.mark.parametrize(
    ("spans", "count"),
    [
        ([(2, 3, False), (2, 3, True)], 1),  # a frame and its door
        ([(2, 3, False), (2.1, 2.9, True)], 1),
        ([(2, 2.5, False), (2.5, 3, True)], 1),  # two leaves
        ([(2, 3, False), (3, 4, True)], 2),
        ([(2, 4, False), (2, 3, False), (3, 4, True)], 1),
    ],
)
def test_a_doorway_with_any_closed_leaf_is_shut(tmp_path, spans, count, choice, order):
    doors = [((a, 1), (b, 1), closed) for a, b, closed in spans[::order]]
    assert openings(board_of(uvtt(tmp_path, walls=[HULL], doors=doors), open_portals=choice)) == ["door"] * count


def test_an_open_door_round_the_corner_from_a_closed_one_stays_open(tmp_path):
    doors = [((3, 1), (4, 1), True), ((4, 1), (4, 2), False)]
    assert openings(board_of(uvtt(tmp_path, walls=[HULL, BULKHEAD], doors=doors))) == ["door", "open"]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("hull", [HULL, [(0, 0), (8, 0), (8, 6), (0, 6), (0, 0)]], ids=["inside", "on the edge"])
def test_an_open_portal_is_a_window_in_the_hull_and_a_door_within(tmp_path, hull, orientation):
    (left, top), _, (right, bottom), *_ = hull
    doors = [((x, 2), (x, 3), False) for x in (left, 4, right)] + [((5, bottom), (5.5, bottom), False)]
    result = imported(uvtt(tmp_path, walls=[hull, [(4, top), (4, bottom)]], doors=doors), orientation=orientation)
    assert openings(result.scenario.board) == ["window", "open", "window", "window"]
    assert "3 open portals in the outer hull became windows" in words(result.advice)


def test_it_is_a_door_when_told_so(tmp_path):
    path = uvtt(tmp_path, walls=[HULL], doors=[((1, 2), (1, 3), False)])
    assert openings(board_of(path, open_portals="open")) == ["open"]


def test_a_door_onto_a_corridor_that_leaves_the_map_is_no_window(tmp_path):
    walls = [[(0, 3), (20, 3)], [(0, 4), (20, 4)], [(8, 3), (8, 1), (12, 1), (12, 3)]]
    assert openings(board_of(uvtt(tmp_path, (20, 6), walls=walls, doors=[((10, 3), (11, 3), False)]))) == ["open"]
