"""The table in a dark hold: what lies beyond two hexes changes nothing on it, and one click walks into it."""

import pytest
from msgspec.structs import replace

from game.draw.table.order import places_in
from game.engine import commands as c
from game.model.board import Label
from game.model.fight import Dropped
from game.model.token import Gear
from tests.builders import H, board, hazard, hexes, lamp, ship, terrain, token, wall, weapon
from tests.rooms import fogged, played
from tests.ui.table.scenes import Table

TORCH = Gear("torch", bright=2, dim=12)
DOOR = wall("door", (17, 10), (17, 14))


def hold(*things, others=(), labels=(), ground=(), **ada):
    deck = replace(board(14, 9, *things, light="dark"), labels=labels)
    return replace(fogged(deck, token("Ada", "crew", "B5", habilite=9, **ada), *others), ground=ground)


def pixel(table, name):
    return table.feed.camera(table.projection).centre(H(name))


def click(table, name):
    table.feed.click(pixel(table, name), table.projection, 0.0)
    return table.play.fight.token(1).at.name


def log(table):
    return [event for _, event in table.play.players.log_backwards()]


def shown(start, *rulings):
    """The log, and the frames at rest, pointing at each hex of a row, and after a step."""
    table = Table(played(start, *rulings))
    frames = [table.pixels()]
    for name in ("D5", "F5", "H5", "I5", "K5"):
        table.feed.hover(pixel(table, name), table.projection)
        frames.append(table.pixels())
    click(table, "C5")
    return log(table), [*frames, table.pixels()]


THINGS = {
    "a crate": lambda **ada: hold(terrain("crate", "H5"), **ada),
    "a pillar": lambda **ada: hold(terrain("solid", "H5"), **ada),
    "a pit": lambda **ada: hold(terrain("void", "H5"), **ada),
    "a wall": lambda **ada: hold(wall("steel", (13, 4), (13, 20)), **ada),
    "a door": lambda **ada: hold(DOOR, **ada),
    "a dead lamp": lambda **ada: hold(replace(lamp("H5"), on=False), **ada),
    "a room's name": lambda **ada: hold(labels=(Label(1, H("H5"), "Hold"),), **ada),
    "an item": lambda **ada: hold(ground=(Dropped(1, H("H5"), weapon()),), **ada),
    "smoke": lambda **ada: hold(hazard("smoke", "H5"), **ada),
    "vacuum": lambda **ada: hold(hazard("vacuum", "H5"), **ada),
}


@pytest.mark.parametrize("thing", THINGS)
def test_a_thing_far_into_the_dark_changes_no_pixel_until_a_torch_is_lit(thing):
    assert shown(THINGS[thing]()) == shown(hold())
    assert Table(played(THINGS[thing](gear=(TORCH,)))).pixels() != Table(played(hold(gear=(TORCH,)))).pixels()


RULINGS = {
    "new furniture": c.SetTerrain(hexes("H5"), "crate"),
    "a new wall": c.AddWall("steel", DOOR.points),
    "a door that opens": c.SetDoor(1, open=True),
    "new smoke": c.SetHazard(hexes("H5"), "smoke", 1),
    "new vacuum": c.SetHazard(hexes("H5"), "vacuum", 1),
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_nor_does_a_change_there_show_or_reach_the_log(ruling):
    a_round = c.StartFight(), c.EndTurn(actor=1), c.EndTurn(actor=1)
    assert shown(hold(DOOR), RULINGS[ruling], *a_round) == shown(hold(DOOR), *a_round)


def test_one_click_walks_across_the_dark_and_round_a_crate():
    table = Table(hold(terrain("crate", "F5", "G5")))
    assert table.play.intent_at(H("L5"), seat=table.play.players).path[-1] == H("D5")
    assert click(table, "L5") == "L5"


def test_in_a_fight_it_goes_as_far_as_a_walk_and_keeps_the_action():
    table = Table(played(hold(), c.StartFight()))
    assert click(table, "L5") == "F5" and not table.play.fight.turn.acted


def test_it_stops_before_a_wall_or_a_peril_that_it_finds():
    assert click(Table(hold(wall("steel", (13, -3), (13, 30)))), "L5") == "G5"
    table = Table(hold(hazard("fire", "G1:G9", "H1:H9")))
    assert click(table, "L5") == "F6" and table.play.fight.token(1).force_vitale == 12


def test_it_stops_when_somebody_comes_into_sight():
    table = Table(hold(wall("steel", (-1, 7.5), (9, 7.5)), others=[token("Lurker", "foe", "E1")]))
    assert table.play.players.view.fight.find(2) is None
    assert click(table, "N5") in ("F5", "H5") and table.play.players.view.shapes == {2}


def test_a_click_behind_a_known_wall_moves_nobody():
    table = Table(hold(wall("steel", (5, -3), (5, 30))))
    assert click(table, "L5") == "B5" and "unexplored" in table.scene.notice


def test_a_shape_has_a_name_short_enough_for_the_order():
    table = Table(played(hold(others=[token("Lurker", "foe", "K5")]), c.StartFight()))
    assert [place.name for place in places_in(table.scene.view)] == ["Ada", "Shape"]


def test_the_shape_whose_turn_it_is_stands_out_from_the_others():
    def frame(first, second):
        shapes = token("Lurker", "foe", "H3", habilite=first), token("Crawler", "foe", "H7", habilite=second)
        return Table(played(hold(others=shapes), c.StartFight())).pixels()

    assert frame(40, 30) != frame(30, 40)


def test_a_click_on_another_decks_black_moves_nobody():
    table = Table(fogged(ship(lights=("dark", "dark")), token("Ada", "crew", "B1")))
    grid = table.play.fight.board.grid
    below = next(cell for cell in grid.hexes() if not grid.same_deck(cell, H("B1")))
    table.play.click(below, seat=table.play.players)
    assert table.session.position == 0
