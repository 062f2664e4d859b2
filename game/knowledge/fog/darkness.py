"""What a side makes out of the board: all in its line of sight, less the unlit floor that is far from its eyes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Mask, hexes_within, indices_to_bits, neighbours_by_direction
from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet
from game.grid.lines import hexes_on_line
from game.knowledge.fog.board_sight import BoardSight, from_hexes
from game.knowledge.fog.tokens import Shown
from game.model.board import Light
from game.model.fight import Fight
from game.model.token import Token
from game.rules.light import board_light, carried_lamps
from game.space.layout import layout_of

_SPREAD_ROUNDS = 2


class Gaze(NamedTuple):
    """A side's line of sight, and the hexes in it that are too dark to make out."""

    fight: Fight
    eyes: frozenset[Hex]
    in_line: Mask  # hexes whose centre is in line of sight
    too_dark: Mask

    def made_out(self, also: HexSet | None = None) -> BoardSight:
        board = self.fight.board
        too_dark = self.too_dark if also is None else self.too_dark & ~also.mask()
        in_line, dark = HexSet.of_mask(board.grid, self.in_line), HexSet.of_mask(board.grid, too_dark)
        lost = _with_slivers(in_line, dark) if dark else None
        return from_hexes(board, self.fight.rules, self.eyes, lost)


def gaze_of(shown: Shown, on_the_way: Sequence[Token] = ()) -> Gaze:
    """`on_the_way` is a walker as it stood on each hex of its path, with the lamp that it carries."""
    fight = shown.fight
    grid, layout = fight.board.grid, layout_of(fight.board, fight.rules)
    own = (token for token in fight.tokens if token.side == shown.side and not token.out)
    lookers = [*(token for token in own if not fight.is_empty(token)), *on_the_way]
    eyes = frozenset(cell for token in lookers for cell in token.hexes(grid) if cell in grid)
    in_line = layout.visible_to(lookers)
    with_gear = layout.visible_to(token for token in lookers if token.sees_in_the_dark)
    too_dark = (in_line - with_gear) & _unlit(grid, shown.light)
    for eye in eyes if too_dark else ():
        too_dark -= _near(grid, eye, fight.rules.sight.in_darkness) & layout.visible_from(eye)
    if lamps := [
        glow for glow in carried_lamps(on_the_way) if too_dark & _near(grid, glow.at, max(0, glow.bright, glow.dim))
    ]:
        too_dark &= _unlit(grid, board_light(fight.board, fight.rules, lamps))
    return Gaze(fight, eyes, in_line.mask(), too_dark.mask())


def _unlit(grid: Grid, light: bytes) -> HexSet:
    return HexSet.of_mask(grid, np.frombuffer(light, np.uint8) == Light.DARK)


@lru_cache(maxsize=256)
def _near(grid: Grid, cell: Hex, radius: int) -> HexSet:
    return HexSet(grid, indices_to_bits(hexes_within(grid, cell, radius)[0]))


def _grown(grid: Grid, hexes: Mask) -> Mask:
    grown: Mask = hexes | hexes.take(neighbours_by_direction(grid)).any(axis=0)
    return grown


def lines_of_fire(gaze: Gaze, targets: Iterable[Token]) -> HexSet:
    """The hexes on and beside the lines to these tokens: all that may block a shot at them, or give them cover."""
    grid = gaze.fight.board.grid
    cells = [cell for token in targets for cell in token.hexes(grid) if cell in grid]
    lines = (_line(grid, eye, end) for eye in gaze.eyes for end in cells)
    return HexSet.of_mask(grid, _grown(grid, reduce(or_, lines, HexSet.of(grid, cells)).mask()))


@lru_cache(maxsize=256)
def _line(grid: Grid, start: Hex, end: Hex) -> HexSet:
    return HexSet.of(grid, hexes_on_line(grid, start, end))


@lru_cache(maxsize=4)
def _with_slivers(in_line: HexSet, too_dark: HexSet) -> HexSet:
    """A hex whose centre is behind a wall goes with its neighbours in sight: its own light is the next room's."""
    grid, settled, clear = in_line.grid, in_line.mask(), (in_line - too_dark).mask()
    for _ in range(_SPREAD_ROUNDS):
        clear = clear | (~settled & _grown(grid, clear))
        settled = _grown(grid, settled)
    return HexSet.of_mask(grid, ~clear)
