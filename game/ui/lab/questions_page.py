"""The page of the two questions: a button for each, and the answer to the one last pressed."""

from pygame import Rect

from game.lab.battles.results import Results
from game.lab.questions import telling
from game.lab.questions.asking import FEWEST_BATTLES, has_enough
from game.lab.questions.how_many import Curve, Enemy, enemies_of
from game.lab.questions.what_matters import Ranking, Worth
from game.model.message import Name
from game.ui.kit import Ui, theme
from game.ui.lab.answer_charts import cut_table, draw_curve, draw_worth
from game.ui.lab.charts import cut_cards, cut_heading, cut_note
from game.ui.lab.job import GLANCE
from game.ui.lab.map_pages import MapPages
from game.ui.lab.questions import Questions, Topic
from game.ui.lab.run import MapTest
from game.ui.mapview.marks import Marks
from game.words import capitalised, say, tr

_LIST_WIDTH, _CHART_HEIGHT = 520, 250


class QuestionsPage:
    def __init__(self, maps: MapPages) -> None:
        self._maps = maps
        self._enemy_name = ""
        self._counting = True  # which of the two answers is shown
        self._chosen = ""  # the key of the feature that was clicked
        self._pointed: Worth | None = None

    def draw(self, ui: Ui, rect: Rect, run: MapTest, results: Results) -> None:
        questions, enemies = run.questions, enemies_of(results.trial)
        enemy = self._buttons(ui, ui.cut_top(rect, 34, 10), questions, results, enemies)
        answer = questions.answer(enemy if self._counting else None)
        if isinstance(answer, Curve):
            self._curve(ui, rect, answer)
        elif isinstance(answer, Ranking):
            self._ranking(ui, rect, run, answer)
        else:
            for question in ("how_many", "what_matters"):
                ui.cut_paragraph(rect, tr(f"questions.{question}"), 15, gap=2)
                ui.cut_paragraph(rect, tr(f"questions.{question}_is"), 13, theme.MUTED, gap=14)
            cut_note(ui, rect, tr("questions.takes_time"))

    def _buttons(self, ui: Ui, row: Rect, questions: Questions, results: Results, enemies: list[Enemy]) -> Enemy | None:
        """Returns the enemy that is chosen."""
        too_few = not has_enough(results.trial, len(results.battles))
        barred = tr("questions.too_few", least=FEWEST_BATTLES) if too_few else ""

        def button(name: str, topic: Topic, counting: bool, why_not: str) -> None:
            text, answered = tr(f"questions.{name}"), questions.answer(topic) is not None
            why_not = why_not or (tr("questions.busy") if questions.running and not answered else "")
            place, shown = ui.cut_left(row, ui.button_width(text) + 16, 6), answered and counting == self._counting
            tip = "" if shown else tr(f"questions.{name}_is")  # it would lie over the answer
            if ui.button(f"questions.{name}", place, text, selected=shown, tip=tip, why_not=why_not):
                if shown or not answered:  # a first press on a half answer only shows it
                    questions.ask(results, topic)
                self._counting = counting

        enemy = next((enemy for enemy in enemies if enemy.name == self._enemy_name), enemies[0] if enemies else None)
        button("how_many", enemy, True, barred or ("" if enemy else tr("questions.no_enemy")))
        if enemy:
            options = [(each.name, tr("questions.enemy", name=Name(each.name), n=len(each.tokens))) for each in enemies]
            if (name := ui.dropdown("questions.enemy", ui.cut_left(row, 200, 28), enemy.name, options)) != enemy.name:
                self._enemy_name, self._counting = name, True
        button("what_matters", None, False, barred)
        if questions.running and questions.job:
            text = tr("labui.stop")
            place = ui.cut_right(row, ui.button_width(text, "stop"))
            if ui.button("questions.stop", place, text, "stop", style="danger", tip=tr("questions.stop_tip")):
                questions.stop()
            ui.progress(ui.inset(row, 14, 12), questions.job.share)
            ui.animate(GLANCE)
        return enemy

    def _curve(self, ui: Ui, rect: Rect, curve: Curve) -> None:
        with ui.scroll("questions.curve", rect) as area:
            cut_cards(ui, area, [telling.curve_remark(curve)])
            draw_curve(ui, ui.cut_top(area, _CHART_HEIGHT), curve)
            cut_table(ui, area, curve)
            cut_note(ui, area, tr("questions.same_plans"))

    def _ranking(self, ui: Ui, rect: Rect, run: MapTest, ranking: Ranking) -> None:
        cut_cards(ui, rect, [telling.ranking_remark(ranking)])
        self._pointed = next((worth for worth in ranking.worths if worth.factor.key == self._chosen), None)
        with ui.scroll("questions.ranking", ui.cut_left(rect, _LIST_WIDTH, 12)) as area:
            for heading, worths in telling.worth_groups(ranking):
                cut_heading(ui, area, say(heading))
                for worth in worths:
                    self._worth(ui, area, worth, telling.worth_scale(ranking))
            if ranking.skipped:
                cut_heading(ui, area, tr("questions.skipped"))
                for line in telling.skipped_lines(ranking):
                    cut_note(ui, area, say(line))
            cut_note(ui, area, tr("questions.same_plans"))
        ui.paragraph(ui.cut_bottom(rect, 52, 6), tr("questions.reading"), theme.SMALL, theme.MUTED)
        note = say(self._pointed.factor.note) if self._pointed else tr("questions.point_at")
        ui.paragraph(ui.cut_bottom(rect, 34, 6), note, theme.SMALL)
        self._maps.draw_marked(ui, rect, run, lambda marks: self._mark(marks, ranking))

    def _worth(self, ui: Ui, area: Rect, worth: Worth, scale: float) -> None:
        row, factor, real = ui.cut_top(area, 40, 1), worth.factor, worth.finding == "real"
        touch = ui.row(f"questions.factor.{factor.key}", row, factor.key == self._chosen)
        if touch.hovered:
            self._pointed = worth
        if touch.clicked:
            self._chosen = factor.key
            if factor.hexes:
                self._maps.pane.reveal(factor.hexes[len(factor.hexes) // 2])
        top, bottom = ui.rows(ui.inset(row, 6, 3), 2, 0)
        colour = telling.worth_colour(worth)
        ui.label(ui.cut_right(top, 64), say(telling.worth_figure(worth)), 13, colour, real, align="right")
        ui.label(top, capitalised(say(factor.name)), 13, bold=real, may_cut=True)
        if worth.finding != "idle":
            draw_worth(ui, ui.cut_right(bottom, 130), worth, scale)
        detail = f"{tr(f'questions.family_{factor.family}')} · {say(telling.worth_detail(worth))}"
        ui.label(bottom, capitalised(detail), 11, theme.MUTED, may_cut=True)

    def _mark(self, marks: Marks, ranking: Ranking) -> None:
        for worth in ranking.worths:
            cells, pointed = worth.factor.hexes, worth is self._pointed
            if cells and (pointed or worth.finding == "real"):
                colour = theme.ACCENT if pointed else telling.worth_colour(worth)
                marks.fill(cells, colour, 90 if pointed else 25)
                marks.outline(cells, colour, 1.6 if pointed else 0.9)
                marks.tag_above(cells[0], say(telling.worth_figure(worth)), colour)
