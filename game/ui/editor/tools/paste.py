"""A copied piece that follows the mouse until it is put down."""

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import ACCENT
from game.editing.rotation import middle_of, sixth_turn
from game.editing.selection import Selection, box_of, painted_and_placed, pasted
from game.editing.transform import mapped, mirror, quarter_turned, shift
from game.grid.hexes import Point
from game.model.scenario import Scenario
from game.space.geometry import hex_at
from game.ui.editor.bench import Bench
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_selection
from game.ui.mapview.widgets import remark
from game.ui.orders.form import group_named
from game.words import tr


class PasteTool(EditorTool):
    id, icon = "paste", "paste"

    def __init__(self, bench: Bench, piece: Scenario) -> None:
        super().__init__(bench)
        tokens = (replace(token, group=group_named(token.group, bench.scenario.tokens)) for token in piece.tokens)
        piece = replace(piece, tokens=tuple(tokens))
        same_way = piece.board.grid.orientation == bench.board.grid.orientation
        self.piece = piece if same_way else quarter_turned(piece)
        self._shown: tuple[tuple[object, ...], tuple[Scenario, Selection]] | None = None

    def options(self, ui: Ui, area: Rect) -> None:
        remark(ui, area, tr("editor.paste_is"))
        grid, held = self.piece.board.grid, painted_and_placed(self.piece)
        box, middle = box_of(self.piece, held), middle_of(self.piece, held)
        motions = (
            ("mirror_across", "m", mirror(grid, box, 0)),
            ("mirror_down", "shift+m", mirror(grid, box, 1)),
            ("rotate_left", "ctrl+shift+r", sixth_turn(grid, middle, -1)),
            ("rotate_right", "ctrl+r", sixth_turn(grid, middle, 1)),
        )
        for (name, key, motion), place in zip(motions, ui.columns(ui.cut_top(area, theme.ROW), 4), strict=True):
            if ui.button(f"paste.{name}", place, "", name, key, tip=tr(f"editor.{name}")):
                self.piece = mapped(self.piece, motion)

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        return self._at(pointer.point)[0] if pointer.point is not None else None

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.released and pointer.point is not None:
            self.bench.commit(*self._at(pointer.point))
            if not ui.shift:
                self.bench.pasting = None

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.point is not None:
            trace_selection(marks, *self._at(pointer.point), ACCENT)

    def cancel(self) -> bool:
        self.bench.pasting = None
        return True

    def _at(self, point: Point) -> tuple[Scenario, Selection]:
        grid = self.bench.board.grid
        key = self.bench.scenario, self.piece, hex_at(grid, point)
        if self._shown is None or self._shown[0] != key:
            middle = middle_of(self.piece, painted_and_placed(self.piece))
            piece = mapped(self.piece, shift(grid, middle, hex_at(grid, point)))
            self._shown = key, pasted(self.bench.scenario, piece, self.bench.rules.walls[0].name, self.bench.deck)
        return self._shown[1]
