"""Anti-aliased lines, rings and sets of hexes. Colours may have an alpha; anything may reach off the surface."""

import math
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.palette import Colour
from game.draw.pen import Pen, Spot, regular, tinted
from game.draw.text import blit_at
from game.grid.hexes import Grid, Hex, Orientation

Field = NDArray[np.float32]
Border = list[list[Hex]]  # for each direction, the hexes that have an edge that way

HEX_RADIUS = 3**-0.5  # from centre to corner, where neighbouring centres are 1 apart
_STRIP = 96  # pixels
_LARGEST_SPRITE = 256  # radius in pixels; a larger circle is worked out only where it shows


def hexagon(orientation: Orientation, shrink: float = 1.0) -> list[Spot]:
    """A hex's corners in true lengths, in the order of `Grid.corners`."""
    return regular(6, HEX_RADIUS * shrink, -30 if orientation == "pointy" else -120)


def hex_pen(spacing: float) -> Pen:
    """A pen for a sprite that holds one hex, with a little to spare."""
    return Pen(2 * math.ceil(spacing * 0.62 + 1), spacing)


def trimmed(sprite: Surface) -> Surface:
    """The sprite without its clear margins, which cost as much to blend as the rest. Its centre stays put."""
    whole, used = sprite.get_rect(), sprite.get_bounding_rect()
    x, y = min(used.left, whole.right - used.right), min(used.top, whole.bottom - used.bottom)
    return sprite.subsurface(whole.inflate(-2 * x, -2 * y)).copy()


def box_around(points: Iterable[Pixel], margin: float) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
    return Rect(left, top, math.ceil(max(xs) + margin) - left, math.ceil(max(ys) + margin) - top)


def _offsets(box: Rect, origin: Pixel) -> tuple[Field, Field]:
    """From `origin` to the middle of each pixel of the box: a row of x and a column of y."""
    xs = np.arange(box.width, dtype=np.float32) + np.float32(box.left + 0.5 - origin[0])
    ys = np.arange(box.height, dtype=np.float32) + np.float32(box.top + 0.5 - origin[1])
    return xs[None, :], ys[:, None]


def segment_distance(box: Rect, a: Pixel, b: Pixel, dash: float = 0.0) -> Field:
    """How far each pixel of the box is from the segment, or from the nearest of its dashes."""
    length = math.dist(a, b)
    ux, uy = ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length else (1.0, 0.0)
    xs, ys = _offsets(box, a)
    if ux and uy:
        along, across = xs * ux + ys * uy, ys * ux - xs * uy
    else:
        # Level or upright: a row and a column will do until the last step.
        along, across = (xs * ux, ys) if ux else (ys * uy, xs)
    beyond = np.abs(along - length / 2) - length / 2
    if dash:
        beyond = np.maximum(beyond, np.abs((along + dash * 0.7) % (2 * dash) - dash) - dash * 0.3)
    beyond = np.maximum(beyond, 0)
    distance: Field = np.sqrt(beyond * beyond + across * across)
    return distance


def _strips(a: Pixel, b: Pixel, margin: float, clip: Rect) -> Iterator[Rect]:
    """Boxes that cover a line without overlapping, and hold far fewer pixels than the one box around it."""
    whole = box_around((a, b), margin).clip(clip)
    if min(whole.size) <= _STRIP or abs(b[1] - a[1]) < 1:
        yield whole
        return
    slope = (b[0] - a[0]) / (b[1] - a[1])
    pitch = max(16, round(_STRIP / max(1.0, abs(slope))))
    for top in range(whole.top, whole.bottom, pitch):
        xs = [a[0] + (y - a[1]) * slope for y in (top - margin, top + pitch + margin)]
        left, right = max(whole.left, min(xs) - margin), min(whole.right, max(xs) + margin + 2)
        if left < right:
            yield Rect(left, top, right - left + 1, pitch).clip(whole)


