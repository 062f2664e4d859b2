"""The screen on which a map is tested."""

from dataclasses import replace
from pathlib import Path

from pygame import Rect, Surface

from game.draw.picture import thumbnail
from game.files.formats.maps import read_map
from game.files.formats.settings import note_recent
from game.lab.advice.summary import conditions
from game.lab.battles.trial import Trial
from game.lab.party import Party
from game.model.ruleset import Ruleset
from game.ui.editor.bench import view_of
from game.ui.kit import Ui, theme
from game.ui.lab.battles_page import BattlesPage
from game.ui.lab.charts import cut_heading, cut_note
from game.ui.lab.compare_page import draw_comparison
from game.ui.lab.exports import ReportWriter, export_battles, export_report
from game.ui.lab.job import GLANCE
from game.ui.lab.map_pages import MapPages
from game.ui.lab.party_picker import PartyPicker
from game.ui.lab.questions_page import QuestionsPage
from game.ui.lab.results_page import draw_results
from game.ui.lab.run import Setup, Version
from game.ui.lab.tester import LastTests, Tester
from game.ui.mapview.pane import MapPane
from game.ui.shell.base import Shell
from game.ui.shell.opening import open_map
from game.ui.shell.screen import Screen
from game.words import named, say, tr

KEY = "f6"
TOP_BAR, SIDE = 44, 264
_MOST_BATTLES, _MOST_SEED = 20_000, 999_999


