"""Who sits where, and which tokens have a figure. Each change shows on the table at once."""

from pygame import Rect

from game.draw.tokens import side_mark
from game.model.fight import Fight
from game.model.table import EDGES
from game.model.token import Token
from game.ui.kit import Dialog, Ui, theme
from game.ui.table.sheets import edges_of
from game.ui.table.window import TableWindow
from game.words import capitalised, named, tr

_ROW, _MOST_ROWS = 36, 12
_FIGURE, _CARD, _SEAT = 120, 100, 280


class ArrangingDialog(Dialog):
    def __init__(self, table: TableWindow, fight: Fight) -> None:
        self.table, self.fight = table, fight
        self.rows: list[str | Token] = []
        for side in sorted(dict.fromkeys(token.side for token in fight.tokens), key=lambda side: side != fight.players):
            self.rows += [side, *(token for token in fight.tokens if token.side == side)]
        self.size = (780, 184 + _ROW * min(_MOST_ROWS, len(self.rows)))

    def title(self) -> str:
        return tr("seats.arrange_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = ui.cut_right(ui.cut_bottom(rect, 34, 10), 110)
        if ui.button("dialog.ok", done, tr("kit.ok"), key="enter", style="primary"):
            self.close()
        ui.paragraph(ui.cut_top(rect, 44), tr("seats.arrange_help"), theme.SMALL, theme.MUTED)
        for index, row in ui.list_rows("table.tokens", rect, len(self.rows), _ROW):
            subject = self.rows[index]
            if isinstance(subject, str):
                self._side(ui, ui.inset(row, 0, 2), subject)
            else:
                self._token(ui, ui.inset(row, 0, 3), subject)

    def _side(self, ui: Ui, row: Rect, side: str) -> None:
        settings, tokens = self.table.settings, [token for token in self.fight.tokens if token.side == side]
        ui.box(row, theme.SUNKEN, None, 5)
        had = all(settings.has_miniature(token, self.fight.players) for token in tokens)
        if ui.toggle(f"table.figures.{side}", ui.cut_right(row, _FIGURE), tr("seats.figures"), had) != had:
            names = {token.name for token in tokens}
            self.table.change_settings(
                side_miniatures={**settings.side_miniatures, side: not had},
                token_miniatures={name: has for name, has in settings.token_miniatures.items() if name not in names},
            )
        place = ui.cut_left(row, 30, 4)
        mark = side_mark(self.fight.colour_order, side, ui.px(20))
        ui.surface.blit(mark, mark.get_rect(center=place.center))
        ui.label(row, capitalised(named(side)), bold=True, may_cut=True)

    def _token(self, ui: Ui, row: Rect, token: Token) -> None:
        settings = self.table.settings
        had = settings.has_miniature(token, self.fight.players)
        if ui.toggle(f"table.figure.{token.id}", ui.cut_right(row, _FIGURE), tr("seats.has_figure"), had) != had:
            self.table.change_settings(token_miniatures={**settings.token_miniatures, token.name: not had})
        if token.side == self.fight.players:
            self._seat(ui, row, token)
        ui.cut_left(row, 30, 4)
        ui.label(row, named(token.name), may_cut=True)

    def _seat(self, ui: Ui, row: Rect, token: Token) -> None:
        settings, place = self.table.settings, ui.cut_right(row, _CARD, 16)
        had = token.name not in settings.no_card
        if ui.toggle(f"table.card.{token.id}", place, tr("seats.has_card"), had, tip=tr("seats.card_tip")) != had:
            self.table.change_settings(no_card=tuple(sorted({*settings.no_card} ^ {token.name})))
        edge, options = edges_of(self.fight, settings)[token.id], [(each, tr(f"seats.{each}")) for each in EDGES]
        chosen = ui.segmented(f"table.seat.{token.id}", ui.cut_right(row, _SEAT), edge, options, tr("table.seat_tip"))
        if chosen != edge:
            self.table.change_settings(seats={**settings.seats, token.name: chosen})
