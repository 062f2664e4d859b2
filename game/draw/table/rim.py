"""Lays plates and cards along the table's edges, each facing whoever sits there, and off the action."""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Size
from game.model.table import EDGES, Edge

_REFERENCE = 1080
_MARGIN, _STRIDE = 8, 16  # pixels on a picture of the reference height
_INWARD_COST = 6  # a piece would rather slide this far along its edge than one pixel toward the middle
_SHRINKING = ((1.0, 0), (0.87, 300), (0.75, 600))  # each scale, with the slide that is as bad

Box = tuple[int, int, int, int]


class Piece(NamedTuple):
    sprite: Surface  # upright
    edge: Edge
    along: float = 0.5  # where it would like its middle, from the left hand of whoever sits there
    owner: int | None = None  # the token whose card or sheet it is; their print is too small to shrink
    facing: Edge | None = None  # the opposite edge, for what is read across the table


class Laid(NamedTuple):
    sprite: Surface
    rect: Rect
    owner: int | None


def unit_of(size: Size) -> float:
    return min(size) / _REFERENCE


def lay(size: Size, pieces: Sequence[Piece], action: Sequence[Rect]) -> list[Laid]:
    """Each piece takes the nearest place that is clear of `action` and of those before it, or else covers least."""
    laid: list[Laid] = []
    for piece in pieces:
        taken = tuple(map(_box, [*action, *(each.rect for each in laid)]))
        rect, scale = _place(size, piece.sprite.size, piece.edge, piece.along, piece.owner is None, taken)
        laid.append(Laid(_turned(piece.sprite, piece.facing or piece.edge, scale), Rect(rect), piece.owner))
    return laid


def _box(rect: Rect) -> Box:
    return rect.x, rect.y, rect.w, rect.h


@lru_cache(maxsize=256)
def _place(
    size: Size, sprite: Size, edge: Edge, along: float, shrinks: bool, boxes: tuple[Box, ...]
) -> tuple[Box, float]:
    """With the scale that it is drawn at."""
    taken = [Rect(box) for box in boxes]
    tiers = [_spots(size, sprite, edge, along, share, cost) for share, cost in _SHRINKING[: None if shrinks else 1]]
    tried = []
    for _, box, scale in heapq.merge(*tiers):
        if Rect(box).collidelist(taken) < 0:
            return box, scale
        tried.append((box, scale))
    return min(tried, key=lambda spot: _covered(Rect(spot[0]), taken))


def _covered(rect: Rect, taken: Sequence[Rect]) -> int:
    return sum((both := rect.clip(taken[place])).w * both.h for place in rect.collidelistall(taken))


@cached_surface
def _turned(sprite: Surface, edge: Edge, scale: float) -> Surface:
    if scale < 1:
        sprite = pygame.transform.smoothscale(sprite, _scaled(sprite.size, scale))
    return pygame.transform.rotate(sprite, -90 * EDGES.index(edge))


def _scaled(size: Size, scale: float) -> Size:
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def _spots(
    size: Size, sprite: Size, edge: Edge, share_along: float, share: float, cost: float
) -> Iterator[tuple[float, Box, float]]:
    """Each with its cost, the cheapest first."""
    unit, level = unit_of(size), edge in ("bottom", "top")
    length, depth = size if level else size[::-1]
    margin, stride = round(_MARGIN * unit), max(1, round(_STRIDE * unit))
    scale = min(share, (length - 2 * margin) / sprite[0], (depth - 2 * margin) / sprite[1])
    width, height = _scaled(sprite, scale)
    last = max(margin, length - margin - width)
    wished = min(max(margin, round(share_along * length - width / 2)), last)
    alongs = sorted({wished, *range(margin, last, stride), last}, key=lambda along: (abs(along - wished), along))

    def row(inward: int) -> Iterator[tuple[float, Box, float]]:
        y = inward if edge in ("top", "left") else depth - inward - height
        for along in alongs:
            x = along if edge in ("bottom", "left") else length - along - width
            box = (x, y, width, height) if level else (y, x, height, width)
            yield cost * unit + abs(along - wished) + _INWARD_COST * inward, box, scale

    return heapq.merge(*map(row, range(margin, max(margin + 1, depth - height), stride)))
