"""The map in the middle of the editor: where the mouse goes, and the preview of the edit under way."""

import pygame

from game.draw.tokens import Crowd
from game.editing.selection import pick
from game.grid.hexes import Point
from game.knowledge.view import View
from game.space.geometry import hex_at
from game.ui.editor.actions import context_menu
from game.ui.editor.bench import Bench
from game.ui.editor.findings import Findings
from game.ui.editor.toolbox import Toolbox
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.ui.mapview.view import MapView
from game.ui.orders.overlay import paint_orders
from game.words import tr


class Canvas(MapView):
    def __init__(self, bench: Bench, toolbox: Toolbox) -> None:
        super().__init__(bench)
        self.bench, self.toolbox = bench, toolbox
        self.findings = Findings(bench)

    @property
    def tool(self) -> Tool:
        return self.toolbox.tool

    def left_pans(self, ui: Ui) -> bool:
        return ui.held("space")

    def point(self, ui: Ui, pointer: Pointer) -> Pointer:
        toolbox = self.toolbox
        toolbox.given_up = toolbox.given_up and pointer.start_point is not None and not pointer.pressed
        taken = [plugin.pointer(ui, pointer) for plugin in self.bench.plugins]
        own = Pointer() if any(taken) or toolbox.given_up or ui.held("space") else pointer
        if pointer.point is not None and ui.held("space"):
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        self.tool.follow(ui, own)
        if own.right_clicked and own.point is not None and not self.tool.cancel():
            self._open_menu(ui, own.point)
        return own

    def _open_menu(self, ui: Ui, point: Point) -> None:
        bench = self.bench
        self.toolbox.use(self.toolbox.select)
        picked = pick(bench.scenario, point, bench.reach(ui))
        if not bench.selection.holds(picked) and hex_at(bench.board.grid, point) not in bench.selection.hexes:
            bench.selection = picked
        orders = MenuItem("edit.orders", tr("orders.give"), self.toolbox.give_orders, "route", self.toolbox.orders.key)
        ui.menu([orders if bench.selected_ids else None, *context_menu(bench), None, *self.plugins_menu(bench.pointer)])

    def shown(self, ui: Ui, pointer: Pointer) -> View:
        bench, tool = self.bench, self.tool
        if not isinstance(tool, EditorTool):
            return bench.view
        return bench.view_of(tool.as_shown(tool.outcome(ui, pointer) or bench.scenario))

    def paint_floor(self, marks: Marks, view: View) -> None:
        self.findings.paint(marks)

    def paint_tokens(self, marks: Marks, view: View) -> None:
        paint_orders(marks, view.fight, self.tool, self.bench.selected_ids, self.bench.hovered)
        Crowd(view, marks.camera.spacing).draw(marks.surface, marks.labels)
