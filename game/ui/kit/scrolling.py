"""Lists and areas that scroll."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.core import Core
from game.ui.kit.paint import Paint

_WHEEL_STEP, _BAR, _ENDLESS = 56, 10, 1 << 24


@dataclass
class Scroll:
    offset: int = 0
    height: int = 0  # of the whole content
    grabbed_at: int = 0
    revealed: int | None = None


class Scrolling:
    def __init__(self, core: Core, paint: Paint) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.scrolls: dict[str, Scroll] = {}

    def list_rows(
        self, id: str, rect: Rect, count: int, row_height: float, reveal: int | None = None
    ) -> Iterator[tuple[int, Rect]]:
        """The rows in sight. Row `reveal` is scrolled to whenever that number changes."""
        state, step = self.scrolls.setdefault(id, Scroll()), self.measures.px(row_height)
        state.height = count * step
        if reveal is not None and reveal != state.revealed:
            state.offset = max((reveal + 1) * step - rect.h, min(state.offset, reveal * step))
        state.revealed = reveal
        with self._scrolled(id, rect, state) as area:
            for index in range(state.offset // step, min(count, (state.offset + rect.h) // step + 1)):
                yield index, Rect(area.x, area.y + index * step, area.w, step)

    @contextmanager
    def scroll(self, id: str, rect: Rect) -> Iterator[Rect]:
        """An endless rectangle to cut the content from, from the top down."""
        state = self.scrolls.setdefault(id, Scroll())
        with self._scrolled(id, rect, state) as area:
            top = area.y
            yield area
            height = max(0, area.y - top - self.measures.px(theme.GAP))
        if height != state.height:
            state.height = height
            self.core.animate()

    def scroll_to_top(self, id: str) -> None:
        self.scrolls.pop(id, None)

    def reveal(self, rect: Rect) -> None:
        """Scroll the area being drawn so that this part of it comes into sight."""
        if self.core.scroller is not None and rect.h <= self.core.clip.h:
            self.scrolls[self.core.scroller].offset += max(0, rect.bottom - self.core.clip.bottom) - max(
                0, self.core.clip.y - rect.y
            )

    @contextmanager
    def _scrolled(self, id: str, rect: Rect, state: Scroll) -> Iterator[Rect]:
        view = rect.copy()
        state.offset -= self.core.touch(id, rect, wheel=True).wheel * self.measures.px(_WHEEL_STEP)
        state.offset = max(0, min(state.offset, state.height - rect.h))
        if state.height > rect.h > 0:
            self._bar(id, self.measures.cut_right(view, _BAR, 3), state)
        outer, self.core.scroller = self.core.scroller, id
        try:
            with self.core.clipped(view):
                yield Rect(view.x, view.y - state.offset, view.w, _ENDLESS)
        finally:
            self.core.scroller = outer

    def _bar(self, id: str, track: Rect, state: Scroll) -> None:
        hidden = state.height - track.h
        length = min(track.h, max(self.measures.px(28), track.h * track.h // state.height))
        travel = max(1, track.h - length)
        touch = self.core.touch(f"{id}.bar", track)
        if touch.pressed:
            along = self.core.mouse[1] - track.y - state.offset * travel // hidden
            state.grabbed_at = along if 0 <= along < length else length // 2
        if touch.held:
            state.offset = max(0, min(hidden, (self.core.mouse[1] - track.y - state.grabbed_at) * hidden // travel))
        thumb = Rect(track.x, track.y + state.offset * travel // hidden, track.w, length)
        self.paint.box(self.measures.inset(track, 2, 0), theme.SUNKEN, None, 3)
        self.paint.box(
            self.measures.inset(thumb, 2, 0), theme.MUTED if touch.hovered or touch.held else theme.FAINT, None, 3
        )
