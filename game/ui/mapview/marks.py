"""Lines, tints and tags over a map, in one style."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import Surface

from game.draw import shapes
from game.draw.camera import Camera, Pixel
from game.draw.labels import Labels
from game.draw.palette import INK, TEXT, Colour, faded
from game.draw.placing import ANSWER, Side
from game.grid.hexes import Hex

_SHADOW = faded(INK, 170)


class Marks:
    """Paints over a map. Pixels are those of `surface`, which `camera` covers; `scale` is the interface's.

    Tags go to `labels`, and show once those are drawn.
    """

    def __init__(self, surface: Surface, camera: Camera, scale: float = 1.0, labels: Labels | None = None) -> None:
        self.surface = surface
        self.camera = camera
        self.scale = scale
        self.stroke = max(1.5 * scale, min(camera.spacing * 0.06, 4 * scale))
        self.labels = labels or Labels(camera)
        self._held: list[Callable[[], object]] | None = None

    @contextmanager
    def under_tokens(self) -> Iterator[None]:
        """Within this, dots and crosses wait for the end, so that tokens drawn last hide only lines and tints."""
        held = self._held = []
        yield
        self._held = None
        for paint in held:
            paint()

    def _on_top(self, paint: Callable[..., object], *arguments: object) -> None:
        if self._held is None:
            paint(*arguments)
        else:
            self._held.append(partial(paint, *arguments))

    def fill(self, hexes: Collection[Hex], colour: Colour, alpha: float = 60) -> None:
        shapes.fill_hexes(self.surface, self.camera, hexes, faded(colour, alpha))

    def outline(self, hexes: Collection[Hex], colour: Colour, weight: float = 0.8) -> None:
        shapes.outline_hexes(self.surface, self.camera, hexes, colour, self.stroke * weight)

    def border(self, border: shapes.Border, colour: Colour, weight: float = 0.8) -> None:
        shapes.draw_border(self.surface, self.camera, border, colour, self.stroke * weight)

    def line(self, a: Pixel, b: Pixel, colour: Colour, dashed: bool = False) -> None:
        dash = self.stroke * 3 if dashed else 0.0
        shapes.line(self.surface, _SHADOW, a, b, self.stroke * 2, dash)
        shapes.line(self.surface, colour, a, b, self.stroke, dash)
        self.labels.spare_line((a, b), self.stroke * 2)

    def path(self, hexes: Sequence[Hex], colour: Colour) -> None:
        for points in self.camera.lines(hexes):
            shapes.polyline(self.surface, _SHADOW, points, self.stroke * 2)
            shapes.arrow(self.surface, colour, points, self.stroke)
            self.labels.spare_line(points, self.stroke * 2)

    def ring(self, cell: Hex, colour: Colour, radius: float = 0.52) -> None:
        shapes.ring(self.surface, colour, self.camera.centre(cell), self.camera.spacing * radius, self.stroke)

    def cross(self, at: Pixel, colour: Colour) -> None:
        self._on_top(shapes.cross, self.surface, INK, at, self.stroke * 4, self.stroke * 2.4)
        self._on_top(shapes.cross, self.surface, colour, at, self.stroke * 4, self.stroke * 1.2)
        self.labels.keep_off([self.labels.disc(at, self.stroke * 5)], passing=True)

    def dot(self, at: Pixel, colour: Colour) -> None:
        self._on_top(shapes.disc, self.surface, INK, at, self.stroke * 2.6)
        self._on_top(shapes.disc, self.surface, colour, at, self.stroke * 1.8)

    def tag(
        self,
        at: Pixel,
        text: str,
        colour: Colour = TEXT,
        side: Side = "on",
        size: float = 12,
        *,
        clear: float = 0.0,
        rank: int = ANSWER,
    ) -> None:
        """Write about a spot, on that side if there is room. The default `rank` is for what follows the mouse."""
        self.labels.write(at, text, colour, size * self.scale, rank=rank, side=side, clear=clear)

    def tag_above(
        self, cell: Hex, text: str, colour: Colour = TEXT, size: float = 12, large: bool = False, rank: int = ANSWER
    ) -> None:
        """`large` also clears the six hexes around."""
        clear = self.camera.spacing * (1.55 if large else 0.56)
        self.tag(self.camera.centre(cell), text, colour, "above", size, clear=clear, rank=rank)

    def tag_below(self, cell: Hex, text: str, colour: Colour = TEXT, rank: int = ANSWER) -> None:
        self.tag(self.camera.centre(cell), text, colour, "below", clear=self.camera.spacing * 0.56, rank=rank)
