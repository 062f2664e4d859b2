from copy import deepcopy

from msgspec.structs import replace

from game.grid.hexes import Hex
from game.space.layout import layout_of
from tests.builders import RULES, H, board, lamp, terrain, wall


def laid_out(*things, **more):
    return layout_of(board(12, 7, *things, **more), RULES)


def test_a_wall_on_a_centre_leaves_no_room_for_a_token_or_a_blast_until_it_opens():
    door = wall("door", (10, 5), (10, 7))
    shut, opened = laid_out(door), laid_out(door, open_doors=[1])
    assert [kind.name for kind in shut.walls_on_centre(H("F3"))] == ["door"]
    assert (shut.standable(H("F3")), shut.holds_blast(H("F3"))) == (False, False)
    assert (opened.standable(H("F3")), opened.holds_blast(H("F3"))) == (True, True)
    assert (H("F3") in dict(shut.steps(H("E3"))), H("F3") in dict(opened.steps(H("E3")))) == (False, True)


def test_a_blast_can_lie_on_a_crate_or_the_void_but_not_in_a_solid_hex_or_off_the_map():
    layout = laid_out(terrain("crate", "A1"), terrain("void", "B1"), terrain("solid", "C1"))
    cells = H("A1"), H("B1"), H("C1"), Hex(-1, 0), Hex(12, 0)
    assert [layout.holds_blast(cell) for cell in cells] == [True, True, False, False, False]
    assert not any(map(layout.standable, cells))


def test_a_step_costs_one_more_over_a_railing_and_one_more_into_rubble():
    layout = laid_out(wall("railing", (5, 5), (5, 7)), wall("window", (3, 5), (3, 7)), terrain("rubble", "D3", "C2"))
    steps = {cell.name: cost for cell, cost in layout.steps(H("C3"))}
    assert steps == {"D3": 3, "C2": 2, "B2": 1, "B4": 1, "C4": 1}


def test_a_walker_slips_past_a_free_tip_but_not_through_a_joint():
    upper, lower = wall("steel", (5, 5), (5, 6)), wall("window", (5, 6), (5, 7))
    assert dict(laid_out(upper).steps(H("C3")))[H("D3")] == 1
    assert H("D3") not in dict(laid_out(upper, lower).steps(H("C3")))


def test_walls_crossed_come_nearest_first_for_each_side_of_the_hair():
    layout = laid_out(wall("window", (9, 0), (9, 12)), wall("steel", (5, 0), (5, 6)))
    left, right = layout.walls_crossed(H("B3"), H("F3"))
    assert [(met.kind.name, met.point) for met in left] == [("steel", (500, 600)), ("window", (900, 600))]
    assert [met.wall.id for met in right] == [1]


def test_a_wall_on_which_a_line_only_ends_is_not_crossed():
    layout = laid_out(wall("steel", (10, 0), (10, 12)))
    assert layout.walls_crossed(H("B3"), H("F3")) == ((), ())
    assert not layout.sees(H("B3"), H("G3"))


def test_doors_lamps_and_equal_copies_all_share_what_is_known_of_the_walls():
    first = board(12, 7, wall("door", (5, 0), (5, 12)))
    space = layout_of(first, RULES).space
    for other in replace(first, open_doors=frozenset([1])), replace(first, lamps=(lamp("A1"),)), deepcopy(first):
        assert layout_of(other, RULES).space is space
    assert layout_of(replace(first, walls=()), RULES).sees(H("A3"), H("F3"))
    assert not layout_of(first, RULES).sees(H("A3"), H("F3"))


def test_a_map_of_one_hex_has_nowhere_to_go():
    layout = layout_of(board(1, 1), RULES)
    assert (layout.steps(H("A1")), layout.visible_bits(H("A1"))) == ((), 1)


def test_the_layouts_with_every_door_open_or_shut_outlive_the_cache():
    layout = layout_of(board(6, 6, wall("door", (1, 1), (1, 5))), RULES)
    both = [layout.with_open(doors) for doors in (frozenset(), layout.door_ids)]
    layout.space.layouts.clear()
    assert [layout.with_open(doors) for doors in (frozenset(), layout.door_ids)] == both
