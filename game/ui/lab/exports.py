"""A test written to a file: the report, which then opens in the browser, or the battles as a spreadsheet."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.files.folders import slug
from game.lab.battles.results import Results
from game.lab.battles.spreadsheet import write_csv
from game.lab.progress import Progress
from game.lab.report.page import Subject, write_report
from game.model.message import HexfireError
from game.ui.dialogs.chooser import FileChooser
from game.ui.kit import Dialog, Ui
from game.ui.lab.compare_page import label_of
from game.ui.lab.job import GLANCE, Job
from game.ui.lab.tester import Tester
from game.ui.shell.base import Shell
from game.words import language, named, tr


class ReportWriter(Dialog):
    size = (460, 120)

    def __init__(self, app: Shell, path: Path, subjects: list[Subject]) -> None:
        self.app, self.path = app, path

        def write(progress: Progress) -> None:
            write_report(path, subjects, progress)

        self.job = Job(app, write, self._written, self._failed)

    def title(self) -> str:
        return tr("labui.writing")

    def draw(self, ui: Ui, rect: Rect) -> None:
        if not self.job.running:
            self.close()
        row = ui.centred(rect, ui.units(rect.w), 32)
        if ui.button("dialog.cancel", ui.cut_right(row, 100, 12), tr("kit.cancel")):
            self.cancel()
        ui.progress(ui.inset(row, 0, 10), self.job.share)
        ui.animate(GLANCE)

    def cancel(self) -> None:
        self.job.cancel()
        self.close()

    def _written(self, _: None) -> None:
        self.close()
        self.app.toast(tr("play.saved", path=str(self.path)), "good")
        self.app.open_in_browser(self.path, tr("report.written", file=str(self.path)))

    def _failed(self, error: HexfireError) -> None:
        self.close()
        self.app.show_error(error)


def export_report(tester: Tester) -> None:
    runs = [tester.other, tester.run] if tester.comparison and tester.other else [tester.run]
    subjects = [Subject(run.trial, run.results, label_of(tester, run), run.questions.answers) for run in runs]
    app = tester.app
    _ask_where(tester, tr("labui.report_title"), ".html", lambda path: app.open(ReportWriter(app, path, subjects)))


def export_battles(tester: Tester, results: Results) -> None:
    def write(path: Path) -> None:
        write_csv(path, results, ";" if language() == "fr" else ",")  # as a French Excel splits its lines
        tester.app.toast(tr("play.saved", path=str(path)), "good")

    _ask_where(tester, tr("labui.csv_tip"), ".csv", write)


def _ask_where(tester: Tester, title: str, suffix: str, write: Callable[[Path], None]) -> None:
    name = slug(named(tester.run.version.scenario.name)) + suffix
    tester.app.open(FileChooser(tester.app, title, write, suffixes=(suffix,), save_as=name))
