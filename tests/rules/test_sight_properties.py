"""Seeded random maps, in both orientations, against the slow and obvious rules and against shapely."""

import math
from itertools import pairwise
from random import Random

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from game.grid import sweep
from game.grid.hexes import Grid, Hex
from game.grid.lines import hexes_on_line
from game.model.board import Board, Lamp, Light, Terrain, Wall
from game.model.ruleset import Cover
from game.rules.cover import Body, trace
from game.rules.cover_sweep import cover_from
from game.rules.light import board_light
from game.space import layout as layouts
from game.space.layout import layout_of
from tests.builders import RULES
from tests.rules.slow_sight import SlowBoard

KINDS = ["steel", "steel", "door", "door", "window", "railing", "barricade"]


def awkward_board(rng, orientation, columns=9, rows=8):
    """Walls join, and their ends fall on centres, corners and shoulders, so that the hair rule decides many lines."""
    grid = Grid(columns, rows, orientation)
    left, top, right, bottom = grid.bounds()
    walls, ends = [], []
    for number in range(1, rng.randint(4, 16)):
        step = rng.choice([100, 100, 50, 1])
        fresh = rng.randrange(left, right, step), rng.randrange(top, bottom, step)
        points = [rng.choice(ends) if ends and rng.random() < 0.3 else fresh]
        for _ in range(rng.choice([1, 1, 2, 3])):
            points.append(tuple(value + rng.choice([0, rng.randrange(-400, 401, step)]) for value in points[-1]))
        ends += points
        walls.append(Wall(number, rng.choice(KINDS), tuple(points)))
    cells = list(grid.hexes())
    terrain = [Terrain(kind.name, frozenset(rng.sample(cells, rng.randint(0, 4)))) for kind in RULES.terrain]
    terrain.append(Terrain("solid", frozenset(grid.neighbours(rng.choice(cells))[: rng.randint(0, 3)])))
    return Board(grid, walls=tuple(walls), terrain=tuple(terrain))


def with_some_doors_open(rng, board):
    return replace(board, open_doors=frozenset(w.id for w in board.walls if w.kind == "door" and rng.random() < 0.5))


@pytest.fixture(params=["pointy", "flat"])
def orientation(request):
    return request.param


@pytest.fixture
def boards(orientation, long):
    """Each set of walls comes twice, with other doors open, so that a stale cache would show."""

    def generate(count):
        for seed in range(count * (30 if long else 1)):
            rng = Random(f"{orientation} {seed}")
            board = awkward_board(rng, orientation)
            for _ in range(2):
                yield Random(seed), with_some_doors_open(rng, board)

    return generate


def test_a_sees_b_exactly_when_b_sees_a(boards):
    for _, board in boards(8):
        layout = layout_of(board, RULES)
        seen = np.array([layout.visible_from(cell).mask() for cell in board.grid.hexes()])
        assert (seen == seen.T).all()
        assert seen.diagonal().all()


def test_every_way_to_ask_about_sight_gives_the_slow_answer(boards):
    for rng, board in boards(8):
        layout, slow, cells = layout_of(board, RULES), SlowBoard(board, RULES), list(board.grid.hexes())
        for source in rng.sample(cells, 5):
            expected = [slow.sees(source, cell) for cell in cells]
            assert layout.visible_from(source).mask().tolist() == expected
            assert layout.sweep(source).tolist() == expected
            assert [layout.sees(source, cell) for cell in cells] == expected


def test_cover_from_one_hex_to_all_is_the_slow_cover(boards):
    met = set()
    for rng, board in boards(8):
        layout, slow, cells = layout_of(board, RULES), SlowBoard(board, RULES), list(board.grid.hexes())
        for source in rng.sample(cells, 3):
            expected = [slow.shot(source, cell)[0] for cell in cells]
            assert cover_from(layout, source).tolist() == expected
            met.update(expected)
    assert met == set(Cover)


def test_cover_from_one_hex_to_all_is_that_of_each_single_line(boards):
    for rng, board in boards(8):
        layout, cells = layout_of(board, RULES), list(board.grid.hexes())
        for source in rng.sample(cells, 10):
            assert cover_from(layout, source).tolist() == [trace(layout, source, cell).cover for cell in cells]


def test_a_shot_among_tokens_has_the_slow_cover_and_steel(boards):
    for rng, board in boards(8):
        layout, slow, cells = layout_of(board, RULES), SlowBoard(board, RULES), list(board.grid.hexes())
        kinds = [(Cover.PARTIAL, False), (Cover.NONE, False), (Cover.HINDERING, True)]
        bodies = {cell: Body(n, *rng.choice(kinds)) for n, cell in enumerate(rng.sample(cells, 10))}
        for _ in range(150):
            a, b, piercing = rng.choice(cells), rng.choice(cells), rng.random() < 0.5
            found = trace(layout, a, b, bodies, piercing)
            assert (found.cover, found.steel) == slow.shot(a, b, bodies, piercing)
            assert (found.obstacle is None) == (found.cover is Cover.NONE)


def test_a_step_costs_what_its_cheaper_side_does(boards):
    for _, board in boards(6):
        layout, slow, grid = layout_of(board, RULES), SlowBoard(board, RULES), board.grid
        for cell in grid.hexes():
            expected = {}
            for other in filter(layout.standable, grid.neighbours(cell)):
                sides = [[kind for _, kind, _ in side] for side in slow.crossed(grid.centre(cell), grid.centre(other))]
                climbs = [any(k.step_cost for k in side) for side in sides if not any(k.blocks_walking for k in side)]
                if climbs:
                    expected[other] = 1 + min(climbs) + (other in slow.terrain)
            assert dict(layout.steps(cell)) == expected


