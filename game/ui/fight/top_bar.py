"""The top bar: the game's menu, undo and redo, and the ways to look at the map."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.engine.commands import SetRules, StopFight
from game.ui.fight.result import choose_next_map, play_again, why_no_next_map
from game.ui.fight.ruler import Ruler
from game.ui.fight.seating import SeatingDialog
from game.ui.kit import MenuItem, Ui, theme
from game.ui.settings import SettingsDialog
from game.words import named, tr

if TYPE_CHECKING:
    from game.ui.fight.screen import FightScreen


def draw_top_bar(screen: FightScreen, ui: Ui, rect: Rect) -> None:
    play = screen.play
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0), theme.ACCENT if play.for_players else theme.BORDER)
    bar = ui.inset(rect, 8, 6)
    place = ui.cut_left(bar, ui.button_width(tr("play.menu"), "menu"), 6)
    if ui.button("fight.menu", place, tr("play.menu"), "menu"):
        ui.menu(_game_menu(screen), (place.x, place.bottom + ui.px(4)))
    _history(screen, ui, bar)
    _looks(screen, ui, bar)
    for plugin in screen.active_plugins:
        plugin.toolbar(ui, bar)
    ui.label(ui.inset(bar, 6, 0), named(play.fight.name), 15, bold=True, may_cut=True)
    if ui.key("ctrl+s"):
        screen.keeper.save_as()
    if ui.key("ctrl+e"):
        screen.keeper.export_log()


def _history(screen: FightScreen, ui: Ui, bar: Rect) -> None:
    play = screen.play
    why_not = "" if play.can_undo else tr("play.nothing_to_undo")
    if ui.button("fight.undo", ui.cut_left(bar, 32, 2), "", "undo", "ctrl+z", tip=tr("play.undo"), why_not=why_not):
        play.undo()
    why_not = "" if play.can_redo else tr("play.nothing_to_redo")
    redo = ui.button("fight.redo", ui.cut_left(bar, 32), "", "redo", "ctrl+y", tip=tr("play.redo"), why_not=why_not)
    if redo or ui.key("ctrl+shift+z"):
        play.redo()


def _looks(screen: FightScreen, ui: Ui, bar: Rect) -> None:
    def icon(id: str, name: str, key: str, tip: str, selected: bool = False) -> bool:
        return ui.button(id, ui.cut_right(bar, 32, 2), "", name, key, "flat", selected, tip=tip)

    def worded(id: str, text: str, name: str, key: str, tip: str, selected: bool = False) -> bool:
        place = ui.cut_right(bar, ui.button_width(text, name, key), 6)
        return ui.button(id, place, text, name, key, selected=selected, tip=tip)

    play, measuring = screen.play, isinstance(screen.tool, Ruler)
    if icon("fight.help", "help", "f1", tr("play.help")):
        screen.app.show_help()
    if icon("fight.log", "list", "e", tr("play.show_log"), screen.shows_log):
        screen.shows_log = not screen.shows_log
    if icon("fight.names", "grid", "n", tr("play.hex_names"), screen.map.shows_names):
        screen.map.shows_names = not screen.map.shows_names
    if icon("fight.ruler", "ruler", "u", tr("play.ruler"), measuring):
        screen.use(None if measuring else Ruler(screen))
    ui.cut_right(bar, 4, 0)
    if worded("fight.view", tr("play.players_view"), "eye", "v", tr("play.players_view_tip"), play.for_players):
        screen.show_players_view(not play.for_players)
    if worded("fight.sides", tr("play.sides"), "users", "s", tr("play.sides_tip")):
        screen.app.open(SeatingDialog(play))


def _game_menu(screen: FightScreen) -> list[MenuItem | None]:
    app, play, keeper = screen.app, screen.play, screen.keeper
    fight = play.fight
    settings = SettingsDialog(app, fight.rules, lambda rules: play.submit(SetRules(rules)))
    stop = tr("play.not_fighting") if fight.phase == "exploring" else ""
    return [
        MenuItem("menu.save", tr("play.save_as"), keeper.save_as, "save", "ctrl+s"),
        MenuItem("menu.export", tr("play.export_log"), keeper.export_log, "export", "ctrl+e"),
        None,
        MenuItem("menu.stop", tr("play.stop_fight"), partial(play.submit, StopFight()), "stop", why_not=stop),
        MenuItem("menu.again", tr("play.play_again"), partial(_confirm_again, screen), "refresh"),
        MenuItem(
            "menu.next", tr("play.next_map"), partial(choose_next_map, screen), "map", why_not=why_no_next_map(fight)
        ),
        None,
        *(item for plugin in screen.active_plugins for item in plugin.game_menu()),
        None,
        MenuItem("menu.settings", tr("play.settings"), partial(app.open, settings), "settings"),
        MenuItem("menu.help", tr("play.help"), app.show_help, "help", "f1"),
        None,
        MenuItem("menu.leave", screen.leave_text(), app.back, "home"),
    ]


def _confirm_again(screen: FightScreen) -> None:
    title = tr("play.play_again")
    screen.app.confirm(title, tr("play.again_question"), title, partial(play_again, screen))
