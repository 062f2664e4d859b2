"""What only shows: boxes, text, icons, key caps and bars."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from game.draw.cache import BoundedCache, bytes_of
from game.draw.text import render_text, shorten, text_width, wrap
from game.ui.kit import theme
from game.ui.kit.boxes import draw_box
from game.ui.kit.core import Core
from game.ui.kit.icons import icon_surface
from game.ui.kit.keys import chord_text
from game.ui.kit.theme import BODY, GAP, TEXT, Colour
from game.words import language

Align = Literal["left", "center", "right"]
_KEY_SIZE = 10
_wrapped = lru_cache(maxsize=1024)(wrap)


class _Kept(NamedTuple):
    """A picture, and what drawing it told the pass."""

    picture: Surface  # less its clear margins
    corner: tuple[int, int]
    texts: list[str]
    cut_texts: list[str]
    boxes: list[Rect]


class Paint:
    def __init__(self, core: Core) -> None:
        self.core, self.measures = core, core.measures
        self._kept: BoundedCache[_Kept] = BoundedCache(0)

    def kept(self, rect: Rect, looks: Hashable, draw: Callable[[Rect], object]) -> None:
        """Draw, or show what was drawn for the same `looks`. `draw` only paints, and within the rectangle it gets."""
        core = self.core
        if not core.shows(rect):
            return
        if rect.collidepoint(core.mouse) or not core.clip.contains(rect):  # a text that is cut has a tooltip
            with core.clipped(rect):
                draw(rect.copy())
            return
        key = looks, rect.size, self.measures.scale, language()
        if (kept := self._kept.get(key)) is None:
            kept = self._drawn_apart(rect.size, draw)
            self._kept.limit = bytes_of(core.surface) // 3  # more than all of a screen's panels
            self._kept.put(key, kept, bytes_of(kept.picture))
        core.surface.blit(kept.picture, rect.move(kept.corner))
        core.texts += kept.texts
        core.cut_texts += kept.cut_texts
        core.boxes += [box.move(rect.topleft) for box in kept.boxes]

    def _drawn_apart(self, size: tuple[int, int], draw: Callable[[Rect], object]) -> _Kept:
        core, sheet = self.core, Surface(size, pygame.SRCALPHA)
        outside = core.surface, core.texts, core.cut_texts, core.boxes, core.clip, core.mouse
        core.surface, core.texts, core.cut_texts, core.boxes = sheet, [], [], []
        core.clip, core.mouse = sheet.get_rect(), (-1, -1)
        try:
            draw(sheet.get_rect())
            used = sheet.get_bounding_rect()
            return _Kept(sheet.subsurface(used).copy(), used.topleft, core.texts, core.cut_texts, core.boxes)
        finally:
            core.surface, core.texts, core.cut_texts, core.boxes, core.clip, core.mouse = outside

    def box(
        self, rect: Rect, colour: Colour | None = theme.PANEL, border: Colour | None = theme.BORDER, radius: float = 8
    ) -> None:
        if self.core.painting:
            self.core.boxes.append(rect.clip(self.core.surface.get_clip()))
            draw_box(
                self.core.surface, rect, colour, border, self.measures.px(radius), max(1, int(self.measures.scale))
            )

    def panel(
        self, rect: Rect, colour: Colour | None = theme.PANEL, border: Colour | None = theme.BORDER, radius: float = 8
    ) -> None:
        """A box that keeps the mouse from what lies under it."""
        self.core.touch(f"panel@{rect.x},{rect.y}", rect, wheel=True)
        self.box(rect, colour, border, radius)

    def rule(self, rect: Rect, colour: Colour = theme.BORDER) -> None:
        self.box(Rect(rect.x, rect.centery, rect.w, max(1, int(self.measures.scale))), colour, None, 0)

    def text_width(self, text: str, size: float = BODY, bold: bool = False) -> int:
        return text_width(text, self.measures.px(size), bold)

    def line_height(self, size: float = BODY) -> int:
        return self.measures.px(size * 1.4)

    def wrap(self, text: str, width: int, size: float = BODY, bold: bool = False) -> list[str]:
        return list(_wrapped(text, self.measures.px(size), width, bold))

    def text_height(self, text: str, width: int, size: float = BODY, bold: bool = False) -> int:
        return len(self.wrap(text, width, size, bold)) * self.line_height(size)

    def label(
        self,
        rect: Rect,
        text: str,
        size: float = BODY,
        colour: Colour = TEXT,
        bold: bool = False,
        align: Align = "left",
        may_cut: bool = False,
    ) -> None:
        if not text or not self.core.shows(rect):
            return
        self.core.texts.append(text)
        if self.measures.scale < 1 and not may_cut and self.text_width(text, size, bold) > rect.w:
            # Letters come in whole pixels, so a window a little too small shrinks their room and not them.
            size -= self.measures.units(1)
        fitted = shorten(text, self.measures.px(size), rect.w, bold)
        if fitted != text:
            self._note_cut(rect, text, may_cut)
        self.write(rect, fitted, size, colour, bold, align)

    def paragraph(
        self,
        rect: Rect,
        text: str,
        size: float = BODY,
        colour: Colour = TEXT,
        bold: bool = False,
        align: Align = "left",
        may_cut: bool = False,
    ) -> int:
        """Wrapped text from the top of `rect`, as many lines as fit. Returns their height."""
        lines, step = self.wrap(text, rect.w, size, bold), self.line_height(size)
        room = max(1, (rect.h + step // 4) // step)
        height = min(room, len(lines)) * step
        if not text or not self.core.shows(Rect(rect.x, rect.y, rect.w, height)):
            return height
        self.core.texts.append(text)
        if len(lines) > room:
            self._note_cut(rect, text, may_cut)
            lines[room - 1 :] = [shorten(f"{lines[room - 1]} {lines[room]}…", self.measures.px(size), rect.w, bold)]
        for number, line in enumerate(lines):
            self.write(Rect(rect.x, rect.y + number * step, rect.w, step), line, size, colour, bold, align)
        return height

    def cut_paragraph(
        self,
        rect: Rect,
        text: str,
        size: float = BODY,
        colour: Colour = TEXT,
        bold: bool = False,
        align: Align = "left",
        may_cut: bool = False,
        gap: float = GAP,
    ) -> Rect:
        return self.measures.cut_top(
            rect, self.measures.units(self.paragraph(rect, text, size, colour, bold, align, may_cut)), gap
        )

    def write(self, rect: Rect, line: str, size: float, colour: Colour, bold: bool, align: Align = "left") -> None:
        """One line as it is: neither fitted nor recorded."""
        if line and self.core.shows(rect):
            picture = render_text(line, self.measures.px(size), colour, bold)
            spare = rect.w - picture.width
            x = rect.x + {"left": 0, "center": spare // 2, "right": spare}[align]
            self.core.surface.blit(picture, (x, rect.y + (rect.h - picture.height) // 2))

    def _note_cut(self, rect: Rect, text: str, may_cut: bool) -> None:
        self.core.tooltip(rect, text)
        if not may_cut:
            self.core.cut_texts.append(text)

    def heading(self, rect: Rect, text: str) -> None:
        rest = rect.copy()
        words = self.measures.cut_left(rest, self.measures.units(self.text_width(text.upper(), 11, True) + 1), 10)
        self.label(words, text.upper(), 11, theme.ACCENT, True)
        self.rule(rest)

    def icon(self, rect: Rect, name: str, colour: Colour = TEXT) -> None:
        if self.core.shows(rect):
            picture = icon_surface(name, min(rect.size), tuple(colour))
            self.core.surface.blit(picture, picture.get_rect(center=rect.center))

    def keycap_width(self, key: str) -> float:
        return max(17, self.measures.units(self.text_width(chord_text(key), _KEY_SIZE, True)) + 9)

    def keycap(self, rect: Rect, key: str, colour: Colour = theme.MUTED) -> None:
        """A shortcut, in the middle of `rect`."""
        cap = self.measures.centred(rect, self.keycap_width(key), 17)
        self.box(cap, None, theme.mix(colour, theme.RAISED, 0.55), 3)
        self.write(cap, chord_text(key), _KEY_SIZE, colour, True, "center")

    def progress(self, rect: Rect, fraction: float, text: str = "", colour: Colour = theme.ACCENT) -> None:
        self.box(rect, theme.SUNKEN, theme.BORDER, 4)
        done = Rect(rect.x, rect.y, round(rect.w * max(0.0, min(1.0, fraction))), rect.h)
        self.box(done, theme.mix(colour, theme.SUNKEN, 0.55) if text else colour, colour, 4)
        self.label(rect, text, theme.SMALL, bold=True, align="center")

    def form_row(self, rect: Rect, label: str, label_width: float = 140) -> Rect:
        row = self.measures.cut_top(rect, theme.ROW)
        self.label(self.measures.cut_left(row, label_width), label, colour=theme.MUTED)
        return row
