"""The list of battles, any of which opens to be stepped through."""

from pygame import Rect

from game.lab.advice.figures import side_colour
from game.lab.advice.plans import conduct_lines
from game.lab.battles.battle import Battle
from game.lab.battles.notable import notable_battles
from game.lab.battles.results import Results
from game.lab.battles.trial import session_of
from game.model.message import Message
from game.session.history import Session
from game.ui.kit import Ui, theme
from game.ui.lab.charts import cut_heading, cut_note
from game.ui.shell.base import Shell
from game.words import capitalised, named, tr

_WEIGHTS = (0.7, 1.5, 2.2, 0.9, 1.5)


class BattlesPage:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.number = 1
        self._notable: tuple[Results, list[tuple[Message, int]]] | None = None

    def draw(self, ui: Ui, rect: Rect, results: Results) -> None:
        self.number = min(self.number, len(results.battles))
        with ui.scroll("battles.picks", ui.cut_right(rect, 310, 24)) as area:
            self._picks(ui, area, results)
        heads = ("labui.number", "labui.winner", "labui.ending", "report.rounds", "labui.out")
        head = ui.inset(ui.cut_top(rect, 24, 2), 8, 0)
        ui.cut_right(head, 37, 0)
        for key, cell in zip(heads, ui.columns(head, _WEIGHTS), strict=True):
            ui.label(cell, tr(key), theme.SMALL, theme.MUTED, True)
        for index, row in ui.list_rows("battles.list", rect, len(results.battles), 28, self.number - 1):
            self._row(ui, row, results, results.battles[index])

    def _picks(self, ui: Ui, area: Rect, results: Results) -> None:
        cut_heading(ui, area, tr("labui.by_number"))
        field, button = ui.columns(ui.cut_top(area, theme.ROW, 14), 2)
        self.number = ui.stepper("battles.number", field, self.number, 1, len(results.battles))
        asked = ui.button("battles.watch", button, tr("labui.watch"), "play", selected=True, why_not=ui.bad_number)
        if asked or (ui.entered("battles.number") and not ui.bad_number):
            self._open(results, self.number)
        if self._notable is None or self._notable[0] is not results:
            self._notable = results, notable_battles(results)
        cut_heading(ui, area, tr("report.to_watch"))
        for why, number in self._notable[1]:
            row = ui.cut_top(area, 30, 2)
            if ui.row(f"battles.notable.{number}", row).clicked:
                self._open(results, number)
            row = ui.inset(row, 6, 0)
            ui.icon(ui.cut_left(row, 14), "play", theme.ACCENT)
            ui.label(row, tr("report.battle", number=number, why=why), 13, may_cut=True)
        if results.trial.swap:
            cut_note(ui, area, tr("labui.swapped_note"))

    def _row(self, ui: Ui, row: Rect, results: Results, battle: Battle) -> None:
        touch = ui.row(f"battle.{battle.number}", row, battle.number == self.number)
        if touch.clicked:
            self._open(results, battle.number)
        row = ui.inset(row, 8, 0)
        ui.icon(ui.cut_right(row, 16), "play", theme.ACCENT if touch.hovered else theme.FAINT)
        number, winner, ending, rounds, out = ui.columns(row, _WEIGHTS)
        name = capitalised(tr("lab.typical_draw") if battle.winner is None else named(battle.winner))
        ui.label(number, f"{battle.number}{' *' * bool(battle.shift)}", 13, theme.MUTED)
        ui.label(winner, name, 13, side_colour(results, battle.winner), True, may_cut=True)
        ui.label(ending, tr(f"lab.reason_{battle.reason}"), 13)
        ui.label(rounds, str(battle.rounds), 13)
        ui.label(out, str(len(battle.out)), 13)

    def _open(self, results: Results, number: int) -> None:
        app, title = self.app, tr("labui.battle", number=number)
        self.number = number
        trial, playbooks = results.trial, results.playbooks

        def fight_again() -> tuple[Session, int, list[Message]]:
            return session_of(trial, number, playbooks), number, conduct_lines(trial, playbooks, number)

        app.work(fight_again, lambda battle: app.routes.replay(*battle), title=title)
