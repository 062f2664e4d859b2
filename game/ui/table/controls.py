"""The table as seen from the game master's screen: its button, its keys, and the outline of what it shows."""

from functools import partial

from pygame import Rect

from game.draw.fog import paint_brush
from game.draw.palette import GOLD, WHITE
from game.draw.placing import HINT
from game.draw.table.pointers import draw_ping
from game.draw.tokens import name_of, table_letters
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.table.framing import ARROWS
from game.ui.table.panel import TablePanel
from game.ui.table.remote import TableRemote
from game.words import tr


class TableControls(FightPlugin):
    gm_only = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.remote = TableRemote(desk)
        self.table, self.feed = self.remote.table, self.remote.feed
        self._had_log: bool | None = None  # None while the panel is out of sight
        self._panel = TablePanel(self.remote)
        self._place = self.play.session.campaign.here

    def closed(self) -> None:
        if self.feed.is_frozen and self.play.session.campaign.here != self._place:
            self.table.blanked = True  # A freeze ends with its map, and the next one must not show unasked.
        self.table.feeds.pop(self.desk.screen, None)
        self._give_back_the_log()

    def _give_back_the_log(self) -> None:
        self._had_log, self.desk.shows_log = None, self.desk.shows_log or bool(self._had_log)

    def beside_map(self, ui: Ui, rect: Rect) -> None:
        """The panel takes the log's place, as both together would leave a laptop little of the map."""
        if not self.play.seat.is_game_master or not self.remote.panel_shown:
            self._give_back_the_log()
            return
        if self._had_log is None:
            self._had_log, self.desk.shows_log = self.desk.shows_log, False
        self._panel.draw(ui, rect)

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        if not self.play.seat.is_game_master:
            return
        is_open = self.table.window is not None
        text, colour = self.remote.status if is_open else (tr("table.name"), WHITE)
        place = ui.cut_right(rect, ui.button_width(text, "screen"))
        tip = tr("table.panel_tip") if is_open else tr("table.open_tip")
        alert = colour != WHITE
        selected = self.remote.panel_shown and not alert
        if ui.button("table.button", place, text, "screen", "t", "danger" if alert else "normal", selected, tip=tip):
            self.remote.show_panel(not (is_open and self.remote.panel_shown))
            self.table.open()
            if self.remote.feed.awaits_players:
                self.desk.ask_for_players()

    def buttons_state(self) -> object:
        return self.table.window is not None and self.remote.status, self.remote.panel_shown

    def panel(self, ui: Ui, rect: Rect) -> None:
        if self.table.window is not None:
            self._read_keys(ui)
            self.remote.keep_frame()
            self._offer_calibration()

    def _offer_calibration(self) -> None:
        """Once an evening, for a table that was opened from the command line."""
        if self.table.full_screen and not (self.table.is_calibrated or self.table.calibration_offered):
            self.table.calibration_offered = True
            self.remote.show_panel(True)

    def _read_keys(self, ui: Ui) -> None:
        for key, action in (
            ("b", self.remote.toggle_blank),
            ("z", self.remote.toggle_freeze),
            ("shift+t", self.remote.toggle_overview),
        ):
            if ui.key(key):
                action()
                if not self.play.seat.is_game_master:  # that view has no button to show it
                    ui.toast(self.remote.status[0] if self.remote.status[1] != WHITE else tr("table.is_live"))
        if ui.key("i") and (cell := self.desk.pane.hex_under(ui.mouse)):
            self.remote.ping(cell)
        for arrow in ARROWS:
            if ui.key(f"ctrl+{arrow}"):
                self.remote.shift_frame(arrow)

    def paint_under(self, marks: Marks) -> None:
        if self.play.seat.is_game_master:
            paint_brush(marks.surface, self.play.fight.fog, marks.camera)

    def paint_over(self, ui: Ui, marks: Marks) -> None:
        if self.table.window is not None and self.play.seat.is_game_master:
            text, colour = self.remote.status
            self.remote.paint_frame(ui, self.remote.middle, colour, text)
            self._tell_alias(marks)
        for cell, age in self.feed.live_pings(ui.now):
            draw_ping(marks.surface, marks.camera, cell, age)
            ui.animate(1 / 30)

    def letters(self) -> dict[int, str]:
        if self.table.window is None or not self.play.seat.is_game_master:
            return {}
        view, fight = self.play.players.view, self.play.fight
        # One that has lost its number on the table is the first of its kind there.
        firsts = (t.id for t in view.fight.tokens if t.id not in view.shapes and t.name != fight.token(t.id).name)
        return dict.fromkeys(firsts, "A") | table_letters(view)

    def _tell_alias(self, marks: Marks) -> None:
        """What the table calls the token under the mouse, if that is not its name here."""
        view, cell = self.play.players.view, self.desk.hovered
        token = cell and view.fight.token_at(cell)
        if token and token.name != self.play.fight.token(token.id).name and not self.play.timeline.playing:
            marks.tag_below(token.at, tr("table.alias", name=name_of(view, token)), GOLD, HINT)

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        cell = pointer.hex
        if cell is None or self.table.window is None or not self.play.seat.is_game_master:
            return []
        return [
            MenuItem("table.ping_here", tr("table.ping_here"), partial(self.remote.ping, cell), "target", "i"),
            MenuItem("table.centre_here", tr("table.centre_here"), partial(self.feed.move_frame, cell), "screen"),
        ]

    def controls(self) -> list[tuple[str, str]]:
        return [
            ("t", tr("table.help_panel")),
            ("b", tr("table.help_blank")),
            ("z", tr("table.help_freeze")),
            ("shift+t", tr("table.help_overview")),
            ("i", tr("table.help_ping")),
            (tr("table.ctrl_arrows"), tr("table.help_frame")),
        ]
