"""Asks the game master which side the players play."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.draw.tokens import side_mark
from game.files.text import fold, tidy
from game.model.token import Token
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import capitalised, named, tr

_ROW, _MOST_ROWS = 50, 6


class PlayersDialog(Dialog):
    """`chosen` is the side that is already settled, or "" while it is only a guess."""

    def __init__(
        self, app: Shell, tokens: Sequence[Token], chosen: str, colours: Sequence[str], on_done: Callable[[str], object]
    ) -> None:
        self.app, self.tokens, self.chosen, self.on_done = app, tokens, chosen, on_done
        self.colours = colours
        self.sides = tuple(side for side in dict.fromkeys((*(token.side for token in tokens), chosen)) if side)
        self.size = (560, 186 + _ROW * min(_MOST_ROWS, len(self.sides)))

    def title(self) -> str:
        return tr("seat.players_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        foot = ui.cut_bottom(rect, 32)
        if ui.button("dialog.cancel", ui.cut_right(foot, 130), tr("kit.cancel")):
            self.cancel()
        other = tr("seat.other_side")
        if ui.button("players.other", ui.cut_left(foot, ui.button_width(other, "add")), other, "add"):
            self.app.ask_text(tr("cast.new_side"), tr("cast.side_name"), "", self._typed)
        text = tr("seat.players_help" if self.chosen else "seat.players_unknown")
        ui.paragraph(ui.cut_top(rect, 54), text, theme.SMALL, theme.MUTED)
        for index, row in ui.list_rows("players", rect, len(self.sides), _ROW):
            self._side(ui, ui.inset(row, 0, 2), self.sides[index])

    def _side(self, ui: Ui, row: Rect, side: str) -> None:
        ui.box(row, theme.SUNKEN, theme.BORDER, 6)
        if ui.row(f"players.{side}", row, side == self.chosen).clicked:
            self._choose(side)
        rest = ui.inset(row, 10, 4)
        place = ui.cut_left(rest, 24, 10)
        mark = side_mark(self.colours, side, place.w)
        ui.surface.blit(mark, mark.get_rect(center=place.center))
        ui.label(ui.cut_top(rest, 20, 0), capitalised(named(side)), bold=True, may_cut=True)
        names = ", ".join(named(token.name) for token in self.tokens if token.side == side)
        ui.label(rest, names, theme.SMALL, theme.MUTED, may_cut=True)

    def _typed(self, text: str) -> None:
        if side := next((side for side in self.sides if fold(text) in (fold(side), fold(named(side)))), tidy(text)):
            self._choose(side)

    def _choose(self, side: str) -> None:
        self.close()
        self.on_done(side)
