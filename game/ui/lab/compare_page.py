"""This test beside the previous one, another map's, or this map's under other rules."""

from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.files.formats.rulesets import read_rules
from game.lab.advice.compare import Comparison
from game.ui.dialogs.chooser import FileChooser, date_text
from game.ui.dialogs.maps import MapPicker
from game.ui.kit import Ui, theme
from game.ui.lab.charts import cut_cards, cut_heading, cut_note
from game.ui.lab.run import MapTest, Version
from game.ui.lab.tester import Tester
from game.ui.shell.opening import open_map
from game.words import named, say, tr

_WEIGHTS = (3.2, 1, 1, 1.2, 2.2)


def label_of(tester: Tester, run: MapTest) -> str:
    if run is not tester.run and tester.rival is None and tester.previous:
        return tr("labui.previous_of", date=date_text(tester.previous.started))
    return run.version.label


def draw_comparison(ui: Ui, rect: Rect, tester: Tester) -> None:
    _choices(ui, ui.cut_top(rect, theme.ROW, 12), tester)
    other = tester.other
    with ui.scroll("test.comparison", rect) as area:
        if tester.comparison is None or other is None:
            ui.cut_paragraph(area, _why_none(tester), colour=theme.MUTED)
            return
        for letter, run, cell in zip("AB", (other, tester.run), ui.columns(ui.cut_top(area, 24), 2), strict=True):
            ui.label(ui.cut_left(cell, 16, 4), letter, theme.HEADING, theme.ACCENT, True)
            ui.label(
                cell, " · ".join(filter(None, (named(run.version.scenario.name), label_of(tester, run)))), may_cut=True
            )
        cut_cards(ui, area, [tester.comparison.remark])
        table, changed = ui.columns(area, [2, 1], 28)
        _table(ui, table, tester.comparison)
        cut_heading(ui, changed, tr("report.changed"))
        for change in tester.changes:
            ui.cut_paragraph(changed, say(change), 13)
        ui.cut_top(area, ui.units(max(table.y, changed.y) - area.y), 0)


def _why_none(tester: Tester) -> str:
    if tester.rival is None and tester.previous is None:
        return tr("labui.nothing_to_compare")
    if tester.active:
        return tr("labui.comparison_follows")
    refusal = tester.run.refusal or (tester.other and tester.other.refusal)
    return tr("labui.cannot_compare", why=refusal) if refusal else tr("labui.comparison_stopped")


def _choices(ui: Ui, row: Rect, tester: Tester) -> None:
    app, version, rival = tester.app, tester.run.version, tester.rival

    def button(id: str, text: str, icon: str, selected: bool, why_not: str = "") -> bool:
        return ui.button(
            id, ui.cut_left(row, ui.button_width(text, icon)), text, icon, selected=selected, why_not=why_not
        )

    def take_map(path: Path) -> None:
        rules = version.rules
        open_map(app, path, rules, lambda scenario: tester.compare_with(Version(scenario, rules, path, path.name)))

    def take_rules(path: Path) -> None:
        tester.compare_with(replace(version, rules=read_rules(path), label=path.name))

    text = tr("labui.compare_with")
    ui.label(ui.cut_left(row, ui.units(ui.text_width(text)) + 6), text, colour=theme.MUTED)
    why_not = "" if tester.previous or rival else tr("labui.no_previous")
    if button("compare.previous", tr("labui.previous"), "clock", rival is None, why_not):
        tester.compare_with(None)
    if button("compare.map", tr("labui.other_map"), "map", rival is not None and not tester.compares_rules):
        app.open(MapPicker(app, tr("labui.choose_other_map"), take_map))
    if button("compare.rules", tr("labui.other_rules"), "settings", tester.compares_rules):
        app.open(FileChooser(app, tr("labui.choose_other_rules"), take_rules))


def _table(ui: Ui, area: Rect, comparison: Comparison) -> None:
    heads = ("", "A", "B", tr("report.change"), tr("report.larger"))
    for text, cell in zip(heads, ui.columns(ui.inset(ui.cut_top(area, 24, 2), 8, 0), _WEIGHTS), strict=True):
        ui.label(cell, text, theme.SMALL, theme.MUTED, True, "right")
    for place, each in enumerate(comparison.differences):
        row = ui.cut_top(area, 25, 0)
        if place % 2 == 0:
            ui.box(row, theme.PANEL, None, 3)
        figures = (say(each.what), say(each.first), say(each.second), say(each.change))
        texts = (*figures, tr("report.yes") if each.real else tr("report.no"))
        for column, (text, cell) in enumerate(zip(texts, ui.columns(ui.inset(row, 8, 0), _WEIGHTS), strict=True)):
            colour = theme.TEXT if column < 3 else theme.ACCENT if each.real else theme.MUTED
            ui.label(cell, text, 13, colour, each.real, "right" if column else "left")
    cut_note(ui, area, tr("labui.table_note"))
