"""The board as a side knows it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.grid.arrays import Ints, Mask, hexes_of, indices_of, neighbours_by_direction, on_decks
from game.grid.hexes import Grid, Hex
from game.knowledge.fog.area import without
from game.knowledge.fog.board_sight import BoardSight, together, under_brush
from game.knowledge.fog.clip import in_area
from game.knowledge.fog.damage import apparent
from game.knowledge.fog.darkness import Gaze, gaze_of, lines_of_fire
from game.knowledge.fog.explored import area_of, darkened, learned, light_codes, terrain_codes
from game.knowledge.fog.packing import pack
from game.knowledge.fog.tokens import Shown
from game.knowledge.fog.walls import apparent_walls, as_walls, less, pack_stretches, unpack_stretches
from game.knowledge.view import ShownFloor
from game.model.board import Board, Deck, Light, Terrain, Wall, Zone
from game.model.fight import Dropped, Fight
from game.model.fog import UNEXPLORED, Seen
from game.model.ruleset import Cover, Ruleset, TerrainKind
from game.model.thing import Damage
from game.rules.hazards import cleared

_UNEXPLORED = TerrainKind(
    UNEXPLORED, standable=False, step_cost=0, cover=Cover.NONE, steel=False, collision=0, edges=""
)
_SPREAD_ROUNDS = 2


class KnownBoard(NamedTuple):
    board: Board
    rules: Ruleset
    light: bytes
    ground: tuple[Dropped, ...]
    floor: ShownFloor | None
    damage: tuple[Damage, ...]
    aimed_over: Board | None = None  # the same with what lies in the dark on the way to an enemy, if anything may


def known_board(fight: Fight, side: str, shown: Shown) -> KnownBoard:
    if not shown.fog.enabled:
        board = _without_secrets(fight.board, fight.rules)
        return KnownBoard(board, fight.rules, shown.light, fight.ground, None, apparent(fight.damage))
    gaze = gaze_of(shown)
    known = _as_seen(shown, gaze, gaze.made_out())
    enemies = [token for token in shown.tokens if token.side != side and not token.out]
    if enemies and gaze.too_dark.any():
        lines = lines_of_fire(gaze, enemies)
        if (gaze.too_dark & lines.mask()).any():
            return known._replace(aimed_over=_as_seen(shown, gaze, gaze.made_out(lines)).board)
    return known


def _as_seen(shown: Shown, gaze: Gaze, sight: BoardSight) -> KnownBoard:
    fight, fog = shown.fight, shown.fog
    grid = fight.board.grid
    if fog.revealed:
        sight = together(grid, [sight, under_brush(fight.board, fight.rules, fog.revealed)])
    seen = learned(darkened(fog.seen, gaze), fight, sight)
    in_line = gaze.in_line | sight.centres
    if fog.covered:
        cover = under_brush(fight.board, fight.rules, fog.covered)
        seen = _forgotten(seen, grid, cover, fog.covered)
        sight, in_line = sight._replace(area=without(sight.area, cover.area)), in_line & ~cover.centres
    light = _light(grid, light_codes(seen, grid), shown.light, in_line)
    rules = _with_unexplored(fight.rules)
    board = _board(fight.board, rules, seen, light)
    ground = tuple(Dropped(*dropped) for dropped in seen.ground)
    return KnownBoard(board, rules, light, ground, ShownFloor(sight.area, area_of(seen)), seen.damage)


def _without_secrets(board: Board, rules: Ruleset) -> Board:
    stretches, doors = apparent_walls(board, rules)
    return replace(
        board,
        walls=(*as_walls(stretches), *doors),
        zones=tuple(replace(zone, name="") for zone in board.zones),
        labels=tuple(label for label in board.labels if not label.secret),
    )


@lru_cache(maxsize=2)
def _with_unexplored(rules: Ruleset) -> Ruleset:
    return replace(rules, terrain=(*rules.terrain, _UNEXPLORED))


def _forgotten(seen: Seen, grid: Grid, cover: BoardSight, hexes: frozenset[Hex]) -> Seen:
    """`seen` less what the brush covers. A wall stays for as long as it borders some floor that is shown."""
    area = without(area_of(seen), cover.area)
    shown = cover._replace(clips=(lambda segments: in_area(segments, grid, area),))
    stretches = unpack_stretches(seen.walls, seen.wall_kinds)
    covered = less(cover.stretches_among(stretches), shown.stretches_among(stretches))
    walls, kinds = pack_stretches(less(stretches, covered))
    lost = cover.doors_among(seen.doors) - shown.doors_among(seen.doors)
    known = light_codes(seen, grid) * ~cover.centres
    return replace(
        seen,
        area=pack(area),
        light=pack(known),
        terrain=pack(terrain_codes(seen, grid) * ~cover.centres),
        walls=walls,
        wall_kinds=kinds,
        doors=tuple(door for door in seen.doors if door.id not in lost),
        open_doors=seen.open_doors - lost,
        lamps=tuple(lamp for lamp in seen.lamps if lamp.at not in hexes),
        labels=tuple(label for label in seen.labels if label.at not in hexes),
        hazards=cleared(seen.hazards, hexes),
        lifts=tuple(lift for lift in seen.lifts if any(known[grid.index(cell)] for cell in lift.hexes)),
        ground=tuple(dropped for dropped in seen.ground if dropped[1] not in hexes),
        damage=tuple(each for each in seen.damage if hexes.isdisjoint(each.hexes)),
    )


def _light(grid: Grid, remembered: Ints, present: bytes, in_sight: Mask) -> bytes:
    """A hex whose centre is behind a wall borrows its neighbours' light: its own is that of the next room."""
    codes = np.where(in_sight, np.frombuffer(present, np.uint8) + 1, remembered).astype(np.uint8)
    around = neighbours_by_direction(grid)
    for _ in range(_SPREAD_ROUNDS):
        codes = np.where(codes > 0, codes, codes.take(around).max(axis=0))
    return (np.maximum(codes, 1) - 1).tobytes()


