"""Nothing may depend on colour, or on deep blacks."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from game.model.board import Label
from game.model.fight import Dropped
from game.model.ruleset import Cover, TerrainKind, WallKind
from game.model.scenario import Objective
from game.model.token import Gear
from tests.builders import RULES, H, board, fight, hexes, lamp, terrain, wall, weapon, zone
from tests.draw.pictures import camera_on, frame, plainly_different, washed_out

LIGHTS = ["bright", "dim", "dark"]
ENDS = (7, 9), (11, 9)
WIDER_RULES = replace(
    RULES,
    walls=(*RULES.walls, WallKind("smoke", True, False, 0, Cover.NONE, False, 0, False)),
    terrain=(
        *RULES.terrain,
        TerrainKind("acid", False, 0, Cover.NONE, False, 0, ""),
        TerrainKind("catwalk", True, 0, Cover.NONE, False, 0, ""),
    ),
)


def close_up(scene, **options):
    """At one-inch hexes on a common projector."""
    return frame(scene, camera_on(scene, H("E4"), 40.6, (90, 60)), **options)


def assert_all_distinct(pictures, least):
    alike = [pair for pair in combinations(pictures, 2) if plainly_different(*map(pictures.get, pair)) < least]
    assert alike == []


@pytest.mark.parametrize("light", LIGHTS)
def test_every_kind_of_wall_and_state_of_door_is_distinct(light):
    boards = {kind.name: board(9, 7, wall(kind.name, *ENDS), light=light) for kind in WIDER_RULES.walls}
    boards["none"] = board(9, 7, light=light)
    boards["open"] = board(9, 7, wall("door", *ENDS), light=light, open_doors=[1])
    boards |= {state: board(9, 7, wall("door", *ENDS, **{state: True}), light=light) for state in ("locked", "secret")}
    assert_all_distinct({name: close_up(fight(on, rules=WIDER_RULES)) for name, on in boards.items()}, 150)


@pytest.mark.parametrize("light", LIGHTS)
def test_every_kind_of_terrain_is_distinct(light):
    boards = {kind.name: board(9, 7, terrain(kind.name, "E4"), light=light) for kind in WIDER_RULES.terrain}
    boards["floor"] = board(9, 7, light=light)
    assert_all_distinct({name: close_up(fight(on, rules=WIDER_RULES)) for name, on in boards.items()}, 100)


def test_the_three_lights_differ_in_brightness_and_in_hatching():
    bright, dim, dark = (washed_out(close_up(fight(board(9, 7, light=light))))[20:40, 35:55] for light in LIGHTS)
    assert bright.mean() - 20 > dim.mean() > dark.mean() + 20

    def slants(patch):
        """How much it varies along each diagonal."""
        return [np.abs(each[1:, 1:] - each[:-1, :-1]).mean() > 2 for each in (patch, patch[::-1])]

    assert [sum(slants(patch)) for patch in (bright, dim, dark)] == [0, 1, 2]


@pytest.mark.parametrize("light", LIGHTS)
def test_the_grid_shows_in_every_light(light):
    row = washed_out(close_up(fight(board(9, 7, light=light))))[24:36].mean(axis=0)
    assert np.abs(row[62:69] - row[40:50].mean()).max() > 15


def test_everything_else_on_the_deck_is_distinct():
    bare = fight(board(9, 7))
    lit = board(9, 7, lamp("E4"))
    scenes = {
        "bare": bare,
        "lamp": fight(lit),
        "lamp off": fight(replace(lit, lamps=(replace(lit.lamps[0], on=False),))),
        "objective": replace(bare, objective=Objective("hold", "crew", hexes("E4"))),
        "weapon": replace(bare, ground=(Dropped(1, H("E4"), weapon()),)),
        "gear": replace(bare, ground=(Dropped(1, H("E4"), Gear("card")),)),
        "label": fight(replace(bare.board, labels=(Label(1, H("E4"), "Hold"),))),
        "note": fight(replace(bare.board, labels=(Label(1, H("E4"), "Hold", secret=True),))),
    }
    pictures = {name: close_up(scene) for name, scene in scenes.items()}
    assert_all_distinct(pictures | {"names": close_up(bare, names=True)}, 25)


@pytest.mark.parametrize("beyond", [zone("dark", "A1:I3"), terrain("void", "A1:I3")], ids=["darkness", "space"])
def test_darkness_and_space_end_at_a_straight_wall_that_cuts_through_hexes(beyond):
    straight = wall("railing", (-5, 7.1), (30, 7.1))
    split, whole = fight(board(9, 7, straight, beyond)), fight(board(9, 7, straight))
    camera = camera_on(split, H("E4"), 160.0, (400, 200))
    near_side = slice(round(camera.pixel((0, 710))[1]) + 16, None)
    differences = np.abs(washed_out(frame(split, camera)) - washed_out(frame(whole, camera)))[near_side]
    assert (differences > 25).mean() < 0.004
