"""Who plays each side: the program's dice, real dice, or a bot."""

from pygame import Rect

from game.draw.tokens import side_mark
from game.engine.commands import StartFight
from game.knowledge.disclosure import UNKNOWN
from game.session.history import Seating
from game.session.play import Play
from game.ui.kit import Dialog, Ui, theme
from game.words import capitalised, named, tr

_ROW, _MOST_ROWS = 44, 7


def play_solo(play: Play) -> None:
    play.session.seat(play.session.seating.solo(play.fight))
    play.sit(play.players)
    play.host(StartFight(everyone=True))


class SeatingDialog(Dialog):
    def __init__(self, play: Play) -> None:
        self.play = play
        self.seating = play.session.seating
        self.sides = [side for side in play.view.fight.sides if side != UNKNOWN]
        self.size = (680, 196 + _ROW * min(_MOST_ROWS, len(self.sides)))

    def title(self) -> str:
        return tr("play.sides_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"))
        ui.paragraph(ui.cut_top(rect, 54), tr("play.sides_help"), theme.SMALL, theme.MUTED)
        for index, row in ui.list_rows("sides", rect, len(self.sides), _ROW):
            self._side(ui, ui.inset(row, 0, 5), self.sides[index])
        if done:
            self.play.session.seat(self.seating)
            self.close()

    def _side(self, ui: Ui, row: Rect, side: str) -> None:
        bots, real = self.seating.bots - {side}, self.seating.real_dice - {side}
        seat = "bot" if side in self.seating.bots else "real" if side in self.seating.real_dice else "program"
        seats = [("program", tr("play.seat_program")), ("real", tr("play.seat_real")), ("bot", tr("play.seat_bot"))]
        seat = ui.segmented(f"seat.{side}", ui.cut_right(row, 440), seat, seats)
        self.seating = Seating(real | {side} if seat == "real" else real, bots | {side} if seat == "bot" else bots)
        place = ui.cut_left(row, 24)
        mark = side_mark(self.play.view.fight.colour_order, side, place.w)
        ui.surface.blit(mark, mark.get_rect(center=place.center))
        ui.label(row, capitalised(named(side)), bold=True, may_cut=True)
