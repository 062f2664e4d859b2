"""Drawing walls: straight runs, along hex edges, and whole rooms."""

from itertools import pairwise

from pygame import Rect

from game.editing.hull import with_floor
from game.editing.snapping import Snap, nearest_corner, snap, squared
from game.editing.walls import WallStyle, along_edges, carried_on, room_outline, with_room, with_run
from game.grid.hexes import Point
from game.model.scenario import Scenario
from game.space.geometry import gap
from game.ui.editor.bench import Bench
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import tag_beside, trace_lattice, trace_lost_hexes, trace_snap
from game.ui.mapview.widgets import palette, section, snapping_choice, wall_swatches
from game.words import tr


class _Drawing(EditorTool):
    """A tool that draws from one snapped point to another: by a drag, or by a click at each."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.style = WallStyle(bench.rules.walls[0].name)
        self.start: Point | None = None
        self._by_clicks = False

    def end(self, ui: Ui, spot: Point) -> Snap:
        return snap(self.bench.board, spot, self.bench.reach(ui), self.bench.snap_mode(ui))

    def points(self, start: Point, end: Point) -> tuple[Point, ...]:
        raise NotImplementedError

    def size(self, start: Point, end: Point) -> str:
        raise NotImplementedError

    def goes_on_from(self, end: Snap) -> bool:
        return False

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.point is None:
            self.start = self.start if self._by_clicks else None
        elif pointer.pressed and not self._by_clicks:
            self.start = None
            self.start = self.end(ui, pointer.point).point
        elif pointer.released and pointer.clicked and not self._by_clicks:
            self._by_clicks = self.start is not None
        elif pointer.released:
            end, outcome, by_clicks = self.end(ui, pointer.point), self.outcome(ui, pointer), self._by_clicks
            self.cancel()
            if outcome is not None:
                self.bench.commit(outcome)
                if by_clicks and self.goes_on_from(end):
                    self.start, self._by_clicks = end.point, True

    def cancel(self) -> bool:
        begun, self.start, self._by_clicks = self.start is not None, None, False
        return begun

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if self.start is not None:
            trace_snap(marks, Snap(self.start, "grid"))
        if pointer.point is None:
            return
        end = self.end(ui, pointer.point)
        if self.on_lattice(ui):
            trace_lattice(marks, pointer.point)
        trace_snap(marks, end)
        if self.start is not None and self.start != end.point:
            trace_lost_hexes(marks, pairwise(self.points(self.start, end.point)))
            tag_beside(marks, pointer.point, self.size(self.start, end.point))

    def on_lattice(self, ui: Ui) -> bool:
        return self.bench.snap_mode(ui) == "grid"

    def _kinds(self, ui: Ui, area: Rect) -> None:
        section(ui, area, tr("editor.wall_kind"))
        self.style = palette(ui, area, self.id, self.style, wall_swatches(self.bench.rules))

    def _length(self, a: Point, b: Point) -> float:
        return round(gap(self.bench.board.grid, a, b), 1)


class RoomTool(_Drawing):
    id, icon, key = "room", "room", "r"

    def options(self, ui: Ui, area: Rect) -> None:
        self._kinds(ui, area)
        self.bench.snapping = snapping_choice(ui, area, self.bench.snapping)

    def points(self, start: Point, end: Point) -> tuple[Point, ...]:
        return room_outline(start, end)

    def size(self, start: Point, end: Point) -> str:
        corner = end[0], start[1]
        return tr("editor.room_size", across=self._length(start, corner), down=self._length(corner, end))

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        if self.start is None or pointer.point is None or (end := self.end(ui, pointer.point).point) == self.start:
            return None
        board = with_room(self.bench.board, self.style, self.start, end)
        closed = self.bench.rules.wall_kind(self.style.kind).blocks_sight  # a railing goes round a pit
        return self.bench.on(with_floor(board, self.start, end) if closed else board)


class WallTool(_Drawing):
    id, icon, key = "wall", "wall", "w"
    on_edges = False
    _path: tuple[Point, ...] = ()

    def hint(self) -> str:
        if self._by_clicks:
            return tr("editor.hint_wall_next")
        return tr("editor.hint_edges" if self.on_edges else "editor.hint_wall")

    def options(self, ui: Ui, area: Rect) -> None:
        shapes = [("straight", tr("editor.straight")), ("edges", tr("editor.edges"))]
        shape = ui.segmented("wall.shape", ui.cut_top(area, theme.ROW), shapes[self.on_edges][0], shapes)
        if (shape == "edges") != self.on_edges:
            self.on_edges = not self.on_edges
            self.cancel()
        self._kinds(ui, area)
        if not self.on_edges:
            self.bench.snapping = snapping_choice(ui, area, self.bench.snapping)

    def on_lattice(self, ui: Ui) -> bool:
        return not self.on_edges and super().on_lattice(ui)

    def end(self, ui: Ui, spot: Point) -> Snap:
        board = self.bench.board
        if self.on_edges:
            corner = nearest_corner(board.grid, spot)
            return Snap(corner, "end" if any(corner in wall.points for wall in board.walls) else "grid")
        aimed = squared(board.grid, self.start, spot) if ui.shift and self.start else spot
        return snap(board, aimed, self.bench.reach(ui), self.bench.snap_mode(ui), start=self.start)

    def goes_on_from(self, end: Snap) -> bool:
        return end.to not in ("end", "wall")

    def points(self, start: Point, end: Point) -> tuple[Point, ...]:
        return along_edges(self.bench.board.grid, self._path or (start,), end) if self.on_edges else (start, end)

    def size(self, start: Point, end: Point) -> str:
        length = sum(gap(self.bench.board.grid, a, b) for a, b in pairwise(self.points(start, end)))
        return tr("editor.wall_length", length=round(length, 1))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        # A drag traces its way; between two clicks the shortest is taken.
        if self.on_edges and self.start is not None and pointer.point is not None and pointer.dragging:
            self._path = self.points(self.start, pointer.point)
        elif pointer.pressed:
            self._path = ()
        super().follow(ui, pointer)

    def cancel(self) -> bool:
        self._path = ()
        return super().cancel()

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        if self.start is None or pointer.point is None:
            return None
        points = self.points(self.start, self.end(ui, pointer.point).point)
        if len(set(points)) < 2:
            return None
        board = with_run(self.bench.board, self.style, points)
        return self.bench.on(board if self.bench.rules.wall_kind(self.style.kind).opens else carried_on(board))