def line(surface: Surface, colour: Colour, a: Pixel, b: Pixel, width: float, dash: float = 0.0) -> None:
    for box in _strips(a, b, width / 2 + 1, surface.get_clip()):
        if box:
            coverage = np.clip(width / 2 + 0.5 - segment_distance(box, a, b, dash), 0, 1)
            surface.blit(tinted(colour, coverage), box)


def polyline(surface: Surface, colour: Colour, points: Sequence[Pixel], width: float, dash: float = 0.0) -> None:
    for a, b in pairwise(points):
        line(surface, colour, a, b, width, dash)


def arrow(surface: Surface, colour: Colour, points: Sequence[Pixel], width: float, dash: float = 0.0) -> None:
    """A polyline whose head's tip is its last point."""
    if len(points) < 2 or not (length := math.dist(points[-2], points[-1])):
        return
    (x, y), head = points[-1], min(3 * width + 5, length)
    dx, dy = (x - points[-2][0]) / length * head, (y - points[-2][1]) / length * head
    neck = x - dx * 0.8, y - dy * 0.8
    polyline(surface, colour, [*points[:-1], neck], width, dash)
    barbs = (x - dx - dy * 0.55, y - dy + dx * 0.55), (x - dx + dy * 0.55, y - dy - dx * 0.55)
    polygon(surface, colour, [(x, y), barbs[0], neck, barbs[1]])


def cross(surface: Surface, colour: Colour, centre: Pixel, radius: float, width: float) -> None:
    (x, y), arm = centre, radius * 0.5**0.5
    line(surface, colour, (x - arm, y - arm), (x + arm, y + arm), width)
    line(surface, colour, (x - arm, y + arm), (x + arm, y - arm), width)


def polygon(surface: Surface, colour: Colour, points: Sequence[Pixel]) -> None:
    if len(points) > 2 and (box := box_around(points, 1).clip(surface.get_clip())):
        pen = Pen(box.size, 1)
        pen.place((-box.left, -box.top), 1)
        pen.polygon(colour, points)
        surface.blit(pen.surface(), box)


def _band(colour: Colour, box: Rect, centre: Pixel, inner: float, outer: float) -> Surface:
    xs, ys = _offsets(box, centre)
    distance = np.sqrt(xs * xs + ys * ys)
    return tinted(colour, np.clip(np.minimum(outer - distance, distance - inner) + 0.5, 0, 1))


@cached_surface
def _band_sprite(colour: Colour, inner: float, outer: float) -> Surface:
    return _band(colour, box_around([(0, 0)], outer + 1), (0, 0), inner, outer)


def ring(surface: Surface, colour: Colour, centre: Pixel, radius: float, width: float) -> None:
    inner, outer = round(4 * radius - 2 * width) / 4, max(0, round(4 * radius + 2 * width) / 4)
    if outer <= _LARGEST_SPRITE:
        blit_at(surface, _band_sprite(colour, inner, outer), centre)
    elif box := box_around([centre], outer + 1).clip(surface.get_clip()):
        surface.blit(_band(colour, box, centre, inner, outer), box)


def disc(surface: Surface, colour: Colour, centre: Pixel, radius: float) -> None:
    ring(surface, colour, centre, radius / 2 - 0.5, radius + 1)


def _glow(colour: Colour, box: Rect, centre: Pixel, radius: float) -> Surface:
    xs, ys = _offsets(box, centre)
    return tinted(colour, np.maximum(1 - (xs * xs + ys * ys) / radius**2, 0) ** 3)


@cached_surface
def _glow_sprite(colour: Colour, radius: int) -> Surface:
    return _glow(colour, box_around([(0, 0)], radius), (0, 0), radius)


def glow(surface: Surface, colour: Colour, centre: Pixel, radius: float) -> None:
    """A disc that fades to nothing at its rim."""
    if radius <= _LARGEST_SPRITE:
        blit_at(surface, _glow_sprite(colour, max(1, round(radius))), centre)
    elif box := box_around([centre], radius).clip(surface.get_clip()):
        surface.blit(_glow(colour, box, centre, radius), box)


