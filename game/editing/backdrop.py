"""Fitting a background picture to the grid, each axis by itself."""

from io import BytesIO
from statistics import linear_regression
from typing import NamedTuple

from PIL import Image, ImageOps

from game.grid.hexes import Grid, Hex
from game.model.board import Backdrop, Board
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.rules.decks import with_backdrop
from game.space.geometry import Spot, hex_at, rounded

Pixels = tuple[int, int]  # a picture's width and height

_RIM = 25  # a centre this near a picture's edge is of a hex that the picture cuts in half


class Pin(NamedTuple):
    """A place on the picture, as shares of its width and height, and the hex whose centre it is."""

    place: Spot
    cell: Hex


class Sizes(NamedTuple):
    """A picture's grid, in its pixels: from column to column, from row to row, and where A1's centre is."""

    pitch: Spot
    origin: Spot


def laid_under(board: Board, picture: Picture, pixels: Pixels, deck: int = 0) -> Board:
    """The picture's first placing under the map: undistorted, and as large as the map allows."""
    grid = board.grid
    left, top, right, bottom = grid.bounds(deck)
    scale = min((right - left) * grid.stretch[0] / pixels[0], (bottom - top) * grid.stretch[1] / pixels[1])
    far = left + max(1, pixels[0] * scale / grid.stretch[0]), top + max(1, pixels[1] * scale / grid.stretch[1])
    return with_backdrop(board, Backdrop(picture, (left, top), rounded(far)), deck)


def slid_picture(backdrop: Backdrop, by: Spot) -> Backdrop:
    (left, top), (right, bottom), (dx, dy) = backdrop.top_left, backdrop.bottom_right, rounded(by)
    return Backdrop(backdrop.picture, (left + dx, top + dy), (right + dx, bottom + dy))


def next_pin(grid: Grid, backdrop: Backdrop, pins: list[Pin], spot: Spot) -> Pin:
    """The pin that a click on the picture adds.

    The second is the hex below and to the right of the first, which gives both sizes roughly. Any other is the nearest
    hex under the fit so far, so nobody has to count hexes.
    """
    (left, top), (right, bottom) = backdrop.top_left, backdrop.bottom_right
    place = (spot[0] - left) / (right - left), (spot[1] - top) / (bottom - top)
    if len(pins) != 1:
        return Pin(place, hex_at(grid, spot))
    return Pin(place, grid.step(pins[0].cell, 1 if grid.orientation == "pointy" else 2))


def fitted(grid: Grid, backdrop: Backdrop, pins: list[Pin]) -> Backdrop:
    """The picture placed so that the pins lie nearest their centres. One pin only moves it."""
    starts, ends = [], []
    for axis in (0, 1):
        places = [pin.place[axis] for pin in pins]
        centres = [grid.centre(pin.cell)[axis] for pin in pins]
        size: float = backdrop.bottom_right[axis] - backdrop.top_left[axis]
        if len(set(centres)) > 1:
            size = linear_regression(places, centres).slope if len(set(places)) > 1 else 0
        start = (sum(centres) - size * sum(places)) / len(pins)
        starts.append(start)
        ends.append(start + size)
    return _stretched(grid, backdrop.picture, (starts[0], starts[1]), (ends[0], ends[1]))


def misfit(grid: Grid, backdrop: Backdrop, pins: list[Pin]) -> float:
    """How far the worst pin lies from its centre along either axis, in hexes."""
    near, far = backdrop.top_left, backdrop.bottom_right
    return max(
        abs(near[k] + place[k] * (far[k] - near[k]) - grid.centre(cell)[k]) * grid.stretch[k]
        for place, cell in pins
        for k in (0, 1)
    )


def sizes_of(grid: Grid, backdrop: Backdrop, pixels: Pixels) -> Sizes:
    x, y = (pixels[k] / (backdrop.bottom_right[k] - backdrop.top_left[k]) for k in (0, 1))
    return Sizes((grid.pitch[0] * x, grid.pitch[1] * y), (-backdrop.top_left[0] * x, -backdrop.top_left[1] * y))


def sized(grid: Grid, picture: Picture, pixels: Pixels, sizes: Sizes) -> Backdrop:
    x, y = (grid.pitch[k] / sizes.pitch[k] for k in (0, 1))
    left, top = -sizes.origin[0] * x, -sizes.origin[1] * y
    return _stretched(grid, picture, (left, top), (left + pixels[0] * x, top + pixels[1] * y))


def hexes_under(grid: Grid, backdrop: Backdrop) -> tuple[Hex, Hex]:
    """The first and last hex of the block whose centres the picture covers; the first is in an unshifted line."""
    left, top = (edge + _RIM for edge in backdrop.top_left)
    right, bottom = (edge - _RIM for edge in backdrop.bottom_right)
    x_pitch, y_pitch = grid.pitch
    x_shift, y_shift = (100, 0) if grid.orientation == "pointy" else (0, 100)
    column, row = -(-(left - x_shift) // x_pitch), -(-(top - y_shift) // y_pitch)
    first = Hex(column, row - row % 2) if grid.orientation == "pointy" else Hex(column - column % 2, row)
    return first, Hex(max(first.column, right // x_pitch), max(first.row, bottom // y_pitch))


def turned_picture(picture: Picture, *, clockwise: bool) -> Picture:
    if picture.absent:
        raise HexfireError(msg("files.cannot_turn"))
    turn = Image.Transpose.ROTATE_270 if clockwise else Image.Transpose.ROTATE_90
    with Image.open(BytesIO(picture.data)) as image:
        data = BytesIO()
        ImageOps.exif_transpose(image).transpose(turn).save(data, image.format, quality=95)
    return Picture(data.getvalue())


def _stretched(grid: Grid, picture: Picture, top_left: Spot, bottom_right: Spot) -> Backdrop:
    if any(bottom_right[k] - top_left[k] < grid.pitch[k] for k in (0, 1)):
        raise HexfireError(msg("editor.picture_too_small"))
    return Backdrop(picture, rounded(top_left), rounded(bottom_right))
