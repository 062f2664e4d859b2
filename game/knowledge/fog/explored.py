"""What the players remember of the board: each part as it was when they last saw it."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from operator import is_

import numpy as np
from msgspec.structs import replace

from game.grid.arrays import Ints, read_only
from game.grid.hexes import Grid, Hex
from game.knowledge.fog.area import Area, union
from game.knowledge.fog.board_sight import BoardSight
from game.knowledge.fog.damage import remembered
from game.knowledge.fog.darkness import Gaze, gaze_of
from game.knowledge.fog.names import met_so_far
from game.knowledge.fog.packing import pack, unpack
from game.knowledge.fog.tokens import shown_to
from game.knowledge.fog.walls import apparent_walls, less, pack_stretches, united, unpack_stretches
from game.knowledge.sight import knows
from game.model.board import Board, Light
from game.model.fight import Fight
from game.model.fog import Seen
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.hazards import cleared, kept_to, merged
from game.rules.light import board_light
from game.space.layout import layout_of

# The last memory that `learned` gave, and what from. An action's last look is the next view's, and the next shot's.
_latest: deque[tuple[Seen, tuple[object, ...]]] = deque(maxlen=1)


def remember(fight: Fight, walker: Token | None = None, passed: Iterable[Hex] = ()) -> Fight:
    """Add what the players make out now, and what one of them did from the hexes that it `passed` through."""
    shown = shown_to(fight, fight.players)
    on_the_way = [replace(walker, at=cell) for cell in passed] if walker else []
    gaze = gaze_of(shown, on_the_way)
    sides = (token.side for token in fight.tokens if knows(fight, fight.players, token, shown.sight))
    seen = fight.fog.seen
    seen = replace(seen, sides=tuple(dict.fromkeys((fight.players, *seen.sides, *sides))), met=met_so_far(shown))
    seen = learned(darkened(seen, gaze), fight, gaze.made_out())
    return fight if seen == fight.fog.seen else replace(fight, fog=replace(fight.fog, seen=seen))


def darkened(seen: Seen, gaze: Gaze) -> Seen:
    """That a place has gone dark is seen from afar, though nothing else about it is."""
    if not gaze.too_dark.any():
        return seen
    grid = gaze.fight.board.grid
    light = light_codes(seen, grid)
    light = np.where(gaze.too_dark & (light > 0), Light.DARK + 1, light)
    out = {lamp.id for lamp in seen.lamps if lamp.at in grid and gaze.too_dark[grid.index(lamp.at)]}
    lamps = tuple(replace(lamp, on=False) if lamp.id in out else lamp for lamp in seen.lamps)
    return replace(seen, light=_repacked(seen.light, light), lamps=lamps)


def learned(seen: Seen, fight: Fight, sight: BoardSight) -> Seen:
    """`seen`, with all that is in the sight as it is now."""
    sources = sight, fight.board, fight.rules, fight.ground, fight.damage
    if any(all(map(is_, sources, theirs)) and seen == known for known, theirs in tuple(_latest)):
        return seen
    seen = replace(seen, area=_repacked(seen.area, union((area_of(seen), sight.area))))
    seen = _with_hexes(seen, fight.board, fight.rules, sight)
    seen = _with_walls(seen, fight.board, fight.rules, sight)
    seen = _with_doors(seen, fight.board, fight.rules, sight)
    seen = _with_hazards(seen, fight.board, sight)
    seen = _with_things(seen, fight, sight)
    _latest.append((seen, sources))
    return seen


def area_of(seen: Seen) -> Area:
    return _sound_area(seen.area)


@lru_cache(maxsize=2)
def _sound_area(data: bytes) -> Area:
    area = unpack(data)
    return area if len(area) % 2 == 0 and (np.diff(area) > 0).all() else area[:0]


def light_codes(seen: Seen, grid: Grid) -> Ints:
    return _codes(seen.light, grid, 3)


def terrain_codes(seen: Seen, grid: Grid) -> Ints:
    return _codes(seen.terrain, grid, len(seen.terrain_kinds))


@lru_cache(maxsize=4)
def _codes(data: bytes, grid: Grid, most: int) -> Ints:
    codes = unpack(data)
    return read_only(codes.clip(0, most) if len(codes) == grid.size else np.zeros(grid.size, np.int64))


def _repacked(data: bytes, numbers: Ints) -> bytes:
    return data if np.array_equal(unpack(data), numbers) else pack(numbers)


def _with_hexes(seen: Seen, board: Board, rules: Ruleset, sight: BoardSight) -> Seen:
    """Remember light and terrain. A carried lamp's light leaves with it, so only the board's own is kept."""
    light = np.where(
        sight.centres, np.frombuffer(board_light(board, rules), np.uint8) + 1, light_codes(seen, board.grid)
    )
    names = ("", *(kind.name for kind in rules.terrain))
    kinds = tuple(dict.fromkeys((*seen.terrain_kinds, *names)))
    now = np.array([1 + kinds.index(name) for name in names])[layout_of(board, rules).structure.terrain_codes]
    terrain = np.where(sight.centres | sight.blocks, now, terrain_codes(seen, board.grid))
    return replace(
        seen, light=_repacked(seen.light, light), terrain=_repacked(seen.terrain, terrain), terrain_kinds=kinds
    )


def _with_walls(seen: Seen, board: Board, rules: Ruleset, sight: BoardSight) -> Seen:
    before = unpack_stretches(seen.walls, seen.wall_kinds)
    gone = less(before, apparent_walls(board, rules)[0])
    kept = less(before, sight.stretches_among(gone)) if gone else before
    after = united(kept, sight.walls)
    if after == before:
        return seen
    walls, kinds = pack_stretches(after)
    return replace(seen, walls=walls, wall_kinds=kinds)


def _with_doors(seen: Seen, board: Board, rules: Ruleset, sight: BoardSight) -> Seen:
    real = {door.id: door for door in apparent_walls(board, rules)[1]}
    gone = [door for door in seen.doors if real.get(door.id) != door]
    in_sight = sight.doors | sight.places_among(board.grid, gone) if gone else sight.doors
    doors = [*(door for door in seen.doors if door.id not in in_sight), *(real[door] for door in sight.doors)]
    return replace(
        seen,
        doors=tuple(sorted(doors, key=lambda door: door.points)),
        open_doors=(seen.open_doors - in_sight) | (board.open_doors & sight.doors),
    )


def _with_hazards(seen: Seen, board: Board, sight: BoardSight) -> Seen:
    if not (seen.hazards or board.hazards):
        return seen
    in_sight = frozenset(map(board.grid.at_index, np.flatnonzero(sight.centres).tolist()))
    return replace(seen, hazards=merged((*cleared(seen.hazards, in_sight), *kept_to(board.hazards, in_sight))))


def _with_things(seen: Seen, fight: Fight, sight: BoardSight) -> Seen:
    board = fight.board

    def in_sight(cell: Hex) -> bool:
        return cell in board.grid and bool(sight.centres[board.grid.index(cell)])

    lamps = [*(old for old in seen.lamps if not in_sight(old.at)), *(new for new in board.lamps if in_sight(new.at))]
    labels = [old for old in seen.labels if not in_sight(old.at)]
    labels += [new for new in board.labels if in_sight(new.at) and not new.secret]
    ground = [old for old in seen.ground if not in_sight(old[1])]
    ground += [(new.id, new.at, new.item) for new in fight.ground if in_sight(new.at)]
    lifts = {lift.id: lift for lift in seen.lifts} | {
        new.id: new for new in board.lifts if any(map(in_sight, new.hexes))
    }
    return replace(
        seen,
        lifts=tuple(lifts[number] for number in sorted(lifts)),
        lamps=tuple(sorted(lamps, key=lambda lamp: lamp.at)),
        labels=tuple(sorted(labels, key=lambda label: label.at)),
        ground=tuple(sorted(ground, key=lambda dropped: dropped[1])),
        damage=remembered(seen.damage, fight.damage, board.grid, sight),
    )
