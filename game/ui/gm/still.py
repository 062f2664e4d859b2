"""Keeps the picture of a panel that nothing has touched: while the map pans or plays, it is one blit or none."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from game.ui.kit import Ui
from game.ui.kit.core import Control
from game.words import language

_ELSEWHERE = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)  # events that concern only what is under the mouse
_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Still:
    """The panel must fill its rectangle, and be alone to draw there. Any key, click or hover draws it afresh."""

    def __init__(self) -> None:
        self._state: object = None
        self._picture = Surface((0, 0))
        self._holds = False  # whether the picture is that of `_state`
        self._shown_in = 0  # the last painting that it was part of
        self._controls: list[Control] = []
        self._texts: list[str] = []
        self._cut_texts: list[str] = []

    def draw(self, ui: Ui, rect: Rect, state: object, draw: Callable[[Ui, Rect], object]) -> None:
        """`state` is all that the panel shows and that can change without the user's hand."""
        state = state, tuple(rect), ui.surface.size, ui.scale, ui.listening, language()
        if not ui.painting and ui.event is not None and ui.event.type in _BUTTONS and self._out_of_hand(ui, rect):
            # Whatever this click changes, the panel is laid out again before the next event or picture.
            ui.controls += self._controls
            self._holds = False
            return
        untouched = self._untouched(ui, rect)
        if untouched and self._holds and state == self._state:
            self._replay(ui, rect)
            return
        controls, texts, cut_texts = len(ui.controls), len(ui.texts), len(ui.cut_texts)
        with ui.clipped(rect):
            draw(ui, rect.copy())
        self._state, self._holds, self._controls = state, False, ui.controls[controls:]
        if untouched and ui.painting and rect and ui.surface.get_rect().contains(rect):
            if self._picture.size != rect.size:
                self._picture = Surface(rect.size, 0, ui.surface)
            self._picture.blit(ui.surface, (0, 0), rect)
            self._holds, self._shown_in = True, ui.paintings
            self._texts, self._cut_texts = ui.texts[texts:], ui.cut_texts[cut_texts:]

    def _untouched(self, ui: Ui, rect: Rect) -> bool:
        return (ui.event is None or ui.event.type in _ELSEWHERE) and self._out_of_hand(ui, rect)

    def _out_of_hand(self, ui: Ui, rect: Rect) -> bool:
        if rect.collidepoint(ui.mouse):
            return False
        gripped = set(ui.grips.values())
        return not gripped or all(control.id not in gripped for control in self._controls)

    def _replay(self, ui: Ui, rect: Rect) -> None:
        ui.controls += self._controls
        if ui.painting:
            if not ui.intact or self._shown_in != ui.paintings - 1:
                ui.surface.blit(self._picture, rect)
            self._shown_in = ui.paintings
            ui.texts += self._texts
            ui.cut_texts += self._cut_texts
