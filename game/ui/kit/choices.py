"""One value among several: segments, tabs, drop-downs and sliders."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from typing import Any, TypeVar

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.buttons import Buttons
from game.ui.kit.core import Core
from game.ui.kit.menus import MenuItem, Menus
from game.ui.kit.paint import Paint

T = TypeVar("T")


def _option_id(id: str, value: object, place: int) -> str:
    if isinstance(value, Enum):
        return f"{id}.{value.name.lower()}"
    return f"{id}.{value if value is None or isinstance(value, str | int | float) else place}"


class Choices:
    def __init__(self, core: Core, paint: Paint, buttons: Buttons, menus: Menus) -> None:
        self.core, self.measures = core, core.measures
        self.paint = paint
        self.buttons = buttons
        self.menus = menus
        self.picked: dict[str, Any] = {}  # chosen in a drop-down's menu, until that drop-down is next drawn

    def segmented(
        self, id: str, rect: Rect, value: T, options: Sequence[tuple[T, str]], tip: str = "", why_not: str = ""
    ) -> T:
        self.paint.box(rect, theme.SUNKEN, theme.BORDER, 5)
        weights = [self.paint.text_width(text, bold=True) + self.measures.px(14) for _, text in options]
        chosen = value
        for place, cell in enumerate(self.measures.columns(self.measures.inset(rect, 2), weights, 0)):
            option, text = options[place]
            selected = option == value
            touch = self.buttons.press(
                self.buttons.control(_option_id(id, option, place), cell, text, why_not, selected), tip=tip
            )
            ink = theme.FAINT if why_not else theme.ACCENT if selected else theme.TEXT if touch.hovered else theme.MUTED
            if selected:
                self.paint.box(cell, theme.SELECTED, ink, 4)
            self.paint.label(self.measures.inset(cell, 2, 0), text, colour=ink, align="center")
            chosen = option if touch.clicked else chosen
        return chosen

    def tabs(
        self, id: str, rect: Rect, value: T, options: Sequence[tuple[T, str]], tip: str = "", why_not: str = ""
    ) -> T:
        self.paint.rule(Rect(rect.x, rect.bottom - self.measures.px(1), rect.w, 0))
        widths = [self.paint.text_width(text, bold=True) + self.measures.px(28) for _, text in options]
        strip = Rect(rect.x, rect.y, min(rect.w, sum(widths)), rect.h)
        chosen = value
        for place, cell in enumerate(self.measures.columns(strip, widths, 0)):
            option, text = options[place]
            selected = option == value
            touch = self.buttons.press(
                self.buttons.control(_option_id(id, option, place), cell, text, why_not, selected), tip=tip
            )
            ink = theme.TEXT if selected or touch.hovered else theme.MUTED
            self.paint.label(cell, text, colour=ink, bold=selected, align="center")
            if selected:
                self.paint.box(self.measures.cut_bottom(cell, 2), theme.ACCENT, None, 0)
            chosen = option if touch.clicked else chosen
        return chosen

    def dropdown(
        self, id: str, rect: Rect, value: T, options: Sequence[tuple[T, str]], tip: str = "", why_not: str = ""
    ) -> T:
        text = next((text for option, text in options if option == value), "")
        touch = self.buttons.press(self.buttons.control(id, rect, text, why_not), tip=tip)
        self.paint.box(rect, theme.RAISED, theme.FAINT if touch.hovered else theme.BORDER, 5)
        face = self.measures.inset(rect, 9, 0)
        self.paint.icon(self.measures.cut_right(face, 14, 4), "down", theme.MUTED)
        self.paint.label(face, text, colour=theme.FAINT if why_not else theme.TEXT, may_cut=True)
        if touch.clicked:
            items = [
                MenuItem(
                    _option_id(id, option, place),
                    text,
                    partial(self.picked.__setitem__, id, option),
                    checked=option == value,
                )
                for place, (option, text) in enumerate(options)
            ]
            self.menus.menu(items, rect)
        chosen: T = self.picked.pop(id, value) if self.core.listening else value
        return chosen

    def slider(
        self, id: str, rect: Rect, value: float, low: float, high: float, tip: str = "", why_not: str = ""
    ) -> float:
        touch = self.buttons.press(self.buttons.control(id, rect, why_not=why_not), tip=tip)
        track = self.measures.inset(rect, 8, 0)
        if touch.held and (self.core.happened(pygame.MOUSEMOTION) or touch.pressed):
            value = low + (high - low) * max(0.0, min(1.0, (self.core.mouse[0] - track.x) / max(1, track.w)))
        share = max(0.0, min(1.0, (value - low) / (high - low))) if high > low else 0.0
        groove = self.measures.centred(track, self.measures.units(track.w), 4)
        lit = theme.FAINT if why_not else theme.ACCENT
        self.paint.box(groove, theme.BORDER, None, 2)
        self.paint.box(Rect(groove.x, groove.y, round(groove.w * share), groove.h), lit, None, 2)
        knob = Rect(0, 0, self.measures.px(16), self.measures.px(16))
        knob.center = (groove.x + round(groove.w * share), groove.centery)
        self.paint.box(knob, theme.TEXT if touch.hovered or touch.held else lit, theme.BACKGROUND, 8)
        return value
