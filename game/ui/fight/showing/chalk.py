"""Drawing on the map, and rubbing out."""

import math
from typing import Literal, get_args

from msgspec.structs import replace
from pygame import Rect

from game.draw.drawings import draw_drawing, drawings_near
from game.draw.palette import DANGER
from game.grid.hexes import Point
from game.model import limits
from game.model.props import Drawing, Figure
from game.ui.fight.desk import Desk
from game.ui.fight.tools import bar
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.words import say, tr

Mode = Figure | Literal["rub"]

_MODES: tuple[Mode, ...] = (*get_args(Figure), "rub")
_STEP, _REACH = 4, 8  # design units: between the points of a line, and round the rubber


class Chalk(Tool):
    """It has an undo of its own, as the game's leaves drawings alone."""

    drags = True

    def __init__(self, desk: Desk) -> None:
        self.desk, self.seat = desk, desk.play.game_master
        self.mode: Mode = "line"
        self._points: list[Point] = []  # of the stroke under way
        self._doomed: list[Drawing] = []  # what the rubber is over, or has crossed in this stroke
        self._earlier: list[tuple[Drawing, ...]] = []
        self._undone: list[tuple[Drawing, ...]] = []

    @property
    def drawings(self) -> tuple[Drawing, ...]:
        return self.seat.props.drawings

    def hint(self) -> str:
        return tr(f"handouts.hint_{self.mode}")

    def taken_up(self) -> None:
        self.cancel()

    def cancel(self) -> bool:
        busy, self._points, self._doomed = bool(self._points), [], []
        return busy

    def options(self, ui: Ui, area: Rect) -> None:
        modes = [(mode, tr(f"handouts.mode_{mode}")) for mode in _MODES]
        width, clear = sum(ui.button_width(text) for _, text in modes), tr("handouts.clear")

        def choose(rect: Rect) -> None:
            self.mode = ui.segmented("chalk.mode", rect, self.mode, modes)

        def undo(rect: Rect) -> None:
            why_not = "" if self._earlier else tr("play.nothing_to_undo")
            if ui.button("chalk.undo", rect, "", "undo", "ctrl+z", tip=tr("handouts.undo"), why_not=why_not):
                self._step(self._earlier, self._undone)

        bar.draw_bar(
            ui, area, [(width, choose), (32, undo), bar.button(ui, "chalk.clear", clear, self.clear, "delete")]
        )
        if ui.key("ctrl+y", "ctrl+shift+z") and self._undone:
            self._step(self._undone, self._earlier)

    def clear(self) -> None:
        self._leave(())

    def _step(self, source: list[tuple[Drawing, ...]], target: list[tuple[Drawing, ...]]) -> None:
        target.append(self.drawings)
        self.seat.set_props(replace(self.seat.props, drawings=source.pop()))

    def _leave(self, drawings: tuple[Drawing, ...]) -> None:
        if (before := self.drawings) == drawings:
            return
        if len(drawings) > limits.DRAWINGS:
            self.desk.app.toast(tr("handouts.too_many_drawings", most=limits.DRAWINGS), "warning")
        elif refusal := self.seat.set_props(replace(self.seat.props, drawings=drawings)):
            self.desk.app.toast(say(refusal.reason), "warning")
        else:
            self._earlier.append(before)
            self._undone.clear()

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.start_point is None or pointer.pressed:
            self.cancel()
        if pointer.point is None:
            return
        if pointer.pressed:
            self._points = [pointer.point]
        if self.mode == "rub":
            self._rub(ui, pointer.point)
        elif self._points:
            self._trace(ui, pointer.point)
        if pointer.released and self._points:
            self._lift(pointer)

    def _rub(self, ui: Ui, point: Point) -> None:
        camera, last = self.desk.pane.camera, self._points[-1] if self._points else point
        near = drawings_near(self.drawings, camera, camera.pixel(last), camera.pixel(point), ui.px(_REACH))
        # A click takes the topmost alone, and a drag all that it crosses.
        self._doomed = list(dict.fromkeys(self._doomed + (near if last != point else near[-1:])))
        self._points = self._points and [point]

    def _trace(self, ui: Ui, point: Point) -> None:
        pixel = self.desk.pane.camera.pixel
        if self.mode != "line":
            self._points[1:] = [point]
        elif math.dist(pixel(self._points[-1]), pixel(point)) >= ui.px(_STEP):
            if len(self._points) == limits.DRAWING_POINTS:
                self._leave((*self.drawings, Drawing("line", tuple(self._points))))
                del self._points[:-1]
            self._points.append(point)

    def _lift(self, pointer: Pointer) -> None:
        if self.mode == "rub":
            self._leave(tuple(drawing for drawing in self.drawings if drawing not in self._doomed))
        elif self.mode == "line" or not pointer.clicked:
            self._leave((*self.drawings, Drawing(self.mode, tuple(self._points))))
        self.cancel()

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        for drawing in self._doomed:
            draw_drawing(marks.surface, marks.camera, drawing, DANGER)
        if self._points and self.mode != "rub":
            draw_drawing(marks.surface, marks.camera, Drawing(self.mode, tuple(self._points)))
