"""The journal, the latest evening first, and its export for the players."""

from pathlib import Path

from pygame import Rect

from game.files.exporters.journal import day_text, entry_text, export_journal
from game.files.folders import slug
from game.ui.dialogs.chooser import FileChooser
from game.ui.fight.desk import Desk
from game.ui.kit import Dialog, Ui, theme
from game.words import named, tr


def open_journal(desk: Desk) -> None:
    desk.once_players_are_known(lambda: desk.app.open(JournalDialog(desk)))


class JournalDialog(Dialog):
    size = (780, 600)

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.told = desk.play.players.overview()
        self.as_told = not desk.play.seat.is_game_master
        self._evenings = {
            as_told: [(day_text(each.day), list(map(entry_text, each.entries))) for each in reversed(overview.evenings)]
            for as_told, overview in ((True, self.told), (False, desk.play.seat.overview()))
        }

    def title(self) -> str:
        return tr("campaign.journal_title", name=named(self.told.name))

    def draw(self, ui: Ui, rect: Rect) -> None:
        row, text = ui.cut_bottom(rect, 34, 14), tr("campaign.export")
        if ui.button("dialog.ok", ui.cut_right(row, 110), tr("campaign.close"), style="primary"):
            self.close()
        why_not = "" if self.told.evenings else tr("campaign.journal_empty")
        if ui.button(
            "journal.export", ui.cut_left(row, ui.button_width(text, "export"), 16), text, "export", why_not=why_not
        ):
            name = f"{slug(named(self.told.name))}-journal.txt"
            self.desk.app.open(FileChooser(self.desk.app, text, self._export, suffixes=(".txt",), save_as=name))
        if self.desk.play.seat.is_game_master:
            self.as_told = ui.toggle("journal.as_told", row, tr("campaign.as_told"), self.as_told)
        with ui.scroll("journal", rect) as area:
            if not self.told.evenings:
                ui.cut_paragraph(area, tr("campaign.journal_empty"), colour=theme.MUTED)
            for day, entries in self._evenings[self.as_told]:
                ui.label(ui.cut_top(area, 24, 4), day, 15, theme.ACCENT, bold=True)
                for entry in entries:
                    ui.cut_paragraph(area, entry, 13)

    def _export(self, path: Path) -> None:
        export_journal(path, self.told)
        self.desk.app.toast(tr("play.saved", path=str(path)), "good")
