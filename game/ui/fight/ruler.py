"""Distance and cover between any two hexes."""

from game.draw.palette import GOLD
from game.grid.hexes import Hex
from game.rules.attack import bodies_of
from game.rules.cover import Trace, trace
from game.space.layout import layout_of
from game.ui.fight.desk import Desk
from game.ui.fight.overlays import paint_line
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.words import named, tr


class Ruler(Tool):
    """Click two hexes, or drag from one to the other."""

    drags = True

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.start: Hex | None = None
        self.end: Hex | None = None
        self.fixed = True

    def hint(self) -> str:
        return self.reading() or tr("play.ruler_hint")

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.hex is None:
            return
        if pointer.pressed and self.fixed:
            self.start, self.fixed = pointer.hex, False
        if not self.fixed:
            self.end = pointer.hex
            self.fixed = (pointer.released or pointer.clicked) and self.end != self.start

    def reading(self) -> str:
        if self.start is None or self.end is None or self.start == self.end:
            return ""
        distance = self.desk.play.fight.board.grid.distance(self.start, self.end)
        cover = named(self._trace(self.start, self.end).cover.word)
        return tr("play.ruler_reading", start=self.start.name, end=self.end.name, distance=distance, cover=cover)

    def _trace(self, start: Hex, end: Hex) -> Trace:
        fight = self.desk.play.view.fight
        grid = fight.board.grid
        between = (token for token in fight.tokens if {start, end}.isdisjoint(token.hexes(grid)))
        return trace(layout_of(fight.board, fight.rules), start, end, bodies_of(grid, fight.rules, between))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if self.start is None or self.end is None:
            return
        view = self.desk.play.view
        marks.outline({self.start}, GOLD)
        if self.end != self.start:
            marks.outline({self.end}, GOLD)
            with marks.under_tokens():
                marks.tag_above(self.end, self.reading())
                paint_line(marks, view, self.start, self.end, self._trace(self.start, self.end))
