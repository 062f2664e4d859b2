import random
from itertools import pairwise

import pytest

from game.editing.openings import opening_at, with_opening
from game.editing.snapping import snap
from game.editing.walls import (
    WallStyle,
    along_edges,
    carried_on,
    retyped,
    slid,
    with_points_moved,
    with_room,
    with_run,
    without_segments,
)
from game.grid.lines import on_segment
from game.space.geometry import along, gap, hex_at, segments_near, segments_of
from game.space.layout import layout_of
from tests.builders import RULES, H, board, terrain, wall

STEEL, DOOR, WINDOW = WallStyle("steel"), WallStyle("door"), WallStyle("window")


def walkable(drawn, start, doors_open=False):
    layout = layout_of(drawn, RULES)
    layout = layout.with_open(layout.door_ids) if doors_open else layout
    reached, waiting = {start}, [start]
    while waiting:
        fresh = {cell for cell, _ in layout.steps(waiting.pop())} - reached
        reached |= fresh
        waiting += fresh
    return reached


def cut(drawn, spot, style=DOOR, to=None):
    _, segment = segments_near(drawn.grid, drawn.walls, spot, 1)[0]
    return with_opening(drawn, opening_at(drawn, RULES, segment, spot, to), style)


def lengths(drawn):
    found = {}
    for each in drawn.walls:
        found[each.kind] = found.get(each.kind, 0) + sum(gap(drawn.grid, a, b) for a, b in pairwise(each.points))
    return {kind: round(length, 2) for kind, length in found.items()}


def two_rooms():
    return with_room(with_room(board(), STEEL, (50, 150), (850, 1350)), STEEL, (850, 150), (1650, 1350))


def test_two_rooms_share_one_wall():
    assert sum(on_segment((850, 600), *segment) for segment in segments_of(two_rooms().walls)) == 1


def test_a_room_drawn_against_a_door_leaves_the_door():
    drawn = cut(with_room(board(), STEEL, (50, 150), (850, 1350)), (850, 600))
    drawn = with_room(drawn, STEEL, (850, 150), (1650, 1350))
    assert H("G3") in walkable(drawn, H("C3"), doors_open=True) - walkable(drawn, H("C3"))


def test_a_run_takes_the_place_of_what_it_is_drawn_over():
    drawn = with_run(board(12, 7, wall("steel", (0.5, 1.5), (12.5, 1.5))), WINDOW, [(650, 150), (250, 150)])
    assert lengths(drawn) == {"steel": 4, "window": 2}


def test_runs_that_go_on_from_each_other_are_one_wall_only_if_alike():
    first = with_run(board(), STEEL, [(50, 150), (450, 150)])
    assert len(carried_on(with_run(first, STEEL, [(450, 150), (450, 750)])).walls) == 1
    assert len(carried_on(with_run(first, WINDOW, [(450, 150), (450, 750)])).walls) == 2


def test_a_door_in_a_grid_wall_is_one_hex_wide_and_ends_on_the_grid():
    door = cut(two_rooms(), (850, 640)).walls[-1]
    assert (door.kind, sorted(door.points)) == ("door", [(850, 450), (850, 750)])


def test_dragging_makes_a_wider_opening():
    assert lengths(cut(two_rooms(), (950, 150), WINDOW, to=(1350, 150)))["window"] == 3


def test_a_door_is_cut_through_walls_that_lie_on_each_other():
    doubled = board(12, 7, wall("steel", (8.5, -3), (8.5, 22)), wall("steel", (8.5, 13.5), (8.5, 1.5)))
    assert H("H3") in walkable(cut(doubled, (850, 600)), H("A1"), doors_open=True)


def test_a_door_does_not_straddle_a_partition():
    drawn = board(12, 7, wall("steel", (0.5, 4.5), (20.5, 4.5)), wall("steel", (8.5, 4.5), (8.5, 20)))
    assert sorted(cut(drawn, (830, 440)).walls[-1].points) == [(650, 450), (850, 450)]


