from itertools import pairwise
from random import Random

import msgspec
import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from game.engine.commands import Move, PlaceTokens, SetDoor
from game.grid.arrays import centres_of, hex_mask, neighbour_table
from game.grid.hexes import Grid
from game.knowledge.fog import board_sight
from game.knowledge.fog.area import difference, hexes_area, hexes_near, holds, lattice_of, raster, union, without
from game.knowledge.fog.board_sight import from_hexes
from game.knowledge.fog.explored import area_of, remember
from game.knowledge.fog.packing import pack, unpack
from game.knowledge.fog.walls import apparent_walls, each
from game.knowledge.side_view import side_view
from game.model.fog import Fog, Seen
from game.space.layout import layout_of
from tests.benchmarks.decks import small_deck
from tests.builders import RULES, H, board, hexes, random_board, token, wall
from tests.rooms import DOOR, fogged, played, rooms


def has_seen(fight, name):
    grid = fight.board.grid
    return bool(holds(grid, area_of(fight.fog.seen), np.array([grid.centre(H(name))], float))[0])


def test_the_memory_is_the_same_object_while_nothing_new_is_seen():
    start = fogged(rooms())
    assert played(start, Move(H("C4"), actor=1)).fight.fog.seen is start.fog.seen


def test_a_walk_remembers_what_was_seen_on_the_way():
    start = fogged(rooms(open_doors=[DOOR]), token("Ada", "crew", "E1"))
    assert not has_seen(played(start, PlaceTokens(((1, H("E7")),))).fight, "L4")
    assert has_seen(played(start, Move(H("E7"), actor=1)).fight, "L4")


def test_a_room_stays_remembered_once_its_door_is_shut_and_undo_forgets_it():
    session = played(fogged(rooms()), SetDoor(DOOR, open=True), SetDoor(DOOR, open=False))
    assert has_seen(session.fight, "K4")
    session.go_to(0)
    assert not has_seen(session.fight, "K4")


def test_the_memory_goes_through_a_save_unchanged():
    fog = played(fogged(rooms()), SetDoor(DOOR, open=True)).fight.fog
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(fog), type=Fog) == fog


@pytest.mark.parametrize("most", [1, 100, 30_000, 10**9, 10**13])
def test_numbers_of_any_size_are_packed_without_loss(most):
    numbers = np.random.default_rng(0).integers(-most, most, 500)
    assert np.array_equal(unpack(pack(numbers)), numbers)


@pytest.mark.parametrize("junk", [b"x", pack(np.arange(7)), pack(np.arange(99) ** 3)[:-9]])
def test_a_damaged_memory_closes_the_fog_and_play_goes_on(junk):
    start = fogged(rooms())
    damaged = replace(start, fog=Fog(seen=Seen(junk, junk, junk, ("crate",), junk, ("steel",))))
    assert side_view(remember(damaged)).fight.board == side_view(start).fight.board


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_areas_join_and_part_as_their_hexes_do(orientation):
    grid = Grid(7, 6, orientation)
    a, b = hexes("A1:D4"), hexes("C3:G6", "A1")

    def area(cells):
        return hexes_area(grid, hex_mask(grid, cells))

    assert np.array_equal(union([area(a), area(b)]), area(a | b))
    assert np.array_equal(without(area(a), area(b)), area(a - b))
    for cell in grid.hexes():
        around = {grid.at_index(index) for index in neighbour_table(grid)[grid.index(cell)].tolist()}
        assert around - {cell} == set(grid.neighbours(cell))


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("share", [0.0, 0.1, 0.6])
def test_the_difference_of_areas_and_the_hexes_near_one_agree_with_their_samples(orientation, share):
    grid, rng = Grid(7, 6, orientation), np.random.default_rng(1)
    lattice = lattice_of(grid)
    one, other = (hexes_area(grid, rng.random(grid.size) < share) for _ in range(2))

    def samples(area):
        return raster(lattice, area, range(lattice.columns), range(lattice.rows))

    assert np.array_equal(samples(difference(one, other)), samples(one) ^ samples(other))
    rows, columns = np.nonzero(samples(one))
    xs, ys = centres_of(orientation, *np.mgrid[-3 : grid.rows + 3, -3 : grid.columns + 3].reshape(2, -1)[::-1])
    across = np.abs(lattice.left + columns * lattice.step_x - xs[:, None]) * grid.stretch[0]
    down = np.abs(lattice.top + rows * lattice.step_y - ys[:, None]) * grid.stretch[1]
    gaps, near = np.maximum(across, down).min(axis=1, initial=9), hexes_near(grid, one, 0.8, 3).ravel()
    assert near[gaps < 0.8].all() and not near[gaps > 0.86].any()


