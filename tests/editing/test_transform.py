import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from game.editing.excess import excess
from game.editing.transform import mapped, mirror, reoriented, resized, shift
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.scenario import Objective, Scenario
from game.rules.cover import trace
from game.space.geometry import hex_at
from game.space.layout import layout_of
from tests.builders import RULES, H, board, hexes, lamp, random_board, terrain, token, wall


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirror_takes_centres_to_centres_and_twice_is_nothing(orientation, axis):
    grid, rng = Grid(20, 20, orientation), random.Random(4)
    for _ in range(60):
        points = [grid.centre(Hex(rng.randrange(20), rng.randrange(20))) for _ in range(3)]
        points.append((rng.randrange(3000), rng.randrange(3000)))

        def mirrored(points):
            xs, ys = zip(*points, strict=True)
            return list(map(mirror(grid, (min(xs), min(ys), max(xs), max(ys)), axis), points))

        once = mirrored(points)
        assert all(grid.centre(hex_at(grid, point)) == point for point in once[:3])
        assert once[0][axis] - once[1][axis] == points[1][axis] - points[0][axis]
        assert mirrored(once) == points


def test_a_shape_moved_by_an_odd_number_of_rows_keeps_its_shape():
    drawn = Scenario("", board(12, 7, terrain("crate", "B1", "B2", "C1")))
    moved = mapped(drawn, shift(drawn.board.grid, H("B1"), H("B2")))
    assert moved.board.terrain[0].hexes == hexes("B2", "C3", "C2")


@pytest.mark.parametrize("seed", range(6))
def test_turning_to_the_other_orientation_keeps_every_distance_and_cover(seed):
    drawn = random_board(random.Random(seed), 7, 6)
    tokens = tuple(replace(token(f"T{n}", "crew", cell), id=n) for n, cell in enumerate(drawn.grid.hexes()))[::2]
    other = "flat" if drawn.grid.orientation == "pointy" else "pointy"
    turned = reoriented(Scenario("", drawn, tokens), other)
    assert turned.board.grid.orientation == other
    assert all(each.at in turned.board.grid for each in turned.tokens)

    def facts(on, placed):
        layout = layout_of(on, RULES)
        return [(on.grid.distance(a.at, b.at), trace(layout, a.at, b.at).cover) for a, b in combinations(placed, 2)]

    assert facts(turned.board, turned.tokens) == facts(drawn, tokens)


def test_turning_there_and_back_changes_nothing_when_the_rows_are_odd():
    drawn = Scenario("", board(12, 7, wall("steel", (1.5, 1.5), (8.5, 4.5)), terrain("crate", "B2"), lamp("C5")))
    assert reoriented(reoriented(drawn, "flat"), "pointy") == drawn


def test_a_blank_map_keeps_its_columns_and_rows_in_either_orientation():
    assert reoriented(Scenario("", board(12, 6)), "flat").board.grid == Grid(12, 6, "flat")


def test_shrinking_removes_what_falls_off_and_nothing_else():
    things = terrain("crate", "B2", "K2"), lamp("K5"), wall("door", (20, 1), (22, 1)), wall("steel", (1, 1), (22, 2))
    drawn = Scenario("", board(12, 7, *things, open_doors=[1]), (token("Ada", "crew", "L7"),))
    small = resized(replace(drawn, objective=Objective("reach", "crew", hexes("D1:H1"))), 5, 5)
    assert (small.tokens, small.board.lamps, small.board.open_doors) == ((), (), frozenset())
    assert (small.board.terrain[0].hexes, small.objective.hexes) == (hexes("B2"), hexes("D1:E1"))
    assert small.board.walls == drawn.board.walls[1:]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
def test_growing_loses_no_hex_whatever_the_anchor(orientation, anchor):
    drawn = Scenario("", board(6, 6, terrain("rubble", "A1:F6"), orientation=orientation))
    for more in range(1, 5):
        grown = resized(drawn, 6 + more, 6 + more, anchor).board.terrain[0].hexes
        assert len(grown) == 36
    assert min(grown) == {"start": H("A1"), "middle": H("C3"), "end": H("E5")}[anchor]


def test_an_edit_past_a_limit_of_the_file_is_named():
    assert excess(Scenario("", board())) is None
    assert excess(Scenario("", board(limits.COLUMNS.most + 1, 1))).key == "editor.most_columns"
    assert excess(Scenario("", board(3, 3, wall("steel", (0, 0), (0, -10_001))))).key == "editor.too_far"
