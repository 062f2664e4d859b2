"""The map in the middle of the editor: where the mouse goes, and what is painted in which order."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.draw.painter import BoardPainter
from game.draw.tokens import draw_tokens
from game.editing.geometry import hex_at
from game.editing.selection import pick
from game.grid.hexes import Point
from game.ui.editor.actions import context_menu
from game.ui.editor.bench import view_of
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


class Canvas:
    def __init__(self, screen: EditorScreen) -> None:
        self.screen, self.bench = screen, screen.bench
        self.painter = BoardPainter()
        self.shows_names = False
        self._given_up = False  # the button is still down from a drag that was cancelled
        self._down = False

    def draw(self, ui: Ui, rect: Rect) -> Pointer:
        screen, pane = self.screen, self.bench.pane
        pointer = pane.update(ui, rect, self.bench.board.grid, left_pans=ui.held("space"))
        self._down = pointer.start_point is not None
        self._given_up = self._given_up and self._down and not pointer.pressed
        taken = [plugin.pointer(ui, pointer) for plugin in screen.plugins]
        own = Pointer() if any(taken) or self._given_up or ui.held("space") else pointer
        if pointer.point is not None and ui.held("space"):
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        screen.tool.follow(ui, own)
        if own.right_clicked and own.point is not None and not screen.tool.cancel():
            self._open_menu(ui, own.point)
        if ui.painting:
            self._paint(ui, own)
        return pointer

    def give_up_drag(self) -> bool:
        self._given_up = self._down
        return self._down

    def _open_menu(self, ui: Ui, point: Point) -> None:
        bench = self.bench
        self.screen.use(self.screen.select)
        picked = pick(bench.scenario, point, bench.reach(ui))
        if not bench.selection.holds(picked) and hex_at(bench.board.grid, point) not in bench.selection.hexes:
            bench.selection = picked
        ui.menu(context_menu(bench))

    def _paint(self, ui: Ui, pointer: Pointer) -> None:
        screen, bench, camera = self.screen, self.bench, self.bench.pane.camera
        surface = ui.surface.subsurface(bench.pane.rect)
        view = view_of(screen.tool.as_shown(screen.tool.outcome(ui, pointer) or bench.scenario), bench.rules)
        marks = Marks(surface, camera, ui.scale)

        def on_the_floor() -> None:
            for plugin in screen.plugins:
                plugin.paint(marks)
            screen.findings.paint(marks)

        ground = view
        for plugin in screen.plugins:
            ground = plugin.ground(ground)
        with marks.under_tokens():
            if not self.painter.draw(
                surface, ground, camera, names=self.shows_names, hurry=True, under_walls=on_the_floor
            ):
                ui.animate()
            for plugin in screen.plugins:
                plugin.paint_on_walls(marks)
            draw_tokens(surface, view, camera)
        screen.tool.paint(ui, marks, pointer)