class LabScreen(Screen):
    """Over the editor, leaving it lets the test go on; `outdated` is whether the map was edited since that began."""

    manual_page = "testing-maps"

    def __init__(self, app: Shell, tester: Tester, *, over_editor: bool = False, outdated: bool = False) -> None:
        self.app = app
        self.tester, self.over_editor = tester, over_editor
        self.pane = MapPane()
        self.page = "results"
        self._outdated = tester.run if outdated else None
        self._maps, self._battles = MapPages(self.pane), BattlesPage(app)
        self._questions = QuestionsPage(self._maps)
        self._picture: tuple[object, Surface] | None = None

    def draw(self, ui: Ui) -> None:
        area = ui.rect
        top, side = ui.cut_top(area, TOP_BAR, 0), ui.cut_left(area, SIDE, 0)
        ui.panel(side, theme.PANEL, None, 0)
        self._side(ui, ui.inset(side, 14))
        self._pages(ui, ui.inset(area, 16, 8))
        self._top_bar(ui, top)
        if self.tester.active:
            ui.animate(GLANCE)

    def _top_bar(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.BACKGROUND, None, 0)
        ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0))
        bar, tester, run = ui.inset(rect, 8, 6), self.tester, self.tester.run

        def button(id: str, text: str, icon: str, tip: str, why_not: str = "") -> bool:
            return ui.button(
                id, ui.cut_right(bar, ui.button_width(text, icon), 6), text, icon, tip=tip, why_not=why_not
            )

        if ui.button("test.help", ui.cut_right(bar, 32, 6), "", "help", "f1", "flat", tip=tr("help.title")):
            self.app.show_help()
        busy = tr("labui.wait") if tester.active else ""
        if button("test.report", tr("labui.report"), "file", tr("labui.report_tip"), busy):
            export_report(tester)
        why_not = "" if run.results else busy or tr("report.no_battles")
        if button("test.csv", tr("labui.csv"), "export", tr("labui.csv_tip"), why_not) and run.results:
            export_battles(tester, run.results)
        if not self.over_editor and button("test.edit", tr("menu.edit"), "edit", tr("labui.edit_tip")):
            self.app.pop()
            self.app.routes.edit_map(run.version.path)
        if button("test.balance", tr("balance.button"), "scales", tr("balance.button_tip")):
            version, setup = tester.source(), tester.setup
            trial = Trial(version.scenario, version.rules, setup.seed, rehearse=setup.rehearse)
            self.app.routes.balance_map(trial, version.path, setup.party)
        text = tr("editor.editor") if self.over_editor else tr("editor.menu")
        back = ui.button(
            "test.back", ui.cut_left(bar, ui.button_width(text, "left", "escape"), 14), text, "left", "escape"
        )
        ui.label(bar, self.title(), 15, bold=True, may_cut=True)
        if back or (self.over_editor and ui.key(KEY)):
            self.app.back()

    def _side(self, ui: Ui, area: Rect) -> None:
        tester, setup = self.tester, self.tester.setup
        self._preview(ui, ui.cut_top(area, 148, 10))
        cut_heading(ui, area, tr("lab.battles"))
        field = ui.form_row(area, tr("labui.how_many"), 84)
        battles = ui.stepper("test.battles", field, setup.battles, 1, _MOST_BATTLES, 100, tip=tr("labui.how_many_tip"))
        field = ui.form_row(area, tr("labui.seed"), 84)
        seed = ui.stepper("test.seed", field, setup.seed, 0, _MOST_SEED, tip=tr("labui.seed_tip"))
        party = tr("party.own", n=len(setup.party)) if setup.party else tr("party.drawn")
        field = ui.form_row(area, tr("party.label"), 84)
        if ui.button("test.party", field, party, selected=bool(setup.party), tip=tr("party.tip")):
            self.app.open(PartyPicker(self.app, setup.party, self._take_party))
        row = ui.cut_top(area, 28, 2)
        rehearse = ui.toggle("test.rehearse", row, tr("plans.rehearse"), setup.rehearse, tip=tr("plans.rehearse_tip"))
        swap = ui.toggle("test.swap", ui.cut_top(area, 28), tr("labui.swap"), setup.swap, tip=tr("labui.swap_note"))
        tester.setup = Setup(battles, seed, swap, rehearse, setup.party)
        ui.cut_top(area, 6, 0)
        self._progress(ui, area)
        if self._outdated is tester.run:
            ui.cut_paragraph(area, tr("labui.outdated"), 13, theme.WARNING)

    def _take_party(self, party: Party) -> None:
        if party != self.tester.setup.party:
            self.tester.setup = replace(self.tester.setup, party=party)
            self.tester.start()

    def _preview(self, ui: Ui, frame: Rect) -> None:
        version = self.tester.run.version
        if ui.painting and frame:
            if self._picture is None or self._picture[0] != (version, frame.size):
                self._picture = (version, frame.size), thumbnail(view_of(version.scenario, version.rules), frame.size)
            ui.surface.blit(self._picture[1], frame)
            ui.box(frame, None, theme.BORDER, 0)

    def _progress(self, ui: Ui, area: Rect) -> None:
        tester, place = self.tester, ui.cut_top(area, 38)
        if active := tester.active:
            if ui.button("test.stop", place, tr("labui.stop"), "stop", style="danger", tip=tr("labui.stop_tip")):
                tester.stop()
            key = "labui.progress" if active is tester.run else "labui.progress_other"
            text = tr(key, done=active.done, asked=active.setup.battles)
            ui.progress(ui.cut_top(area, 24), active.share, text if active.planning is None else tr("plans.choosing"))
            if self.over_editor:
                cut_note(ui, area, tr("labui.carry_on"))
            return
        if ui.button("test.start", place, tr("labui.again"), "refresh", "enter", "primary", why_not=ui.bad_number):
            tester.start()
        if results := tester.run.results:
            stopped = "" if results.complete else tr("lab.stopped", done=len(results.battles), asked=results.asked)
            cut_note(ui, area, f"{say(conditions(results))}. {stopped}")

    def _pages(self, ui: Ui, area: Rect) -> None:
        run = self.tester.run
        pages = [
            ("results", tr("report.verdict")),
            ("plans", tr("plans.tab")),
            ("questions", tr("questions.tab")),
            ("findings", tr("report.findings") + (f" ({len(run.problems)})" if run.problems else "")),
            ("compare", tr("labui.comparison")),
            ("traces", tr("report.traces")),
            ("battles", tr("labui.watch_battles")),
        ]
        self.page = ui.tabs("test.page", ui.cut_top(area, 34, 10), self.page, pages)
        if self.page == "results":
            draw_results(ui, area, self.tester)
        elif self.page == "findings":
            self._maps.draw_findings(ui, area, run)
        elif self.page == "compare":
            draw_comparison(ui, area, self.tester)
        elif run.results is None:
            ui.paragraph(area, say(run.refusal) if run.refusal else tr("labui.after_battles"), colour=theme.MUTED)
        elif self.page == "plans":
            self._maps.draw_plans(ui, area, run, run.results)
        elif self.page == "questions":
            self._questions.draw(ui, area, run, run.results)
        elif self.page == "traces":
            self._maps.draw_traces(ui, area, run, run.results)
        else:
            self._battles.draw(ui, area, run.results)

    def title(self) -> str:
        return tr("labui.title", name=named(self.tester.run.version.scenario.name))

    def ruleset(self) -> Ruleset:
        return self.tester.run.version.rules

    def controls(self) -> list[tuple[str, str]]:
        return [("enter", tr("labui.again")), ("escape", tr("labui.leave"))]

    def closed(self) -> None:
        for dialog in self.app.dialogs:
            if isinstance(dialog, ReportWriter):
                dialog.cancel()
        if not self.over_editor:
            self.tester.close()


def open_test(app: Shell, path: Path, last_tests: LastTests, party: Party = ()) -> None:
    """Test a map's file. It is read anew for each test, so that it can be changed by hand between two."""

    def version() -> Version:
        return Version(read_map(path, app.rules, app.may_read), app.rules, path, path.name)

    open_map(app, path, app.rules, lambda _: app.push(LabScreen(app, Tester(app, last_tests, version, party=party))))
    note_recent(path)
