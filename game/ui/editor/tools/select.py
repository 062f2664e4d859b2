"""Selecting, and dragging what is selected."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from game.draw.palette import ACCENT, WHITE
from game.editing.carrying import carried
from game.editing.selection import Selection, boxed, moved, pick
from game.editing.snapping import Snap, snap
from game.editing.transform import shift
from game.editing.walls import slid, with_points_moved
from game.grid.hexes import Point
from game.model.board import Label
from game.model.scenario import Scenario
from game.model.token import Token
from game.space.geometry import gap, hex_at, lattice_step, segments_of
from game.ui.editor.bench import Bench
from game.ui.editor.inspector import draw_inspector
from game.ui.editor.things import edit_label, edit_token
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_box, trace_handle, trace_lost_hexes, trace_selection, trace_snap

_MOST_WITH_HANDLES = 40  # segments


class SelectTool(EditorTool):
    id, icon, key = "select", "pointer", "s"
    _handle: Point | None = None  # the wall's end that is being dragged
    _carrying = False
    _before = Selection()

    def __init__(self, bench: Bench, give_orders: Callable[[], None]) -> None:
        super().__init__(bench)
        self._give_orders = give_orders

    def options(self, ui: Ui, area: Rect) -> None:
        draw_inspector(self.bench, ui, area, self._give_orders)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        bench, point = self.bench, pointer.point
        if point is None:
            return
        if pointer.pressed:
            self._press(ui, point)
        elif pointer.double and not ui.shift:
            self._open(ui, point)
        elif pointer.clicked:
            self._click(ui, point)
        elif pointer.released and (result := self._dragged(ui, pointer)):
            bench.commit(*result)
        elif pointer.released and pointer.start_point and not self._carrying and self._handle is None:
            bench.selection |= boxed(bench.scenario, pointer.start_point, point)
        if pointer.start_point is None or pointer.released:
            self.cancel()

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        result = self._dragged(ui, pointer) if pointer.dragging else None
        return result[0] if result else None

    def cancel(self) -> bool:
        self._handle, self._carrying = None, False
        return False

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        bench, start, point = self.bench, pointer.start_point, pointer.point
        dragged = self._dragged(ui, pointer) if pointer.dragging else None
        scenario, selection = dragged or (bench.scenario, bench.selection)
        if point is not None and start is None:
            self._paint_hover(ui, marks, point)
        trace_selection(marks, scenario, selection, ACCENT)
        if len(selection.segments) <= _MOST_WITH_HANDLES:
            for end in {end for segment in selection.segments for end in segment}:
                trace_handle(marks, end)
        if dragged:
            trace_lost_hexes(marks, set(segments_of(scenario.board.walls)) - set(segments_of(bench.board.walls)))
        if not pointer.dragging or point is None or start is None:
            return
        if self._handle is not None:
            trace_snap(marks, self._handle_goes(ui, self._handle, point))
        elif not self._carrying:
            trace_selection(marks, scenario, boxed(scenario, start, point), ACCENT)
            trace_box(marks, start, point)

    def _paint_hover(self, ui: Ui, marks: Marks, point: Point) -> None:
        if (handle := self._handle_at(ui, point)) is not None:
            trace_snap(marks, Snap(handle, "end"))
        elif self._over_selection(ui, point):
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        else:
            trace_selection(marks, self.bench.scenario, self._pick(ui, point), WHITE)

    def _pick(self, ui: Ui, point: Point) -> Selection:
        return pick(self.bench.scenario, point, self.bench.reach(ui))

    def _over_selection(self, ui: Ui, point: Point) -> bool:
        bench = self.bench
        cell = hex_at(bench.board.grid, point)
        stands = any(thing.at == cell for thing in bench.selection.things_in(bench.scenario))
        return stands or cell in bench.selection.hexes or bench.selection.holds(self._pick(ui, point))

    def _handle_at(self, ui: Ui, point: Point) -> Point | None:
        bench = self.bench
        if len(bench.selection.segments) > _MOST_WITH_HANDLES:
            return None
        ends = (end for segment in bench.selection.segments for end in segment)
        end = min(ends, key=lambda end: gap(bench.board.grid, end, point), default=None)
        return end if end is not None and gap(bench.board.grid, end, point) <= bench.reach(ui) * 0.8 else None

    def _press(self, ui: Ui, point: Point) -> None:
        bench = self.bench
        self._before = bench.selection
        if ui.shift:
            return
        self._handle = self._handle_at(ui, point)
        if self._handle is not None:
            return
        if not self._over_selection(ui, point):
            picked = self._pick(ui, point)
            # Terrain is only carried once selected: a box must be able to start on the void around a ship.
            bench.selection = Selection() if picked.hexes else picked
        self._carrying = bool(bench.selection)

    def _click(self, ui: Ui, point: Point) -> None:
        bench = self.bench
        picked = pick(bench.scenario, point, bench.reach(ui), after=None if ui.shift else self._before)
        if ui.shift:
            picked = bench.selection - picked if bench.selection.holds(picked) else bench.selection | picked
        bench.selection = picked

    def _open(self, ui: Ui, point: Point) -> None:
        """A double click takes a wall whole, and opens a token's or a label's form."""
        bench = self.bench
        bench.selection = picked = self._pick(ui, point)
        for thing in picked.things_in(bench.scenario):
            if isinstance(thing, Token):
                edit_token(bench, thing)
            elif isinstance(thing, Label):
                edit_label(bench, thing)
        if walls := [wall for wall in bench.board.walls if not picked.segments.isdisjoint(pairwise(wall.points))]:
            bench.selection = Selection(frozenset(segments_of(walls)))

    def _handle_goes(self, ui: Ui, handle: Point, point: Point) -> Snap:
        bench = self.bench
        others = [a if b == handle else b for a, b in bench.selection.segments if handle in (a, b)]
        start = min(others, default=None)
        return snap(bench.board, point, bench.reach(ui), bench.snap_mode(ui), start=start, ignoring=[handle])

    def _dragged(self, ui: Ui, pointer: Pointer) -> tuple[Scenario, Selection] | None:
        bench, start, point = self.bench, pointer.start_point, pointer.point
        selection, grid = bench.selection, bench.board.grid
        if start is None or point is None:
            return None
        if self._handle is not None:
            moves = {self._handle: self._handle_goes(ui, self._handle, point).point}
            board = with_points_moved(bench.board, moves)
        elif not self._carrying:
            return None
        elif selection.hexes or selection.things:
            first, last = hex_at(grid, start), hex_at(grid, point)
            move = partial(moved, motion=shift(grid, first, last))
            return None if first == last else carried(bench.scenario, selection, bench.rules, move)
        else:
            dx, dy = self._slide(ui, start, point)
            moves = {(x, y): (x + dx, y + dy) for segment in selection.segments for x, y in segment}
            board = slid(bench.board, selection.segments, (dx, dy))
        segments = frozenset((moves.get(a, a), moves.get(b, b)) for a, b in selection.segments)
        return bench.on(board), Selection(segments & set(segments_of(board.walls)), selection.things, selection.hexes)

    def _slide(self, ui: Ui, start: Point, point: Point) -> Point:
        """By steps of the snapping grid; walls that follow hex edges go from hex to hex, to stay on them."""
        bench, grid = self.bench, self.bench.board.grid
        dx, dy = point[0] - start[0], point[1] - start[1]
        if bench.snap_mode(ui) == "free":
            return dx, dy
        if all(len(grid.holding(*end)) == 3 for segment in bench.selection.segments for end in segment):
            return grid.centre(hex_at(grid, (dx, dy)))
        x_step, y_step = lattice_step(grid)
        return round(dx / x_step) * x_step, round(dy / y_step) * y_step
