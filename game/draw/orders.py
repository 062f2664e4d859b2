"""The areas and routes of the tokens' orders. Only the game master's view holds any."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby, pairwise

import pygame
from pygame import Surface

from game.draw import shapes
from game.draw.cache import cached_surface
from game.draw.labels import Labels
from game.draw.palette import INK, SECRET, WHITE, faded, mix
from game.draw.placing import HINT, Tag
from game.draw.text import blit_at, render_text
from game.grid.hexes import Hex
from game.knowledge.posts import ground_near
from game.model.duty import AREA_ORDERS, ROUTE_ORDERS, duty_of
from game.model.fight import Fight
from game.model.token import Token

_FAINT, _STRONG = faded(mix(SECRET, WHITE, 0.15), 200), mix(SECRET, WHITE, 0.25)
_SMALLEST_NUMBERED = 20  # pixels between hexes


def draw_orders(surface: Surface, fight: Fight, labels: Labels, strong: Collection[int] = (), rank: int = HINT) -> None:
    """Thin outlines for all, so that a dozen can overlap; tints and numbered waypoints for the `strong` ids."""
    camera = labels.camera
    tokens = [token for token in fight.on_board if token.orders and token.at in camera.grid]
    faint, chosen = [each for each in tokens if each.id not in strong], [each for each in tokens if each.id in strong]
    width = max(1.2, min(camera.spacing * 0.045, 3.0))
    for area in _areas(fight, faint):
        shapes.outline_hexes(surface, camera, area, _FAINT, width)
    for points in (line for route in _routes(faint) for line in camera.lines(route)):
        shapes.arrow(surface, _FAINT, points, width, 4 * width)
    areas = _areas(fight, chosen)
    shapes.fill_hexes(surface, camera, frozenset[Hex]().union(*areas), faded(SECRET, 60))
    for area in areas:
        shapes.outline_hexes(surface, camera, area, _STRONG, 1.8 * width)
    lines = (line for route in _routes(chosen) for line in camera.lines(route))
    for start, end in dict.fromkeys(leg for line in lines for leg in pairwise(line)):
        shapes.line(surface, _STRONG, start, end, 1.5 * width)
    for route in dict.fromkeys(token.route for token in chosen if token.orders in ROUTE_ORDERS):
        _number_waypoints(surface, labels, route, rank)


def _areas(fight: Fight, tokens: Iterable[Token]) -> list[frozenset[Hex]]:
    """Each once. The default areas of one group are merged."""
    drawn: dict[frozenset[Hex], None] = {}
    defaults: dict[object, set[Hex]] = defaultdict(set)
    for token in tokens:
        if token.area and token.orders in AREA_ORDERS:
            drawn[token.area] = None
        elif token.orders == "hold":
            post = duty_of(token, fight.duties).post
            defaults[token.side, token.group or token.id].update(ground_near(fight, token, post))
    return [*drawn, *map(frozenset, defaults.values())]


def _routes(tokens: Iterable[Token]) -> list[tuple[Hex, ...]]:
    """Each once, led in from the nearest of the tokens that share it."""
    starts: dict[tuple[Hex, ...], list[Hex]] = defaultdict(list)
    for token in tokens:
        if token.route and token.orders in ROUTE_ORDERS:
            starts[token.route].append(token.at)
    routes = (tuple(cell for cell, _ in groupby((_nearest(at, route[0]), *route))) for route, at in starts.items())
    return [route for route in routes if len(route) > 1]


def _nearest(cells: Iterable[Hex], to: Hex) -> Hex:
    return min(cells, key=lambda cell: abs(cell.column - to.column) + abs(cell.row - to.row))


def _number_waypoints(surface: Surface, labels: Labels, route: tuple[Hex, ...], rank: int) -> None:
    camera = labels.camera
    radius = min(camera.spacing * 0.32, 14)
    for number, cell in enumerate(route, 1):
        if camera.spacing < _SMALLEST_NUMBERED:
            shapes.disc(surface, _STRONG, camera.centre(cell), radius)
        elif camera.shows(cell):
            forms = (_waypoint(number, round(radius)),)
            labels.add(Tag(labels.disc(camera.centre(cell)), forms, str(number), rank, "on", 2.3, _STRONG))


@cached_surface
def _waypoint(number: int, radius: int) -> Surface:
    sprite, middle = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA), (radius + 1, radius + 1)
    shapes.disc(sprite, _STRONG, middle, radius)
    blit_at(sprite, render_text(str(number), radius * 1.4, INK, True), middle)
    return sprite
