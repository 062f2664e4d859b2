from itertools import pairwise

import pygame
import pytest

from game.model.board import Light
from game.model.scenario import Objective
from game.rules.board_edits import with_terrain
from game.rules.light import light_at
from game.space.geometry import gap, segments_of
from tests.builders import H, hexes
from tests.ui.editor.gestures import at, click, drag, place, scenario, two_rooms


def walls(editor):
    return scenario(editor).board.walls


def test_clicking_from_point_to_point_closes_an_outline_and_stops_there(editor):
    editor.key("w")
    click(editor, (4.4, 4.7), (20.6, 4.2), (20.3, 16.8), (4.7, 16.4), (4.7, 4.3))
    click(editor, (30, 30))
    assert [wall.points for wall in walls(editor)] == [((450, 450), (2050, 450), (2050, 1650), (450, 1650), (450, 450))]


@pytest.mark.parametrize("notches", [-3, 5])
def test_an_end_snaps_to_a_wall_drawn_freehand_at_any_zoom(editor, notches):
    editor.key("w")
    with editor.holding("ctrl"):
        drag(editor, (12.2, 23.1), (23.1, 24.1))
    end = walls(editor)[0].points[-1]
    assert end[0] % 100 != 50
    editor.move_to(editor.point(end))
    editor.wheel(notches)
    x, y = editor.point(end)
    editor.drag((x + 5, y - 4), (x + 30, y + 150))
    assert len(walls(editor)) == 1 and walls(editor)[0].points[1] == end


def test_shift_keeps_a_wall_level(editor):
    editor.key("w")
    with editor.holding("shift"):
        drag(editor, (4.5, 4.5), (20.5, 9))
    assert walls(editor)[0].points == ((450, 450), (2050, 450))


def test_a_drag_along_hex_edges_makes_a_wall_of_the_kind_chosen_by_its_digit(editor):
    editor.key("w")
    editor.click("wall.shape.edges")
    editor.key("5")
    drag(editor, (5, 5), (9, 5), (12, 10))
    (wall,) = walls(editor)
    assert wall.kind == "barricade" and (900, 500) in wall.points
    assert {round(gap(scenario(editor).board.grid, a, b), 2) for a, b in pairwise(wall.points)} == {0.58}


def test_a_room_is_previewed_with_its_size_and_escape_gives_it_up(editor):
    start, end = at(editor, 4.5, 4.5), at(editor, 20.5, 16.5)
    before = editor.app.window.get_surface().get_at(at(editor, 12, 4.5))
    editor.send(editor.motion(start), editor.button_event(pygame.MOUSEBUTTONDOWN, start), editor.motion(end))
    for _ in range(10):
        editor.paint()
    assert editor.app.window.get_surface().get_at(at(editor, 12, 4.5)) != before
    editor.key("escape")
    editor.send(editor.button_event(pygame.MOUSEBUTTONUP, end))
    assert walls(editor) == () and editor.control("tool.room").selected


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("locked-door", ("door", True, False)),
        ("secret-door", ("door", False, True)),
        ("window", ("window", False, False)),
    ],
)
def test_clicking_a_door_changes_it_for_the_opening_chosen(editor, choice, expected):
    two_rooms(editor)
    editor.click(f"door.{choice}")
    click(editor, (17.5, 12))
    assert [(wall.kind, wall.locked, wall.secret) for wall in walls(editor) if wall.kind != "steel"] == [expected]


def test_a_selected_door_is_slid_locked_retyped_and_deleted(editor):
    two_rooms(editor)
    editor.key("s")
    drag(editor, (17.5, 12), (17.5, 18))
    editor.click("wall.locked")
    assert (sorted(walls(editor)[-1].points), walls(editor)[-1].locked) == ([(1750, 1650), (1750, 1950)], True)
    editor.pick("wall.kind", "railing")
    assert walls(editor)[-1].kind == "railing"
    editor.key("delete")
    assert {wall.kind for wall in walls(editor)} == {"steel"}


