"""Where the map lies on a surface, and how large."""

import math
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import CORNERS, Grid, Hex, Point

Pixel = tuple[float, float]
Size = tuple[int, int]

MAX_SPACING = 400.0  # pixels between centres, fully zoomed in
_LEAST_SPACING = 0.01  # so that a pane with no room never divides by zero


class Camera(Struct, frozen=True):
    """`spacing` is in pixels between neighbouring centres; `origin` is the pixel of A1's centre.

    The origin is rounded wherever it is used, so that panning shifts the picture by whole pixels and never redraws it.
    """

    grid: Grid
    size: Size
    spacing: float
    origin: Pixel = (0.0, 0.0)
    deck: int | None = None  # the only one that shows, on a map with decks

    @classmethod
    def fit(cls, grid: Grid, size: Size, margin: float = 0.0, deck: int | None = None) -> "Camera":
        left, top, right, bottom = grid.bounds(deck)
        across = (size[0] - 2 * margin) / ((right - left) * grid.stretch[0])
        down = (size[1] - 2 * margin) / ((bottom - top) * grid.stretch[1])
        spacing = max(_LEAST_SPACING, min(across, down, MAX_SPACING))
        return cls(grid, size, spacing, deck=deck)._centred(((left + right) / 2, (top + bottom) / 2))

    @property
    def factors(self) -> tuple[float, float]:
        """Pixels for each unit of a point's x and y."""
        x, y = self.grid.stretch
        return x * self.spacing, y * self.spacing

    def pixel(self, point: tuple[float, float]) -> Pixel:
        fx, fy = self.factors
        return round(self.origin[0]) + point[0] * fx, round(self.origin[1]) + point[1] * fy

    def centre(self, cell: Hex) -> Pixel:
        return self.pixel(self.grid.centre(cell))

    def corners(self, cell: Hex, shrink: float = 1.0) -> list[Pixel]:
        (x, y), (fx, fy) = self.centre(cell), self.factors
        return [(x + dx * fx * shrink, y + dy * fy * shrink) for dx, dy in CORNERS[self.grid.orientation]]

    def point_at(self, pixel: Pixel) -> Point:
        fx, fy = self.factors
        return round((pixel[0] - round(self.origin[0])) / fx), round((pixel[1] - round(self.origin[1])) / fy)

    def hex_at(self, pixel: Pixel) -> Hex:
        """The hex under a pixel. It may be off the map."""
        return self.grid.holding(*self.point_at(pixel))[0]

    def on_deck(self, cell: Hex) -> bool:
        return self.deck is None or self.grid.deck_of(cell) == self.deck

    def lines(self, path: Iterable[Hex]) -> list[list[Pixel]]:
        """The centres along a path, in one line for each stretch of it that is on the deck."""
        return [[*map(self.centre, cells)] for shown, cells in groupby(path, self.on_deck) if shown]

    def shows(self, cell: Hex, margin: float = 0.0) -> bool:
        """Whether the hex's centre is on the surface, at least `margin` pixels from its edges."""
        x, y = self.centre(cell)
        return margin <= x < self.size[0] - margin and margin <= y < self.size[1] - margin and self.on_deck(cell)

    def span(self, margin: float = 1.0) -> tuple[range, range]:
        """The columns and rows, on the map or not, of every centre within `margin` hexes of the surface."""
        reach = margin * self.spacing
        left, top = self.point_at((-reach, -reach))
        right, bottom = self.point_at((self.size[0] + reach, self.size[1] + reach))
        if self.deck is not None:
            least, most = self.grid.heights(self.deck)
            top, bottom = max(top, least), min(bottom, most)
        if self.grid.orientation == "pointy":
            return range(left // 200, right // 200 + 1), range(math.ceil(top / 300), bottom // 300 + 1)
        return range(math.ceil(left / 300), right // 300 + 1), range(top // 200, bottom // 200 + 1)

    def window(self, margin: float = 1.0) -> tuple[range, range]:
        """The part of `span` that is on the map."""
        columns, rows = self.span(margin)
        return (
            range(max(columns.start, 0), min(columns.stop, self.grid.columns)),
            range(max(rows.start, 0), min(rows.stop, self.grid.rows)),
        )

    def panned(self, dx: float, dy: float) -> "Camera":
        return replace(self, origin=(self.origin[0] + dx, self.origin[1] + dy))

    def zoomed(self, factor: float, about: Pixel) -> "Camera":
        """What lies under `about` stays there. The whole map at half its fitted size is as far out as it goes."""
        least = min(Camera.fit(self.grid, self.size, deck=self.deck).spacing / 2, 24.0, self.spacing)
        spacing = max(least, min(self.spacing * factor, max(MAX_SPACING, self.spacing)))
        ratio = spacing / self.spacing
        origin = about[0] + (self.origin[0] - about[0]) * ratio, about[1] + (self.origin[1] - about[1]) * ratio
        return replace(self, spacing=spacing, origin=origin)

    def centred_on(self, cell: Hex) -> "Camera":
        return self._centred(self.grid.centre(cell))

    def resized(self, size: Size) -> "Camera":
        """The same place stays in the middle."""
        return replace(self, size=size).panned((size[0] - self.size[0]) / 2, (size[1] - self.size[1]) / 2)

    def kept_in_sight(self) -> "Camera":
        """Panned back, if need be, until the map reaches at least a quarter of the way into the surface."""
        bounds = self.grid.bounds(self.deck)
        (left, top), (right, bottom) = self.pixel(bounds[:2]), self.pixel(bounds[2:])
        width, height = self.size
        dx = max(0.0, width / 4 - right) + min(0.0, width * 3 / 4 - left)
        dy = max(0.0, height / 4 - bottom) + min(0.0, height * 3 / 4 - top)
        return self.panned(dx, dy)

    def _centred(self, point: tuple[float, float]) -> "Camera":
        fx, fy = self.factors
        return replace(self, origin=(self.size[0] / 2 - point[0] * fx, self.size[1] / 2 - point[1] * fy))
