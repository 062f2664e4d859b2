from game.editing.history import EditHistory
from game.editing.selection import Selection, boxed, copied, deleted, moved, of_things, pasted, pick
from game.editing.things import added
from game.editing.transform import mapped, shift
from game.grid.lines import on_segment
from game.model.board import Label
from game.model.scenario import Scenario
from game.space.geometry import segments_of
from tests.builders import H, board, hexes, lamp, terrain, token, wall, zone

WALLS = (
    wall("steel", (6.5, 4.5), (6.5, 1.5), (0.5, 1.5), (0.5, 10.5), (6.5, 10.5), (6.5, 7.5)),
    wall("door", (6.5, 4.5), (6.5, 7.5)),
)
CABIN = Scenario(
    "Cabin", board(12, 9, *WALLS, terrain("crate", "B2", "K8"), zone("dim", "B3:C3"), lamp("C3"), open_doors=[2])
)
CABIN = added(CABIN, token("Ada", "crew", "C3"))[0]
WHOLE = boxed(CABIN, (0, 100), (700, 1100))


def by(start, end):
    return shift(CABIN.board.grid, H(start), H(end))


def test_a_click_takes_the_topmost_thing_then_the_one_under_it():
    first = pick(CABIN, (400, 600), 0.2)
    assert first == of_things(CABIN.tokens)
    assert pick(CABIN, (400, 600), 0.2, after=first) == of_things(CABIN.board.lamps)


def test_a_click_takes_one_segment_or_a_hex_of_terrain_but_not_bare_floor():
    assert pick(CABIN, (660, 600), 0.2).segments == {((650, 450), (650, 750))}
    assert pick(CABIN, (2100, 2100), 0.2).hexes == hexes("K8")
    assert not pick(CABIN, (1600, 1200), 0.2)


def test_a_moved_room_takes_all_that_is_in_it_and_leaves_nothing():
    result, selection = moved(CABIN, WHOLE, by("C3", "H5"))
    assert (result.tokens[0].at, result.tokens[0].id, result.board.lamps[0].at) == (H("H5"), 1, H("H5"))
    assert (result.board.terrain[0].hexes, result.board.zones[0].hexes) == (hexes("G4", "K8"), hexes("G5:H5"))
    assert [result.board.wall(door).points for door in result.board.open_doors] == [((1650, 1050), (1650, 1350))]
    assert selection.segments == set(segments_of(result.board.walls))


def test_a_move_that_would_push_a_token_off_the_map_is_refused():
    assert moved(CABIN, WHOLE, by("E3", "A3")) is None


def test_a_pasted_room_has_its_own_ids_and_names_and_shares_a_wall_without_blocking_the_door():
    result, _ = pasted(CABIN, mapped(copied(CABIN, WHOLE), by("C3", "F3")))
    assert [(each.id, each.name, each.at.name) for each in result.tokens] == [(1, "Ada", "C3"), (2, "Ada 2", "F3")]
    assert len({each.id for each in result.board.walls}) == len(result.board.walls)
    there = [each.kind for each in result.board.walls for ends in segments_of([each]) if on_segment((650, 600), *ends)]
    assert there == ["door"]


def test_deleting_leaves_what_was_not_selected():
    assert deleted(CABIN, WHOLE) == Scenario("Cabin", board(12, 9, terrain("crate", "K8")))
    assert deleted(CABIN, Selection()) == CABIN


def test_undo_and_redo_walk_the_versions_and_a_new_edit_ends_redo():
    second, third = added(CABIN, Label(0, H("A1"), "Bow"))[0], deleted(CABIN, WHOLE)
    history = EditHistory(CABIN)
    history.record(CABIN)
    assert not history.can_undo
    history.record(second)
    history.undo()
    history.redo()
    assert history.scenario is second
    history.undo()
    history.record(third)
    assert (history.scenario, history.can_redo) == (third, False)


def test_edits_on_one_topic_are_undone_together():
    history = EditHistory(CABIN)
    for name in "ab":
        history.record(Scenario(name, CABIN.board), topic="name")
    history.undo()
    assert history.scenario is CABIN


def test_a_boxed_room_takes_its_share_of_the_long_walls_that_close_it():
    corridor = wall("steel", (20.5, 1.5), (0.5, 1.5)), wall("steel", (0.5, 1.5), (0.5, 22.5))
    deck = Scenario("", board(12, 9, *corridor, wall("steel", (6.5, 1.5), (6.5, 10.5), (0.5, 10.5))))
    room = boxed(deck, (0, 100), (700, 1100))
    shares = {((650, 150), (50, 150)), ((50, 150), (50, 1050))}
    assert shares < room.segments and len(room.segments) == 4
    assert set(segments_of(copied(deck, room).board.walls)) == room.segments
    assert set(segments_of(deleted(deck, room).board.walls)) == {((2050, 150), (650, 150)), ((50, 1050), (50, 2250))}


def test_a_box_across_a_wall_with_no_joint_in_it_leaves_the_wall():
    assert not boxed(CABIN, (200, 100), (400, 700)).segments
