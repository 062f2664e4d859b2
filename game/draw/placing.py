"""Finding room for tags: each takes the best free spot round what it tells of, or none."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from pygame import Rect, Surface

from game.draw.camera import Pixel
from game.draw.palette import Colour
from game.draw.pen import polar
from game.grid.lines import BOTH, crossing

Side = Literal["above", "below", "on"]
Box = tuple[int, int, int, int]  # a Rect that can be a cache's key
Leader = tuple[tuple[int, int], tuple[int, int]]  # from the thing to its tag

# Ranks, the first served first. Those up to HINT follow the mouse, and come and go without moving the others.
ANSWER, HINT, URGENT, NAME, FACT, NOTE, ROOM, FALLEN = range(8)

_AWAY = (0.0, 0.3, 0.6, 0.95, 1.35, 1.8, 2.3, 3.0, 3.8, 4.8, 6.0, 7.5)  # the distances tried, in hexes
_BESIDE = 0.3  # hexes: the first round goes no farther
_ANGLES = (90, 270, 0, 180, 60, 120, 240, 300, 30, 150, 210, 330)
# Costs, in hexes of distance.
_TURNED = 0.28  # for lying opposite the wished side
_SHORTENED = 1.2  # for the first shorter form, twice that for the next, and so on
_CROSSING = 0.9  # for each token, tag or other leader that a leader crosses
_HIDING = 2.0  # for each box that had better stay in sight
_SCENERY = 0.3  # for each door, crate or the like that it covers
_POINTED = 0.2  # for needing a leader at all
_CORE = 0.62  # the share of a token's radius that a leader had better not cross
_RIM, _WELL_INSIDE = 0.9, 0.35  # of its radius: where a leader starts, and where if another token is at the rim
_DOUBT = 7  # pixels: a tag this near another token points to its own


class Disc(NamedTuple):
    x: int
    y: int
    radius: float

    @property
    def box(self) -> Rect:
        reach = math.ceil(self.radius)
        return Rect(self.x - reach, self.y - reach, 2 * reach, 2 * reach)

    def meets(self, box: Rect) -> bool:
        across, down = max(box.left - self.x, 0, self.x - box.right), max(box.top - self.y, 0, self.y - box.bottom)
        return across * across + down * down < self.radius * self.radius

    def is_crossed_by(self, leader: Leader) -> bool:
        (ax, ay), (bx, by) = leader
        dx, dy = bx - ax, by - ay
        share = max(0.0, min(1.0, ((self.x - ax) * dx + (self.y - ay) * dy) / max(1, dx * dx + dy * dy)))
        return math.hypot(ax + share * dx - self.x, ay + share * dy - self.y) < self.radius * _CORE


class Tag(NamedTuple):
    about: Disc  # what it tells of
    forms: tuple[Surface, ...]  # the longest first
    text: str
    rank: int
    side: Side = "below"
    reach: float = 2.3  # how many hexes away it may go
    leader: Colour | None = None  # None: it is never pointed from


class Placed(NamedTuple):
    tag: Tag
    sprite: Surface
    box: Rect
    leader: Leader | None = None


class _Spot(NamedTuple):
    cost: float
    away: float
    direction: Pixel
    shift: Pixel  # of the box's middle from where the direction meets it, in halves of the box


@lru_cache(maxsize=64)
def _spots(side: Side, reach: float) -> list[_Spot]:
    """Where a tag may lie, the best first."""
    spots = [_Spot(0.0, 0.0, (0, 0), (0, 0))] if side == "on" else []
    for away in (away for away in _AWAY if away <= reach):
        for angle in _ANGLES:
            x, y = (round(part, 6) for part in polar(1, angle))
            cost = away + 0.01 + _TURNED * (1 - (y if side == "below" else -y)) / 2 + (0.1 if x and y else 0)
            spots.append(_Spot(cost, away, (x, y), ((x > 0) - (x < 0), (y > 0) - (y < 0))))
            if not x:
                spots += [_Spot(cost + 0.05, away, (x, y), (slide, y)) for slide in (-0.6, 0.6)]
    return sorted(spots)


def _box(end: tuple[int, int], spot: _Spot, size: tuple[int, int]) -> Rect:
    (width, height), (across, down) = size, spot.shift
    return Rect(end[0] + round((across - 1) * width / 2), end[1] + round((down - 1) * height / 2), width, height)


def _span(leader: Leader) -> Rect:
    return Rect(leader[0], (1, 1)).union(leader[1], (1, 1))


@lru_cache(maxsize=8)
def _boxes_round(discs: tuple[Disc, ...]) -> list[Rect]:
    return [disc.box for disc in discs]


class Floor:
    """What is taken so far. `unit` is a hex's width in pixels; no tag leaves `bounds`, if there are any."""

    def __init__(
        self, unit: float, discs: tuple[Disc, ...], bounds: Rect | None = None, scenery: Sequence[Box] = ()
    ) -> None:
        self._unit, self._bounds, self._scenery = unit, bounds, scenery
        self._discs, self._around = discs, _boxes_round(discs)
        self._leaders: list[Leader] = []
        self._spans: list[Rect] = []
        self.taken: list[Rect] = []
        self.spared: list[Rect] = []  # covered only if the other spots are much worse

    def discs_under(self, box: Rect) -> list[Disc]:
        return [disc for index in box.collidelistall(self._around) if (disc := self._discs[index]).meets(box)]

    def is_free(self, box: Rect) -> bool:
        if (self._bounds is not None and not self._bounds.contains(box)) or box.collidelist(self.taken) >= 0:
            return False
        touched = box.collidelistall(self._around)
        return not (touched and any(self._discs[index].meets(box) for index in touched))

    def take(self, placed: Placed) -> None:
        self.taken.append(placed.box.inflate(2, 2))
        if placed.leader:
            self._leaders.append(placed.leader)
            self._spans.append(_span(placed.leader))

    def place(self, tags: Sequence[Tag]) -> list[Placed]:
        """Rank by rank. Those that fit whole by their thing go first, so that none loses its spot to a far one."""
        placed = []
        for _, ranked in groupby(sorted(tags, key=lambda tag: tag.rank), lambda tag: tag.rank):
            waiting = list(ranked)
            for near in (True, False):
                trying, waiting = waiting, []
                for tag in trying:
                    if found := self._best(tag, near):
                        self.take(found)
                        placed.append(found)
                    else:
                        waiting.append(tag)
        return placed

    def _best(self, tag: Tag, near: bool) -> Placed | None:
        near, (x, y, radius) = near and not self.spared, tag.about
        forms, best, least = tag.forms[:1] if near else tag.forms, None, math.inf
        smallest = forms[-1].size
        for spot in _spots(tag.side, min(tag.reach, _BESIDE) if near else tag.reach):
            if spot.cost >= least:
                break
            far = radius + 1.5 + spot.away * self._unit
            end = x + round(spot.direction[0] * far), y + round(spot.direction[1] * far)
            if not self.is_free(_box(end, spot, smallest)):
                continue
            leader, cost = self._leader(tag, spot, end)
            for shortened, form in enumerate(forms, 1):
                box = _box(end, spot, form.size)
                if cost < least and self.is_free(box):
                    needless = not (spot.away or all(spot.direction) or self._is_doubtful(tag, box))
                    whole = cost + self._harm(box) + (0 if needless or leader is None else _POINTED)
                    if whole < least:
                        best, least = Placed(tag, form, box, None if needless else leader), whole
                cost += _SHORTENED * shortened
        return best

    def _leader(self, tag: Tag, spot: _Spot, end: tuple[int, int]) -> tuple[Leader | None, float]:
        """With the cost of the spot, so far."""
        (x, y, radius), (dx, dy) = tag.about, spot.direction
        if tag.leader is None or not (dx or dy):
            return None, spot.cost
        rim, inside = (
            (x + round(dx * radius * share), y + round(dy * radius * share)) for share in (_RIM, _WELL_INSIDE)
        )
        is_shared = any(disc[:2] != (x, y) for disc in self.discs_under(Disc(*rim, self._unit / 16).box))
        leader = inside if is_shared else rim, end
        return leader, spot.cost + (_CROSSING * self._crossings(tag, leader) if spot.away else 0)

    def _harm(self, box: Rect) -> float:
        cut = sum(1 for index in box.collidelistall(self._spans) if box.clipline(self._leaders[index]))
        hidden = _HIDING * len(box.collidelistall(self.spared)) + _SCENERY * len(box.collidelistall(self._scenery))
        return hidden + 3 * _CROSSING * cut

    def _is_doubtful(self, tag: Tag, box: Rect) -> bool:
        return any(disc[:2] != tag.about[:2] for disc in self.discs_under(box.inflate(2 * _DOUBT, 2 * _DOUBT)))

    def _crossings(self, tag: Tag, leader: Leader) -> int:
        span = _span(leader)
        tokens = sum(disc[:2] != tag.about[:2] and disc.is_crossed_by(leader) for disc in self.discs_under(span))
        leaders = sum(crossing(*leader, *self._leaders[index]) == BOTH for index in span.collidelistall(self._spans))
        # Under another tag, a leader would seem to be that one's.
        boxes = (box for among in (self.taken, self.spared) for box in span.collideobjectsall(among))
        return tokens + 2 * leaders + 3 * any(box.clipline(leader) for box in boxes)
