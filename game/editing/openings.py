"""Cutting a door, a window or a plain gap into a wall."""

from typing import NamedTuple

from game.editing.joints import with_joints, without_stretches
from game.editing.walls import WallStyle, with_run
from game.grid.hexes import Grid, Hex
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.space.geometry import (
    Segment,
    Spot,
    along,
    gap,
    hex_at,
    hexes_long,
    meeting_share,
    rounded,
    segments_of,
    share_nearest,
)
from game.space.layout import layout_of

_STUB = 0.2  # in hexes: less wall than this is not left beside an opening
_SQUARE_ON = 0.8  # the sine of a step's angle to the wall; some step always does better


class Opening(NamedTuple):
    ends: Segment
    steps: tuple[tuple[Hex, Hex], ...]  # the steps that it lets through; none if it leads nowhere


class _Passage(NamedTuple):
    share: float
    step: tuple[Hex, Hex]
    square_on: bool
    usable: bool


def opening_at(board: Board, rules: Ruleset, segment: Segment, spot: Spot, dragged_to: Spot | None = None) -> Opening:
    """Where a door would go: about one hex of the segment, or those dragged over, centred on walkable steps."""
    grid = board.grid
    low, high = _between_junctions(board, segment, share_nearest(grid, segment, spot))
    middles = []
    passages: list[_Passage] = []
    for place in (spot, dragged_to or spot):
        share = min(high, max(low, share_nearest(grid, segment, place)))
        found = [passage for passage in _passages(board, rules, segment, share) if low <= passage.share <= high]
        best = min(found, key=lambda p: (not p.usable, not p.square_on, abs(p.share - share)), default=None)
        middles.append(best.share if best else share)
        passages += found
    half, stub = 0.5 / hexes_long(grid, segment), _STUB / gap(grid, *segment)
    first = max(low, min(min(middles) - half, high - 2 * half))
    last = min(high, max(max(middles) + half, low + 2 * half))
    first, last = low if first - low < stub else first, high if high - last < stub else last
    steps = {passage.step for passage in passages if passage.usable and first < passage.share < last}
    return Opening((rounded(along(segment, first)), rounded(along(segment, last))), tuple(sorted(steps)))


def with_opening(board: Board, opening: Opening, style: WallStyle | None) -> Board:
    """The map with a door or window in the opening or, without a style, with only a gap there."""
    if style is not None:
        return with_run(board, style, opening.ends)
    return without_stretches(with_joints(board, opening.ends), [opening.ends])


def _between_junctions(board: Board, segment: Segment, share: float) -> tuple[float, float]:
    """The stretch around this place that no other wall meets: a door must not open on two rooms at once."""
    junctions = {meeting_share(segment, other) for other in segments_of(board.walls)}
    inner = [junction for junction in junctions if junction is not None and 0 < junction < 1]
    return max((j for j in inner if j <= share), default=0.0), min((j for j in inner if j > share), default=1.0)


def _passages(board: Board, rules: Ruleset, segment: Segment, share: float) -> list[_Passage]:
    """The steps that cross the segment within a hex of this place."""
    grid = board.grid
    spot = along(segment, share)
    here = hex_at(grid, spot)
    steps = {(min(a, b), max(a, b)) for a in (here, *grid.around(here)) for b in grid.around(a)}
    found = []
    for a, b in sorted(steps):
        line = grid.centre(a), grid.centre(b)
        crossing = meeting_share(segment, line)
        if crossing is not None and gap(grid, along(segment, crossing), spot) <= 1:
            square_on = _sine(grid, segment, line) >= _SQUARE_ON
            found.append(_Passage(crossing, (a, b), square_on, _usable(board, rules, a, b, along(segment, crossing))))
    return found


def _usable(board: Board, rules: Ruleset, a: Hex, b: Hex, spot: Spot) -> bool:
    """Whether the step could be walked, were the walls at this spot gone."""
    layout = layout_of(board, rules)
    if not (layout.standable(a) and layout.standable(b)):
        return False
    return any(
        all(gap(board.grid, crossing.point, spot) < 0.02 or not crossing.kind.blocks_walking for crossing in side)
        for side in layout.walls_crossed(a, b)
    )


def _sine(grid: Grid, one: Segment, other: Segment) -> float:
    (ax, ay), (bx, by) = one
    (cx, cy), (dx, dy) = other
    area = abs((bx - ax) * (dy - cy) - (by - ay) * (dx - cx)) * grid.stretch[0] * grid.stretch[1]
    return area / (gap(grid, *one) * gap(grid, *other))
