"""The screen on which a fight is played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from pygame import Rect

from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.session.history import Session
from game.ui.app import App
from game.ui.fight import actions
from game.ui.fight.action_bar import ActionBar
from game.ui.fight.camera_work import CameraWork
from game.ui.fight.hud import draw_hud
from game.ui.fight.keeping import Keeper
from game.ui.fight.log_panel import LogPanel
from game.ui.fight.map_view import MapView
from game.ui.fight.odds_panel import draw_odds
from game.ui.fight.play import Play
from game.ui.fight.plugin import Plugin, Tool
from game.ui.fight.plugins import PLUGINS
from game.ui.fight.prompts import QuestionPrompt
from game.ui.fight.result import ResultDialog
from game.ui.fight.roster import draw_roster
from game.ui.fight.seating import solo_seating
from game.ui.fight.still import Still
from game.ui.fight.strip import draw_strip
from game.ui.fight.targets import TargetCycle
from game.ui.fight.top_bar import draw_top_bar
from game.ui.kit import Choice, Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import MapPane
from game.ui.screen import Screen
from game.words import named, tr

P = TypeVar("P", bound=Plugin)

TOP_BAR, ACTION_BAR, ROSTER, LOG, RAIL = 44, 74, 224, 268, 70


class FightScreen(Screen):
    """`source` is the save that the session came from. Without `autosave`, nothing is written unless asked for."""

    fills_window = True

    def __init__(self, app: App, session: Session, source: Path | None = None, *, autosave: bool = True) -> None:
        super().__init__(app)
        self.play = Play(session)
        self.pane = MapPane()
        self.keeper = Keeper(app, self.play, source, autosave)
        self.camera_work = CameraWork(self.play, self.pane)
        self.targets = TargetCycle(self.play, self.camera_work)
        self.map = MapView(self)
        self.tool: Tool | None = None
        self.shows_log = True
        self.pointed_at: int | None = None  # the token under the mouse in the initiative list
        self._actions = ActionBar(self.play)
        self._log = LogPanel(self.play)
        self._stills = {name: Still() for name in ("roster", "log", "actions", "top", "rail")}
        self._prompt: QuestionPrompt | None = None
        self._last_seen: Fight = session.fight
        # A solo game must not open on its secrets.
        self.play.for_players = source is not None and session.seating.bots == solo_seating(session).bots != frozenset()
        self.plugins = [plugin(self) for plugin in PLUGINS]

    @property
    def active_plugins(self) -> list[Plugin]:
        return [plugin for plugin in self.plugins if not (plugin.gm_only and self.play.for_players)]

    def plugin(self, kind: type[P]) -> P:
        return next(plugin for plugin in self.plugins if isinstance(plugin, kind))

    def marks(self, ui: Ui) -> Marks:
        return self.map.marks(ui)

    def use(self, tool: Tool | None) -> None:
        self.tool = tool
        self.play.choose("auto")

    def show_players_view(self, shown: bool) -> None:
        self.tool = None
        self.play.show_players_view(shown)

    def step_back(self) -> bool:
        """Leave the tool or the chosen action. False if there was neither."""
        busy = self.tool is not None or self.play.stance.mode != "auto"
        self.use(None)
        return busy

    def draw(self, ui: Ui) -> None:
        self._keep_time(ui)
        if self.play.notice and ui.key("escape"):
            self.play.dismiss()
        self.targets.read_keys(ui)
        area = ui.rect
        top, left = ui.cut_top(area, TOP_BAR, 0), ui.cut_left(area, ROSTER, 0)
        bottom = ui.cut_bottom(area, ACTION_BAR, 0)
        for plugin in self.active_plugins:
            plugin.beside_map(ui, area)
        right = ui.cut_right(area, LOG, 0) if self.shows_log else None
        railed = any(type(plugin).rail is not Plugin.rail for plugin in self.active_plugins)
        rail = ui.cut_left(area, RAIL, 0) if railed else None
        middle = area.copy()
        for plugin in self.active_plugins:
            plugin.above_map(ui, area)
        self.map.draw(ui, area)
        if rail:
            self._stills["rail"].draw(ui, rail, self._buttons_state(), self._draw_rail)
        with ui.clipped(middle):
            self._over_the_map(ui, ui.inset(area, 8))
        self._right_column(
            ui, right or _away_from_the_mouse(ui, Rect(middle.topleft, (top.right - middle.x, middle.h)))
        )
        self._left_column(ui, left)
        self.draw_actions(ui, bottom)
        if self.play.stance.mode != "auto":
            self.tool = None
        self._stills["top"].draw(ui, top, self._buttons_state(), partial(draw_top_bar, self))
        self._ask()

    def _buttons_state(self) -> object:
        """All that the top bar and the rail show."""
        play, plugins = self.play, [(plugin, plugin.buttons_state()) for plugin in self.active_plugins]
        history = play.session.position, len(play.session.steps), play.session.seating
        return play.options(), history, self.tool, self.shows_log, self.map.shows_names, plugins

    def _draw_rail(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.BACKGROUND, None, 0)
        rail = ui.inset(rect, 4)
        for plugin in self.active_plugins:
            plugin.rail(ui, rail)

    def draw_actions(self, ui: Ui, rect: Rect) -> None:
        self._stills["actions"].draw(ui, rect, self.play.options(), self._actions.draw)

    def draw_hints(self, ui: Ui, free: Rect) -> None:
        draw_strip(self, ui, free)

    def _keep_time(self, ui: Ui) -> None:
        if ui.painting and (wait := self.play.tick(ui.now, bots_wait=not ui.listening)) is not None:
            ui.animate(wait)
        self.keeper.watch(ui)

    def _over_the_map(self, ui: Ui, free: Rect) -> None:
        for plugin in self.active_plugins:
            plugin.panel(ui, free)
        self.pane.buttons(ui, Rect(free.x, free.y - ui.px(10), free.w + ui.px(10), ui.px(54)))
        self.draw_hints(ui, free)
        draw_hud(self, ui, free)

    def _right_column(self, ui: Ui, rect: Rect) -> None:
        play = self.play
        preview = play.intent.preview if play.intent else None

        def draw(ui: Ui, rect: Rect) -> None:
            if self.shows_log:
                ui.panel(rect, theme.BACKGROUND, None, 0)
            column = ui.inset(rect, 8)
            if preview:
                draw_odds(ui, column, play.view, preview)
            if self.shows_log:
                self._log.draw(ui, column)

        if self.shows_log:
            self._stills["log"].draw(ui, rect, (play.options(), id(preview)), draw)
        else:
            draw(ui, rect)

    def _left_column(self, ui: Ui, rect: Rect) -> None:
        play, token = self.play, self.inspected()
        wounds = [play.timeline.state(each) for each in play.view.fight.tokens] if play.timeline.playing else None

        def draw(ui: Ui, rect: Rect) -> None:
            if (pointed_at := draw_roster(self, ui, rect)) != self.pointed_at:
                self.pointed_at = pointed_at
                ui.animate()  # its card and its ring were drawn before the rows

        self._stills["roster"].draw(ui, rect, (play.options(), play.session.seating, token and token.id, wounds), draw)

    def _ask(self) -> None:
        """Open the dialog that the state calls for: a die to enter, or the result."""
        play = self.play
        if play.pending and (self._prompt is None or self._prompt.is_closed):
            self._prompt = QuestionPrompt(play)
            self.app.open(self._prompt)
        if play.fight is not self._last_seen and not play.timeline.playing:
            if self._last_seen.phase != "over":
                self.show_result()
            self._last_seen = play.fight

    def show_result(self) -> None:
        if result := self.play.fight.result:
            self.app.open(ResultDialog(self, result))

    def inspected(self) -> Token | None:
        """Whose card is shown: the token under the mouse, or else the one in play."""
        fight = self.play.view.fight
        under = fight.token_at(self.map.hovered) if self.map.hovered else None
        return under or fight.find(self.pointed_at) or self.play.actor or fight.active

    def open_token_menu(self, ui: Ui, token: Token) -> None:
        ui.menu([item for plugin in self.active_plugins for item in (*plugin.token_menu(token), None)])

    def start_over(self, session: Session) -> None:
        """Another session takes this one's place, seen in the same way."""

        def start() -> None:
            following = FightScreen(self.app, session, autosave=self.keeper.autosaver is not None)
            following.show_players_view(self.play.for_players)
            self.app.replace(following)  # first, so that a panel in the log's place gives it back
            following.shows_log, following.map.shows_names = self.shows_log, self.map.shows_names

        self.ask_to_leave(start)

    def leave_text(self) -> str:
        return tr("play.to_menu") if self.keeper.autosaver else tr("play.leave")

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        if self.keeper.is_safe():
            leave()
        else:
            anyway = Choice("leave.anyway", tr("play.leave_anyway"), leave, "danger")
            save = Choice("dialog.ok", tr("play.save_as"), self.keeper.save_as, "primary")
            self.app.choose(tr("play.unsaved_title"), tr("play.unsaved"), [anyway, save])

    def title(self) -> str:
        return named(self.play.fight.name)

    def ruleset(self) -> Ruleset:
        return self.play.fight.rules

    def controls(self) -> list[tuple[str, str]]:
        own = [
            (tr("play.gesture_hex"), tr("play.does_move")),
            (tr("play.gesture_enemy"), tr("play.does_attack")),
            (tr("play.gesture_door"), tr("play.does_door")),
            (tr("play.gesture_log"), tr("play.does_go_back")),
            *actions.controls(),
            ("enter", tr("play.does_enter")),
            ("tab", tr("play.does_tab")),
            ("escape", tr("play.does_escape")),
            ("ctrl+z", tr("play.undo")),
            ("ctrl+y", tr("play.redo")),
            ("ctrl+s", tr("play.save_as")),
            ("ctrl+e", tr("play.export_log")),
            ("s", tr("play.sides_title")),
            ("v", tr("play.players_view")),
            ("u", tr("play.ruler")),
            ("n", tr("play.hex_names")),
            ("e", tr("play.show_log")),
        ]
        return [*own, *(control for plugin in self.plugins for control in plugin.controls())]

    def rescue(self) -> Path | None:
        return self.keeper.rescue()

    def closed(self) -> None:
        for plugin in self.plugins:
            plugin.closed()
        self.keeper.close()


def _away_from_the_mouse(ui: Ui, area: Rect) -> Rect:
    """A column for the odds to float in. Over their own target, they would take its click."""
    right = ui.cut_right(area.copy(), LOG, 0)
    return ui.cut_left(area.copy(), LOG, 0) if right.collidepoint(ui.mouse) else right