def _board(real: Board, rules: Ruleset, seen: Seen, light: bytes) -> Board:
    """The light is laid down as zones, and the lamps give none, as the walls that stop theirs may be unknown."""
    lifts = tuple(replace(lift, id=number) for number, lift in enumerate(seen.lifts, 1))
    return Board(
        real.grid,
        Light.DARK,
        _walls(seen.walls, seen.wall_kinds, seen.doors, rules),
        seen.open_doors,
        _terrain(real.grid, Seen(terrain=seen.terrain, terrain_kinds=seen.terrain_kinds, lifts=lifts), rules),
        _zones(real.grid, light),
        tuple(replace(lamp, id=number, bright=0, dim=0) for number, lamp in enumerate(seen.lamps, 1)),
        tuple(replace(label, id=number) for number, label in enumerate(seen.labels, 1)),
        real.backdrop,
        hazards=tuple(patch for patch in seen.hazards if rules.hazard_kind(patch.kind)),
        decks=tuple(_as_known(real, seen, deck) for deck in range(len(real.decks))),
        lifts=lifts,
    )


def _as_known(real: Board, seen: Seen, number: int) -> Deck:
    """A deck has no name until it is seen, or a lift is that leads there."""
    grid, deck = real.grid, real.decks[number]
    is_seen = light_codes(seen, grid)[on_decks(grid, number)].any()
    is_served = any(grid.deck_of(cell) == number for lift in seen.lifts for cell in lift.hexes)
    return Deck(deck.name if is_seen or is_served else "", Light.DARK, deck.backdrop if is_seen else None)


@lru_cache(maxsize=2)
def _walls(data: bytes, kinds: tuple[str, ...], doors: tuple[Wall, ...], rules: Ruleset) -> tuple[Wall, ...]:
    names = {kind.name for kind in rules.walls}
    return tuple(wall for wall in (*as_walls(unpack_stretches(data, kinds)), *doors) if wall.kind in names)


@lru_cache(maxsize=2)
def _terrain(grid: Grid, seen: Seen, rules: Ruleset) -> tuple[Terrain, ...]:
    known = terrain_codes(seen, grid)
    codes = _with_open_space(grid, known, seen.terrain_kinds, rules)
    # Where a known lift leads is taken for floor, even amid open space, so that one can go there.
    landings = indices_of(grid, [cell for lift in seen.lifts for cell in lift.hexes])
    listed = np.ones(grid.size, np.bool_)
    listed[landings] = known[landings] > 0
    names = {kind.name for kind in rules.terrain}
    kinds = enumerate((UNEXPLORED, *seen.terrain_kinds))
    patches = (Terrain(kind, hexes_of(grid, listed & (codes == code))) for code, kind in kinds if kind in names)
    return tuple(patch for patch in patches if patch.hexes)


def _with_open_space(grid: Grid, codes: Ints, kinds: tuple[str, ...], rules: Ruleset) -> Ints:
    """An unknown hex with only void round it is taken for void, or its corner in sight would show as floor."""
    around = codes.take(neighbours_by_direction(grid))
    for kind in rules.terrain:
        if kind.name in kinds and not (kind.standable or kind.cover or kind.edges):
            same = around == 1 + kinds.index(kind.name)
            afloat = (codes == 0) & same.any(axis=0) & (same | (around == 0)).all(axis=0)
            codes = np.where(afloat, 1 + kinds.index(kind.name), codes)
    return codes


@lru_cache(maxsize=2)
def _zones(grid: Grid, light: bytes) -> tuple[Zone, ...]:
    levels = np.frombuffer(light, np.uint8)
    return tuple(Zone(int(level), level, hexes_of(grid, levels == level)) for level in (Light.DIM, Light.BRIGHT))
