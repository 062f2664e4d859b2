"""The heat maps, as a part of the fight's screen and of the editor's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import Rect

from game.grid.hexes import Hex
from game.knowledge.view import View
from game.model.fight import Fight
from game.ui.editor.bench import Bench
from game.ui.editor.plugin import EditorPlugin
from game.ui.fight.plugin import Plugin
from game.ui.kit import Ui
from game.ui.lab.lens import KEY, HeatLens
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.words import tr

if TYPE_CHECKING:
    from game.ui.fight.screen import FightScreen


class FightHeat(Plugin):
    def __init__(self, screen: FightScreen) -> None:
        super().__init__(screen)
        self.lens = HeatLens(self.app, screen.pane, lambda: self.play.fight)

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        self.lens.button(ui, rect)

    def buttons_state(self) -> object:
        return self.lens.shown

    def above_map(self, ui: Ui, rect: Rect) -> None:
        self.lens.band(ui, rect)

    def panel(self, ui: Ui, rect: Rect) -> None:
        self.lens.panel(ui, rect, self.screen.map.hovered)

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        return self.lens.pointer(ui, pointer)

    def ground(self, view: View) -> View:
        return self.lens.ground(view)

    def paint_under(self, ui: Ui) -> None:
        self.lens.paint(self.screen.marks(ui))

    def paint_on_walls(self, marks: Marks) -> None:
        self.lens.paint_numbers(marks)

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("labui.heat_tip"))]

    def closed(self) -> None:
        self.lens.show(False)


class EditorHeat(EditorPlugin):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.lens = HeatLens(bench.app, bench.pane, self._fight)
        self._hovered: Hex | None = None

    def _fight(self) -> Fight:
        fight, wanted = self.bench.view.fight, self.bench.scenario.players
        sides = [token.side for token in fight.tokens]
        return replace(fight, players=wanted if wanted and wanted in sides else next(iter(sides), ""))

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        self.lens.button(ui, rect)

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        self._hovered = pointer.hex
        return self.lens.pointer(ui, pointer)

    def ground(self, view: View) -> View:
        return self.lens.ground(view)

    def paint(self, marks: Marks) -> None:
        self.lens.paint(marks)

    def paint_on_walls(self, marks: Marks) -> None:
        self.lens.paint_numbers(marks)

    def above_map(self, ui: Ui, rect: Rect) -> None:
        self.lens.band(ui, rect)

    def panel(self, ui: Ui, rect: Rect) -> None:
        self.lens.panel(ui, rect, self._hovered)

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("labui.heat_tip"))]

    def closed(self) -> None:
        self.lens.show(False)
