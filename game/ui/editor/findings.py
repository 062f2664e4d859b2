"""The list of what is wrong with the map, and its marks on the map."""

from pygame import Rect

from game.editing.remedies import fixed, has_fix, heeding, ignoring
from game.model.problem import Problem
from game.ui.editor.bench import Bench
from game.ui.editor.watchers import Checker
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.words import say, tr

_MOST_LISTED = 60
_BUTTONS = 24  # the height of a finding's buttons
_LEAST_SPACING = 30  # design units between centres, to make out a place once there


class Findings:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.checker = Checker(bench)
        self.chosen: Problem | None = None
        self.unfolded = True
        self.shows_ignored = False
        self._hovered: Problem | None = None

    @property
    def problems(self) -> list[Problem]:
        return self.checker.problems

    @property
    def _ignored(self) -> list[Problem]:
        """Those that are listed, ahead of the others."""
        return self.checker.ignored[:_MOST_LISTED] if self.shows_ignored else []

    def height(self, ui: Ui, width: int, most: float) -> float:
        """What it asks of the side panel, in design units."""
        shown = (self._ignored + (self.problems if self.unfolded else []))[:4]
        rows = sum(self._row_height(ui, problem, width) + 2 for problem in shown)
        return min(most, theme.ROW + (_BUTTONS + 2) * bool(self.checker.ignored) + rows + 6 * bool(shown))

    def draw(self, ui: Ui, rect: Rect) -> None:
        self._hovered = None
        self._header(ui, ui.cut_top(rect, theme.ROW, 4))
        if self.checker.ignored:
            text, row = tr("findings.n_ignored", n=len(self.checker.ignored)), ui.cut_top(rect, _BUTTONS, 2)
            if ui.button("findings.ignored", row, text, "eye_off", style="flat", selected=self.shows_ignored):
                self.shows_ignored = not self.shows_ignored
        else:
            self.shows_ignored = False
        heeded = self.problems[:_MOST_LISTED] if self.unfolded else []
        if not (heeded or self._ignored):
            return
        with ui.scroll("findings.list", rect) as area:
            for place, problem in enumerate(self._ignored):
                self._row(ui, area, f"findings.ignored.{place}", problem, ignored=True)
            for place, problem in enumerate(heeded):
                self._row(ui, area, f"findings.{place}", problem, ignored=False)
            if heeded and len(self.problems) > _MOST_LISTED:
                more = tr("editor.more_findings", n=len(self.problems) - _MOST_LISTED)
                ui.cut_paragraph(area, more, theme.SMALL, theme.MUTED, align="center")
            ui.cut_top(area, 6, 0)

    def go_to(self, problem: Problem) -> None:
        self.chosen, self.unfolded = problem, True
        pane, grid = self.bench.pane, self.bench.board.grid
        if problem.hexes:
            pane.zoom(max(1.0, self.bench.app.ui.px(_LEAST_SPACING) / pane.camera.spacing))
            middle = sorted(problem.hexes)[len(problem.hexes) // 2]
            if middle in grid:
                pane.centre_on(middle)

    def paint(self, marks: Marks) -> None:
        for problem in self._ignored + self.problems[:_MOST_LISTED]:
            if problem in (self.chosen, self._hovered):
                marks.fill(problem.hexes, theme.SEVERITY[problem.severity], 80)
                marks.outline(problem.hexes, theme.SEVERITY[problem.severity], 1.3)
            elif self.unfolded and len(problem.hexes) <= 7:
                marks.outline(problem.hexes, theme.SEVERITY[problem.severity], 0.6)

    def _header(self, ui: Ui, row: Rect) -> None:
        errors = sum(problem.severity == "error" for problem in self.problems)
        if self.problems and ui.row("findings.fold", row, tip=tr("editor.findings_tip")).clicked:
            self.unfolded = not self.unfolded
        row = ui.inset(row, 6, 0)
        if self.checker.checked is None:
            icon, colour, text = "clock", theme.MUTED, tr("editor.checking")
        elif not self.problems:
            icon, colour, text = "check", theme.GOOD, tr("editor.no_findings")
        else:
            counts = (("editor.errors", errors), ("editor.warnings", len(self.problems) - errors))
            icon, colour = "warning", theme.DANGER if errors else theme.WARNING
            text = ", ".join(tr(key, n=count) for key, count in counts if count)
            ui.icon(ui.cut_right(row, 14, 2), "down" if self.unfolded else "up", theme.MUTED)
        ui.icon(ui.cut_left(row, 18), icon, colour)
        ui.label(row, text, colour=colour, bold=True, may_cut=True)

    def _row_height(self, ui: Ui, problem: Problem, width: int) -> float:
        buttons = _BUTTONS + 2 if problem.may_be_ignored or has_fix(problem) else 0
        return ui.units(ui.text_height(say(problem.message), width - ui.px(18), theme.SMALL)) + 10 + buttons

    def _row(self, ui: Ui, area: Rect, id: str, problem: Problem, *, ignored: bool) -> None:
        row = ui.cut_top(area, self._row_height(ui, problem, area.w), 2)
        if problem.may_be_ignored or has_fix(problem):
            self._buttons(ui, ui.cut_bottom(row, _BUTTONS, 2), id, problem, ignored)
        touch = ui.row(id, row, problem == self.chosen)
        if touch.hovered:
            self._hovered = problem
        if touch.clicked:
            self.go_to(problem)
        words = Rect(row.x + ui.px(14), row.y + ui.px(5), row.w - ui.px(18), row.h - ui.px(5))
        colour = theme.MUTED if ignored else theme.SEVERITY[problem.severity]
        ui.box(Rect(row.x + ui.px(4), words.y, ui.px(3), row.h - ui.px(10)), colour, None, 1)
        ui.paragraph(words, say(problem.message), theme.SMALL, theme.MUTED if ignored else theme.TEXT)

    def _buttons(self, ui: Ui, row: Rect, id: str, problem: Problem, ignored: bool) -> None:
        def pressed(action: str, tip: str = "") -> bool:
            text = tr(f"findings.{action}")
            return ui.button(f"{id}.{action}", ui.cut_left(row, ui.button_width(text), 6), text, tip=tip)

        bench = self.bench
        ui.cut_left(row, 14, 0)
        if ignored:
            if pressed("heed"):
                bench.commit(heeding(bench.scenario, problem))
            return
        if has_fix(problem) and pressed("fix", tr("findings.fix_gap" if problem.gap else "findings.fix_place")):
            self.go_to(problem)
            if mended := fixed(bench.scenario, bench.rules, problem):
                bench.commit(mended)
            else:
                ui.toast(tr("findings.no_room"), "warning")
        if problem.may_be_ignored and pressed("ignore", tr("findings.ignore_tip")):
            bench.commit(ignoring(bench.scenario, problem))
