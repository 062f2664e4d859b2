"""The list of what is wrong with the map, and its marks on the map."""

from pygame import Rect

from game.model.problem import Problem
from game.ui.editor.bench import Bench
from game.ui.editor.watchers import Checker
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.words import say, tr

_MOST_LISTED = 60
_LEAST_SPACING = 30  # design units between centres, to make out a place once there


class Findings:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.checker = Checker(bench)
        self.chosen: Problem | None = None
        self.unfolded = True
        self._hovered: Problem | None = None

    @property
    def problems(self) -> list[Problem]:
        return self.checker.problems

    def height(self, ui: Ui, width: int, most: float) -> float:
        """What it asks of the side panel, in design units."""
        shown = self.problems[:4] if self.unfolded else []
        return min(
            most, theme.ROW + sum(self._row_height(ui, problem, width) + 2 for problem in shown) + 6 * bool(shown)
        )

    def draw(self, ui: Ui, rect: Rect) -> None:
        self._hovered = None
        self._header(ui, ui.cut_top(rect, theme.ROW, 4))
        if not (self.unfolded and self.problems):
            return
        with ui.scroll("findings.list", rect) as area:
            for place, problem in enumerate(self.problems[:_MOST_LISTED]):
                self._row(ui, ui.cut_top(area, self._row_height(ui, problem, area.w), 2), place, problem)
            if len(self.problems) > _MOST_LISTED:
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
        for problem in self.problems[:_MOST_LISTED]:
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
        return ui.units(ui.text_height(say(problem.message), width - ui.px(18), theme.SMALL)) + 10

    def _row(self, ui: Ui, row: Rect, place: int, problem: Problem) -> None:
        touch = ui.row(f"findings.{place}", row, problem == self.chosen)
        if touch.hovered:
            self._hovered = problem
        if touch.clicked:
            self.go_to(problem)
        words = Rect(row.x + ui.px(14), row.y + ui.px(5), row.w - ui.px(18), row.h - ui.px(5))
        ui.box(Rect(row.x + ui.px(4), words.y, ui.px(3), row.h - ui.px(10)), theme.SEVERITY[problem.severity], None, 1)
        ui.paragraph(words, say(problem.message), theme.SMALL)
