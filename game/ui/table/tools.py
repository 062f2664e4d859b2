"""The game master's map tools for the table: the fog brush, the ping, and placing the frame."""

from game.draw.palette import DANGER, GOLD, GOOD, MUTED
from game.engine.commands import PaintFog
from game.grid.hexes import Hex, Point
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.ui.table.remote import TableRemote
from game.words import tr

_STROKE_STEP = 80  # hundredths: less than any hex is wide


class FogBrush(Tool):
    """A whole stroke is one command, and so one undo."""

    drags = True

    def __init__(self, remote: TableRemote, reveal: bool | None) -> None:
        self.remote = remote
        self.reveal = reveal
        self._stroke: set[Hex] = set()
        self._last: Point | None = None
        self._under: list[Hex] = []

    def hint(self) -> str:
        if self.reveal is None:
            return tr("table.erase_hint")
        return tr("table.reveal_hint") if self.reveal else tr("table.cover_hint")

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        grid, radius = self.remote.play.fight.board.grid, self.remote.brush_radius
        self._under = grid.within(pointer.hex, radius) if pointer.hex else []
        if pointer.pressed:
            self._stroke, self._last = set(), pointer.point
        if self._last is not None and pointer.point is not None and pointer.start_point is not None:
            for point in _between(self._last, pointer.point):
                self._stroke.update(grid.within(grid.holding(*point)[0], radius))
            self._last = pointer.point
        if pointer.released:
            stroke, self._stroke, self._last = frozenset(self._stroke), set(), None
            if stroke:
                self.remote.play.submit(PaintFog(stroke, self.reveal))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        colour = MUTED if self.reveal is None else GOOD if self.reveal else DANGER
        marks.fill(self._stroke, colour, 90)
        marks.outline(self._under, colour)


def _between(a: Point, b: Point) -> list[Point]:
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1])) // _STROKE_STEP + 1
    return [(a[0] + (b[0] - a[0]) * n // steps, a[1] + (b[1] - a[1]) * n // steps) for n in range(1, steps + 1)]


class HexTool(Tool):
    def __init__(self, remote: TableRemote) -> None:
        self.remote = remote
        self.under: Hex | None = None

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        self.under = pointer.hex
        if pointer.clicked and pointer.hex is not None:
            self.act(pointer.hex)

    def act(self, cell: Hex) -> None:
        raise NotImplementedError


class Ping(HexTool):
    def hint(self) -> str:
        return tr("table.ping_hint")

    def act(self, cell: Hex) -> None:
        self.remote.ping(cell)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if self.under is not None:
            marks.outline({self.under}, GOLD)


class PlaceFrame(HexTool):
    def hint(self) -> str:
        return tr("table.place_hint")

    def act(self, cell: Hex) -> None:
        self.remote.feed.move_frame(cell)
        self.remote.desk.use(None)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if self.under is not None:
            self.remote.paint_frame(ui, self.under, GOLD, tr("table.place_here"))
