"""Joining hexes with a lift, a ladder or stairs."""

from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import DANGER, GOLD, WHITE
from game.editing.lifts import with_landings, with_lifts_added
from game.grid.hexes import Hex
from game.model.board import Lift, LiftKind
from game.rules.decks import deck_name, with_lift
from game.space.layout import layout_of
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, add_icons, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.widgets import remark, section
from game.words import capitalised, named, tr

add_icons({"lift": "M4 3H20V21H4V3 M8.5 10L12 6.5L15.5 10 M8.5 14L12 17.5L15.5 14"})


class LiftTool(EditorTool):
    id, icon, key = "lift", "lift", "j"
    _style = Lift(0, ())
    _first: Hex | None = None  # of the lift being laid
    _chosen_id: int | None = None
    _extending = False

    @property
    def _chosen(self) -> Lift | None:
        return next((lift for lift in self.bench.board.lifts if lift.id == self._chosen_id), None)

    def name(self) -> str:
        return tr("decks.tool")

    def hint(self) -> str:
        if self._first is None and not self._extending:
            return tr("decks.hint_first")
        return tr("decks.hint_next_deck" if self.bench.board.decks else "decks.hint_next")

    def options(self, ui: Ui, area: Rect) -> None:
        chosen, bench = self._chosen, self.bench
        lift = chosen or self._style
        kinds: list[tuple[LiftKind, str]] = [(kind, capitalised(named(kind))) for kind in get_args(LiftKind)]
        kind = ui.segmented("lift.kind", ui.cut_top(area, theme.ROW), lift.kind, kinds)
        locked = ui.toggle("lift.locked", ui.cut_top(area, 28), tr("decks.locked_at_start"), lift.locked)
        if (kind, locked) != (lift.kind, lift.locked):
            self._style = Lift(0, (), kind, locked and not chosen)
            if chosen:
                bench.commit(bench.on(with_lift(bench.board, replace(chosen, kind=kind, locked=locked))))
        if chosen:
            self._landings(ui, area, chosen)
        remark(ui, area, tr("decks.lift_is", cost=bench.rules.movement.lift_cost))

    def _landings(self, ui: Ui, area: Rect, lift: Lift) -> None:
        bench = self.bench
        section(ui, area, tr("decks.its_landings"))
        for cell in lift.hexes:
            row, text = (
                ui.cut_top(area, 28, 2),
                " · ".join(filter(None, (cell.name, named(deck_name(bench.board, cell))))),
            )
            if ui.button(
                f"lift.remove.{cell.name}", ui.cut_right(row, 28), icon="delete", tip=tr("decks.remove_landing")
            ):
                less = replace(lift, hexes=tuple(each for each in lift.hexes if each != cell))
                bench.commit(bench.on(with_landings(with_lift(bench.board, less), lambda each: each)))
            ui.label(row, text, may_cut=True)
        row = ui.cut_top(area, theme.ROW)
        if ui.button("lift.extend", row, tr("decks.add_landing"), "add", selected=self._extending):
            self._extending = not self._extending

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        bench, cell, chosen = self.bench, pointer.hex, self._chosen
        if self._first is not None and self._first not in bench.grid:
            self._first = None
        if not pointer.released or cell is None:
            return
        if there := bench.board.lift_at(cell):
            self.cancel()
            self._chosen_id = there.id
        elif not self._has_floor(cell):
            ui.toast(tr("decks.needs_floor"), "warning")
        elif chosen and self._extending:
            bench.commit(bench.on(with_lift(bench.board, replace(chosen, hexes=(*chosen.hexes, cell)))))
            self._extending = False
        elif self._first in (None, cell):
            self._first, self._chosen_id, self._extending = cell, None, False
        elif self._first:
            board = with_lifts_added(bench.board, [replace(self._style, hexes=(self._first, cell))])
            bench.commit(bench.on(board))
            self._first, self._chosen_id = None, board.lifts[-1].id

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        """What is laid on other decks shows too, straight above or below."""
        grid, chosen = self.bench.grid, self._chosen
        for cell in chosen.hexes if chosen else filter(None, [self._first]):
            level = Hex(cell.column, cell.row - grid.band(grid.deck_of(cell))[0] + grid.band(self.bench.deck)[0])
            marks.outline({level}, GOLD, 1.2 if level == cell else 0.5)
            if level != cell and (self._first or self._extending):
                marks.tag_above(level, f"{cell.name} · {named(deck_name(self.bench.board, cell))}", GOLD)
        if pointer.hex:
            marks.outline({pointer.hex}, WHITE if self._has_floor(pointer.hex) else DANGER)

    def cancel(self) -> bool:
        begun = bool(self._first or self._extending)
        self._first, self._chosen_id, self._extending = None, None, False
        return begun

    def _has_floor(self, cell: Hex) -> bool:
        return layout_of(self.bench.board, self.bench.rules).standable(cell)
