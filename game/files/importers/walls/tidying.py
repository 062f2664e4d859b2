"""Fewer and cleaner lines: chained, simplified and clipped."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.files.importers.walls.lines import Line, Spot, between, drawn, nearest_on

Box = tuple[float, float, float, float]

_RUN = 64  # points simplified at a time, which keeps the worst case linear
_SLACK = 1e-3  # a wall drawn on the picture's very edge is inside it


def chained(lines: Sequence[Line]) -> list[Line]:
    """Join like lines where exactly two end together: some tools write every segment by itself."""
    ends: dict[Spot, list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        ends[line.points[0]].append(number)
        ends[line.points[-1]].append(number)
    used: set[int] = set()

    def extend(points: list[Spot], style: Line) -> None:
        while len(ends[points[-1]]) == 2:
            free = [n for n in ends[points[-1]] if n not in used and lines[n].through(()) == style]
            if not free:
                return
            used.add(free[0])
            more = lines[free[0]].points
            points += more[1:] if more[0] == points[-1] else more[-2::-1]

    result = []
    for number, line in enumerate(lines):
        if number not in used:
            used.add(number)
            points, style = list(line.points), line.through(())
            for _ in range(2):
                extend(points, style)
                points.reverse()
            result.append(line.through(points))
    return result


def simplified(line: Line, tolerance: float) -> Line:
    """Drop the points that bend the line by less than `tolerance` (Douglas and Peucker)."""
    points, last = line.points, len(line.points) - 1
    if last < 2:
        return line
    kept = {*range(0, last, _RUN), last}
    spans = list(pairwise(sorted(kept)))
    while spans:
        start, end = spans.pop()
        gaps = [
            (math.dist(points[n], nearest_on(points[start], points[end], points[n])), n) for n in range(start + 1, end)
        ]
        gap, farthest = max(gaps, default=(0, 0))
        if gap > tolerance:
            kept.add(farthest)
            spans += [(start, farthest), (farthest, end)]
    return line.through(points[n] for n in sorted(kept))


def share_inside(a: Spot, b: Spot, box: Box) -> tuple[float, float] | None:
    """From where to where, between 0 and 1, a segment is in a box (Liang and Barsky)."""
    enter, leave = 0.0, 1.0
    for start, end, low, high in ((a[0], b[0], box[0], box[2]), (a[1], b[1], box[1], box[3])):
        if start != end:
            first, second = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            enter, leave = max(enter, first), min(leave, second)
        elif not low <= start <= high:
            return None
    return (enter, leave) if enter < leave else None


def pieces(line: Line, spans: Sequence[Sequence[tuple[float, float]]]) -> Iterator[Line]:
    """What remains of a line when only these spans of each segment are kept."""
    run: list[Spot] = []
    for (a, b), kept in zip(pairwise(line.points), spans, strict=True):
        for enter, leave in kept:
            start = between(a, b, enter)
            if run and run[-1] != start:
                yield line.through(run)
                run = []
            run += [start, between(a, b, leave)]
    if run:
        yield line.through(run)


def clipped(line: Line, box: Box) -> list[Line]:
    if all(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in line.points):
        return [line]
    wide = (box[0] - _SLACK, box[1] - _SLACK, box[2] + _SLACK, box[3] + _SLACK)
    spans = [[span] if (span := share_inside(a, b, wide)) else [] for a, b in pairwise(line.points)]
    return [piece for piece in drawn(pieces(line, spans)) if piece.length > 10 * _SLACK]


def reaching_edges(lines: Sequence[Line], box: Box, tolerance: float) -> list[Line]:
    """Carry on to the box's edge each loose end that stops just short of it."""
    uses = Counter(spot for line in lines for spot in line.points)

    def carried(inner: Spot, end: Spot) -> Spot:
        share = tolerance / math.dist(inner, end)
        beyond = end[0] + (end[0] - inner[0]) * share, end[1] + (end[1] - inner[1]) * share
        span = share_inside(end, beyond, box) if uses[end] == 1 else None
        return between(end, beyond, span[1]) if span and span[1] < 1 else end

    return [
        line.through([carried(*line.points[1::-1]), *line.points[1:-1], carried(*line.points[-2:])]) for line in lines
    ]