@cached_surface
def hex_sprite(orientation: Orientation, spacing: float, colour: Colour, shrink: float) -> Surface:
    pen = hex_pen(spacing * max(1.0, shrink))
    pen.place(pen.origin, spacing)
    pen.polygon(colour, hexagon(orientation, shrink))
    return trimmed(pen.surface())


@cached_surface
def _edge_sprite(orientation: Orientation, spacing: float, colour: Colour, width: float, direction: int) -> Surface:
    """One edge of a hex, around its own middle."""
    corners = hexagon(orientation)
    (ax, ay), (bx, by) = corners[direction], corners[(direction + 1) % 6]
    half = (bx - ax) * spacing / 2, (by - ay) * spacing / 2
    ends = (-half[0], -half[1]), half
    box = box_around(ends, width / 2 + 1)
    return tinted(colour, np.clip(width / 2 + 0.5 - segment_distance(box, *ends), 0, 1))


def stamp(
    surface: Surface, sprite: Surface, centres: Iterable[Pixel], flags: int = 0, corner: tuple[int, int] = (0, 0)
) -> None:
    """The same sprite, centred on each of many pixels. `corner` is where the surface lies among them."""
    dx, dy, (left, top) = sprite.get_width() // 2 - 0.5, sprite.get_height() // 2 - 0.5, corner
    surface.fblits([(sprite, (math.floor(x - dx) - left, math.floor(y - dy) - top)) for x, y in centres], flags)


def _on_screen(camera: Camera, hexes: Iterable[Hex]) -> dict[Hex, Pixel]:
    (columns, rows), centre = camera.span(), camera.grid.centre
    (left, top), (fx, fy) = camera.pixel((0, 0)), camera.factors
    shown = ((cell, centre(cell)) for cell in hexes if cell[0] in columns and cell[1] in rows)
    return {cell: (left + x * fx, top + y * fy) for cell, (x, y) in shown}


def fill_hexes(surface: Surface, camera: Camera, hexes: Iterable[Hex], colour: Colour, shrink: float = 0.94) -> None:
    sprite = hex_sprite(camera.grid.orientation, camera.spacing, colour, shrink)
    stamp(surface, sprite, _on_screen(camera, hexes).values())


def outline_hexes(surface: Surface, camera: Camera, hexes: Iterable[Hex], colour: Colour, width: float) -> None:
    """The edges between these hexes and all others."""
    inside = hexes if isinstance(hexes, set | frozenset | dict) else set(hexes)
    columns, rows = camera.span()
    shown = [cell for cell in inside if cell[0] in columns and cell[1] in rows]
    draw_border(surface, camera, border_of(camera.grid, shown, inside), colour, width)


def border_of(grid: Grid, hexes: Collection[Hex], inside: Container[tuple[int, int]]) -> Border:
    """The edges of these hexes that lead out of `inside`."""
    border = []
    for direction in range(6):
        # A step depends only on whether the row and the column are odd.
        steps = [[grid.step(Hex(column, row), direction) for row in (0, 1)] for column in (0, 1)]
        edged = []
        for cell in hexes:
            column, row = cell
            step = steps[column & 1][row & 1]
            if ((column & ~1) + step[0], (row & ~1) + step[1]) not in inside:
                edged.append(cell)
        border.append(edged)
    return border


def draw_border(surface: Surface, camera: Camera, border: Border, colour: Colour, width: float) -> None:
    grid, (left, top), (fx, fy) = camera.grid, camera.pixel((0, 0)), camera.factors
    for direction, hexes in enumerate(border):
        across, down = grid.centre(grid.step(Hex(0, 0), direction))
        dx, dy = across * fx / 2, down * fy / 2
        middles = [(left + x * fx + dx, top + y * fy + dy) for x, y in map(grid.centre, hexes)]
        stamp(surface, _edge_sprite(grid.orientation, camera.spacing, colour, width, direction % 3), middles)
