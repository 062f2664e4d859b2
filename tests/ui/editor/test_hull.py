"""Space around the hull, and rooms that grow into it."""

from game.editing.hull import outside
from game.grid.hexes import parse_hex
from tests.builders import RULES
from tests.ui.editor.gestures import click, drag, place, scenario, two_rooms


def is_void(editor, name):
    return any(patch.kind == "void" and parse_hex(name) in patch.hexes for patch in scenario(editor).board.terrain)


def space_around(editor):
    editor.key("t")
    editor.click("terrain.outside")


def open_hall(editor):
    two_rooms(editor)
    editor.key("s")
    click(editor, (33.5, 13))
    editor.key("delete")


def test_an_open_hall_with_someone_in_it_keeps_its_floor(editor):
    open_hall(editor)
    place(editor, "Marine", "L5")
    space_around(editor)
    assert not any(is_void(editor, name) for name in ("L5", "K3", "P8", "Q3", "D4"))
    assert is_void(editor, "T5") and is_void(editor, "L12")
    editor.paint()
    assert editor.shows("hull is open")


def test_a_token_out_of_doors_keeps_its_hex(editor):
    two_rooms(editor)
    place(editor, "Marine", "L13")
    space_around(editor)
    assert not is_void(editor, "L13") and is_void(editor, "L15")


def test_a_wall_dragged_outward_gives_the_room_its_floor_in_one_step(editor):
    two_rooms(editor)
    space_around(editor)
    before = scenario(editor)
    assert is_void(editor, "S5")
    editor.key("s")
    drag(editor, (33.5, 13), (36, 13), (39.5, 13))
    assert not is_void(editor, "S5") and is_void(editor, "V5")
    editor.key("ctrl+z")
    assert scenario(editor) == before


def test_a_room_drawn_across_the_hull_has_a_floor_and_an_old_pit_stays(editor):
    two_rooms(editor)
    space_around(editor)
    editor.click("terrain.void")
    editor.click_hex("M8")
    editor.key("r")
    drag(editor, (21.5, 16.5), (29.5, 34.5))
    assert not is_void(editor, "M10") and is_void(editor, "M8") and is_void(editor, "M14")


def floor_of(editor):
    grid = scenario(editor).board.grid
    return {cell for cell in grid.hexes() if not is_void(editor, cell.name)}


def boxed_room_in_space(editor):
    editor.key("r")
    drag(editor, (13.5, 10.5), (25.5, 22.5))
    space_around(editor)
    editor.key("s")
    drag(editor, (10, 7), (29, 26))


def test_a_room_turned_in_space_takes_its_floor_along_and_turns_back_whole(editor):
    boxed_room_in_space(editor)
    before = floor_of(editor)
    editor.key("ctrl+r")
    after = floor_of(editor)
    assert after != before and len(after) == len(before)
    assert after.isdisjoint(outside(scenario(editor).board, RULES))
    editor.key("ctrl+shift+r")
    assert floor_of(editor) == before


def test_a_room_dragged_through_space_leaves_no_floor_behind(editor):
    boxed_room_in_space(editor)
    before = floor_of(editor)
    editor.drag_hexes(parse_hex("I6"), parse_hex("Q6"))
    assert floor_of(editor) == {cell._replace(column=cell.column + 8) for cell in before}
