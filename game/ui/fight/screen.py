"""The screen on which a fight is played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files.exporters.journal import this_evening
from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.session.foresight import Foresight
from game.session.history import Session
from game.session.play import Play
from game.ui.fight import actions
from game.ui.fight.action_bar import ActionBar
from game.ui.fight.campaign.party import PARTY_KEY, PartyPage
from game.ui.fight.desk import Desk, FightPlugins
from game.ui.fight.hud import draw_hud
from game.ui.fight.keeping import Keeper
from game.ui.fight.log_panel import LogPanel
from game.ui.fight.map_view import FightMap
from game.ui.fight.odds_panel import draw_odds
from game.ui.fight.prompts import QuestionPrompt
from game.ui.fight.result import ResultDialog
from game.ui.fight.roster import draw_roster
from game.ui.fight.still import Still
from game.ui.fight.strip import draw_strip
from game.ui.fight.thinking import Thinker
from game.ui.fight.top_bar import draw_top_bar
from game.ui.kit import Ui, theme
from game.ui.mapview.plugin import Plugin
from game.ui.shell.backdrop import backdrop
from game.ui.shell.base import Shell
from game.ui.shell.screen import Screen
from game.words import named, tr

TOP_BAR, ACTION_BAR, ROSTER, LOG, RAIL = 44, 74, 224, 268, 70
ODDS = 300  # the usual height of their panel, at most


class FightScreen(Screen):
    """`source` is the save that the session came from. Without `autosave`, nothing is written unless asked for."""

    fills_window = True
    manual_page = "playing"

    def __init__(
        self, app: Shell, session: Session, source: Path | None = None, *, plugins: FightPlugins, autosave: bool = True
    ) -> None:
        self.app = app
        backdrop.cache_clear()  # as large as the window, and not needed for hours
        self.play = Play(session, Thinker())
        self.keeper = Keeper(app, self.play, source, autosave)
        session.today = this_evening
        session.listeners.append(self._follow_journeys)
        self._plugin_makers = plugins
        self._actions = ActionBar(self.play)
        self._log = LogPanel(self.play)
        self._foresight = Foresight()
        self._prompt: QuestionPrompt | None = None
        fight = session.fight
        has_table = any(companion.window for companion in app.companions)  # then the bots play for a game master
        if source is not None and session.seating.is_solo(fight) and not (fight.players_guessed or has_table):
            self.play.sit(self.play.players)  # A solo game must not open on its secrets.
        # A play-test or a replay asks only when the players' view is called for.
        self._asks_for_players = autosave and fight.players_guessed and bool(fight.tokens)
        self._lay_the_desk()

    def _lay_the_desk(self) -> None:
        """All that belongs to one map: the camera, the tools, the table's feed."""
        self._place = self.play.session.campaign.here
        self._last_seen: Fight = self.play.fight
        self._stills = {name: Still() for name in ("roster", "log", "actions", "top", "rail")}
        self.desk = Desk(self.app, self, self.play, self.keeper)
        self.pane = self.desk.pane
        self.map = FightMap(self.desk)
        self.desk.plugins = [make(self.desk) for make in self._plugin_makers]

    def _follow_journeys(self, _first_new: int) -> None:
        if self.play.session.campaign.here != self._place:
            old = self.desk
            old.tool = None
            for plugin in old.plugins:
                plugin.closed()
            self.play.forget_the_map()
            self._lay_the_desk()
            self.desk.shows_log, self.desk.shows_names = old.shows_log, old.shows_names
            self.app.redraw()

    def draw(self, ui: Ui) -> None:
        self._keep_time(ui)
        if any(plugin.covers_screen(ui) for plugin in self.desk.active_plugins):
            return
        if self.play.notice and ui.key("escape"):
            self.play.dismiss()
        if self.desk.tool is None and self.play.can_take_back and ui.key("backspace"):
            self.play.take_back()
        self.desk.targets.read_keys(ui)
        area = ui.rect
        top, left = ui.cut_top(area, TOP_BAR, 0), ui.cut_left(area, ROSTER, 0)
        bottom = ui.cut_bottom(area, ACTION_BAR, 0)
        for plugin in self.desk.active_plugins:
            plugin.beside_map(ui, area)
        right = ui.cut_right(area, LOG, 0) if self.desk.shows_log else None
        railed = any(type(plugin).rail is not Plugin.rail for plugin in self.desk.active_plugins)
        rail = ui.cut_left(area, RAIL, 0) if railed else None
        middle = area.copy()
        for plugin in self.desk.active_plugins:
            plugin.above_map(ui, area)
        self.map.draw(ui, area)
        if rail:
            self._stills["rail"].draw(ui, rail, self._buttons_state(), self._draw_rail)
        with ui.clipped(middle):
            self._over_the_map(ui, ui.inset(area, 8))
        self._right_column(ui, right or self._for_the_odds(ui, Rect(middle.topleft, (top.right - middle.x, middle.h))))
        self.map.write_labels(ui)
        self._left_column(ui, left)
        self.draw_actions(ui, bottom)
        if self.play.stance.mode != "auto":
            self.desk.tool = None
        self._stills["top"].draw(ui, top, self._buttons_state(), partial(draw_top_bar, self.desk))
        self._ask()

    def between_frames(self) -> None:
        self._foresight.go_on(self.play.fight, self.play.intent)

    def _buttons_state(self) -> object:
        """All that the top bar and the rail show."""
        play, plugins = self.play, [(plugin, plugin.buttons_state()) for plugin in self.desk.active_plugins]
        history = play.session.position, len(play.session.steps), play.session.seating
        return play.options(), history, self.desk.tool, self.desk.shows_log, self.desk.shows_names, plugins

    def _draw_rail(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.BACKGROUND, None, 0)
        rail = ui.inset(rect, 4)
        for plugin in self.desk.active_plugins:
            plugin.rail(ui, rail)

    def draw_actions(self, ui: Ui, rect: Rect) -> None:
        self._stills["actions"].draw(ui, rect, self.play.options(), self._actions.draw)

    def draw_hints(self, ui: Ui, free: Rect) -> None:
        draw_strip(self.desk, ui, free)

    def _keep_time(self, ui: Ui) -> None:
        bots_wait = not ui.listening or self.desk.chore is not None
        if ui.painting and (wait := self.play.tick(ui.now, bots_wait)) is not None:
            ui.animate(wait)
        self.keeper.watch()

    def _over_the_map(self, ui: Ui, free: Rect) -> None:
        if self.desk.tool:
            self.desk.tool.options(ui, free)
        for plugin in self.desk.active_plugins:
            plugin.panel(ui, free)
        corner = self.pane.place_for_buttons(ui, Rect(free.x, free.y - ui.px(10), free.w + ui.px(10), ui.px(54)))
        along_the_top = [corner.move(-step * corner.w, 0).clamp(free.union(corner)) for step in range(4)]
        self.pane.buttons(ui, self.desk.plates.choose(ui, "zoom", along_the_top, passing=False, held=True))
        self.draw_hints(ui, free)
        draw_hud(self.desk, ui, free)
        self.keeper.draw_progress(ui, free)

    def _for_the_odds(self, ui: Ui, area: Rect) -> Rect:
        """A corner for the odds to float in, clear of the action. Under the mouse, they would take its click."""
        lower = ui.cut_bottom(area.copy(), min(ODDS, ui.units(area.h)), 0)
        columns = [cut(band.copy(), LOG, 0) for band in (area, lower) for cut in (ui.cut_right, ui.cut_left)]
        columns = [column for column in columns if not column.collidepoint(ui.mouse)] or columns
        return columns[self.desk.plates.clearest(ui, [Rect(each.topleft, (each.w, lower.h)) for each in columns])]

    def _right_column(self, ui: Ui, rect: Rect) -> None:
        play = self.play
        preview = play.intent.preview if play.intent else None

        def draw(ui: Ui, rect: Rect) -> None:
            if self.desk.shows_log:
                ui.panel(rect, theme.BACKGROUND, None, 0)
            column = ui.inset(rect, 8)
            if preview:
                draw_odds(ui, column, play.view, preview)
            if self.desk.shows_log:
                self._log.draw(ui, column)

        if self.desk.shows_log:
            self._stills["log"].draw(ui, rect, (play.options(), id(preview)), draw)
        else:
            draw(ui, rect)

    def _left_column(self, ui: Ui, rect: Rect) -> None:
        play, token = self.play, self.desk.inspected()
        wounds = [play.timeline.state(each) for each in play.view.fight.tokens] if play.timeline.playing else None

        def draw(ui: Ui, rect: Rect) -> None:
            if (pointed_at := draw_roster(self.desk, ui, rect)) != self.desk.pointed_at:
                self.desk.pointed_at = pointed_at
                ui.animate()  # its card and its ring were drawn before the rows

        self._stills["roster"].draw(ui, rect, (play.options(), play.session.seating, token and token.id, wounds), draw)

    def _ask(self) -> None:
        """Open the dialog that the state calls for: the players' side, a die to enter, or the result."""
        play = self.play
        if self._asks_for_players:
            self._asks_for_players = False
            self.desk.ask_for_players()
        if play.session.pending and (self._prompt is None or self._prompt.is_closed):
            self._prompt = QuestionPrompt(play)
            self.app.open(self._prompt)
        if play.fight is not self._last_seen and not play.timeline.playing:
            if self._last_seen.phase != "over":
                self.show_result()
            self._last_seen = play.fight

    def show_result(self) -> None:
        if result := self.play.fight.result:
            self.app.open(ResultDialog(self.desk, result))

    def start_over(self, session: Session) -> None:
        """Another session takes this one's place, seen in the same way."""

        def start() -> None:
            following = FightScreen(
                self.app, session, plugins=self._plugin_makers, autosave=self.keeper.autosaver is not None
            )
            following.desk.show_players_view(not self.play.seat.is_game_master)
            self.app.replace(following)  # first, so that a panel in the log's place gives it back
            following.desk.shows_log, following.desk.shows_names = self.desk.shows_log, self.desk.shows_names

        self.ask_to_leave(start)

    def leave_text(self) -> str:
        return tr("play.to_menu") if self.keeper.autosaver else tr("play.leave")

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        for dialog in self.app.dialogs:
            if isinstance(dialog, PartyPage):
                dialog.keep()
        self.keeper.ask_to_leave(leave)

    def title(self) -> str:
        return named(self.play.fight.name)

    def ruleset(self) -> Ruleset:
        return self.play.fight.rules

    def controls(self) -> list[tuple[str, str]]:
        own = [
            (tr("play.gesture_hex"), tr("play.does_move")),
            (tr("play.gesture_enemy"), tr("play.does_attack")),
            (tr("play.gesture_door"), tr("play.does_door")),
            (tr("hands.gesture"), tr("hands.does")),
            (tr("play.gesture_log"), tr("play.does_go_back")),
            *actions.controls(),
            ("enter", tr("play.does_enter")),
            ("tab", tr("play.does_tab")),
            ("escape", tr("play.does_escape")),
            ("ctrl+z", tr("play.undo")),
            ("ctrl+y", tr("play.redo")),
            ("backspace", tr("dice.take_back_help")),
            ("ctrl+s", tr("play.save_as")),
            ("ctrl+e", tr("play.export_log")),
            (PARTY_KEY, tr("campaign.party_help")),
            ("s", tr("play.sides_title")),
            ("v", tr("play.players_view")),
            ("u", tr("play.ruler")),
            (tr("handouts.ruler_gesture"), tr("handouts.ruler_help")),
            ("n", tr("play.hex_names")),
            ("e", tr("play.show_log")),
        ]
        return [*own, *(control for plugin in self.desk.plugins for control in plugin.controls())]

    def dropped(self, path: Path) -> bool:
        return any(plugin.dropped(path) for plugin in self.desk.active_plugins)

    def rescue(self) -> Path | None:
        return self.keeper.rescue()

    def closed(self) -> None:
        for plugin in self.desk.plugins:
            plugin.closed()
        self.play.session.listeners.remove(self._follow_journeys)
        self.keeper.close()
