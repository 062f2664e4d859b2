from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from game.engine.attack import preview
from game.engine.commands import Attack, Move, SetDoor, SetLight, SetTerrain, SwitchLamp
from game.engine.resolve import take_stock
from game.knowledge.fog.area import holds
from game.knowledge.side_view import side_view
from game.model.board import Light
from game.model.fog import UNEXPLORED
from game.model.ruleset import Eyesight
from game.model.token import Gear
from game.rules.light import light_at
from game.space.layout import layout_of
from tests.builders import RULES, H, board, hexes, lamp, random_board, terrain, token, wall, zone
from tests.rooms import DOOR, fogged, played, rooms

GOGGLES = Gear("goggles", frozenset({"night-sight"}))


def mapped(fight):
    """The hexes whose floor the players are shown, after checking that the picture and the board agree."""
    view, grid = side_view(fight), fight.board.grid
    layout, cells = layout_of(view.fight.board, view.fight.rules), list(grid.hexes())
    drawn = holds(grid, view.floor.ever, np.array([grid.centre(cell) for cell in cells], float))
    known = {cell for cell in cells if getattr(layout.terrain_at(cell), "name", "") != UNEXPLORED}
    assert known == {cell for cell, shown in zip(cells, drawn, strict=True) if shown}
    return known


def hold(*things, orientation="pointy"):
    return board(14, 9, *things, light="dark", orientation=orientation)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("reach", [1, 2, 4])
def test_unlit_floor_is_mapped_only_as_far_as_the_ruleset_says(orientation, reach):
    rules = replace(RULES, sight=Eyesight(reach))
    fight = fogged(hold(orientation=orientation), token("Ada", "crew", "E5"), rules=rules)
    assert mapped(fight) == set(fight.board.grid.within(H("E5"), reach))


def test_furniture_walls_and_dead_lamps_in_the_dark_are_unknown_until_near():
    things = terrain("crate", "J5"), wall("railing", (19, 10), (19, 14)), replace(lamp("J4"), on=False)
    start = fogged(hold(*things), token("Ada", "crew", "B5"))
    assert side_view(start) == side_view(fogged(hold(), token("Ada", "crew", "B5")))
    near = side_view(played(start, Move(H("I5"), actor=1)).fight).fight.board
    assert [each.kind for each in near.walls] == ["railing"]
    assert [each.at for each in near.lamps] == [H("J4")]
    assert layout_of(near, side_view(start).fight.rules).terrain_at(H("J5")).name == "crate"


def test_a_lit_patch_shows_across_the_dark_and_the_gear_shows_all():
    lit = fogged(hold(lamp("L5", 0, 1)), token("Ada", "crew", "B5"))
    grid = lit.board.grid
    assert mapped(lit) == {*grid.within(H("B5"), 2), *grid.within(H("L5"), 1)}
    assert mapped(fogged(hold(), token("Ada", "crew", "B5", gear=(GOGGLES,)))) == set(grid.hexes())


def test_a_walk_maps_what_was_near_or_lit_on_the_way():
    walk = Move(H("L5"), actor=1)
    groping = played(fogged(hold(), token("Ada", "crew", "B5")), walk).fight
    assert H("G3") in mapped(groping)
    assert H("G1") not in mapped(groping)
    torch = Gear("torch", bright=1, dim=4)
    assert H("G1") in mapped(played(fogged(hold(), token("Ada", "crew", "B5", gear=(torch,))), walk).fight)


def test_what_was_explored_stays_when_the_lights_go_out():
    start = fogged(board(14, 9), token("Ada", "crew", "B5"))
    after = played(start, SetLight(Light.DARK)).fight
    assert mapped(after) == mapped(start) == set(start.board.grid.hexes())
    grid = after.board.grid
    assert not holds(grid, side_view(after).floor.now, np.array([grid.centre(H("L5"))], float))[0]


def test_a_lamp_is_seen_to_go_out_from_afar_but_not_what_then_changes_by_it():
    start = fogged(hold(lamp("L5", 1, 1), terrain("crate", "K5")), token("Ada", "crew", "B5"))
    known = side_view(played(start, SwitchLamp(1, on=False), SetTerrain(hexes("K5"), None)).fight).fight
    assert (light_at(known, H("L5")), known.board.lamps[0].on) == (Light.DARK, False)
    assert layout_of(known.board, known.rules).terrain_at(H("K5")).name == "crate"


def test_being_near_from_behind_a_wall_makes_nothing_out():
    fight = fogged(rooms(light="dark"), token("Ada", "crew", "A4"), token("Bo", "crew", "G1"))
    assert layout_of(fight.board, RULES).sees(H("A4"), H("E1"))
    assert H("E1") not in mapped(fight)


def test_a_lit_room_is_shown_whole_up_to_the_wall_of_a_dark_one():
    dark = side_view(fogged(rooms(zone("dark", "G1:L7", "F2", "F4", "F6"), zone("dark", "A1"))))
    lit = side_view(fogged(rooms(zone("dark", "A1"))))
    assert dark.floor == lit.floor
    assert lit.fight.board.walls == side_view(fogged(rooms())).fight.board.walls
    assert dark.fight.board.walls == lit.fight.board.walls


def test_a_door_far_off_in_the_dark_is_neither_mapped_nor_told_of():
    session = played(fogged(rooms(light="dark"), token("Ada", "crew", "A4")), SetDoor(DOOR, open=True))
    assert side_view(session.fight).fight.board.walls == ()
    assert not [event for event in session.steps[-1].told if event.kind == "door"]


def test_an_enemy_in_the_dark_is_a_shape_on_unmapped_floor():
    fight = fogged(hold(lamp("J5", 0, 0)), token("Ada", "crew", "B5"), token("Crawler", "foe", "K5"))
    view = side_view(fight)
    assert view.shapes == {2}
    assert H("K5") not in mapped(fight)
    assert light_at(view.fight, H("K5")) is Light.DARK


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_against_a_shape_are_the_true_ones(seed):
    rng = Random(seed)
    deck = replace(random_board(rng), light=Light.DARK, zones=())
    free = [cell for cell in deck.grid.hexes() if layout_of(deck, RULES).standable(cell)]
    ada, *others = rng.sample(free, 5)
    foes = (token(f"Foe {n}", "foe", cell) for n, cell in enumerate(others))
    dark = fogged(deck, token("Ada", "crew", ada, tir=7), *foes)
    # With no limit to what they make out, the players know all that is in their line of sight.
    far_seeing = take_stock(replace(dark, rules=replace(RULES, sight=Eyesight(99))))
    for target in side_view(dark).fight.tokens[1:]:
        shot = Attack(target.id, actor=1)
        told, whole = (preview(side_view(each).for_attack_on(target), shot) for each in (dark, far_seeing))
        assert (told.odds, told.refusal) == (whole.odds, whole.refusal)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_a_wall_that_cuts_dark_hexes_is_whole_from_its_lit_side_though_a_friend_is_in_the_dark(orientation):
    ends, dark = ((-1, 13.5), (28, 13.5)), "A1:N5"
    if orientation == "flat":
        ends, dark = ((13.5, -1), (13.5, 18)), "A1:E9"
    deck = board(14, 9, wall("steel", *ends), zone("dark", dark), orientation=orientation)
    ada, bo = token("Ada", "crew", "H8"), token("Bo", "crew", "A1")
    alone, both = (side_view(fogged(deck, *party)).fight.board.walls for party in ([ada], [ada, bo]))
    assert both == alone and len(alone) == 1
