"""The pages that show the map: its findings, the plans with their routes, and where the battles went."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pygame import Rect

from game.draw import shapes
from game.draw.heat import draw_heat, draw_heat_numbers, unlabelled
from game.draw.painter import BoardPainter
from game.draw.palette import INK, faded
from game.draw.tokens import draw_tokens
from game.grid.hexes import Hex
from game.lab.advice.plans import PlanChart, RouteLine, plan_charts, route_lines
from game.lab.advice.verdict import soundness
from game.lab.battles.battle import EVERY_SIDE, TRACE_KINDS, TraceKind
from game.lab.battles.results import Results
from game.lab.battles.tactics import tactics_of
from game.lab.heat.traces import trace_map
from game.model.heat import HeatMap
from game.model.problem import Problem
from game.ui.editor.bench import view_of
from game.ui.kit import Ui, theme
from game.ui.lab.charts import cut_cards, cut_heading, cut_long_bars, cut_note
from game.ui.lab.legend import LEGEND_HEIGHT, draw_legend, draw_reading, explanation
from game.ui.lab.run import MapTest
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import MapPane
from game.words import capitalised, named, say, tr

_MOST_LISTED, _LIST_WIDTH, _PLANS_WIDTH = 100, 300, 350


class MapPages:
    def __init__(self, pane: MapPane) -> None:
        self.pane = pane
        self.chosen: Problem | None = None
        self.kind: TraceKind = TRACE_KINDS[0]
        self._view_of = lru_cache(maxsize=1)(view_of)
        self._painter = BoardPainter()
        self.side = EVERY_SIDE
        self._traced: tuple[Results, tuple[TraceKind, str], HeatMap] | None = None
        self._planned: tuple[Results, list[PlanChart], list[RouteLine]] | None = None

    def draw_findings(self, ui: Ui, rect: Rect, run: MapTest) -> None:
        problems, column = (run.problems or [])[:_MOST_LISTED], ui.cut_left(rect, _LIST_WIDTH, 12)
        self._map(ui, rect, run, None, problems)
        with ui.scroll("test.findings", column) as area:
            if run.problems == []:
                cut_cards(ui, area, [soundness([])])
            for place, problem in enumerate(problems):
                self._finding(ui, area, place, problem)
            if (more := len(run.problems or []) - len(problems)) > 0:
                cut_note(ui, area, tr("editor.more_findings", n=more))
            cut_heading(ui, area, tr("report.checks"))
            cut_note(ui, area, tr("report.checked"))

    def draw_plans(self, ui: Ui, rect: Rect, run: MapTest, results: Results) -> None:
        if self._planned is None or self._planned[0] is not results:
            tactics = tactics_of(results)
            self._planned = results, plan_charts(results, tactics), route_lines(results, tactics)
        (_, charts, routes), column = self._planned, ui.cut_left(rect, _PLANS_WIDTH, 12)
        if routes:
            ui.label(ui.cut_bottom(rect, 20, 4), tr("plans.routes_note"), theme.SMALL, theme.MUTED)
        self._map(ui, rect, run, None, [], routes)
        with ui.scroll("test.plans", column) as area:
            for chart in charts:
                ui.cut_paragraph(area, say(chart.summary), 14, chart.colour, gap=4)
                cut_long_bars(ui, area, chart.bars)
                if chart.note:
                    cut_note(ui, area, say(chart.note))
                ui.cut_top(area, 8, 0)
            if any(chart.bars for chart in charts):
                cut_note(ui, area, tr("plans.few_battles"))

    def draw_traces(self, ui: Ui, rect: Rect, run: MapTest, results: Results) -> None:
        kinds = [(kind, tr(f"lab.{kind}")) for kind in TRACE_KINDS]
        sides = {EVERY_SIDE: tr("labui.every_side")} | {side: capitalised(named(side)) for side in results.trial.sides}
        row, side = ui.cut_top(rect, theme.ROW, 6), self.side if self.side in sides else EVERY_SIDE
        self.side = ui.dropdown("test.trace_side", ui.cut_right(row, 180), side, list(sides.items()))
        self.kind = ui.segmented("test.trace", row, self.kind, kinds)
        if self._traced is None or self._traced[0] is not results or self._traced[1] != (self.kind, self.side):
            self._traced = results, (self.kind, self.side), trace_map(results, self.kind, self.side)
        heat, scale = self._traced[2], ui.cut_bottom(rect, LEGEND_HEIGHT)
        ui.cut_paragraph(rect, explanation(heat), theme.SMALL, theme.MUTED, gap=6)
        hovered = self._map(ui, rect, run, heat, [])
        draw_legend(ui, scale, heat, hovered)
        draw_reading(ui, rect, heat, hovered)

    def draw_marked(self, ui: Ui, rect: Rect, run: MapTest, mark: Callable[[Marks], None]) -> None:
        self._map(ui, rect, run, None, [], mark=mark)

    def _finding(self, ui: Ui, area: Rect, place: int, problem: Problem) -> None:
        text = say(problem.message)
        row = ui.cut_top(area, ui.units(ui.text_height(text, area.w - ui.px(30), 13)) + 13, 4)
        if ui.row(f"finding.{place}", row, problem == self.chosen).clicked:
            self.chosen = problem
            if problem.hexes and problem.hexes[0] in self.pane.camera.grid:
                self.pane.reveal(problem.hexes[0])
        rest = ui.inset(row, 5, 6)
        ui.icon(ui.cut_top(ui.cut_left(rest, 14, 5), 18), "warning", theme.SEVERITY[problem.severity])
        ui.paragraph(rest, text, 13)

    def _map(
        self,
        ui: Ui,
        rect: Rect,
        run: MapTest,
        heat: HeatMap | None,
        problems: list[Problem],
        routes: Sequence[RouteLine] = (),
        mark: Callable[[Marks], None] = lambda marks: None,
    ) -> Hex | None:
        view = self._view_of(run.trial.scenario, run.trial.rules)
        pointer = self.pane.update(ui, rect, view.fight.board.grid)
        if ui.painting:
            marks = Marks(ui.surface.subsurface(self.pane.rect), self.pane.camera, ui.scale)
            surface, camera = marks.surface, marks.camera

            def on_the_floor() -> None:
                if heat:
                    draw_heat(surface, camera, heat)
                for problem in problems:
                    colour = theme.SEVERITY[problem.severity]
                    marks.fill(problem.hexes, colour, 130 if problem == self.chosen else 40)
                    marks.outline(problem.hexes, colour, 1.5 if problem == self.chosen else 0.6)

            shown = unlabelled(view) if heat else view
            if not self._painter.draw(surface, shown, camera, hurry=True, under_walls=on_the_floor):
                ui.animate()
            if heat:
                draw_heat_numbers(surface, camera, heat)
            with marks.under_tokens():
                for route in routes:
                    _draw_route(marks, route)
                mark(marks)
                draw_tokens(surface, shown, camera, labels=marks.labels)
            marks.labels.draw(surface)
            ui.box(rect, None, theme.BORDER, 0)
        self.pane.buttons(ui)
        return pointer.hex


def _draw_route(marks: Marks, route: RouteLine) -> None:
    points = [marks.camera.centre(cell) for cell in route.path]
    width, dash = (marks.stroke * 2, 0.0) if route.taken else (marks.stroke * 1.5, marks.stroke * 4)
    shapes.polyline(marks.surface, faded(INK, 190), points, width * 2)
    shapes.arrow(marks.surface, route.colour, points, width, dash)
    marks.labels.spare_line(points, width * 2)
    marks.tag_above(route.label_at, capitalised(say(route.label)), route.colour)
