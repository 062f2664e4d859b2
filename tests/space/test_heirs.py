"""A board that has changed a little inherits what was known of the last, and must answer as a fresh one does."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from game.bots.lines import Lines
from game.bots.navigation import _Networks
from game.grid.splices import splices_between
from game.knowledge.fog import board_sight, walls
from game.model.board import Wall
from game.rules.board_edits import with_changed_wall, with_door, with_terrain, with_wall, without_segment
from game.rules.cover import trace
from game.rules.doorways import doors_from
from game.rules.light import Glow, _shine
from game.rules.panels import panels_near
from game.space.layout import Space
from game.space.room import fits_large
from game.space.stepping import Stepper, Walk
from game.space.structure import Structure
from game.space.visibility import visibility_polygon
from tests.benchmarks.decks import deck
from tests.builders import RULES, H, random_board


def fresh(board):
    return Space(Structure(board.grid, board.walls, board.terrain, RULES))


def changed(rng, board, layout):
    cell = rng.choice(list(board.grid.hexes()))
    x, y = board.grid.centre(cell)
    edits = [
        with_terrain(board, frozenset({cell}), rng.choice([None, *(kind.name for kind in RULES.terrain)])),
        with_wall(board, rng.choice(RULES.walls).name, ((x, y - 150), (x + rng.choice([0, 50, 170]), y + 300))),
    ]
    if board.walls:
        one = rng.choice(board.walls)
        edits.append(without_segment(board, one.id))
    if doors := [each for each in board.walls if each.kind == "door"]:
        door = rng.choice(doors)
        edits += [with_changed_wall(board, replace(door, locked=not door.locked, secret=rng.random() < 0.3))]
        edits += [with_door(board, door.id, door.id not in board.open_doors), without_segment(board, door.id)]
    edits += [without_segment(board, p.wall.id, p.segment, p.ends) for p in list(panels_near(layout, cell))[:2]]
    return rng.choice(edits)


def answers(space, board, cells):
    layout, grid = space.layout(board.open_doors), board.grid
    survey = space.part(board_sight._Surveys).with_open(board.open_doors & walls.secret_doors(board.walls))
    survey.make_room(len(cells))
    found = [space.structure.ends.tolist(), space.structure.door_segments, layout.step_costs().tolist()]
    barred = {each.id for each in board.walls if each.locked}
    found.append(space.part(_Networks).of(space.layout(layout.door_ids - barred), large=False).onward.tolist())
    for cell in cells:
        glow = Glow(cell, 1, 3)
        lit = space.glows.get(glow, layout.open_doors) or _shine(layout, glow)
        sight = survey.sight_from(layout, cell)
        found += [
            (layout.visible_bits(cell), layout.steps(cell), layout.standable(cell), fits_large(layout, cell)),
            space.part(Lines).covers(cell, ()),
            (doors_from(layout, cell), [each.tolist() for each in lit]),
            [(layout.crossings(cell, other), trace(layout, cell, other)) for other in cells],
            space.part(Stepper).flood(layout, Walk(cell, 6, None, False), 0).rings,
            np.round(visibility_polygon(layout, cell), 3).tolist(),
            (sight.area.tolist(), sight.blocks, sight.walls, sight.doors),
            [trace(layout, cell, other) for other in grid.neighbours(cell)],
        ]
    return found


@pytest.mark.parametrize("rooms", [True, False])
def test_an_heir_answers_as_a_fresh_space_does(rooms, long):
    inherited = 0
    for seed in range(40 if long else 2):
        rng = Random(seed)
        board = deck(36, 20, seed).board if rooms else random_board(rng, 20, 18, 40)
        cells = rng.sample(list(board.grid.hexes()), 10)
        space = fresh(board)
        answers(space, board, cells)
        for _ in range(12):
            board = changed(rng, board, space.layout(board.open_doors))
            older, space = space, space.heir(board, RULES)
            if rng.random() < 0.7:  # or else the next must look back further
                given = answers(space, board, cells)
                walls._recent.clear()
                walls._apparent.cache_clear()
                assert given == answers(fresh(board), board, cells)
                kept = (shadows is older.shadows.get(cell) for cell, shadows in space.shadows.items())
                inherited += space.shadows is not older.shadows and sum(kept)
    assert inherited, "nothing was inherited, so nothing was tested"


def test_a_crate_that_comes_or_goes_changes_the_lines_through_it_and_spares_the_others():
    bare = replace(deck(36, 20).board, walls=(), terrain=())
    crated, cells = with_terrain(bare, frozenset({H("H8")}), "crate"), bare.grid.within(H("H8"), 2)
    for before, after in ((bare, crated), (crated, bare)):
        space = fresh(before)
        was = answers(space, before, cells)
        heir = space.heir(after, RULES)
        assert heir.lines.get((H("F8"), H("G8")), frozenset()) is not None
        assert was != answers(heir, after, cells) == answers(fresh(after), after, cells)


def test_splices_turn_one_sequence_into_the_other():
    rng = Random(0)
    for _ in range(300):
        older = tuple(rng.choices(range(40), k=rng.randint(0, 30)))
        newer = list(older)
        for _ in range(rng.randint(0, 2)):
            place = rng.randint(0, len(newer))
            newer[place : place + rng.randint(0, 2)] = rng.choices(range(40, 99), k=rng.randint(0, 2))
        rebuilt = list(older)
        for splice in reversed(splices_between(older, tuple(newer))):
            rebuilt[splice.old] = newer[splice.new]
        assert rebuilt == newer


def test_a_board_that_differs_much_inherits_nothing():
    board = deck(36, 20).board
    other = replace(board, walls=tuple(Wall(each.id + 1, each.kind, each.points) for each in board.walls))
    assert fresh(board).heir(other, RULES) is None
