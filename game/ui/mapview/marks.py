"""Lines, tints and tags over a map, in one style."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import Rect, Surface

from game.draw import shapes
from game.draw.camera import Camera, Pixel
from game.draw.palette import INK, TEXT, Colour, faded
from game.draw.text import render_tag
from game.grid.hexes import Hex

_SHADOW = faded(INK, 170)


class Marks:
    """Paints over a map. Pixels are those of `surface`, which `camera` covers; `scale` is the interface's."""

    def __init__(self, surface: Surface, camera: Camera, scale: float = 1.0) -> None:
        self.surface = surface
        self.camera = camera
        self.scale = scale
        self.stroke = max(1.5 * scale, min(camera.spacing * 0.06, 4 * scale))
        self._tags: list[Rect] = []
        self._held: list[Callable[[], object]] | None = None

    @contextmanager
    def under_tokens(self) -> Iterator[None]:
        """Within this, tags, dots and crosses wait for the end, so that tokens drawn last hide only lines and tints."""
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

    def path(self, hexes: Sequence[Hex], colour: Colour) -> None:
        points = [self.camera.centre(cell) for cell in hexes]
        shapes.polyline(self.surface, _SHADOW, points, self.stroke * 2)
        shapes.arrow(self.surface, colour, points, self.stroke)

    def ring(self, cell: Hex, colour: Colour, radius: float = 0.52) -> None:
        shapes.ring(self.surface, colour, self.camera.centre(cell), self.camera.spacing * radius, self.stroke)

    def cross(self, at: Pixel, colour: Colour) -> None:
        self._on_top(shapes.cross, self.surface, INK, at, self.stroke * 4, self.stroke * 2.4)
        self._on_top(shapes.cross, self.surface, colour, at, self.stroke * 4, self.stroke * 1.2)

    def dot(self, at: Pixel, colour: Colour) -> None:
        self._on_top(shapes.disc, self.surface, INK, at, self.stroke * 2.6)
        self._on_top(shapes.disc, self.surface, colour, at, self.stroke * 1.8)

    def tag(self, at: Pixel, text: str, colour: Colour = TEXT, anchor: str = "center", size: float = 12) -> None:
        """Write a label, kept on the surface and moved clear of the tags before it."""
        sprite = render_tag(text, round(size * self.scale), colour, border=faded(colour, 120))
        place = sprite.get_rect(**{anchor: (round(at[0]), round(at[1]))}).clamp(self.surface.get_rect())
        direction = -1 if anchor == "midbottom" and place.top > 3 * place.h else 1
        while place.collidelist(self._tags) >= 0:
            place.y += direction * 2
        self._tags.append(place)
        self._on_top(self.surface.blit, sprite, place)

    def tag_above(self, cell: Hex, text: str, colour: Colour = TEXT, size: float = 12, large: bool = False) -> None:
        """`large` also clears the six hexes around."""
        x, y = self.camera.centre(cell)
        self.tag((x, y - self.camera.spacing * (1.5 if large else 0.58)), text, colour, "midbottom", size)

    def tag_beside(self, cell: Hex, text: str, colour: Colour, avoid: Sequence[Rect]) -> Rect:
        """Write a label by a hex, on the side where it hides least of `avoid` and of the tags before it."""
        sprite = render_tag(text, round(12 * self.scale), colour, border=faded(colour, 120))
        x, y = self.camera.centre(cell)
        gap, (width, height) = self.camera.spacing * 0.5, sprite.get_size()
        across, down = width / 2 + gap, height / 2 + gap
        offsets = [(dx, dy * down) for dy in (-1, 1) for dx in (0, -across, across)] + [(-across, 0), (across, 0)]
        offsets += [(0, -down - height), (0, down + height)]
        places = [sprite.get_rect(center=(x + dx, y + dy)).clamp(self.surface.get_rect()) for dx, dy in offsets]
        place = min(places, key=lambda each: (len(each.collidelistall(self._tags)), len(each.collidelistall(avoid))))
        self._tags.append(place)
        self._on_top(self.surface.blit, sprite, place)
        return place

    def tag_below(self, cell: Hex, text: str, colour: Colour = TEXT) -> None:
        x, y = self.camera.centre(cell)
        self.tag((x, y + self.camera.spacing * 0.58), text, colour, "midtop")
