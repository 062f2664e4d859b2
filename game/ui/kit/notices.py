"""What floats over the screen to say something: tooltips, toasts and the warning banner."""

from dataclasses import dataclass
from typing import Literal

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.paint import Paint

ToastKind = Literal["info", "good", "warning", "error"]
LOOKS: dict[ToastKind, tuple[str, theme.Colour]] = {
    "info": ("info", theme.ACCENT),
    "good": ("check", theme.GOOD),
    "warning": ("warning", theme.WARNING),
    "error": ("warning", theme.DANGER),
}
_TIP_DELAY = 0.35
_MOST_TOASTS = 3


@dataclass
class Toast:
    text: str
    kind: ToastKind
    until: float | None = None  # its time starts when it is first shown


class Notices(Paint):
    def __init__(self) -> None:
        super().__init__()
        self.toasts: list[Toast] = []
        self.banners: dict[str, str] = {}
        self._tip_since: tuple[Rect | None, float] = (None, 0.0)

    def toast(self, text: str, kind: ToastKind = "info") -> None:
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, kind)][-_MOST_TOASTS:]

    def draw_banners(self) -> None:
        """Across the top; what is left of the window becomes the screen's."""
        for text in list(self.banners.values()):
            lines = min(3, len(self.wrap(text, self.area.w - self.px(50), bold=True)))
            strip = self.cut_top(self.area, self.units(lines * self.line_height()) + 10, 0)
            self.box(strip, theme.WARNING, None, 0)
            strip = self.inset(strip, 12, 5)
            self.icon(self.cut_left(strip, 18), "warning", theme.BACKGROUND)
            self.paragraph(strip, text, colour=theme.BACKGROUND, bold=True, may_cut=True)

    def draw_toasts(self) -> None:
        self.toasts = [toast for toast in self.toasts if toast.until is None or toast.until > self.now]
        top = self.area.y + self.px(64)
        for toast in self.toasts:
            if toast.until is None:
                toast.until = self.now + min(10.0, 2.5 + len(toast.text) / 25)
            self.animate(toast.until - self.now)
            width, height = self._measure(toast.text, 520, theme.BODY)
            card = Rect(0, top, width + self.px(56), height + self.px(18))
            card.centerx, top = self.area.centerx, card.bottom + self.px(6)
            icon, colour = LOOKS[toast.kind]
            self.box(card, theme.RAISED, colour, 6)
            card = self.inset(card, 12, 9)
            self.icon(self.cut_left(card, 18, 10), icon, colour)
            self.paragraph(card, toast.text, may_cut=True)

    def draw_tooltip(self) -> None:
        if self.tip is None:
            self._tip_since = (None, 0.0)
            return
        owner, text = self.tip
        if owner != self._tip_since[0]:
            self._tip_since = (owner, self.now)
        if (wait := self._tip_since[1] + _TIP_DELAY - self.now) > 0:
            self.animate(wait)
            return
        width, height = self._measure(text, 340, 13)
        card = Rect(0, 0, width + self.px(22), height + self.px(12))
        near = owner if owner.h <= self.px(80) else Rect(self.mouse, (0, self.px(20)))
        card.midtop = (self.mouse[0] if near.w > card.w else near.centerx, near.bottom + self.px(6))
        if card.bottom > self.area.bottom:
            card.bottom = near.top - self.px(6)
        card.clamp_ip(self.inset(self.area, 4))
        self.intact = False
        self.box(card, theme.SUNKEN, theme.FAINT, 5)
        self.paragraph(self.inset(card, 9, 6), text, 13, may_cut=True)

    def _measure(self, text: str, widest: float, size: float) -> tuple[int, int]:
        lines = self.wrap(text, self.px(widest), size)[:14] or [""]
        return max(self.text_width(line, size) for line in lines), len(lines) * self.line_height(size)