def test_a_wall_is_known_only_as_far_as_it_was_seen():
    start = fogged(rooms(wall("steel", (-2, 1.5), (24, 1.5)), wall("steel", (10.5, 13.5), (24, 13.5))))
    known = {each.points for each in side_view(start).fight.board.walls}
    assert ((-200, 150), (1050, 150)) in known
    assert max(x for points in known for x, _ in points) == 1050


def test_walls_in_line_are_known_as_one_however_they_were_drawn():
    cut = board(6, 6, wall("steel", (1, 0), (3, 4)), wall("door", (5, 8), (3, 4), secret=True))
    assert apparent_walls(cut, RULES) == apparent_walls(board(6, 6, wall("steel", (5, 8), (1, 0))), RULES)


@pytest.mark.parametrize("seed", range(12))
def test_the_stretches_in_sight_agree_with_shapely(seed):
    rng = Random(seed)
    deck = replace(random_board(rng, walls=12), terrain=())
    layout = layout_of(deck, RULES)
    cell = rng.choice([cell for cell in deck.grid.hexes() if layout.standable(cell)])
    opaque = [w for w in deck.walls if RULES.wall_kind(w.kind).blocks_sight and w.id not in deck.open_doors]
    blockers = shapely.MultiLineString([pair for w in opaque for pair in pairwise(w.points)])
    seen, eye = from_hexes(deck, RULES, [cell]).walls, np.array(deck.grid.centre(cell), float)
    left, top, right, bottom = deck.grid.bounds()
    for line, (start, end) in each(apparent_walls(deck, RULES)[0]):
        for place in np.arange(start + 7.3, end, 23):
            point, spans = np.array(line.exact(place)), seen.get(line, ())
            edge_on = line.dx * eye[1] - line.dy * eye[0] == line.offset
            at_an_end = any(abs(place - limit) < 2 for span in spans for limit in span)
            if not (edge_on or at_an_end) and left < point[0] < right and top < point[1] < bottom:
                clear = not shapely.LineString([eye, point + (eye - point) * 1e-6]).intersects(blockers)
                assert any(a < place < b for a, b in spans) == clear


@pytest.mark.parametrize("seed", range(6))
def test_what_was_seen_with_other_doors_open_serves_only_where_they_make_no_difference(seed):
    rng = Random(seed)
    deck = small_deck(seed).board
    doors = [door.id for door in deck.walls if door.kind == "door"]
    eyes = rng.sample(list(deck.grid.hexes()), 3)
    states = [replace(deck, open_doors=frozenset(rng.sample(doors, count))) for count in (0, 20, 40, 0, 30)]
    in_turn = [from_hexes(state, RULES, eyes) for state in states]
    for state, kept in zip(states, in_turn, strict=True):
        layout_of(state, RULES).space.part(board_sight._Surveys)._kept.clear()
        board_sight._from_hexes.cache_clear()
        fresh = from_hexes(state, RULES, eyes)
        assert all(map(np.array_equal, kept[:3], fresh[:3]))
        assert (kept.walls, kept.doors) == (fresh.walls, fresh.doors)


def test_when_one_of_a_crowd_moves_only_its_own_sight_is_worked_out_again(monkeypatch):
    deck = small_deck().board
    newcomer, *crowd = Random(0).sample(list(deck.grid.hexes()), 100)
    from_hexes(deck, RULES, crowd)
    asked, polygon = [], board_sight.visibility_polygon
    monkeypatch.setattr(board_sight, "visibility_polygon", lambda on, cell: asked.append(cell) or polygon(on, cell))
    from_hexes(deck, RULES, [newcomer, *crowd[1:]])
    assert asked == [newcomer]
