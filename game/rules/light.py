"""The light of each hex: its deck's, then the zones', then raised by fire and lamps. Moving lamps are kept apart."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec import Struct

from game.grid.arrays import Bytes, centres, hexes_within, indices_of, neighbour_table, on_decks, read_only
from game.grid.hexes import Grid, Hex
from game.grid.sweep import in_reach
from game.model.board import BRIGHT, DARK, DIM, Board, Light, Zone
from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.model.token import Gear, Token
from game.rules.hazards import by_kind
from game.space.layout import Layout, Shine, layout_of
from game.space.recent import keeps_last

_LEVELS = tuple(Light)


class Glow(Struct, frozen=True, cache_hash=True):
    """A lit lamp. A radius of -1 lights nothing."""

    at: Hex
    bright: int
    dim: int


def light_at(fight: Fight, cell: Hex) -> Light:
    board = fight.board
    if cell not in board.grid:
        return board.light
    light = _LEVELS[_fixed_light(board, fight.rules)[board.grid.index(cell)]]
    if light is not BRIGHT and (glows := moving_lamps(fight)):
        return _with_lamps(light, cell, glows, board, fight.rules)
    return light


@lru_cache(maxsize=64)
def _with_lamps(light: Light, cell: Hex, glows: tuple[Glow, ...], board: Board, rules: Ruleset) -> Light:
    for glow in glows:
        steps = board.grid.distance(glow.at, cell)
        given = BRIGHT if steps <= glow.bright else DIM if steps <= glow.dim else DARK
        if given > light and _can_shine(glow.at, board, rules) and layout_of(board, rules).sees(glow.at, cell):
            light = given
    return light


@lru_cache(maxsize=16)
def _can_shine(at: Hex, board: Board, rules: Ruleset) -> bool:
    """A lamp needs of its hex what a blast does: no wall on the centre, and nothing solid around it."""
    return layout_of(board, rules).holds_blast(at)


def light_of(fight: Fight) -> bytes:
    """A `Light` for each hex, by `Grid.index`."""
    return board_light(fight.board, fight.rules, moving_lamps(fight))


def board_light(board: Board, rules: Ruleset, carried: Iterable[Glow] = ()) -> bytes:
    glows = tuple(carried)
    return _all_light(board, rules, glows) if glows else _fixed_light(board, rules)


def carried_lamps(tokens: Iterable[Token]) -> tuple[Glow, ...]:
    """The lit lamps that these tokens carry. A hidden token's is shuttered, or the light would give it away."""
    glows: tuple[Glow, ...] = ()
    for token in tokens:
        if token.gear and not token.hidden and not token.seat:
            glows += _glows(token.at, token.gear)
    return glows


@keeps_last
def moving_lamps(fight: Fight) -> tuple[Glow, ...]:
    glows = carried_lamps(fight.tokens)
    for dropped in fight.ground:
        if isinstance(dropped.item, Gear):
            glows += _glows(dropped.at, (dropped.item,))
    return glows


@lru_cache(maxsize=256)
def _glows(at: Hex, gear: tuple[Gear, ...]) -> tuple[Glow, ...]:
    radii = [(each.bright, each.dim) for each in gear if each.on and each.is_lamp]
    return tuple([Glow(at, -1 if bright is None else bright, -1 if dim is None else dim) for bright, dim in radii])


@lru_cache(maxsize=4)
def _zone_light(grid: Grid, light: Light, of_decks: tuple[Light, ...], zones: tuple[Zone, ...]) -> Bytes:
    levels = np.full(grid.size, light, np.uint8)
    for deck, own in enumerate(of_decks):
        levels[on_decks(grid, deck)] = own
    for zone in zones:
        levels[indices_of(grid, zone.hexes)] = zone.light
    return read_only(levels)


@lru_cache(maxsize=32)
def _fixed_light(board: Board, rules: Ruleset) -> bytes:
    glows = [Glow(lamp.at, lamp.bright, lamp.dim) for lamp in board.lamps if lamp.on]
    levels = _zone_light(board.grid, board.light, tuple(deck.light for deck in board.decks), board.zones)
    for kind, hexes in by_kind(board.hazards, rules.hazards):
        if kind.glows:
            levels = _firelit(levels, layout_of(board, rules), hexes)
    return _raised(levels, board, rules, glows)


def _firelit(levels: Bytes, layout: Layout, fire: frozenset[Hex]) -> Bytes:
    """Its hexes are bright, and their neighbours at least dim, unless a wall stands between."""
    grid, levels = layout.grid, levels.copy()
    cells = indices_of(grid, fire)
    levels[cells] = Light.BRIGHT
    around = neighbour_table(grid)[cells]
    for place, direction in np.argwhere(levels[around] == Light.DARK).tolist():
        near = int(around[place, direction])
        if layout.sees(grid.at_index(int(cells[place])), grid.at_index(near)):
            levels[near] = Light.DIM
    return levels


@lru_cache(maxsize=8)
def _all_light(board: Board, rules: Ruleset, glows: tuple[Glow, ...]) -> bytes:
    return _raised(np.frombuffer(_fixed_light(board, rules), np.uint8), board, rules, glows)


def _raised(levels: Bytes, board: Board, rules: Ruleset, glows: Iterable[Glow]) -> bytes:
    levels = levels.copy()
    for glow in glows:
        lights_own_hex_alone = glow.bright <= 0 and glow.dim <= 0
        if glow.at not in board.grid or (lights_own_hex_alone and levels[board.grid.index(glow.at)] == Light.BRIGHT):
            continue
        if _can_shine(glow.at, board, rules):
            layout = layout_of(board, rules)
            cells, given = layout.space.glows.get(glow, layout.open_doors) or _shine(layout, glow)
            levels[cells] = np.maximum(levels[cells], given)
    return levels.tobytes()


def _shine(layout: Layout, glow: Glow) -> Shine:
    grid, door_of = layout.grid, layout.structure.door_segments
    radius = max(glow.bright, glow.dim)
    cells, steps = hexes_within(grid, glow.at, radius)
    is_known = glow.at in layout.space.shadows  # as it is for most carried lamps: their bearers look from there
    lit = layout.visible_from(glow.at).mask()[cells] if is_known else layout.sees_each(glow.at, cells)
    xs, ys = centres(grid)
    near = in_reach(layout.structure.ends, grid.centre(glow.at), xs[cells], ys[cells])
    doors = frozenset(door_of[number] for number in near.tolist() if number in door_of)
    shone = cells[lit].astype(np.int32), np.where(steps[lit] <= glow.bright, Light.BRIGHT, Light.DIM).astype(np.uint8)
    return layout.space.glows.keep(glow, layout.open_doors, doors, shone, 50 + len(shone[0]))
