"""The editor's top bar, its column of tools and its status line."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.draw.countdowns import hazard_text
from game.editing.decks import heights_of
from game.model.board import Light
from game.rules.hazards import hazards_at
from game.space.layout import layout_of
from game.ui.dialogs.handouts import HANDOUTS_KEY, HandoutsDialog
from game.ui.dialogs.settings import SettingsDialog
from game.ui.editor.actions import edit_items
from game.ui.editor.bench import Bench
from game.ui.editor.decks import deck_items
from game.ui.editor.exporting import EXPORT_KEY
from game.ui.editor.filing import Filing
from game.ui.editor.players import ask_for_players
from game.ui.editor.properties import PropertiesDialog
from game.ui.editor.toolbox import Toolbox
from game.ui.kit import MenuItem, Ui, theme
from game.ui.shell.routes import PLAY_TEST_KEY
from game.words import capitalised, named, tr

_LEAST_NAME = 60  # width that the map's name keeps in a crowded bar


def draw_top_bar(toolbox: Toolbox, filing: Filing, play_test: Callable[[], None], ui: Ui, rect: Rect) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0))
    bar = ui.inset(rect, 8, 6)
    _menus(toolbox, filing, ui, bar)
    _history(toolbox, ui, bar)
    if ui.button("editor.help", ui.cut_right(bar, 32, 6), "", "help", "f1", "flat", tip=tr("editor.help")):
        toolbox.bench.app.show_help()
    text = tr("editor.play_test")
    place = ui.cut_right(bar, ui.button_width(text, "play", PLAY_TEST_KEY))
    if ui.button("editor.play", place, text, "play", PLAY_TEST_KEY, "primary", tip=tr("editor.play_test_tip")):
        play_test()
    for plugin in toolbox.bench.plugins:
        plugin.toolbar(ui, bar)
    _name(toolbox.bench, ui, bar)


def _menus(toolbox: Toolbox, filing: Filing, ui: Ui, bar: Rect) -> None:
    bench, app = toolbox.bench, toolbox.bench.app
    lift = MenuItem("decks.lift", tr("decks.lay_lift"), lambda: toolbox.use(toolbox.lift), "lift")

    def prepare() -> None:
        handouts = bench.scenario.handouts
        app.open(HandoutsDialog(app, handouts, lambda kept: bench.commit(replace(bench.scenario, handouts=kept))))

    place = ui.cut_left(bar, ui.button_width(tr("editor.menu"), "menu"), 6)
    if ui.button("editor.menu", place, tr("editor.menu"), "menu"):
        items = [
            *filing.items(),
            None,
            MenuItem("editor.edit", tr("editor.edit"), icon="scissors", items=edit_items(bench)),
            MenuItem("editor.decks", tr("decks.menu"), icon="decks", items=[*deck_items(bench), None, lift]),
            MenuItem("editor.handouts", tr("handouts.menu"), prepare, "picture", HANDOUTS_KEY),
            MenuItem("editor.settings", tr("editor.settings"), lambda: app.open(SettingsDialog(app)), "language"),
            None,
            MenuItem("editor.leave", tr("editor.leave"), app.back, "home"),
        ]
        ui.menu(items, (place.x, place.bottom + ui.px(4)))
    if ui.button("editor.save", ui.cut_left(bar, 32), "", "save", "ctrl+s", tip=tr("editor.save")):
        filing.save()
    if ui.key(HANDOUTS_KEY):
        prepare()
    if ui.key(EXPORT_KEY):
        filing.export()
    for chord, action in (("ctrl+n", filing.new), ("ctrl+o", filing.choose), ("ctrl+shift+s", filing.save_as)):
        if ui.key(chord):
            action()


def _history(toolbox: Toolbox, ui: Ui, bar: Rect) -> None:
    history = toolbox.bench.document.history
    why_not = "" if history.can_undo else tr("editor.nothing_to_undo")
    if ui.button("editor.undo", ui.cut_left(bar, 32, 2), "", "undo", "ctrl+z", tip=tr("editor.undo"), why_not=why_not):
        history.undo()
        toolbox.start_afresh()
    why_not = "" if history.can_redo else tr("editor.nothing_to_redo")
    redo = ui.button("editor.redo", ui.cut_left(bar, 32), "", "redo", "ctrl+y", tip=tr("editor.redo"), why_not=why_not)
    if redo or ui.key("ctrl+shift+z"):
        history.redo()
        toolbox.start_afresh()


def _players(bench: Bench, ui: Ui, bar: Rect) -> None:
    """Always in sight, as the table and the verdict depend on it."""
    side = bench.scenario.players
    text = tr("seat.players_are", side=capitalised(named(side))) if side else tr("seat.players_to_choose")
    place = ui.cut_left(bar, min(ui.button_width(text, "users"), 190), 14)
    if ui.button("editor.players", place, text, "users" if side else "warning", tip=tr("editor.players_tip")):
        ask_for_players(bench)


def _name(bench: Bench, ui: Ui, bar: Rect) -> None:
    text = tr("editor.properties")
    document, name = bench.document, named(bench.scenario.name)
    place = ui.cut_left(bar, ui.button_width(text, "settings"), 6)
    if ui.button("editor.properties", place, text, "settings", tip=tr("editor.properties_tip")) or ui.key("p"):
        bench.app.open(PropertiesDialog(bench.scenario, bench.commit_reframed))
    _players(bench, ui, bar)
    state = tr("editor.modified") if document.modified else tr("editor.read_only") if document.read_only else ""
    name_width, room = ui.units(ui.text_width(name, 15, True)) + 2, ui.units(bar.w) - 10
    state_width = ui.units(ui.text_width(state, theme.SMALL)) + 2
    # The state shrinks to an icon rather than leave nothing of the name.
    in_words = not state or room - state_width >= min(name_width, _LEAST_NAME)
    title = ui.cut_left(bar, min(name_width, room - (state_width if in_words else 16)), 10)
    ui.label(title, name, 15, bold=True, may_cut=True)
    ui.tooltip(title, str(document.path or ""))
    ink = theme.WARNING if document.modified else theme.MUTED
    if in_words:
        ui.label(bar, state, theme.SMALL, ink)
    else:
        ui.icon(place := ui.cut_left(bar, 16, 0), "save" if document.modified else "lock", ink)
        ui.tooltip(place, state)


def draw_tools(toolbox: Toolbox, ui: Ui, rect: Rect) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    tools = toolbox.in_the_column
    column = ui.cut_top(ui.inset(rect, 5, 6), 56 * len(tools))
    for tool, place in zip(tools, ui.rows(column, len(tools), 2), strict=True):
        chosen = tool is toolbox.tool
        if ui.button(f"tool.{tool.id}", place, tool.name(), tool.icon, tool.key, "flat", chosen, stacked=True):
            toolbox.use(tool)


def draw_status(toolbox: Toolbox, ui: Ui, rect: Rect) -> None:
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.y, rect.w, 0))
    line, bench = ui.inset(rect, 12, 0), toolbox.bench
    grid, cell = bench.grid, bench.hovered
    if cell is None or cell not in grid:
        place = tr("editor.map_size", columns=grid.columns, rows=heights_of(grid)[bench.deck])
    else:
        terrain, light = layout_of(bench.board, bench.rules).terrain_at(cell), Light(bench.view.light[grid.index(cell)])
        hazards = map(hazard_text, hazards_at(bench.board.hazards, cell))
        place = " · ".join([cell.name, *([named(terrain.name)] if terrain else []), *hazards, named(light.word)])
    ui.label(ui.cut_right(line, 240), place, 13, theme.MUTED, align="right", may_cut=True)
    ui.icon(ui.cut_left(line, 16), "info", theme.ACCENT)
    ui.label(line, toolbox.tool.hint(), 13)
