"""What lies on top of a door: another door, or a wall that was drawn straight through."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.files.importers.walls.lines import Line, SegmentFinder, Spot, along_and_across, drawn, nearest_on
from game.files.importers.walls.tidying import pieces, share_inside

_PARALLEL = 0.25  # the steepest slope at which a wall still runs along a door


def without_doubled_doors(lines: Sequence[Line], tolerance: float) -> list[Line]:
    """Drop each door that lies along a longer one: a door's frame can be exported as a door too."""
    doors = sorted((line for line in lines if line.door), key=lambda door: -door.length)
    index = SegmentFinder(doors)

    def doubled(number: int) -> bool:
        points = doors[number].points
        longer = (doors[n].points[s : s + 2] for n, s in index.near(points[0], points[0], tolerance) if n < number)
        return any(all(math.dist(p, nearest_on(a, b, p)) <= tolerance for p in points) for a, b in longer)

    dropped = {id(door) for number, door in enumerate(doors) if doubled(number)}
    return [line for line in lines if id(line) not in dropped]


def cut_for_doors(lines: Sequence[Line], tolerance: float) -> list[Line]:
    """Take out the stretch of a wall that runs on under a door."""
    doors = [line for line in lines if line.door]
    index = SegmentFinder(doors)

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
