"""Choosing or making up what to show, in mid-game."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.model.props import Handout
from game.model.table import EDGES, Edge
from game.session.seat import Seat
from game.ui.dialogs.handouts import HandoutsDialog, tidied
from game.ui.kit import Ui, theme
from game.ui.shell.base import Shell
from game.words import tr


def facings() -> list[tuple[Edge, str]]:
    return [(edge, tr(f"handouts.facing_{edge}")) for edge in EDGES]


class ShowDialog(HandoutsDialog):
    def __init__(self, app: Shell, seat: Seat, has_table: bool, show: Callable[[Handout, Edge], object]) -> None:
        super().__init__(app, seat.handouts, self._keep)
        self.seat, self.has_table, self.show = seat, has_table, show
        self.facing = seat.props.facing if has_table else "bottom"

    def _keep(self, handouts: tuple[Handout, ...]) -> None:
        if handouts != self.seat.handouts:
            self.seat.set_props(replace(self.seat.props, handouts=handouts))

    def title(self) -> str:
        return tr("handouts.show_title")

    def buttons(self, ui: Ui, rect: Rect) -> None:
        why_not = self.unfinished or (tr("handouts.nothing_yet") if self.chosen.is_blank else "")
        shown = self.footer(ui, rect, tr("handouts.show"), why_not) or (ui.key("ctrl+enter") and not why_not)
        later = tr("handouts.for_later")
        place = ui.cut_right(self.footer_rest, ui.button_width(later))
        if ui.button("handouts.keep", place, later, why_not=self.unfinished) or shown:
            self.finish()
        if shown:
            self.show(tidied(self.chosen), self.facing)

    def under_preview(self, ui: Ui, area: Rect) -> None:
        if self.has_table:
            ui.heading(ui.cut_top(area, 22, 4), tr("handouts.facing"))
            self.facing = ui.segmented("handouts.facing", ui.cut_top(area, theme.ROW), self.facing, facings())
        else:
            ui.cut_paragraph(area, tr("handouts.no_table"), theme.SMALL, theme.MUTED)
