"""Marks on the map for the figures that are waiting to be moved."""

from collections.abc import Iterable

from pygame import Surface

from game.draw import shapes
from game.draw.labels import Labels
from game.draw.palette import GOLD, INK, WHITE, faded
from game.draw.table.news import Errand, Trail
from game.grid.hexes import Hex


def path_of(errand: Errand, trails: Iterable[Trail]) -> tuple[Hex, ...]:
    """The way that the token went, if the players saw all of it."""
    ends = tuple(cell for cell in (errand.start, errand.end) if cell is not None)
    own = (trail.path for trail in trails if trail.token == errand.token.id)
    return next((path for path in own if (path[0], path[-1]) == ends), ends)


def draw_errand(surface: Surface, labels: Labels, errand: Errand, path: tuple[Hex, ...]) -> None:
    """The ring at the start is wider than a base, as the figure still stands there."""
    camera = labels.camera
    spacing, width = camera.spacing, max(2.0, camera.spacing * 0.12)
    if errand.end is not None:
        hexes = errand.token.hexes(camera.grid, errand.end)
        shapes.fill_hexes(surface, camera, hexes, faded(GOLD, 200), 1.0)
        shapes.outline_hexes(surface, camera, hexes, WHITE, width * 0.7)
    if errand.start is not None:
        centre, radius = camera.centre(errand.start), spacing * (1.5 if errand.token.large else 0.58)
        labels.keep_off([labels.disc(centre, radius + width)])
        for colour, weight in ((INK, 1.4), (WHITE, 0.7)):
            shapes.ring(surface, colour, centre, radius, width * weight)
            if errand.end is None:
                shapes.cross(surface, colour, centre, radius, width * weight)
    for points in camera.lines(path):
        labels.keep_off_line(points, width * 1.5)
        shapes.arrow(surface, faded(INK, 200), points, width * 1.5)
        shapes.arrow(surface, WHITE, points, width)
