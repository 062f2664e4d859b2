"""The page's pictures, each held in the page itself."""

import base64
import io
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from PIL import Image

from game.draw.camera import Camera, Size
from game.draw.heat import heat_colour, render_heat
from game.draw.painter import BoardPainter
from game.draw.palette import Colour
from game.draw.picture import map_camera, render_map
from game.grid.hexes import Grid, Hex
from game.knowledge.view import gm_view
from game.lab.advice.plans import RouteLine
from game.lab.questions.what_matters import Worth
from game.model.fight import Fight
from game.model.heat import HeatMap
from game.model.message import Message
from game.model.problem import Problem

_WIDTHS = 1100, 1800  # pixels, least and most
_PIXELS_A_HEX = 22
_MOST_MARKED = 300  # hexes of one finding

_MOST_WIDTHS_TALL = 3


class Figure(NamedTuple):
    source: str  # a data address
    size: Size


class Mark(NamedTuple):
    """A finding, or a feature, on the map's picture."""

    number: int
    tone: str  # a class of the style sheet
    outline: str  # an SVG path
    x: int
    y: int


class Arrow(NamedTuple):
    """A route on the map's picture."""

    line: RouteLine
    points: str  # of an SVG polyline
    x: int  # where its number goes
    y: int


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour[:3])


def legend(heat: HeatMap) -> list[tuple[Message, str]]:
    return [(band.label, css(heat_colour(band.shade))) for band in heat.bands]


def map_figure(fight: Fight) -> Figure:
    return _figure(render_map(gm_view(fight), _size(fight.board.grid)))


def heat_figure(fight: Fight, heat: HeatMap, painter: BoardPainter) -> Figure:
    return _figure(render_heat(gm_view(fight), heat, _size(heat.grid), legend=False, painter=painter))


def marks(grid: Grid, problems: Sequence[Problem]) -> list[Mark]:
    return _marks(grid, [(problem.severity, problem.hexes) for problem in problems])


def worth_marks(grid: Grid, worths: Sequence[Worth]) -> list[Mark]:
    tones = ["neutral" if each.finding != "real" else "good" if each.change > 0 else "bad" for each in worths]
    return _marks(grid, [(tone, worth.factor.hexes) for tone, worth in zip(tones, worths, strict=True)])


def _marks(grid: Grid, places: Sequence[tuple[str, tuple[Hex, ...]]]) -> list[Mark]:
    camera, found = map_camera(grid, _size(grid)), []
    for number, (tone, hexes) in enumerate(places, 1):
        if cells := [cell for cell in hexes[:_MOST_MARKED] if cell in grid]:
            outline = "".join("M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in camera.corners(at)) + "Z" for at in cells)
            x, y = camera.centre(cells[0])
            found.append(Mark(number, tone, outline, round(x), max(18, round(y - camera.spacing * 0.7))))
    return found


def arrows(grid: Grid, lines: Sequence[RouteLine]) -> list[Arrow]:
    camera = map_camera(grid, _size(grid))

    def points(line: RouteLine) -> str:
        return " ".join(f"{x:.0f},{y:.0f}" for x, y in map(camera.centre, line.path))

    return [Arrow(line, points(line), *map(round, camera.centre(line.label_at))) for line in lines]


def _size(grid: Grid) -> Size:
    """The picture's size: the map's own shape, but never a sliver, nor taller than wide for each deck."""
    width = min(max(_WIDTHS[0], _PIXELS_A_HEX * grid.columns), _WIDTHS[1])
    left, top, right, bottom = grid.bounds()
    across, down = Camera.fit(grid, (width, width)).factors
    tallest = min(len(grid.decks), _MOST_WIDTHS_TALL) or 1
    return width, round(width * min(tallest, max(0.3, (bottom - top) * down / ((right - left) * across) + 0.02)))


def _figure(surface: pygame.Surface) -> Figure:
    file, size = io.BytesIO(), surface.get_size()
    Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB")).save(file, "WEBP", quality=82, method=1)
    return Figure("data:image/webp;base64," + base64.b64encode(file.getvalue()).decode(), size)