def test_the_hexes_on_a_line_are_those_that_either_hair_passes_through(orientation):
    rng, grid = Random(1), Grid(9, 8, orientation)
    slow, cells = SlowBoard(Board(grid), RULES), list(grid.hexes())
    for _ in range(100):
        a, b = rng.sample(cells, 2)
        assert hexes_on_line(grid, a, b) == set.union(*slow.passed(a, b, cells))


def test_a_lamp_lights_what_it_has_a_clear_line_to(boards):
    for rng, board in boards(10):
        layout, slow, grid = layout_of(board, RULES), SlowBoard(board, RULES), board.grid
        at = rng.choice([cell for cell in grid.hexes() if layout.with_open(frozenset()).standable(cell)])
        lit = replace(board, light=Light.DARK, lamps=(Lamp(1, at, 2, 4),))
        steps = [grid.distance(at, cell) if slow.sees(at, cell) else 99 for cell in grid.hexes()]
        assert list(board_light(lit, RULES)) == [(step <= 2) + (step <= 4) for step in steps]


def test_a_closed_outline_lets_no_sight_light_or_step_through(orientation, long):
    grid = Grid(10, 9, orientation)
    for seed in range(600 if long else 20):
        rng = Random(seed)
        angles = [(k + rng.random()) * math.tau / 7 for k in range(7)]
        ring = [tuple(100 * round(10 + rng.uniform(3, 9) * f(angle)) for f in (math.cos, math.sin)) for angle in angles]
        walls = [Wall(n, rng.choice(["steel", "door"]), ends) for n, ends in enumerate(pairwise([*ring, ring[0]]))]
        board, room = Board(grid, Light.DARK, tuple(walls)), shapely.make_valid(shapely.Polygon(ring))
        layout = layout_of(board, RULES)
        floor = {cell for cell in grid.hexes() if layout.standable(cell)}
        inside = {cell for cell in floor if room.contains(shapely.Point(grid.centre(cell)))}
        outside = [grid.index(cell) for cell in floor - inside]
        lamps = tuple(Lamp(n, cell, 20, 20) for n, cell in enumerate(inside))
        light = board_light(replace(board, lamps=lamps), RULES)
        assert not any(light[index] for index in outside)
        for cell in inside:
            assert not layout.visible_from(cell).mask()[outside].any()
            assert {other for other, _ in layout.steps(cell)} <= inside


def test_shapely_agrees_wherever_the_hair_rule_has_no_say(orientation):
    rng, grid = Random(2), Grid(40, 36, orientation)
    starts = [(rng.randint(0, 9000), rng.randint(0, 9000)) for _ in range(700)]
    segments = [((x, y), (x + rng.randint(-150, 150), y + rng.randint(-150, 150))) for x, y in starts]
    segments += [((-1_000_000, -999_000), (1_000_000, 1_000_000)), ((1_000_000, -990_000), (-1_000_000, 1_000_000))]
    layout = layout_of(Board(grid, walls=tuple(Wall(n, "steel", s) for n, s in enumerate(segments))), RULES)
    tree, cells = shapely.STRtree(shapely.linestrings(segments)), list(grid.hexes())
    for source in rng.sample(cells, 4):
        lines = shapely.linestrings([(grid.centre(source), grid.centre(cell)) for cell in cells])
        crossed, touched = (set(tree.query(lines, how)[0].tolist()) for how in ("crosses", "intersects"))
        hidden = set(np.flatnonzero(~layout.visible_from(source).mask()).tolist())
        assert crossed <= hidden <= touched
        assert len(touched - crossed) < len(cells) / 20
        assert hidden == {index for index, cell in enumerate(cells) if not layout.sees(source, cell)}


def test_sight_is_the_same_in_the_small_lots_and_plain_sweeps_that_a_huge_map_needs(boards, monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_PAIRS", 7)
    monkeypatch.setattr(sweep, "_FIRST_BATCH", 2)
    monkeypatch.setattr(sweep, "_FEW_RAYS", 0)
    monkeypatch.setattr(layouts, "_MOST_DOOR_SHADOWS", 200)
    monkeypatch.setattr(layouts._spaces, "recent", ())
    for rng, board in boards(8):
        layout, cells = layout_of(board, RULES), list(board.grid.hexes())
        for source in rng.sample(cells, 3):
            assert layout.visible_from(source).mask().tolist() == [layout.sees(source, cell) for cell in cells]
            assert cover_from(layout, source).tolist() == [trace(layout, source, cell).cover for cell in cells]


def test_a_board_that_is_in_use_keeps_its_caches_however_many_others_come_and_go():
    played = Board(Grid(9, 9))
    space = layout_of(played, RULES).space
    for columns in range(10, 30):
        layout_of(Board(Grid(columns, 9)), RULES)
        assert layout_of(played, RULES).space is space


def test_the_largest_map_with_the_longest_walls_is_still_exact(orientation):
    grid = Grid(500, 500, orientation)
    far = 1_000_000
    walls = (
        Wall(1, "steel", ((-far, -far), (far, far - 1))),
        Wall(2, "barricade", ((far, 1 - far), (70_000 - far, far))),
    )
    board = Board(grid, walls=walls)
    layout, slow, rng, source = layout_of(board, RULES), SlowBoard(board, RULES), Random(3), Hex(499, 3)
    cover = cover_from(layout, source)
    beside_the_wall = [grid.holding(along, along)[0] for along in range(600, 99_000, 1700)]
    for cell in beside_the_wall + [grid.at_index(rng.randrange(grid.size)) for _ in range(60)]:
        assert cover[grid.index(cell)] == slow.shot(source, cell)[0]
    for cell in beside_the_wall[::10]:
        assert trace(layout, source, cell).cover == slow.shot(source, cell)[0]
