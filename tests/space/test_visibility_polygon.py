from random import Random

import pytest
import shapely

from game.grid import polygon
from game.space.layout import layout_of
from game.space.visibility import MARGIN, visibility_polygon
from tests.builders import RULES, H, board, random_board, terrain, wall
from tests.rules.slow_sight import SlowBoard


def region(on, source):
    return shapely.Polygon(visibility_polygon(layout_of(on, RULES), source))


def test_with_no_walls_the_whole_map_and_its_margin_are_in_view():
    empty = board()
    whole = shapely.box(*empty.grid.bounds()).buffer(MARGIN, join_style="mitre")
    assert region(empty, H("C2")).symmetric_difference(whole).area == pytest.approx(0, abs=1)


def test_from_inside_a_room_the_region_is_the_room_until_its_door_opens():
    walls = (
        wall("steel", (9.5, 7), (9.5, 10), (0.5, 10), (0.5, 1), (9.5, 1), (9.5, 5)),
        wall("door", (9.5, 5), (9.5, 7)),
    )
    assert region(board(12, 7, *walls), H("B3")).area == pytest.approx(900 * 900)
    assert region(board(12, 7, *walls, open_doors=[2]), H("B3")).contains(shapely.Point(2000, 600))


def test_nothing_is_in_view_from_inside_a_solid_hex():
    assert region(board(5, 5, terrain("solid", "B2")), H("B2")).is_empty


@pytest.mark.parametrize("batch", [3, 500])
def test_a_point_is_in_the_region_exactly_when_the_line_to_it_is_clear(batch, monkeypatch, long):
    monkeypatch.setattr(polygon, "_FIRST_BATCH", batch)
    monkeypatch.setattr(polygon, "_BATCH", batch)
    for seed in range(1000 if long else 25):
        rng = Random(seed * batch)
        on = random_board(rng, walls=40)
        layout, slow = layout_of(on, RULES), SlowBoard(on, RULES)
        source = rng.choice([cell for cell in on.grid.hexes() if layout.standable(cell)])
        seen, (left, top, right, bottom) = region(on, source), on.grid.bounds()
        for _ in range(60):
            point = rng.randint(left, right), rng.randint(top, bottom)
            if seen.boundary.distance(shapely.Point(point)) > 0.01:
                assert seen.contains(shapely.Point(point)) != slow.blocked(on.grid.centre(source), point)
