"""Turn near misses into joints.

Afterwards, lines that meet share a point exactly, so rounding or moving that point cannot open a room.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.files.importers.walls.lines import Line, SegmentIndex, Spot, along_and_across, drawn, nearest_on
from game.files.importers.walls.tidying import pieces, share_inside

_PARALLEL = 0.25  # the steepest slope at which a wall still runs along a door


class _Contact(NamedTuple):
    gap: float
    spot: Spot
    line: int
    host: int
    segment: int
    target: Spot


def without_doubled_doors(lines: Sequence[Line], tolerance: float) -> list[Line]:
    """Drop each door that lies along a longer one: a door's frame can be exported as a door too."""
    doors = sorted((line for line in lines if line.door), key=lambda door: -door.length)
    index = SegmentIndex(doors)

    def doubled(number: int) -> bool:
        points = doors[number].points
        longer = (doors[n].points[s : s + 2] for n, s in index.near(points[0], points[0], tolerance) if n < number)
        return any(all(math.dist(p, nearest_on(a, b, p)) <= tolerance for p in points) for a, b in longer)

    dropped = {id(door) for number, door in enumerate(doors) if doubled(number)}
    return [line for line in lines if id(line) not in dropped]


def cut_for_doors(lines: Sequence[Line], tolerance: float) -> list[Line]:
    """Take out the stretch of a wall that runs on under a door."""
    doors = [line for line in lines if line.door]
    index = SegmentIndex(doors)

    def kept(a: Spot, b: Spot) -> Iterator[tuple[float, float]]:
        covered = (
            _under(a, b, *doors[n].points[s : s + 2], tolerance=tolerance) for n, s in index.near(a, b, tolerance)
        )
        start = 0.0
        for enter, leave in [*sorted(span for span in covered if span), (1.0, 1.0)]:
            if enter > start + 1e-9:
                yield start, enter
            start = max(start, leave)

    result: list[Line] = []
    for line in lines:
        whole = line.door or not doors
        result += [line] if whole else pieces(line, [list(kept(a, b)) for a, b in pairwise(line.points)])
    return drawn(result)


def _under(a: Spot, b: Spot, *door: Spot, tolerance: float) -> tuple[float, float] | None:
    p, q = along_and_across(door[0], door[1], a), along_and_across(door[0], door[1], b)
    if abs(q[1] - p[1]) > _PARALLEL * abs(q[0] - p[0]):
        return None
    span = share_inside(p, q, (0, -tolerance, math.dist(door[0], door[1]), tolerance))
    return span if span and (span[1] - span[0]) * math.dist(a, b) > 1e-6 else None


def welded(lines: Sequence[Line], tolerance: float, filler: Line) -> tuple[list[Line], int]:
    """The lines, joined wherever a point of one is within `tolerance` of another; and how many gaps that closed.

    A point moves once at most, so that a row of near misses cannot shrink to a dot: `filler` bridges the rest.
    """
    # Short lines give way first, which keeps long walls straight.
    lengths = [line.length for line in lines]
    contacts = sorted(_contacts(lines, tolerance), key=lambda contact: (lengths[contact.line], contact))
    added: dict[tuple[int, int], set[Spot]] = defaultdict(set)
    moved: dict[Spot, Spot] = {}
    anchors: set[Spot] = set()
    bridges: set[tuple[Spot, Spot]] = set()
    gaps = 0
    for contact in contacts:
        added[contact.host, contact.segment].add(contact.target)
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


def _contacts(lines: Sequence[Line], tolerance: float) -> Iterator[_Contact]:
    index = SegmentIndex(lines)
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
                    corner = min(a, b, key=lambda end: math.dist(end, spot))
                    target = corner if math.dist(corner, spot) <= tolerance else target
                    if (
                        target == spot or target not in line.points[max(0, place - 1) : place + 2]
                    ):  # else joined already
                        best[host, segment] = _Contact(gap, spot, number, host, segment, target)
            # Where several segments in a row are near, the nearest stands for them all.
            for (host, segment), contact in best.items():
                if contact <= min(best.get((host, segment - 1), contact), best.get((host, segment + 1), contact)):
                    yield contact
