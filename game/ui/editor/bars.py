"""The editor's top bar, its column of tools and its status line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect

from game.grid.hexes import Hex
from game.model.board import Light
from game.space.layout import layout_of
from game.ui.editor import playtest
from game.ui.editor.actions import edit_items
from game.ui.editor.properties import PropertiesDialog
from game.ui.kit import MenuItem, Ui, theme
from game.ui.settings import SettingsDialog
from game.words import named, tr

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


def draw_top_bar(screen: EditorScreen, ui: Ui, rect: Rect) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0))
    bar = ui.inset(rect, 8, 6)
    _menus(screen, ui, bar)
    _history(screen, ui, bar)
    if ui.button("editor.help", ui.cut_right(bar, 32, 6), "", "help", "f1", "flat", tip=tr("editor.help")):
        screen.app.show_help()
    text = tr("editor.play_test")
    place = ui.cut_right(bar, ui.button_width(text, "play", playtest.KEY))
    if ui.button("editor.play", place, text, "play", playtest.KEY, "primary", tip=tr("editor.play_test_tip")):
        screen.play_test()
    for plugin in screen.plugins:
        plugin.toolbar(ui, bar)
    _name(screen, ui, bar)


def _menus(screen: EditorScreen, ui: Ui, bar: Rect) -> None:
    app, filing = screen.app, screen.filing
    place = ui.cut_left(bar, ui.button_width(tr("editor.menu"), "menu"), 6)
    if ui.button("editor.menu", place, tr("editor.menu"), "menu"):
        items = [
            *filing.items(),
            None,
            MenuItem("editor.edit", tr("editor.edit"), icon="scissors", items=edit_items(screen.bench)),
            MenuItem("editor.settings", tr("editor.settings"), lambda: app.open(SettingsDialog(app)), "language"),
            None,
            MenuItem("editor.leave", tr("editor.leave"), app.back, "home"),
        ]
        ui.menu(items, (place.x, place.bottom + ui.px(4)))
    if ui.button("editor.save", ui.cut_left(bar, 32), "", "save", "ctrl+s", tip=tr("editor.save")):
        filing.save()
    for chord, action in (("ctrl+n", filing.new), ("ctrl+o", filing.choose), ("ctrl+shift+s", filing.save_as)):
        if ui.key(chord):
            action()


def _history(screen: EditorScreen, ui: Ui, bar: Rect) -> None:
    history = screen.bench.document.history
    why_not = "" if history.can_undo else tr("editor.nothing_to_undo")
    if ui.button("editor.undo", ui.cut_left(bar, 32, 2), "", "undo", "ctrl+z", tip=tr("editor.undo"), why_not=why_not):
        history.undo()
        screen.start_afresh()
    why_not = "" if history.can_redo else tr("editor.nothing_to_redo")
    redo = ui.button("editor.redo", ui.cut_left(bar, 32), "", "redo", "ctrl+y", tip=tr("editor.redo"), why_not=why_not)
    if redo or ui.key("ctrl+shift+z"):
        history.redo()
        screen.start_afresh()


def _name(screen: EditorScreen, ui: Ui, bar: Rect) -> None:
    bench, text = screen.bench, tr("editor.properties")
    document, name = bench.document, named(bench.scenario.name)
    place = ui.cut_left(bar, ui.button_width(text, "settings"), 14)
    if ui.button("editor.properties", place, text, "settings", tip=tr("editor.properties_tip")) or ui.key("p"):
        screen.app.open(PropertiesDialog(bench.scenario, bench.commit_reframed))
    state = tr("editor.modified") if document.modified else tr("editor.read_only") if document.read_only else ""
    state_width = ui.units(ui.text_width(state, theme.SMALL)) + 2
    title = ui.cut_left(bar, min(ui.units(ui.text_width(name, 15, True)) + 2, ui.units(bar.w) - state_width - 10), 10)
    ui.label(title, name, 15, bold=True, may_cut=True)
    ui.tooltip(title, str(document.path or ""))
    ui.label(bar, state, theme.SMALL, theme.WARNING if document.modified else theme.MUTED)


def draw_tools(screen: EditorScreen, ui: Ui, rect: Rect) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    column = ui.cut_top(ui.inset(rect, 5, 6), 56 * len(screen.tools))
    for tool, place in zip(screen.tools, ui.rows(column, len(screen.tools), 2), strict=True):
        chosen = tool is screen.tool
        if ui.button(f"tool.{tool.id}", place, tool.name(), tool.icon, tool.key, "flat", chosen, stacked=True):
            screen.use(tool)


def draw_status(screen: EditorScreen, ui: Ui, rect: Rect, cell: Hex | None) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.y, rect.w, 0))
    line, bench = ui.inset(rect, 12, 0), screen.bench
    grid = bench.board.grid
    if cell is None or cell not in grid:
        place = tr("editor.map_size", columns=grid.columns, rows=grid.rows)
    else:
        terrain, light = layout_of(bench.board, bench.rules).terrain_at(cell), Light(bench.view.light[grid.index(cell)])
        place = " · ".join([cell.name, *([named(terrain.name)] if terrain else []), named(light.word)])
    ui.label(ui.cut_right(line, 240), place, 13, theme.MUTED, align="right", may_cut=True)
    ui.icon(ui.cut_left(line, 16), "info", theme.ACCENT)
    ui.label(line, screen.tool.hint(), 13)
