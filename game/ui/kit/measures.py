"""One scale for the whole window, and layout by cutting pieces off rectangles.

Rectangles are in pixels. Sizes are in design units, of which a window holds at least 1280 by 720.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect

from game.ui.kit.theme import GAP

DESIGN_SIZE = (1280, 720)
# Past the design size, a larger window first gives more room, and only then larger controls.
_ROOMINESS = 1.2
_LEAST_SCALE = 0.25  # so that a tiny window still gives every control some pixels


class Measures:
    def __init__(self) -> None:
        self.scale = 1.0

    def fit_scale(self, size: tuple[int, int]) -> None:
        fit = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
        self.scale = max(_LEAST_SCALE, min(fit, 1.0), fit / _ROOMINESS)

    def px(self, units: float) -> int:
        """Design units in pixels. Whatever has a size gets at least one."""
        return round(units * self.scale) or int(units > 0)

    def units(self, pixels: float) -> float:
        return pixels / self.scale

    def cut_top(self, rect: Rect, height: float, gap: float = GAP) -> Rect:
        piece = Rect(rect.x, rect.y, rect.w, max(0, min(self.px(height), rect.h)))
        taken = min(rect.h, piece.h + self.px(gap))
        rect.update(rect.x, rect.y + taken, rect.w, rect.h - taken)
        return piece

    def cut_bottom(self, rect: Rect, height: float, gap: float = GAP) -> Rect:
        pixels = max(0, min(self.px(height), rect.h))
        piece = Rect(rect.x, rect.bottom - pixels, rect.w, pixels)
        rect.h = max(0, rect.h - pixels - self.px(gap))
        return piece

    def cut_left(self, rect: Rect, width: float, gap: float = GAP) -> Rect:
        piece = Rect(rect.x, rect.y, max(0, min(self.px(width), rect.w)), rect.h)
        taken = min(rect.w, piece.w + self.px(gap))
        rect.update(rect.x + taken, rect.y, rect.w - taken, rect.h)
        return piece

    def cut_right(self, rect: Rect, width: float, gap: float = GAP) -> Rect:
        pixels = max(0, min(self.px(width), rect.w))
        piece = Rect(rect.right - pixels, rect.y, pixels, rect.h)
        rect.w = max(0, rect.w - pixels - self.px(gap))
        return piece

    def inset(self, rect: Rect, x: float, y: float | None = None) -> Rect:
        across, down = self.px(x), self.px(x if y is None else y)
        return Rect(rect.x + across, rect.y + down, max(0, rect.w - 2 * across), max(0, rect.h - 2 * down))

    def centred(self, rect: Rect, width: float, height: float) -> Rect:
        piece = Rect(0, 0, min(self.px(width), rect.w), min(self.px(height), rect.h))
        piece.center = rect.center
        return piece

    def columns(self, rect: Rect, weights: int | Sequence[float], gap: float = GAP) -> list[Rect]:
        return [Rect(rect.x + start, rect.y, size, rect.h) for start, size in self._shares(rect.w, weights, gap)]

    def rows(self, rect: Rect, weights: int | Sequence[float], gap: float = GAP) -> list[Rect]:
        return [Rect(rect.x, rect.y + start, rect.w, size) for start, size in self._shares(rect.h, weights, gap)]

    def _shares(self, length: int, weights: int | Sequence[float], gap: float) -> list[tuple[int, int]]:
        parts = [1.0] * weights if isinstance(weights, int) else weights
        space, total = self.px(gap), sum(parts) or 1
        free = max(0, length - space * (len(parts) - 1))
        edges = [round(free * done / total) for done in accumulate(parts, initial=0.0)]
        return [(start + place * space, end - start) for place, (start, end) in enumerate(pairwise(edges))]
