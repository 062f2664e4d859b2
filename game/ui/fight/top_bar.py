"""The top bar: the game's menu, undo and redo, and the ways to look at the map."""

from functools import partial

from pygame import Rect

from game.engine.commands import SetRules, StopFight
from game.ui.dialogs.settings import SettingsDialog
from game.ui.fight.campaign.journal import open_journal
from game.ui.fight.campaign.party import PARTY_KEY, open_party
from game.ui.fight.campaign.travel import choose_destination, why_no_travel
from game.ui.fight.desk import Desk
from game.ui.fight.result import play_again
from game.ui.fight.ruler import Ruler
from game.ui.fight.seating import SeatingDialog
from game.ui.kit import MenuItem, Ui, theme
from game.words import named, tr


def draw_top_bar(desk: Desk, ui: Ui, rect: Rect) -> None:
    play = desk.play
    ui.panel(rect, theme.BACKGROUND, None, 0)
    ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0), theme.BORDER if play.seat.is_game_master else theme.ACCENT)
    bar = ui.inset(rect, 8, 6)
    place = ui.cut_left(bar, ui.button_width(tr("play.menu"), "menu"), 6)
    if ui.button("fight.menu", place, tr("play.menu"), "menu"):
        ui.menu(_game_menu(desk), (place.x, place.bottom + ui.px(4)))
    _history(desk, ui, bar)
    _looks(desk, ui, bar)
    for plugin in desk.active_plugins:
        plugin.toolbar(ui, bar)
    ui.label(ui.inset(bar, 6, 0), named(play.fight.name), 15, bold=True, may_cut=True)
    if ui.key("ctrl+s"):
        desk.keeper.save_as()
    if ui.key("ctrl+e"):
        desk.keeper.export_log()
    if ui.key(PARTY_KEY):
        open_party(desk)


def _history(desk: Desk, ui: Ui, bar: Rect) -> None:
    play = desk.play
    why_not = "" if play.seat.can_undo else tr("play.nothing_to_undo")
    if ui.button("fight.undo", ui.cut_left(bar, 32, 2), "", "undo", "ctrl+z", tip=tr("play.undo"), why_not=why_not):
        play.undo()
    why_not = "" if play.seat.can_redo else tr("play.nothing_to_redo")
    redo = ui.button("fight.redo", ui.cut_left(bar, 32), "", "redo", "ctrl+y", tip=tr("play.redo"), why_not=why_not)
    if redo or ui.key("ctrl+shift+z"):
        play.redo()


def _looks(desk: Desk, ui: Ui, bar: Rect) -> None:
    def icon(id: str, name: str, key: str, tip: str, selected: bool = False) -> bool:
        return ui.button(id, ui.cut_right(bar, 32, 2), "", name, key, "flat", selected, tip=tip)

    def worded(id: str, text: str, name: str, key: str, tip: str, selected: bool = False) -> bool:
        place = ui.cut_right(bar, ui.button_width(text, name, key), 6)
        return ui.button(id, place, text, name, key, selected=selected, tip=tip)

    play, measuring = desk.play, isinstance(desk.tool, Ruler)
    if icon("fight.help", "help", "f1", tr("play.help")):
        desk.app.show_help()
    if icon("fight.log", "list", "e", tr("play.show_log"), desk.shows_log):
        desk.shows_log = not desk.shows_log
    if icon("fight.names", "grid", "n", tr("play.hex_names"), desk.shows_names):
        desk.shows_names = not desk.shows_names
    if icon("fight.ruler", "ruler", "u", tr("play.ruler"), measuring):
        desk.use(None if measuring else Ruler(desk))
    ui.cut_right(bar, 4, 0)
    shown = play.seat is play.players
    if worded("fight.view", tr("play.players_view"), "eye", "v", tr("play.players_view_tip"), shown):
        desk.show_players_view(not shown)
    if worded("fight.sides", tr("play.sides"), "users", "s", tr("play.sides_tip")):
        desk.app.open(SeatingDialog(play))


def _game_menu(desk: Desk) -> list[MenuItem | None]:
    app, play, keeper = desk.app, desk.play, desk.keeper
    fight = play.fight
    settings = SettingsDialog(app, fight.rules, lambda rules: play.host(SetRules(rules)))
    not_the_gm = "" if play.seat.is_game_master else tr("seat.only_the_gm")
    stop = tr("play.not_fighting") if fight.phase == "exploring" else ""
    return [
        MenuItem("menu.save", tr("play.save_as"), keeper.save_as, "save", "ctrl+s"),
        MenuItem("menu.export", tr("play.export_log"), keeper.export_log, "export", "ctrl+e"),
        None,
        MenuItem("menu.players", tr("seat.players_menu"), desk.ask_for_players, "users", why_not=not_the_gm),
        MenuItem("menu.stop", tr("play.stop_fight"), partial(play.host, StopFight()), "stop", why_not=stop),
        MenuItem("menu.again", tr("play.play_again"), partial(_confirm_again, desk), "refresh"),
        None,
        MenuItem("menu.party", tr("campaign.party"), partial(open_party, desk), "heart", PARTY_KEY),
        MenuItem(
            "menu.travel", tr("campaign.travel"), partial(choose_destination, desk), "map", why_not=why_no_travel(desk)
        ),
        MenuItem("menu.journal", tr("campaign.journal"), partial(open_journal, desk), "file"),
        None,
        *(item for plugin in desk.active_plugins for item in plugin.game_menu()),
        None,
        MenuItem("menu.settings", tr("play.settings"), partial(app.open, settings), "settings"),
        MenuItem("menu.help", tr("play.help"), app.show_help, "help", "f1"),
        None,
        MenuItem("menu.leave", desk.screen.leave_text(), app.back, "home"),
    ]


def _confirm_again(desk: Desk) -> None:
    title = tr("play.play_again")
    desk.app.confirm(title, tr("play.again_question"), title, partial(play_again, desk))
