"""Rubbing out whatever the mouse passes over."""

from pygame import Rect

from game.draw.palette import DANGER
from game.editing.selection import Selection, deleted, pick
from game.grid.hexes import Point
from game.model.scenario import Scenario
from game.space.geometry import along, gap
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_selection
from game.ui.mapview.widgets import remark
from game.words import tr


def _sort(selection: Selection) -> tuple[bool, bool]:
    return bool(selection.segments), bool(selection.things)


class EraserTool(EditorTool):
    id, icon, key = "eraser", "eraser", "e"
    _taken = Selection()
    _last: Point | None = None

    def options(self, ui: Ui, area: Rect) -> None:
        remark(ui, area, tr("editor.eraser_is"))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.start_point is None or pointer.point is None:
            self.cancel()
        elif pointer.point != self._last:
            self._pass_over(self._last or pointer.start_point, pointer.point, self.bench.reach(ui))
        super().follow(ui, pointer)

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        return deleted(self.bench.scenario, self._taken) if self._taken else None

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.point is not None and pointer.start_point is None:
            scenario = self.bench.scenario
            trace_selection(marks, scenario, pick(scenario, pointer.point, self.bench.reach(ui)), DANGER)

    def cancel(self) -> bool:
        self._taken, self._last = Selection(), None
        return False

    def _pass_over(self, start: Point, end: Point, reach: float) -> None:
        """Add what is under the mouse to the stroke.

        It keeps to the sort met first, so clearing crates spares the hull.
        """
        scenario, self._last = self.bench.scenario, end
        count = min(100, int(gap(scenario.board.grid, start, end) / min(reach, 0.3))) + 1
        for step in range(count + 1):
            met = pick(scenario, along((start, end), step / count), reach)
            if met and (not self._taken or _sort(met) == _sort(self._taken)):
                self._taken |= met
