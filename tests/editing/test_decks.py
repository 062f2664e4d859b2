"""Decks are added, moved, resized and removed with all that is on them."""

import pytest
from msgspec.structs import replace

from game.editing import decks
from game.editing.selection import Selection, boxed, copied, moved, pasted
from game.editing.transform import mapped, shift
from game.files.catalogue import find_map
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from tests.builders import H, fight, hexes, lamp, lift, renumbered, scenario_of, ship, terrain, token, wall

NAMES = "One", "Two"
WALKER = token("Rex", "foe", "C12", orders="patrol", route=(H("D3"), H("G13")))
SHIP = scenario_of(
    fight(
        ship(lift("B2", "B12"), wall("steel", (4.5, 28.5), (4.5, 40.5)), lamp("E14"), terrain("crate", "F4", "F14")),
        token("Ada", "crew", "A2"),
        WALKER,
    )
)


def test_a_deck_added_between_two_moves_the_lower_one_whole():
    result = decks.with_decks_added(SHIP, 0, decks.blank_deck(SHIP, 0), NAMES)
    assert [deck.name for deck in result.board.decks] == ["Command", "Two", "Berths"]
    assert result.board.lifts[0].hexes == (H("B2"), H("B18"))
    assert (result.tokens[1].at, result.tokens[1].route) == (H("C18"), (H("D3"), H("G19")))
    assert result.board.walls[0].points == ((450, 4650), (450, 5850))


def test_what_falls_off_a_shrunken_deck_does_not_land_on_the_next():
    result = decks.with_decks_resized(SHIP, 8, [2, 2], "start")
    assert (result.board.terrain, result.board.lamps) == ((), ())
    assert (result.board.lifts[0].hexes, result.tokens[1].route) == ((H("B2"), H("B8")), ())


def test_swapped_twice_a_ship_is_as_it_was():
    tidy = decks.with_decks_resized(SHIP, 8, [4, 4], "start")
    swapped = decks.with_decks_swapped(tidy, 0, 1)
    assert (swapped.tokens[1].at, decks.with_decks_swapped(swapped, 0, 1)) == (H("C2"), tidy)


@pytest.mark.parametrize("name", ["tutorial", "hangar"])
def test_a_map_added_as_a_deck_keeps_everything_and_can_be_saved(name, tmp_path):
    piece = read_map(find_map(name))
    host = replace(
        SHIP,
        board=replace(SHIP.board, grid=replace(SHIP.board.grid, orientation=piece.board.grid.orientation), walls=()),
    )
    result = decks.with_decks_added(host, 1, piece, NAMES)
    assert len(result.tokens) == 2 + len(piece.tokens)
    by_id = {each.id: each for each in result.tokens}
    assert all(by_id[each.aboard].at == each.at for each in result.tokens if each.seat)
    back = decks.copy_of_deck(result, 2).board
    assert [each.points for each in back.walls] == [each.points for each in piece.board.walls]
    write_map(path := tmp_path / "ship.toml", result)
    assert read_map(path).board == renumbered(result).board


def test_a_landing_moves_with_its_floor_and_nothing_is_dragged_onto_another_deck():
    grid, floor = SHIP.board.grid, Selection(hexes=hexes("B2"))
    assert moved(SHIP, floor, shift(grid, H("B2"), H("D2")))[0].board.lifts[0].hexes == (H("D2"), H("B12"))
    assert moved(SHIP, floor, shift(grid, H("B2"), H("D12"))) is None
    piece = mapped(copied(SHIP, boxed(SHIP, (-100, -100), (2000, 1000))), shift(grid, H("A1"), H("A9")))
    assert pasted(SHIP, piece, deck=0)[0] == SHIP
