"""A board's walls and terrain as segments, whichever doors stand open."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Bytes, Ints, Mask, centres, read_only
from game.grid.hexes import Grid, Hex, Point
from game.grid.index import Segment, SegmentIndex
from game.grid.lines import BOTH, crossing, meeting, on_segment, point_along
from game.grid.memo import Memo
from game.grid.splices import Splice
from game.model.board import Lift, Terrain, Wall
from game.model.ruleset import Cover, Ruleset, WallKind
from game.space.ground import Ground

# What a line from deck to deck meets.
_DECK = WallKind("deck", True, True, 0, Cover.NONE, True, 0, False, 0)


class Crossing(NamedTuple):
    """A wall that a line crosses, `part / whole` of the way along. Or an edge of the hex `at`; or else a deck."""

    kind: WallKind
    wall: Wall | None
    point: Point
    at: Hex | None
    sides: int
    part: int
    whole: int

    @property
    def door(self) -> int | None:
        return self.wall.id if self.wall and self.kind.opens else None


def doors_among(crossings: Iterable[Crossing]) -> frozenset[int]:
    return frozenset(door for met in crossings if (door := met.door) is not None)


class Drawn(NamedTuple):
    """The segments of some walls: each one's wall and kind, its ends as a row, and its kind's place in the rules."""

    owners: list[Wall]
    kinds: list[WallKind]
    ends: Ints
    codes: Ints
    counts: Ints  # of segments, for each wall

    @staticmethod
    def of(walls: Sequence[Wall], rules: Ruleset) -> "Drawn":
        by_name = {kind.name: code for code, kind in enumerate(rules.walls)}
        owners = [wall for wall in walls for _ in wall.points[1:]]
        codes = [by_name[wall.kind] for wall in owners]
        return Drawn(
            owners,
            [rules.walls[code] for code in codes],
            np.array([(*p, *q) for wall in walls for p, q in pairwise(wall.points)], np.int64).reshape(-1, 4),
            np.array(codes, np.int64),
            np.array([len(wall.points[1:]) for wall in walls], np.int64),
        )

    def spliced(self, splices: Sequence[Splice], walls: Sequence[Wall], rules: Ruleset) -> "Drawn":
        """What `of` gives for `walls`, which differ from its own by these splices."""
        drawn = self
        for splice in reversed(splices):
            new = Drawn.of(walls[splice.new], rules)
            first, stop = (int(self.counts[:place].sum()) for place in (splice.old.start, splice.old.stop))
            drawn = Drawn(
                drawn.owners[:first] + new.owners + drawn.owners[stop:],
                drawn.kinds[:first] + new.kinds + drawn.kinds[stop:],
                np.concatenate((drawn.ends[:first], new.ends, drawn.ends[stop:])),
                np.concatenate((drawn.codes[:first], new.codes, drawn.codes[stop:])),
                np.concatenate((drawn.counts[: splice.old.start], new.counts, drawn.counts[splice.old.stop :])),
            )
        return drawn


class Structure:
    """Every segment of a board, numbered: the walls', then the six edges of each hex whose terrain is walled."""

    def __init__(
        self,
        grid: Grid,
        walls: tuple[Wall, ...],
        terrain: tuple[Terrain, ...],
        rules: Ruleset,
        lifts: tuple[Lift, ...] = (),
        drawn: Drawn | None = None,
        ground: Ground | None = None,
    ) -> None:
        self.grid, self.walls, self.terrain, self.rules, self.lifts = grid, walls, terrain, rules, lifts
        self.rides: dict[Hex, tuple[Hex, ...]] = {}  # from each landing, those that an unlocked lift leads to
        for lift in lifts:
            for cell in () if lift.locked else lift.hexes:
                others = (*self.rides.get(cell, ()), *(other for other in lift.hexes if other != cell))
                self.rides[cell] = tuple(dict.fromkeys(others))
        self.ground = ground = ground or Ground(grid, terrain, rules)
        self.terrain_kinds, self.terrain_codes, self.terrain_at = ground.kinds, ground.codes, ground.kind_at
        self.drawn = drawn = drawn or Drawn.of(walls, rules)
        self._owners, self._kinds = drawn.owners, drawn.kinds
        self.ends: Ints = np.concatenate((drawn.ends.T, ground.edges), axis=1)
        self.kind_codes: Ints = np.concatenate((drawn.codes, ground.edge_codes))  # in `rules.walls`
        opening = np.flatnonzero(np.array([kind.opens for kind in rules.walls], np.bool_)[drawn.codes])
        self.door_segments: dict[int, int] = {number: self._owners[number].id for number in opening.tolist()}
        self.door_ids = frozenset(self.door_segments.values())
        self.index = SegmentIndex(grid, self.ends)
        self.lines: Memo[tuple[Hex, Hex], tuple[Crossing, ...]] = Memo(150_000)  # lines and crossings

    def line(self, a: Hex, b: Hex) -> tuple[Crossing, ...]:
        """What the line between two centres crosses, open doors included, nearest first."""
        found = self.lines.get((a, b))
        if found is None and (found := self.lines.inherit((a, b))) is None:
            if not self.grid.same_deck(a, b):
                return (Crossing(_DECK, None, self.grid.centre(a), None, BOTH, 0, 1),)
            found = self.crossings(self.grid.centre(a), self.grid.centre(b), self.index.along(a, b))
            self.lines.keep((a, b), found, 1 + len(found))
        return found

    def crossings(self, a: Point, b: Point, segments: Iterable[Segment]) -> tuple[Crossing, ...]:
        found, dx, dy = [], b[0] - a[0], b[1] - a[1]
        level = dx * a[1] - dy * a[0]
        for p, q, number in segments:
            # Most have both ends on one side of the line, which takes far less to see here than in a call.
            if (dx * p[1] - dy * p[0] - level) * (dx * q[1] - dy * q[0] - level) > 0:
                continue
            if sides := crossing(a, b, p, q):
                part, whole = meeting(a, b, p, q)
                kind, wall, at = self.describe(number)
                met = Crossing(kind, wall, point_along(a, b, part, whole), at, sides, part, whole)
                found.append((part / whole, number, met))
        return tuple([met for _, _, met in sorted(found)]) if found else ()

    def on_centre(self, cell: Hex) -> list[tuple[WallKind, Wall]]:
        near = self.index.near(cell)
        if not near:
            return []
        centre = self.grid.centre(cell)
        return [(self._kinds[n], self._owners[n]) for p, q, n in near if on_segment(centre, p, q)]

    def describe(self, number: int) -> tuple[WallKind, Wall | None, Hex | None]:
        """A segment's kind, and the wall or else the hex that it belongs to."""
        if number < len(self._owners):
            return self._kinds[number], self._owners[number], None
        index = int(self.ground.edged[(number - len(self._owners)) // 6])
        return self.rules.walls[self.kind_codes[number]], None, self.grid.at_index(index)

    @property
    def sealed(self) -> Mask:
        return self.ground.sealed

    @cached_property
    def opaque(self) -> Mask:
        """The segments that block sight, less the edges between two sealed hexes, which no line from outside meets."""
        opaque: Mask = np.array([kind.blocks_sight for kind in self.rules.walls], np.bool_)[self.kind_codes]
        opaque[len(self._owners) :] &= ~self.ground.buried
        return read_only(opaque)

    @cached_property
    def fixed_and_opaque(self) -> Mask:
        """The segments that block sight whichever doors stand open."""
        return read_only(self.opaque & self.present(self.door_ids))

    @cached_property
    def fixed_ends(self) -> Ints:
        return self.ends.compress(self.fixed_and_opaque, axis=1)

    @cached_property
    def cover_hexes(self) -> tuple[Ints, Bytes]:
        """The centres of the hexes whose terrain gives cover, each as a segment of no length, and the cover of each."""
        covers = np.array([kind.cover if kind else 0 for kind in self.terrain_kinds], np.uint8)[self.terrain_codes]
        cells = covers.nonzero()[0]
        xs, ys = (values[cells] for values in centres(self.grid))
        return np.array((xs, ys, xs, ys)), covers[cells]

    def present(self, open_doors: frozenset[int]) -> Mask:
        present = np.ones(len(self.kind_codes), np.bool_)
        present[[number for number, door in self.door_segments.items() if door in open_doors]] = False
        return present