def test_a_door_shifts_past_a_crate_and_says_when_nothing_helps():
    bulkhead = wall("steel", (8.5, -3), (8.5, 22))
    segment = tuple(bulkhead.points)
    assert opening_at(board(12, 7, bulkhead, terrain("crate", "E3")), RULES, segment, (850, 600)).steps
    assert not opening_at(board(12, 7, bulkhead, terrain("void", "A1:E7")), RULES, segment, (850, 600)).steps


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_doors_cut_anywhere_in_a_slanted_room_can_be_walked_and_never_leak(orientation):
    rng = random.Random(3)
    for _ in range(12):
        drawn = board(14, 14, orientation=orientation)
        ring = [
            (x + rng.randint(-140, 140), y + rng.randint(-140, 140))
            for x, y in [(600, 600), (2000, 600), (2000, 2000), (600, 2000)]
        ]
        drawn = with_run(drawn, STEEL, [*ring, ring[0]])
        middle = hex_at(drawn.grid, (1300, 1300))
        inside = walkable(drawn, middle)
        assert H("A1") not in inside
        for side in pairwise([*ring, ring[0]]):
            with_door = cut(drawn, along(side, rng.uniform(0.05, 0.95)))
            assert H("A1") in walkable(with_door, middle, doors_open=True)
            assert H("A1") not in walkable(with_door, middle)
            ends = [end for each in with_door.walls for end in (each.points[0], each.points[-1])]
            assert all(ends.count(end) == 2 for end in ends)


def test_a_wall_snapped_onto_a_slanted_one_meets_it_exactly_and_so_do_earlier_ones():
    drawn = board(12, 7, wall("steel", (0, 1), (21, 8)), wall("steel", (3, 2), (3, 15)))
    foot = snap(drawn, (1140, 480), 0.2).point
    assert not on_segment(foot, (0, 100), (2100, 800))
    assert with_run(drawn, STEEL, [foot, (1150, 1350)]).walls[0].points == ((0, 100), (300, 200), foot, (2100, 800))


def test_a_path_along_edges_follows_them_and_shortens_when_retraced():
    grid = board().grid
    path = along_edges(grid, [(100, 100)], (1100, 1000))
    assert all(gap(grid, a, b) == pytest.approx(3**-0.5) for a, b in pairwise(path))
    assert along_edges(grid, path, path[-2]) == path[:-1]


def test_one_side_of_a_room_is_retyped_or_removed_alone():
    room, top = with_room(board(), STEEL, (50, 150), (850, 1350)), {((50, 150), (850, 150))}
    assert lengths(retyped(room, top, WINDOW)) == {"steel": lengths(without_segments(room, top))["steel"], "window": 4}


def test_a_door_retyped_to_a_wall_forgets_that_it_was_open_or_locked():
    drawn = board(12, 7, wall("door", (8.5, 4.5), (8.5, 7.5), locked=True), open_doors=[1])
    changed = retyped(drawn, set(segments_of(drawn.walls)), STEEL)
    assert (changed.walls[0].id, changed.walls[0].locked, changed.open_doors) == (1, False, frozenset())


def test_sliding_a_door_along_its_wall_keeps_the_room_closed():
    drawn = cut(two_rooms(), (850, 600))
    moved = slid(drawn, set(pairwise(drawn.walls[-1].points)), (0, 300))
    assert sorted(moved.walls[-1].points) == [(850, 750), (850, 1050)]
    assert lengths(moved) == lengths(drawn)
    assert walkable(moved, H("C3")) == walkable(drawn, H("C3"))


def test_all_walls_at_a_corner_follow_it():
    points = {
        point for each in with_points_moved(two_rooms(), {(850, 150): (1050, 150)}).walls for point in each.points
    }
    assert (1050, 150) in points and (850, 150) not in points


@pytest.mark.parametrize("style", [DOOR, WINDOW, None])
def test_an_opening_anywhere_in_a_slanted_wall_leaves_no_steel_behind_it(style):
    ends = (3250, 450), (4350, 1650)
    hull = with_run(board(24, 17), STEEL, ends)
    for step in range(1, 40):
        opening = opening_at(hull, RULES, ends, along(ends, step / 40))
        steel = [each for each in with_opening(hull, opening, style).walls if each.kind == "steel"]
        assert not segments_near(hull.grid, steel, along(opening.ends, 0.5), 0.1)
