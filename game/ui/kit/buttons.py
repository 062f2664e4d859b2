"""Buttons, toggles and list rows."""

from typing import Literal

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.core import Control, Core, Touch
from game.ui.kit.keys import chord_text
from game.ui.kit.notices import Notices
from game.ui.kit.paint import Paint
from game.ui.kit.theme import Colour

Style = Literal["normal", "primary", "danger", "flat"]
_PADDING, _ICON, _SPACE = 10, 18, 7


class Buttons:
    def __init__(self, core: Core, paint: Paint, notices: Notices) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.notices = notices

    def press(self, control: Control, key: str = "", tip: str = "") -> Touch:
        """A control that a click or a key works. A disabled one answers both with its reason."""
        hint = "\n".join(part for part in (tip, control.why_not) if part)
        touch = self.core.record(control, hint, None if control.why_not else pygame.SYSTEM_CURSOR_HAND)
        touch.clicked = touch.clicked or bool(key and self.core.key(key))
        if not control.why_not:
            return touch
        if touch.clicked:
            self.notices.toast(control.why_not, "warning")
        return Touch()

    def control(self, id: str, rect: Rect, text: str = "", why_not: str = "", selected: bool = False) -> Control:
        return Control(id, rect.clip(self.core.clip), rect.copy(), text, why_not, selected)

    def button(
        self,
        id: str,
        rect: Rect,
        text: str = "",
        icon: str = "",
        key: str = "",
        style: Style = "normal",
        selected: bool = False,
        stacked: bool = False,
        tip: str = "",
        why_not: str = "",
    ) -> bool:
        if not stacked and text and self.measures.px(self.button_width(text, icon, key) - _PADDING) > rect.w:
            cap = ""  # no room for it: the tooltip tells the key
        else:
            cap = key if text or stacked else ""
        if key and not cap:
            tip = f"{tip or text}  ({chord_text(key)})"
        touch = self.press(self.control(id, rect, text, why_not, selected), key, tip)
        if self.core.shows(rect):
            fill, border, ink = _colours(style, touch, selected, bool(why_not))

            def draw(rect: Rect) -> None:
                self.paint.box(rect, fill, border, 5)
                (self._stacked_face if stacked else self._face)(rect, text, icon, cap, ink, style == "primary")

            self.paint.kept(rect, ("button", fill, border, ink, stacked, text, icon, cap, style), draw)
        return touch.clicked

    def button_width(self, text: str, icon: str = "", key: str = "") -> float:
        if not text:
            return theme.ROW
        return self._face_width(text, icon, key, True) + 2 * _PADDING

    def _face_width(self, text: str, icon: str, key: str, bold: bool) -> float:
        words = self.measures.units(self.paint.text_width(text, bold=bold) + 2)
        return words + (_ICON + _SPACE if icon else 0) + (self.paint.keycap_width(key) + _SPACE if key else 0)

    def _face(self, rect: Rect, text: str, icon: str, key: str, ink: Colour, bold: bool) -> None:
        if not text:
            if icon:
                size = min(22, max(_ICON, self.measures.units(min(rect.size)) * 0.55))
                self.paint.icon(self.measures.centred(rect, size, size), icon, ink)
            return
        face = self.measures.centred(
            self.measures.inset(rect, 4, 0), self._face_width(text, icon, key, bold), self.measures.units(rect.h)
        )
        if icon:
            self.paint.icon(self.measures.cut_left(face, _ICON, _SPACE), icon, ink)
        if key:
            self.paint.keycap(self.measures.cut_right(face, self.paint.keycap_width(key), _SPACE), key, _softer(ink))
        self.paint.label(face, text, colour=ink, bold=bold, align="center")

    def _stacked_face(self, rect: Rect, text: str, icon: str, key: str, ink: Colour, bold: bool) -> None:
        face = self.measures.inset(rect, 2, 3)
        if key:
            width = self.measures.px(self.paint.keycap_width(key))
            self.paint.keycap(
                Rect(face.right - width - self.measures.px(1), face.y, width, self.measures.px(17)), key, _softer(ink)
            )
        if text:
            self.paint.label(self.measures.cut_bottom(face, 17, 0), text, theme.SMALL, ink, bold, "center")
        if icon:
            self.paint.icon(self.measures.centred(face, 22, 22), icon, ink)

    def toggle(
        self, id: str, rect: Rect, text: str, value: bool, key: str = "", tip: str = "", why_not: str = ""
    ) -> bool:
        touch = self.press(self.control(id, rect, text, why_not, value), key, tip)
        if self.core.shows(rect):
            rest = rect.copy()
            self._switch(
                self.measures.centred(self.measures.cut_left(rest, 32, 9), 32, 18), value, touch.hovered, bool(why_not)
            )
            if key:
                self.paint.keycap(self.measures.cut_right(rest, self.paint.keycap_width(key), 4), key)
            self.paint.label(rest, text, colour=theme.FAINT if why_not else theme.TEXT)
        return value != touch.clicked

    def _switch(self, track: Rect, on: bool, hovered: bool, disabled: bool) -> None:
        lit = theme.FAINT if disabled else theme.ACCENT
        self.paint.box(track, lit if on else theme.SUNKEN, lit if on or hovered else theme.FAINT, 9)
        knob = self.measures.inset(track, 3)
        knob = (self.measures.cut_right if on else self.measures.cut_left)(knob, self.measures.units(knob.h))
        self.paint.box(knob, theme.BACKGROUND if on else theme.MUTED, None, 9)

    def row(self, id: str, rect: Rect, selected: bool = False, tip: str = "") -> Touch:
        touch = self.core.record(self.control(id, rect, selected=selected), tip, pygame.SYSTEM_CURSOR_HAND)
        if selected:
            self.paint.box(rect, theme.SELECTED, theme.mix(theme.ACCENT, theme.SELECTED, 0.4), 5)
        elif touch.hovered:
            self.paint.box(rect, theme.RAISED, None, 5)
        return touch


def _softer(ink: Colour) -> Colour:
    return theme.MUTED if ink == theme.TEXT else ink


def _colours(style: Style, touch: Touch, selected: bool, disabled: bool) -> tuple[Colour | None, Colour | None, Colour]:
    """Fill, border and ink."""
    if disabled:
        return (None, None, theme.FAINT) if style == "flat" else (theme.PANEL, theme.RAISED, theme.FAINT)
    fill: Colour
    if selected:
        fill, border, ink = theme.SELECTED, theme.ACCENT, theme.ACCENT
    elif style == "primary":
        fill, border, ink = theme.ACCENT, theme.ACCENT, theme.BACKGROUND
    elif style == "danger":
        fill, border, ink = theme.mix(theme.DANGER, theme.PANEL, 0.82), theme.DANGER, theme.TEXT
    elif style == "flat":
        return (theme.BORDER if touch.held else theme.RAISED if touch.hovered else None), None, theme.TEXT
    else:
        fill, border, ink = theme.RAISED, theme.BORDER, theme.TEXT
    if touch.held and touch.hovered:
        return theme.mix(fill, theme.BACKGROUND, 0.25), border, ink
    if touch.hovered:
        return theme.mix(fill, theme.TEXT, 0.12), theme.mix(border, theme.TEXT, 0.25), ink
    return fill, border, ink