def test_dragging_the_end_of_a_selected_wall_moves_the_corner(editor):
    drag(editor, (4.5, 4.5), (20.5, 16.5))
    editor.key("s")
    click(editor, (12, 4.5))
    drag(editor, (20.5, 4.5), (26.4, 4.6))
    assert set(walls(editor)[0].points) == {(450, 450), (2650, 450), (2050, 1650), (450, 1650)}


def test_terrain_is_brushed_blocked_filled_and_rubbed_out(editor):
    two_rooms(editor)
    editor.key("t")
    editor.drag_hexes("C4", "E4")
    editor.key("k")
    editor.click("terrain.machinery")
    editor.drag_hexes("C6", "D7")
    with editor.holding("shift"):
        editor.click_hex("D7")
    editor.key("f")
    editor.click("terrain.rubble")
    editor.click_hex("M5")
    painted = {patch.kind: patch.hexes for patch in scenario(editor).board.terrain}
    assert painted == {"crate": hexes("C4:E4"), "machinery": hexes("C6:D6", "C7"), "rubble": hexes("J3:Q8")}


def test_one_button_puts_space_around_the_hull_but_not_over_a_blank_map(editor):
    editor.key("t")
    editor.click("terrain.outside")
    assert scenario(editor).board.terrain == () and editor.shows("draw a closed room first")
    two_rooms(editor)
    editor.key("t")
    editor.click("terrain.outside")
    assert set(scenario(editor).board.grid.hexes()) - scenario(editor).board.terrain[0].hexes == hexes("B3:Q8")


def test_a_lamp_shows_its_light_before_it_is_placed(editor):
    editor.key("l")
    editor.click("lamp.darken")

    def brightness():
        for _ in range(10):
            editor.paint()
        return sum(editor.app.window.get_surface().get_at(editor.hex_pixel("I8"))[:3])

    dark = brightness()
    editor.hover_hex("H8")
    assert brightness() > dark + 100 and scenario(editor).board.lamps == ()
    editor.click_hex("H8")
    assert [light_at(editor.screen.bench.view.fight, H(name)) for name in ("I8", "K8", "L8")] == list(reversed(Light))


def test_tokens_are_numbered_and_refused_where_nobody_can_stand(editor):
    editor.key("t")
    editor.click_hex("E5")
    place(editor, "Crawler", "C5")
    editor.click_hex("D5")
    editor.click_hex("E5")
    assert [(token.name, token.side) for token in scenario(editor).tokens] == [
        ("Crawler", "brood"),
        ("Crawler 2", "brood"),
    ]
    assert editor.shows("Nobody can stand on E5")


def test_clicking_a_token_opens_its_sheet(editor):
    place(editor, "Marine", "C5")
    editor.click_hex("C5")
    editor.fill(next(id for id in editor.ids() if id.endswith(".name")), "Noëlle")
    editor.click("dialog.ok")
    assert [(token.name, token.at) for token in scenario(editor).tokens] == [("Noëlle", H("C5"))]


def test_labels_and_secret_notes_are_typed_on_a_hex(editor):
    editor.key("x")
    editor.click_hex("C5")
    editor.type("Soute à eau")
    editor.key("enter")
    editor.click("label.kind.note")
    editor.click_hex("C5")
    editor.type("<b>{x}%s")
    editor.click("dialog.ok")
    assert [(label.text, label.secret) for label in scenario(editor).board.labels] == [
        ("Soute à eau", False),
        ("<b>{x}%s", True),
    ]


def test_escape_asks_before_it_drops_a_note(editor):
    editor.key("x")
    editor.click("label.kind.note")
    editor.click_hex("C5")
    editor.type("The captain lies.")
    editor.key("escape")
    editor.key("escape")  # the question's own: go back to the note
    editor.click("dialog.ok")
    assert [label.text for label in scenario(editor).board.labels] == ["The captain lies."]


