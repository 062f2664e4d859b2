import random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.draw.camera import Camera
from game.draw.painter import BoardPainter
from game.grid.hexes import Grid
from game.knowledge.view import View, gm_view
from game.model.board import Board, Label, Lamp, Light, Terrain, Wall, Zone
from game.model.fog import UNEXPLORED
from game.model.scenario import Objective
from game.model.token import Gear
from tests.builders import RULES, H, board, fight, hexes, random_board, token, wall
from tests.draw.pictures import camera_on, frame, pixels


def with_board(scene, **changes):
    return replace(scene, board=replace(scene.board, **changes))


def changed(scene, rng):
    on, cells = scene.board, list(scene.board.grid.hexes())
    some, (x, y) = frozenset(rng.sample(cells, 3)), on.grid.centre(rng.choice(cells))
    new_wall = Wall(99, rng.choice(["steel", "door", "window"]), ((x + 50, y), (x + rng.randint(-900, 900), y + 450)))
    return rng.choice(
        [
            with_board(scene, open_doors=on.open_doors ^ {each.id for each in on.walls if each.kind == "door"}),
            with_board(scene, walls=(*on.walls[1:], new_wall)),
            with_board(scene, terrain=(*on.terrain, Terrain(rng.choice(["void", "solid", "crate"]), some))),
            with_board(scene, zones=(*on.zones, Zone(99, rng.choice(list(Light)), some))),
            with_board(scene, lamps=(Lamp(1, rng.choice(cells), 1, 2),)),
            replace(scene, objective=Objective("reach", "crew", some)),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_cached_frame_equals_a_fresh_one_after_any_change(seed, long):
    rng = random.Random(seed)
    scene, painter = fight(random_board(rng, 16, 12, walls=14)), BoardPainter()
    camera = Camera(scene.board.grid, (520, 300), [9.0, 26.0, 40.64][seed % 3], (40, 30))
    for _ in range(100 if long else 8):
        scene, camera = changed(scene, rng), camera.panned(rng.uniform(-30, 20), rng.uniform(-30, 20))
        names = rng.random() < 0.2
        assert np.array_equal(frame(scene, camera, painter, names=names), frame(scene, camera, names=names))


@pytest.mark.parametrize("seed", range(8))
def test_ground_that_is_repainted_in_part_equals_one_painted_whole(seed, long):
    rng = random.Random(seed)
    scene, painter = fight(random_board(rng, 16, 12, walls=14)), BoardPainter()
    camera = Camera(scene.board.grid, (520, 300), [12.0, 21.0, 40.64, 97.0][seed % 4], (40, 30))
    layered = {"under_walls": lambda: None, "names": seed >= 4}
    for _ in range(200 if long else 20):
        on, one = scene.board, frozenset([camera.hex_at((rng.randrange(520), rng.randrange(300)))])
        lit = with_board(scene, zones=(*on.zones, Zone(99, rng.choice(list(Light)), one)))
        laid = with_board(scene, terrain=(*on.terrain, Terrain(rng.choice(["void", "rubble", "crate"]), one)))
        scene = rng.choice([lit, lit, laid, changed(scene, rng)])
        assert np.array_equal(frame(scene, camera, painter, **layered), frame(scene, camera, **layered))


def test_panning_shifts_the_picture_and_changes_nothing_in_it():
    scene = fight(random_board(random.Random(3), 16, 12))
    camera = Camera(scene.board.grid, (500, 400), 37.3)
    assert np.array_equal(frame(scene, camera)[:-21, :-70], frame(scene, camera.panned(70, 21))[21:, 70:])


def test_a_door_or_a_carried_lamp_redraws_only_its_surroundings():
    bearer = token("Ada", "crew", "D4", gear=(Gear("lamp", bright=1, dim=2),))
    scene = fight(board(40, 30, wall("door", (40.5, 40), (40.5, 44)), light="dark"), bearer)
    camera, painter = Camera(scene.board.grid, (1536, 1024), 40.0), BoardPainter()
    counts = []
    opened = with_board(scene, open_doors=frozenset([1]))
    for step in (scene, scene, opened, replace(opened, tokens=(replace(scene.tokens[0], at=H("C4")),))):
        painter.chunks_painted = 0
        painter.draw(pygame.Surface(camera.size), gm_view(step), camera)
        counts.append(painter.chunks_painted)
    assert counts[:2] == [24, 0]
    assert all(1 <= count <= 4 for count in counts[2:])


def test_the_cache_stays_bounded_on_a_long_journey_over_the_largest_map():
    view = View(fight(Board(Grid(500, 500))), bytes([Light.BRIGHT]) * 250_000)
    camera, painter, surface = Camera(Grid(500, 500), (1024, 1024), 100.0), BoardPainter(), pygame.Surface((1024, 1024))
    for step in range(14):
        painter.draw(surface, view, camera.panned(-1024 * step, -1024 * step))
    assert painter.chunks_painted * 256 * 256 * 4 > painter.cache.limit >= painter.cache.weight


@pytest.mark.parametrize("factor", [0.2, 0.8, 3.0])
def test_a_hurried_zoom_shows_the_map_at_once_and_settles_on_the_exact_picture(factor):
    view, painter = gm_view(fight(random_board(random.Random(4), 16, 12))), BoardPainter()
    camera, surface = Camera.fit(view.fight.board.grid, (600, 400)), pygame.Surface((600, 400))
    assert painter.draw(surface, view, camera, hurry=True)
    camera = camera.zoomed(factor, (300, 200))
    surface.fill("magenta")
    assert not painter.draw(surface, view, camera, hurry=True)
    assert np.abs(pixels(surface) - frame(view, camera)).mean() < 16
    assert any(painter.draw(surface, view, camera, hurry=True) for _ in range(20))
    assert np.array_equal(pixels(surface), frame(view, camera))


def test_what_goes_under_the_walls_hides_the_floor_but_not_them():
    view = gm_view(fight(board(12, 7, wall("steel", (-9, 9), (40, 9)))))
    camera, surface = camera_on(view, H("E4")), pygame.Surface((200, 200))
    BoardPainter().draw(surface, view, camera, under_walls=lambda: surface.fill("black"))
    assert pixels(surface)[100].min() > 150
    assert pixels(surface)[:70].max() == 0


def test_players_see_a_secret_door_as_wall_and_no_note_even_just_after_the_game_master_looked():
    ends = (8.5, 7), (8.5, 11)
    plain = fight(board(12, 7, wall("steel", *ends)))
    secret = fight(board(12, 7, wall("door", *ends, secret=True, locked=True)))
    secret = with_board(secret, labels=(Label(1, H("D3"), "Ambush", secret=True),))
    camera, painter = camera_on(plain, H("E4")), BoardPainter()
    assert not np.array_equal(frame(secret, camera, painter), frame(plain, camera))
    players = replace(gm_view(secret), side="crew")
    camera = camera.zoomed(1.2, (0, 0))
    assert np.array_equal(frame(players, camera, painter, hurry=True), frame(plain, camera))


def test_unexplored_hexes_are_left_as_bare_floor_for_the_fog_to_cover():
    bare = gm_view(fight(board()))
    unknown = replace(bare, fight=with_board(bare.fight, terrain=(Terrain(UNEXPLORED, hexes("D3:F5")),)))
    kind = replace(RULES.terrain_kind("void"), name=UNEXPLORED)
    unknown = replace(unknown, fight=replace(unknown.fight, rules=replace(RULES, terrain=(*RULES.terrain, kind))))
    assert np.array_equal(frame(unknown, camera_on(bare, H("E4"))), frame(bare, camera_on(bare, H("E4"))))


@pytest.mark.parametrize("spacing", [0.01, 3.0, 12.0, 400.0])
def test_walls_of_extreme_lengths_are_drawn_at_extreme_zooms(spacing):
    kinds = "steel", "door", "window", "railing", "barricade"
    walls = [wall(kind, (-10_000, -10_000), (10_000, 10_000)) for kind in kinds]
    walls += [wall(kind, (0, 0), (0, 0), (0.01, 0)) for kind in kinds]
    bare, walled = fight(board(1, 1)), fight(board(1, 1, *walls))
    camera = camera_on(bare, H("A1"), spacing)
    assert not np.array_equal(frame(walled, camera), frame(bare, camera))


@pytest.mark.parametrize("spacing", [14.0, 48.0, 130.0])
@pytest.mark.parametrize("points", [((1, 9), (8.3, 9), (21, 9)), ((8.5, -1), (8.5, 8.2), (8.5, 19))])
def test_straight_steel_shows_no_joint(spacing, points):
    whole = fight(board(12, 7, wall("steel", points[0], points[2])))
    joined = fight(board(12, 7, wall("steel", *points[:2]), wall("steel", *points[1:])))
    camera = camera_on(whole, H("E4"), spacing, (600, 500))
    assert np.array_equal(frame(whole, camera), frame(joined, camera))
