"""Pictures of a whole map."""

import io
import math
from functools import partial

import pygame
from PIL import Image
from pygame import Surface

from game.draw.camera import Camera, Size
from game.draw.chunks import SMALLEST_DETAILED
from game.draw.decks import kept_to_deck
from game.draw.fog import FogPainter
from game.draw.labels import Labels
from game.draw.orders import draw_orders
from game.draw.painter import BoardPainter
from game.draw.placing import URGENT
from game.draw.tokens import draw_tokens
from game.grid.hexes import Grid
from game.knowledge.view import View

_MOST_OVERSAMPLING = 3


def map_camera(grid: Grid, size: Size, deck: int | None = None) -> Camera:
    """Over a whole ship there is room for the first deck's name."""
    return Camera.fit(grid, size, (0.05 if grid.decks and deck is None else 0.025) * min(size), deck)


def render_map(
    view: View, size: Size, *, names: bool = False, orders: bool = False, deck: int | None = None, words: bool = True
) -> Surface:
    surface, camera = Surface(size, depth=32), map_camera(view.fight.board.grid, size, deck)
    fog = None if view.floor is None else partial(FogPainter().paint, surface, view, camera)
    BoardPainter().draw(surface, view, camera, names=names, under_walls=fog)
    labels = Labels(camera)
    if orders:
        with kept_to_deck(surface, camera):
            draw_orders(surface, view.fight, labels, {token.id for token in view.fight.tokens}, URGENT)
    draw_tokens(surface, view, camera, labels=labels)
    if words:
        labels.draw(surface)
    return surface


def thumbnail(view: View, size: Size, deck: int | None = None) -> Surface:
    """A small picture of the map, without the words that would hide it. Shrinking a larger one keeps the detail."""
    factor = math.ceil(SMALLEST_DETAILED * 1.2 / map_camera(view.fight.board.grid, size, deck).spacing)
    factor = min(factor, _MOST_OVERSAMPLING)
    picture = render_map(view, (size[0] * factor, size[1] * factor), words=False, deck=deck)
    return pygame.transform.smoothscale(picture, size)


def png_bytes(surface: Surface) -> bytes:
    """The file holds the pixels and nothing else, so the same picture gives the same bytes."""
    file = io.BytesIO()
    Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB")).save(file, "PNG")
    return file.getvalue()
