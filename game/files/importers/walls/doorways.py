"""Make doors walkable.

A step runs from centre to centre. Some step always goes through an opening one hex wide, but a narrower door can
fall between two. Such a door is widened just enough, by sliding one of its ends and the walls joined to it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.files.importers.walls.centres import to_point, to_spot
from game.files.importers.walls.lines import Line, SegmentFinder, Spot, along_and_across, between, meet, turn
from game.grid.hexes import Grid, Hex

_CLEARANCE = 0.04  # between a step and the door post
_MOST_SLIDE = 0.8
_JAMB = 0.35  # half the thickest wall whose two faces slide together

Segment = tuple[Spot, Spot]


class Doorways:
    """The barriers of a map, as they stand after the doors widened so far."""

    def __init__(self, grid: Grid, lines: Sequence[Line]) -> None:
        self._grid = grid
        self._lines = lines
        self._index = SegmentFinder(lines)
        self._moved: dict[Spot, Spot] = {}
        self._posts = Counter(spot for line in lines if line.door for spot in (line.points[0], line.points[-1]))

    def lines(self) -> list[Line]:
        return [line.through(self._at(spot) for spot in line.points) for line in self._lines]

    def walkable(self, door: Line) -> bool:
        for a, b in pairwise(door.points):
            leaf = self._at(a), self._at(b)
            if any(meet(*step, *leaf) and self._free(step) for step in self._steps_near(*leaf)):
                return True
        return False

    def widen(self, door: Line) -> bool:
        """False, and no change, if neither end can slide far enough without taking a hex from its room."""
        ends = ((door.points[1], door.points[0]), (door.points[-2], door.points[-1]))
        slides = (slide for inner, post in ends if self._posts[post] == 1 for slide in self._slides(inner, post))
        for _, moves in sorted(slides, key=lambda slide: slide[0]):
            before = {spot: self._at(spot) for spot in moves}
            self._moved.update(moves)
            if self.walkable(door):
                return True
            self._moved.update(before)
        return False

    def _at(self, spot: Spot) -> Spot:
        return self._moved.get(spot, spot)

    def _near(self, a: Spot, b: Spot, margin: float) -> Iterator[tuple[Line, Segment]]:
        for number, place in self._index.near(a, b, margin + _MOST_SLIDE):
            line = self._lines[number]
            yield line, (line.points[place], line.points[place + 1])

    def _free(self, step: Segment) -> bool:
        return not any(not line.door and meet(*step, self._at(a), self._at(b)) for line, (a, b) in self._near(*step, 0))

    def _hexes_near(self, a: Spot, b: Spot) -> list[Hex]:
        grid, count = self._grid, math.ceil(math.dist(a, b)) + 1
        held = {grid.holding(*to_point(grid, between(a, b, n / count)))[0] for n in range(count + 1)}
        return sorted({other for cell in held for other in (cell, *grid.around(cell)) if other in grid})

    def _centre(self, cell: Hex) -> Spot:
        return to_spot(self._grid, self._grid.centre(cell))

    def _steps_near(self, a: Spot, b: Spot) -> Iterator[Segment]:
        cells = self._hexes_near(a, b)
        known = set(cells)
        for cell in cells:
            for other in self._grid.around(cell)[:3]:
                if other in known:
                    yield self._centre(cell), self._centre(other)

    def _slides(self, inner: Spot, post: Spot) -> Iterator[tuple[float, dict[Spot, Spot]]]:
        """Each way to slide a post past a step, with what it costs in distance and in bent walls."""
        start, end = self._at(inner), self._at(post)
        width = math.dist(start, end)
        if not width:
            return
        heading = (end[0] - start[0]) / width, (end[1] - start[1]) / width
        ahead = end[0] + heading[0], end[1] + heading[1]
        segments = [segment for _, segment in self._near(end, ahead, _JAMB)]
        places = {spot: along_and_across(end, ahead, self._at(spot)) for segment in segments for spot in segment}
        sliding = {spot for spot, (along, across) in places.items() if abs(along) < _CLEARANCE and abs(across) < _JAMB}
        sliding = {post} | {spot for spot in sliding if spot != inner and not self._posts[spot]}
        # The post may reach the next joint of its wall, but not pass it.
        joints = [(at[0], spot) for spot, at in places.items() if at[0] >= _CLEARANCE and abs(at[1]) < _CLEARANCE]
        room, joint = min(joints, default=(math.inf, post))
        for step in self._steps_near(end, ahead):
            (x1, y1), (x2, y2) = (along_and_across(end, ahead, centre) for centre in step)
            crossing = x1 + (x2 - x1) * y1 / (y1 - y2) if y1 * y2 < 0 else math.inf
            if -_CLEARANCE < crossing < min(room, _MOST_SLIDE - _CLEARANCE):
                slide = min(max(crossing, 0) + _CLEARANCE, room)
                moves = {spot: self._shifted(spot, heading, slide) for spot in sliding}
                if slide == room:
                    moves[post] = self._at(joint)
                swept = self._swept(segments, moves)
                if swept is not None:
                    yield slide + 10 * swept, moves

    def _shifted(self, spot: Spot, heading: Spot, distance: float) -> Spot:
        x, y = self._at(spot)
        return to_spot(self._grid, to_point(self._grid, (x + heading[0] * distance, y + heading[1] * distance)))

    def _swept(self, segments: Sequence[Segment], moves: dict[Spot, Spot]) -> float | None:
        """The area that the walls sweep as they follow the moves; None if there is a hex centre in it."""
        area = 0.0
        for a, b in segments:
            old = self._at(a), self._at(b)
            new = moves.get(a, old[0]), moves.get(b, old[1])
            if old == new:
                continue
            centres = [self._centre(cell) for cell in self._hexes_near(*old)]
            for p, q, r in ((old[0], new[0], old[1]), (old[1], new[1], new[0])):
                size = turn(p, q, r)
                area += abs(size) / 2
                sides = ((p, q), (q, r), (r, p))
                if abs(size) > 1e-9 and any(all(turn(*side, c) * size >= 0 for side in sides) for c in centres):
                    return None
        return area
