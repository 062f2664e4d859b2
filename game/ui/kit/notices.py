"""What floats over the screen to say something: tooltips, toasts, the warning banner, a ring round a control."""

from dataclasses import dataclass
from typing import Literal

import pygame
from pygame import Rect

from game.draw.palette import GOLD
from game.ui.kit import theme
from game.ui.kit.core import Core
from game.ui.kit.paint import Paint

ToastKind = Literal["info", "good", "warning", "error"]
LOOKS: dict[ToastKind, tuple[str, theme.Colour]] = {
    "info": ("info", theme.ACCENT),
    "good": ("check", theme.GOOD),
    "warning": ("warning", theme.WARNING),
    "error": ("warning", theme.DANGER),
}
_TIP_DELAY = 0.35  # seconds
_MOST_TOASTS = 3


@dataclass
class Toast:
    text: str
    kind: ToastKind
    until: float | None = None  # its time starts when it is first shown


class Notices:
    def __init__(self, core: Core, paint: Paint) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.toasts: list[Toast] = []
        self.banners: dict[str, str] = {}
        self.pointed_out: tuple[str, ...] = ()  # in this pass: controls, of which the first that shows is ringed
        self._tip_since: tuple[Rect | None, float] = (None, 0.0)

    def toast(self, text: str, kind: ToastKind = "info") -> None:
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, kind)][-_MOST_TOASTS:]

    def draw_banners(self) -> None:
        """Draw the warnings across the top of the window. The screen gets what is left."""
        for text in list(self.banners.values()):
            lines = min(3, len(self.paint.wrap(text, self.core.area.w - self.measures.px(50), bold=True)))
            strip = self.measures.cut_top(self.core.area, self.measures.units(lines * self.paint.line_height()) + 10, 0)
            self.paint.box(strip, theme.WARNING, None, 0)
            strip = self.measures.inset(strip, 12, 5)
            self.paint.icon(self.measures.cut_left(strip, 18), "warning", theme.BACKGROUND)
            self.paint.paragraph(strip, text, colour=theme.BACKGROUND, bold=True, may_cut=True)

    def draw_ring(self) -> None:
        rects = (control.rect for id in self.pointed_out for control in self.core.controls if control.id == id)
        if rect := next(rects, None):
            self.core.intact, width = False, self.measures.px(3)
            pygame.draw.rect(self.core.surface, GOLD, rect.inflate(2 * width, 2 * width), width, 3 * width)

    def draw_toasts(self) -> None:
        self.toasts = [toast for toast in self.toasts if toast.until is None or toast.until > self.core.now]
        top = self.core.area.y + self.measures.px(64)
        for toast in self.toasts:
            if toast.until is None:
                toast.until = self.core.now + min(10.0, 2.5 + len(toast.text) / 25)
            self.core.animate(toast.until - self.core.now)
            width, height = self._measure(toast.text, 520, theme.BODY)
            card = Rect(0, top, width + self.measures.px(56), height + self.measures.px(18))
            card.centerx, top = self.core.area.centerx, card.bottom + self.measures.px(6)
            icon, colour = LOOKS[toast.kind]
            self.paint.box(card, theme.RAISED, colour, 6)
            card = self.measures.inset(card, 12, 9)
            self.paint.icon(self.measures.cut_left(card, 18, 10), icon, colour)
            self.paint.paragraph(card, toast.text, may_cut=True)

    def draw_tooltip(self) -> None:
        if self.core.tip is None:
            self._tip_since = (None, 0.0)
            return
        owner, text = self.core.tip
        if owner != self._tip_since[0]:
            self._tip_since = (owner, self.core.now)
        if (wait := self._tip_since[1] + _TIP_DELAY - self.core.now) > 0:
            self.core.animate(wait)
            return
        width, height = self._measure(text, 340, 13)
        card = Rect(0, 0, width + self.measures.px(22), height + self.measures.px(12))
        near = owner if owner.h <= self.measures.px(80) else Rect(self.core.mouse, (0, self.measures.px(20)))
        card.midtop = (self.core.mouse[0] if near.w > card.w else near.centerx, near.bottom + self.measures.px(6))
        if card.bottom > self.core.area.bottom:
            card.bottom = near.top - self.measures.px(6)
        card.clamp_ip(self.measures.inset(self.core.area, 4))
        self.core.intact = False
        self.paint.box(card, theme.SUNKEN, theme.FAINT, 5)
        self.paint.paragraph(self.measures.inset(card, 9, 6), text, 13, may_cut=True)

    def _measure(self, text: str, widest: float, size: float) -> tuple[int, int]:
        lines = self.paint.wrap(text, self.measures.px(widest), size)[:14] or [""]
        return max(self.paint.text_width(line, size) for line in lines), len(lines) * self.paint.line_height(size)
