"""Leaves alone a panel that nothing has touched: while the map pans or plays, it stays in the window as it is."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from game.ui.kit import Ui
from game.ui.kit.core import Control
from game.words import language

_ELSEWHERE = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)  # events that concern only what is under the mouse
_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Still:
    """A panel that is redrawn only on a change, a key, a click or a hover.

    It must fill its rectangle, and be alone to draw there.
    """

    def __init__(self) -> None:
        self._state: object = None
        self._shown_in: int | None = None  # the last painting that showed it untouched, in that state
        self._picture: Surface | None = None  # kept only when something may be drawn over the panel
        self._controls: list[Control] = []
        self._texts: list[str] = []
        self._cut_texts: list[str] = []

    def draw(self, ui: Ui, rect: Rect, state: object, draw: Callable[[Ui, Rect], object]) -> None:
        """`state` is all that the panel shows and that can change without the user's hand."""
        state = state, tuple(rect), ui.surface.size, ui.scale, ui.listening, language()
        if not ui.painting and ui.event is not None and ui.event.type in _BUTTONS and self._out_of_hand(ui, rect):
            # Whatever this click changes, the panel is laid out again before the next event or picture.
            ui.controls += self._controls
            self._shown_in = self._picture = None
            return
        untouched = self._untouched(ui, rect)
        if untouched and self._shown_in is not None and state == self._state and self._replay(ui, rect):
            return
        controls, texts, cut_texts = len(ui.controls), len(ui.texts), len(ui.cut_texts)
        with ui.clipped(rect):
            draw(ui, rect.copy())
        self._state, self._controls = state, ui.controls[controls:]
        self._shown_in = self._picture = None
        if untouched and ui.painting and rect and ui.surface.get_rect().contains(rect):
            self._shown_in, self._picture = ui.paintings, None if ui.intact else ui.surface.subsurface(rect).copy()
            self._texts, self._cut_texts = ui.texts[texts:], ui.cut_texts[cut_texts:]

    def _untouched(self, ui: Ui, rect: Rect) -> bool:
        return (ui.event is None or ui.event.type in _ELSEWHERE) and self._out_of_hand(ui, rect)

    def _out_of_hand(self, ui: Ui, rect: Rect) -> bool:
        if rect.collidepoint(ui.mouse):
            return False
        gripped = set(ui.grips.values())
        return not gripped or all(control.id not in gripped for control in self._controls)

    def _replay(self, ui: Ui, rect: Rect) -> bool:
        """False if the panel's pixels are lost, and it must be drawn."""
        if ui.painting:
            if not ui.intact or self._shown_in != ui.paintings - 1:
                if self._picture is None:
                    return False
                ui.surface.blit(self._picture, rect)
            self._shown_in = ui.paintings
            ui.texts += self._texts
            ui.cut_texts += self._cut_texts
        ui.controls += self._controls
        return True
