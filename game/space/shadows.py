"""What a hex sees of the fixed walls, and what each door would take from that: opening one then costs no sweep."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Ints, Mask, to_bits
from game.grid.hexes import Grid, Hex
from game.grid.lines import BOTH, LEFT, RIGHT
from game.grid.runs import straight_runs
from game.grid.sweep import Fan, Rays, rays_to_all
from game.space.structure import Structure


class Shadows(NamedTuple):
    """What one hex sees on each side of the hair rule, as the raw bits of `HexSet`."""

    left: int  # in view with every door open
    right: int
    doors: tuple[tuple[int, int, int], ...]  # a door, and what it leaves in view on each side when closed

    def visible(self, open_doors: frozenset[int]) -> int:
        left, right, doors = self
        for door, door_left, door_right in doors:
            if door not in open_doors:
                left &= door_left
                right &= door_right
        return left | right


def owes_nothing_to(doors: frozenset[int], known: Mapping[Hex, Shadows], source: Hex) -> bool:
    """Whether what a hex sees is the same with these doors as without."""
    shadows = known.get(source)
    return shadows is not None and doors.isdisjoint([door for door, _, _ in shadows.doors])


class ShadowCaster:
    def __init__(self, structure: Structure, older: "ShadowCaster | None" = None) -> None:
        """`older` is that of a board with the same fixed walls."""
        self._grid = structure.grid
        fixed = structure.fixed_and_opaque
        self._fixed: Ints = older._fixed if older else straight_runs(structure.fixed_ends)
        numbers = np.flatnonzero(structure.opaque & ~fixed)
        self._doors: Ints = structure.ends.take(numbers, axis=1)
        self._door_ids = np.array([structure.door_segments[number] for number in numbers.tolist()], np.int64)
        self._fixed_by_deck = [self._fixed_on(deck) for deck in range(len(self._grid.decks))] or [self._fixed]

    def _fixed_on(self, deck: int) -> Ints:
        _, top, _, bottom = self._grid.bounds(deck)
        ys = self._fixed[1::2]
        return self._fixed.compress((ys.max(axis=0) >= top) & (ys.min(axis=0) <= bottom), axis=1)

    def cast(self, source: Hex) -> Shadows:
        """Its own deck is swept as a grid by itself."""
        grid = own = self._grid
        origin, deck, first = grid.centre(source), 0, 0
        if grid.decks:
            first, stop = grid.decks[deck := grid.deck_of(source)]
            own, source = Grid(grid.columns, stop - first, grid.orientation), Hex(source.column, source.row - first)
        rays, before = rays_to_all(own, source), first * grid.columns
        sides = Fan(origin, self._fixed_by_deck[deck]).shadow(rays)
        rays = rays.only(sides[rays.number] != BOTH)
        doors = self._door_shadows(Fan(origin, self._doors), rays, before)
        return Shadows(to_bits(sides & LEFT == 0) << before, to_bits(sides & RIGHT == 0) << before, doors)

    def _door_shadows(self, fan: Fan, rays: Rays, before: int) -> tuple[tuple[int, int, int], ...]:
        shadows: list[tuple[int, int, int]] = []
        for hits in fan.hits(rays):
            crossed = self._door_ids[fan.number[hits.segment]]
            if not (doors := sorted(set(crossed.tolist()))):
                continue
            # By door, side and hex.
            spared: Mask = np.ones((len(doors), 2, self._grid.size), np.bool_)
            rows, hexes = np.array(doors).searchsorted(crossed), rays.number[hits.ray] + before
            for side, stopped in enumerate((hits.left, hits.right)):
                spared[rows[stopped], side, hexes[stopped]] = False
            shadows += [
                (door, to_bits(left), to_bits(right)) for door, (left, right) in zip(doors, spared, strict=True)
            ]
        return tuple(shadows)
