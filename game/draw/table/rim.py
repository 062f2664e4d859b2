"""Lays plates and cards along the table's edges, each facing whoever sits there, and off the action."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Size
from game.model.table import EDGES, Edge

_REFERENCE = 1080
_MARGIN, _STRIDE = 8, 16  # pixels on a picture of the reference height
_INWARD_COST = 6  # a piece would rather slide this far along its edge than one pixel toward the middle
_SHRINKING = (1.0, 0.8)


class Piece(NamedTuple):
    sprite: Surface  # upright
    edge: Edge
    along: float = 0.5  # where it would like its middle, from the left hand of whoever sits there
    owner: int | None = None  # the token whose card or sheet it is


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
        taken = [*action, *(each.rect for each in laid)]
        sizes = [_turned(piece.sprite, piece.edge, size, share) for share in _SHRINKING]
        places = ((sprite, rect) for sprite in sizes for rect in _places(size, piece, sprite))
        clear = next(((sprite, rect) for sprite, rect in places if rect.collidelist(taken) < 0), None)
        if clear is None:
            rects = _places(size, piece, sizes[-1])
            clear = sizes[-1], min(rects, key=lambda rect: _covered(rect, taken))
        laid.append(Laid(*clear, piece.owner))
    return laid


def _covered(rect: Rect, taken: Sequence[Rect]) -> int:
    return sum((both := rect.clip(taken[place])).w * both.h for place in rect.collidelistall(taken))


@cached_surface
def _turned(sprite: Surface, edge: Edge, size: Size, share: float) -> Surface:
    length, depth = size if edge in ("bottom", "top") else size[::-1]
    margins = 2 * _MARGIN * unit_of(size) + 2
    scale = share * min(1.0, (length - margins) / sprite.width, (depth - margins) / sprite.height)
    if 0 < scale < 1:
        sprite = pygame.transform.smoothscale_by(sprite, scale)
    return pygame.transform.rotate(sprite, -90 * EDGES.index(edge))


def _places(size: Size, piece: Piece, sprite: Surface) -> Iterator[Rect]:
    """The best first. The others are worked out only if that one will not do."""
    unit, level = unit_of(size), piece.edge in ("bottom", "top")
    (length, depth), (width, height) = (size, sprite.size) if level else (size[::-1], sprite.size[::-1])
    margin, stride = round(_MARGIN * unit), max(1, round(_STRIDE * unit))
    last = max(margin, length - margin - width)
    wished = min(max(margin, round(piece.along * length - width / 2)), last)

    def at(along: int, inward: int) -> Rect:
        x = along if piece.edge in ("bottom", "left") else length - along - width
        y = inward if piece.edge in ("top", "left") else depth - inward - height
        return Rect((x, y) if level else (y, x), sprite.size)

    yield at(wished, margin)
    alongs = (wished, *range(margin, last, stride), last)
    spots = [(along, inward) for along in alongs for inward in range(margin, depth - height, 2 * stride)]
    spots.sort(key=lambda spot: abs(spot[0] - wished) + _INWARD_COST * spot[1])
    yield from (at(*spot) for spot in spots)
