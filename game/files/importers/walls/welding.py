"""Turn near misses into joints.

Afterwards, lines that meet share a point exactly, so rounding or moving that point cannot open a room.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.files.importers.walls.lines import Line, SegmentFinder, Spot, drawn, nearest_on


class _Contact(NamedTuple):
    gap: float
    spot: Spot
    line: int
    host: int
    segment: int
    target: Spot


class _Network:
    """Short ways along the lines and through the joints made so far."""

    def __init__(self, lines: Sequence[Line], index: SegmentFinder, reach: float) -> None:
        self._index = index
        self._reach = reach
        self._links: dict[Spot, set[Spot]] = defaultdict(set)
        for line in lines:
            for a, b in pairwise(line.points):
                self.link(a, b)

    def link(self, a: Spot, b: Spot) -> None:
        if math.dist(a, b) <= self._reach:
            self._links[a].add(b)
            self._links[b].add(a)

    def leads(self, start: Spot, goals: dict[Spot, float]) -> bool:
        """Each goal comes with the distance that remains from it."""
        pending = [(0.0, start)]
        seen: set[Spot] = set()
        while pending and pending[0][0] <= self._reach:
            distance, spot = heapq.heappop(pending)
            if distance + goals.get(spot, math.inf) <= self._reach:
                return True
            if spot not in seen:
                seen.add(spot)
                self._index.spend(len(self._links.get(spot, ())) // 3)
                for other in self._links.get(spot, ()):
                    heapq.heappush(pending, (distance + math.dist(spot, other), other))
        return False


def welded(lines: Sequence[Line], tolerance: float, filler: Line) -> tuple[list[Line], int]:
    """The lines, joined wherever a point of one is within `tolerance` of another; and how many gaps that closed.

    A point moves once at most, so that a row of near misses cannot shrink to a dot: `filler` bridges the rest.
    """
    # The narrowest gaps close first, and the shorter line gives way, which keeps long walls straight.
    index = SegmentFinder(lines)
    lengths = [line.length for line in lines]
    contacts = sorted(
        _contacts(lines, index, tolerance), key=lambda contact: (round(contact.gap, 6), lengths[contact.line], contact)
    )
    network = _Network(lines, index, 2 * tolerance)
    added: dict[tuple[int, int], set[Spot]] = defaultdict(set)
    moved: dict[Spot, Spot] = {}
    anchors: set[Spot] = set()
    bridges: set[tuple[Spot, Spot]] = set()
    gaps = 0
    for contact in contacts:
        on_segment = added[contact.host, contact.segment]
        beside = (*lines[contact.host].points[contact.segment : contact.segment + 2], *on_segment)
        index.spend(len(beside) // 50)
        # Already joined a little way round, as a door post is to the corner next to it: there is no gap here.
        if network.leads(contact.spot, {spot: math.dist(spot, contact.target) for spot in beside}):
            continue
        for spot in (*beside, contact.spot):
            network.link(contact.target, spot)
        on_segment.add(contact.target)
        spot, target = moved.get(contact.spot, contact.spot), moved.get(contact.target, contact.target)
        if spot in anchors:
            spot, target = target, spot
        if spot == target or (spot, target) in bridges or (target, spot) in bridges:
            continue
        if spot in anchors:
            bridges.add((spot, target))
        else:
            moved[spot] = target
            anchors.add(target)
        gaps += contact.gap > tolerance / 50

    def rebuilt(number: int) -> Iterator[Spot]:
        for segment, start in enumerate(lines[number].points):
            inserted = sorted((math.dist(start, spot), spot) for spot in added.get((number, segment), ()))
            for spot in (start, *(spot for _, spot in inserted)):
                yield moved.get(spot, spot)

    joined = drawn(line.through(rebuilt(number)) for number, line in enumerate(lines))
    return joined + [filler.through(bridge) for bridge in sorted(bridges)], gaps


def _contacts(lines: Sequence[Line], index: SegmentFinder, tolerance: float) -> Iterator[_Contact]:
    for number, line in enumerate(lines):
        run = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(line.points))]
        for place, spot in enumerate(line.points):
            best: dict[tuple[int, int], _Contact] = {}
            for host, segment in index.near(spot, spot, tolerance):
                # A line meets itself only after going round something.
                if host == number and run[segment] - 3 * tolerance < run[place] < run[segment + 1] + 3 * tolerance:
                    continue
                a, b = lines[host].points[segment : segment + 2]
                target = nearest_on(a, b, spot)
                gap = math.dist(spot, target)
                if gap <= tolerance:
                    corner = min(a, b, key=lambda end: math.dist(end, target))
                    if math.dist(corner, target) <= min(tolerance, max(2 * gap, tolerance / 5)):
                        target = corner
                    best[host, segment] = _Contact(gap, spot, number, host, segment, target)
            # Where several segments in a row are near, the nearest stands for them all.
            for (host, segment), contact in best.items():
                beside = best.get((host, segment - 1), contact), best.get((host, segment + 1), contact)
                if contact <= min(beside) and spot not in lines[host].points[segment : segment + 2]:
                    yield contact