def test_the_eraser_keeps_to_the_sort_of_thing_that_it_met_first(editor):
    two_rooms(editor)
    editor.key("t")
    editor.drag_hexes("F7", "M7")
    before = walls(editor)
    editor.key("e")
    editor.drag_hexes("F7", "L7")
    assert walls(editor) == before and scenario(editor).board.terrain[0].hexes == hexes("M7")
    click(editor, (9, 4.5))
    assert len(list(segments_of(walls(editor)))) == len(list(segments_of(before))) - 1


def test_a_boxed_room_is_copied_mirrored_and_pasted(editor):
    drag(editor, (1.5, 4.5), (14.5, 13.5))
    place(editor, "Marine", "C3")
    editor.key("s")
    drag(editor, (0.2, 2), (15.8, 16))
    editor.key("ctrl+c")
    editor.key("ctrl+v")
    editor.key("m")
    editor.click_hex("O12")
    first, second = scenario(editor).tokens
    left, right = min(walls(editor)[1].points)[0], max(walls(editor)[1].points)[0]
    assert (first.at, second.name, right - left) == (H("C3"), "Marine 2", 1300)
    assert right - scenario(editor).board.grid.centre(second.at)[0] == 250


def test_the_objective_and_the_round_limit_are_set_in_the_editor(editor):
    place(editor, "Marine", "C3")
    editor.key("o")
    editor.drag_hexes("K5", "L5")
    assert scenario(editor).objective == Objective("reach", "crew", hexes("K5:L5"))
    editor.pick("goal.kind", "hold")
    editor.click("goal.rounds.more")
    editor.click("goal.limited")
    editor.fill("goal.limit", 12)
    assert (scenario(editor).objective, scenario(editor).round_limit) == (
        Objective("hold", "crew", hexes("K5:L5"), 4),
        12,
    )


def test_the_properties_resize_and_turn_the_map_and_say_what_fell_off(editor):
    place(editor, "Marine", "C3")
    place(editor, "Raider", "W3")
    editor.click("editor.properties")
    editor.fill("map.name", "Pont B")
    editor.fill("map.columns", 10)
    editor.click("map.orientation.flat")
    editor.pick("map.light", "dim")
    editor.click("dialog.ok")
    drawn = scenario(editor)
    assert (drawn.name, drawn.board.light, drawn.board.grid.columns, drawn.board.grid.rows) == (
        "Pont B",
        Light.DIM,
        17,
        10,
    )
    assert [token.at for token in drawn.tokens] == [H("O3")] and editor.shows("fell outside the map")


def test_every_edit_is_undone_and_redone(editor):
    versions = [scenario(editor)]
    for edit in (
        lambda: drag(editor, (1.5, 4.5), (17.5, 22.5)),
        lambda: (editor.key("d"), click(editor, (17.5, 12))),
        lambda: (editor.key("z"), editor.click_hex("E5")),
        lambda: place(editor, "Marine", "C5"),
        lambda: (editor.key("s"), editor.drag_hexes("C5", "D6")),
        lambda: (editor.key("ctrl+a"), editor.key("m")),
        lambda: (editor.key("p"), editor.fill("map.rows", 9), editor.click("dialog.ok")),
    ):
        edit()
        assert scenario(editor) != versions[-1]
        versions.append(scenario(editor))
    for key, expected in (("ctrl+z", versions[-2::-1]), ("ctrl+y", versions[1:])):
        for version in expected:
            editor.key(key)
            assert scenario(editor) == version


def test_a_room_built_out_in_space_gets_a_floor_but_a_railed_pit_does_not(editor):
    bench = editor.screen.bench
    bench.commit(bench.on(with_terrain(bench.board, frozenset(bench.board.grid.hexes()), "void")))
    editor.key("r")
    drag(editor, (1.5, 4.5), (9.5, 13.5))
    editor.key("4")
    drag(editor, (21.5, 4.5), (29.5, 13.5))
    (void,) = scenario(editor).board.terrain
    assert H("C4") not in void.hexes and H("M4") in void.hexes
