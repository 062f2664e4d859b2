"""The verdict, and the figures behind it."""

from msgspec.structs import replace
from pygame import Rect

from game.lab.advice.remark import Remark
from game.lab.advice.verdict import CAVEAT
from game.model.message import msg
from game.ui.kit import Ui
from game.ui.lab.charts import cut_bars, cut_cards, cut_heading, cut_note, draw_histogram
from game.ui.lab.figures import Figures
from game.ui.lab.tester import Tester
from game.words import say, tr


def draw_results(ui: Ui, rect: Rect, tester: Tester) -> None:
    run = tester.run
    waiting = [Remark("neutral", msg("labui.under_way"), msg("labui.under_way_text"))] if run.running else []
    if run.running and run.planning is not None:
        waiting = [Remark("neutral", msg("plans.choosing_title"), msg("plans.choosing_text"))]
    with ui.scroll("test.results", rect) as area:
        if tester.comparison:
            remark = tester.comparison.remark
            key = "labui.against_rival" if tester.rival else "labui.against_previous"
            cut_cards(ui, area, [replace(remark, text=msg(key, text=remark.text))])
        cut_cards(ui, area, [*run.remarks, *waiting])
        if figures := run.figures:
            for sections in ((_losses, _wins), (_outs, _rounds), (_house_rules, _escapes)):
                columns = ui.columns(area, 2, 28)
                for section, column in zip(sections, columns, strict=True):
                    section(ui, column, figures)
                ui.cut_top(area, ui.units(max(column.y for column in columns) - area.y), 0)
            cut_note(ui, area, say(CAVEAT))


def _losses(ui: Ui, area: Rect, figures: Figures) -> None:
    cut_heading(ui, area, tr("difficulty.losses"))
    cut_bars(ui, area, figures.losses)
    ui.cut_top(area, 6, 0)


def _escapes(ui: Ui, area: Rect, figures: Figures) -> None:
    if figures.escapes:
        cut_heading(ui, area, tr("lab.escaping"))
        cut_bars(ui, area, figures.escapes)


def _wins(ui: Ui, area: Rect, figures: Figures) -> None:
    cut_heading(ui, area, tr("lab.wins"))
    cut_bars(ui, area, figures.wins, 28)
    cut_note(ui, area, tr("labui.wins_note"))
    if figures.starts:
        cut_heading(ui, area, tr("lab.wins_by_start"))
        cut_bars(ui, area, figures.starts, 28)
        cut_note(ui, area, tr("report.starts_note"))


def _rounds(ui: Ui, area: Rect, figures: Figures) -> None:
    cut_heading(ui, area, tr("report.lengths"))
    draw_histogram(ui, ui.cut_top(area, 110, 0), figures.columns)
    cut_note(ui, area, say(figures.length))


def _house_rules(ui: Ui, area: Rect, figures: Figures) -> None:
    cut_heading(ui, area, tr("lab.house_rules"))
    cut_bars(ui, area, figures.incidents)
    cut_note(ui, area, tr("report.rules_note"))


def _outs(ui: Ui, area: Rect, figures: Figures) -> None:
    cut_heading(ui, area, tr("lab.going_out"))
    cut_bars(ui, area, figures.outs)
    ui.cut_top(area, 6, 0)
