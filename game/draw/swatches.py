"""Small square samples of what a map is made of, painted exactly as on a map."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct
from pygame import Surface

from game.draw import deck, textures
from game.draw.cache import cached_surface
from game.draw.camera import Camera
from game.draw.chunks import paint_patch
from game.draw.scene import Scene, Source
from game.draw.text import blit_at
from game.grid.hexes import Grid, Hex
from game.model.board import Board, Hazard, Light, Terrain, Wall
from game.model.ruleset import Ruleset

_GRID = Grid(5, 5)
_MIDDLE = Hex(2, 2)


T = TypeVar("T")


class Swatch(Struct, Generic[T], frozen=True):
    id: str
    value: T
    text: str
    picture: Callable[[int], Surface]


def _camera(size: int, share: float) -> Camera:
    """A camera in which the middle hex takes that share of the swatch."""
    return Camera(_GRID, (size, size), size * share).centred_on(_MIDDLE)


def _sample(board: Board, rules: Ruleset, camera: Camera) -> Surface:
    return paint_patch(Scene(Source(board, rules, bytes([Light.BRIGHT]) * _GRID.size)).patch(camera))


@cached_surface
def wall_swatch(
    rules: Ruleset, kind: str, size: int, *, is_open: bool = False, locked: bool = False, secret: bool = False
) -> Surface:
    x, y = _GRID.centre(_MIDDLE)
    wall = Wall(1, kind, ((x - 100, y), (x + 100, y)), locked, secret)
    return _sample(Board(_GRID, walls=(wall,), open_doors=frozenset([1] * is_open)), rules, _camera(size, 0.76))


@cached_surface
def terrain_swatch(rules: Ruleset, kind: str, size: int) -> Surface:
    return _sample(Board(_GRID, terrain=(Terrain(kind, frozenset([_MIDDLE])),)), rules, _camera(size, 0.84))


@cached_surface
def hazard_swatch(rules: Ruleset, kind: str, size: int) -> Surface:
    return _sample(Board(_GRID, hazards=(Hazard(kind, frozenset([_MIDDLE])),)), rules, _camera(size, 0.84))


@cached_surface
def light_swatch(light: Light, size: int) -> Surface:
    swatch, camera = Surface((size, size), depth=32), _camera(size, 0.84)
    swatch.fill(deck.DECK)
    deck.lay_plates(swatch, camera, [(_MIDDLE, camera.centre(_MIDDLE))])
    if light != Light.BRIGHT:
        swatch.blit(textures.shade(camera, light), (0, 0))
    return swatch


@cached_surface
def lamp_swatch(size: int) -> Surface:
    swatch = light_swatch(Light.DIM, size).copy()
    blit_at(swatch, deck.lamp(size * 1.2, True), (size / 2, size / 2))
    return swatch
