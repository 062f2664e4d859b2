"""New ground is slow to draw, so the table answers a click over the old one, and opens the fog a moment later."""

import time
from collections.abc import Callable, Iterator

from pygame import Surface

from game.draw.camera import Camera
from game.draw.scene import source_of
from game.draw.table.still import FoggedPainter
from game.knowledge.view import View

_SLICE_SECONDS = 0.02


class LatePainter(FoggedPainter):
    """Keeps the last picture up while the next is painted in slices, so that the table never stalls the laptop.

    While `is_behind`, call `catch_up`, and draw again when it returns True.
    """

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[View, Camera, Surface] | None = None
        self._awaited: View | None = None
        self._steps: Iterator[object] | None = None

    @property
    def is_behind(self) -> bool:
        return self._steps is not None

    def forget(self) -> None:
        """Drop the kept picture when the table goes black, so that an old one never comes back."""
        self._shown = self._awaited = self._steps = None

    def catch_up(self) -> bool:
        """Paint one more slice. True if the ground has just become ready."""
        if self._steps is None:
            return False
        deadline = time.perf_counter() + _SLICE_SECONDS
        if any(time.perf_counter() > deadline for _ in self._steps):
            return False
        self._steps = None
        return True

    def draw(self, surface: Surface, view: View, camera: Camera, on_floor: Callable[[], None] | None = None) -> None:
        shown = self._shown if self._shown and self._shown[1] == camera else None
        if shown and view is not self._awaited:
            same = view is shown[0] or source_of(view, names=False) == source_of(shown[0], names=False)
            self._awaited, self._steps = view, None if same else self.prepare(view, camera)
        if shown and self.is_behind:
            surface.blit(shown[2], (0, 0))
            return
        super().draw(surface, view, camera, on_floor)
        self._awaited, self._steps = view, None
        if shown is None:
            self._shown = view, camera, surface.copy()
        elif view is not shown[0]:
            shown[2].blit(surface, (0, 0))
            self._shown = view, camera, shown[2]
