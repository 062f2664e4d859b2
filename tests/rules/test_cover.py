"""Tiny maps. The shooter is at B3, centre (2, 6), and the target at F3, centre (10, 6), unless said otherwise."""

import pytest
from msgspec.structs import replace

from game.grid.lines import hexes_on_line
from game.model.ruleset import Cover
from game.rules.cover import Body, trace
from game.rules.cover_sweep import cover_from
from game.space.layout import layout_of
from tests.builders import RULES, H, board, hexes, terrain, wall

NONE, PARTIAL, HINDERING, BLOCKED = Cover


def shot(*things, a="B3", b="F3", bodies=None, piercing=False, rules=RULES, **more):
    layout = layout_of(board(12, 7, *things, **more), rules)
    found = trace(layout, H(a), H(b), {H(name): body for name, body in (bodies or {}).items()}, piercing)
    if not (bodies or piercing):
        assert cover_from(layout, H(a))[layout.grid.index(H(b))] == found.cover
    return found


def cover_and_steel(found):
    return found.cover, found.steel


def across(kind, x, top=0, bottom=12):
    return wall(kind, (x, top), (x, bottom))


EXAMPLES = {
    "a steel wall blocks": ([across("steel", 6.5)], BLOCKED),
    "a wall alongside the target is no cover": ([wall("steel", (0, 6.5), (20, 6.5))], NONE),
    "a joint between two walls does not leak": ([across("steel", 7, 0, 6), across("door", 7, 6, 12)], BLOCKED),
    "a free tip on the line hides one shoulder": ([across("steel", 7, 0, 6)], PARTIAL),
    "two tips, one on each side, block": ([across("steel", 5, 0, 6), across("steel", 7, 6, 12)], BLOCKED),
    "a wall that the line runs along does not block": ([wall("steel", (4.5, 6), (7.5, 6))], NONE),
    "a firing slit hides both shoulders": ([across("steel", 9, 0, 5.6), across("steel", 9, 6.4, 12)], HINDERING),
    "a shoulder walled off from its own hex does not count": ([wall("steel", (0, 6.3), (20, 6.3))], NONE),
    "a railing at the midpoint is cover": ([across("railing", 6, 5, 7)], PARTIAL),
    "a railing short of the midpoint is fired over": ([across("railing", 5.99, 5, 7)], NONE),
    "a window is partial cover": ([across("window", 9)], PARTIAL),
    "a barricade is hindering cover": ([across("barricade", 9)], HINDERING),
    "a crate half way is cover": ([terrain("crate", "D3")], PARTIAL),
    "a crate by the shooter is fired over": ([terrain("crate", "C3")], NONE),
    "cover does not add up": ([terrain("crate", "D3", "E3"), across("railing", 9)], PARTIAL),
    "the last terrain listed wins": ([terrain("solid", "E3"), terrain("machinery", "E3")], HINDERING),
    "sight crosses the void": ([terrain("void", "C3:E3")], NONE),
    "a corridor one hex wide gives no cover": ([terrain("solid", "A2:L2", "A4:L4")], NONE),
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_target_gets_the_best_single_cover(example):
    things, cover = EXAMPLES[example]
    assert shot(*things).cover is cover


@pytest.mark.parametrize(
    ("west", "east", "cover"),
    [
        ("solid", "solid", BLOCKED),
        ("rubble", "solid", PARTIAL),
        ("rubble", "crate", NONE),
        ("machinery", "crate", PARTIAL),
    ],
)
def test_along_an_edge_the_shooter_takes_the_better_side(west, east, cover):
    assert shot(terrain(west, "E2"), terrain(east, "F2"), a="F1").cover is cover


def test_on_flat_hexes_too_there_is_no_line_between_two_solid_ones():
    assert shot(terrain("solid", "B2:B3"), a="A3", b="C3", orientation="flat").cover is BLOCKED


def test_an_open_door_is_as_if_absent():
    door = across("door", 6.5)
    assert [shot(door, open_doors=doors).cover for doors in ([], [1], [])] == [BLOCKED, NONE, BLOCKED]


def test_the_very_thing_that_blocks_or_gives_cover_is_named():
    assert shot(across("window", 4.5), across("door", 6.5)).obstacle[:4] == ("wall", "door", (650, 600), 2)
    assert shot(terrain("solid", "D3")).obstacle[:5] == ("terrain", "solid", (500, 600), None, H("D3"))
    assert shot(terrain("crate", "D3"), terrain("machinery", "E3")).obstacle.at == H("E3")
    assert shot(across("steel", 7, 0, 6)).obstacle[:2] == ("corner", "steel")
    assert shot(bodies={"E3": Body(7, PARTIAL, False)}).obstacle.token == 7


def test_a_token_gives_cover_only_from_the_far_half_of_the_line():
    covers = [shot(bodies={name: Body(1, PARTIAL, False)}).cover for name in ("B3", "C3", "D3", "E3", "F3")]
    assert covers == [NONE, NONE, PARTIAL, PARTIAL, NONE]


def test_the_target_is_behind_steel_even_where_a_better_cover_is_not_steel():
    assert cover_and_steel(shot(terrain("machinery", "E3"))) == (HINDERING, False)
    assert cover_and_steel(shot(terrain("machinery", "E3"), across("steel", 7, 0, 6))) == (HINDERING, True)


def test_between_equal_covers_the_shooter_takes_the_side_without_steel():
    for machine, vehicle in (("E2", "F2"), ("F2", "E2")):
        assert cover_and_steel(
            shot(terrain("machinery", machine), a="F1", bodies={vehicle: Body(1, HINDERING, True)})
        ) == (2, False)


def test_a_vehicle_weapon_fires_through_one_wall_and_no_more():
    one = shot(across("steel", 6.5), piercing=True)
    assert (one.cover, one.steel, one.pierced) == (HINDERING, True, True)
    assert shot(across("steel", 6.5), wall("door", (5.5, 3), (7.5, 9)), piercing=True).pierced
    assert shot(across("steel", 6.5), across("door", 6.51), piercing=True).cover is BLOCKED
    assert shot(terrain("solid", "D3"), piercing=True).cover is BLOCKED
    assert not shot(across("window", 9), piercing=True).pierced


def test_a_ruleset_can_add_a_wall_that_hides_without_being_steel():
    rules = replace(RULES, walls=(*RULES.walls, replace(RULES.wall_kind("steel"), name="curtain", steel=False)))
    assert cover_and_steel(shot(across("curtain", 7, 0, 6), rules=rules)) == (PARTIAL, False)


def test_a_line_along_an_edge_passes_through_the_hexes_on_both_sides():
    grid = board().grid
    assert hexes_on_line(grid, H("F1"), H("F3")) == hexes("E2", "F2")
    assert hexes_on_line(grid, H("A1"), H("A3")) == hexes("A2")
    assert hexes_on_line(grid, H("A1"), H("B1")) == set()
