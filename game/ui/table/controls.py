"""The table as seen from the game master's screen: its button, its keys, and the outline of what it shows."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.draw import shapes
from game.draw.fog import paint_brush
from game.draw.palette import DANGER, GOLD, INK, WARNING, WHITE, Colour, faded
from game.draw.table.frame import frame_on
from game.draw.table.pointers import draw_ping
from game.draw.tokens import name_of, token_radius
from game.grid.hexes import Hex
from game.ui.fight.plugin import Plugin
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.pane import Pointer
from game.ui.table.feed import Feed
from game.ui.table.framing import ARROWS, shifted
from game.ui.table.panel import TablePanel
from game.ui.table.window import table_of
from game.words import tr

if TYPE_CHECKING:
    from game.ui.fight.screen import FightScreen

_FRAMES_KEPT = 50


class TableControls(Plugin):
    gm_only = False

    def __init__(self, screen: FightScreen) -> None:
        super().__init__(screen)
        self.table = table_of(self.app)
        # A fight that is resumed finds its figures where they were left; a new one starts on the players' tokens.
        resumed = len(self.play.session.steps) > 1
        self.feed = Feed(self.play, self.table.settings.frames.get(self.play.fight.name) if resumed else None)
        self.table.feeds[screen] = self.feed
        if screen.keeper.autosaver is None and self.table.window is not None:
            # A play-test or a replayed battle is the game master's own business, until B says otherwise.
            self.table.blanked = True
        self.brush_radius = 0
        self.panel_shown = False
        self._had_log: bool | None = None  # None while the panel is out of sight
        self._panel = TablePanel(self)

    def closed(self) -> None:
        self.table.feeds.pop(self.screen, None)
        self._give_back_the_log()

    def _give_back_the_log(self) -> None:
        self._had_log, self.screen.shows_log = None, self.screen.shows_log or bool(self._had_log)

    def show_panel(self, shown: bool) -> None:
        self.panel_shown = shown
        self.app.redraw()

    def beside_map(self, ui: Ui, rect: Rect) -> None:
        """The panel takes the log's place, as both together would leave a laptop little of the map."""
        if self.play.for_players or not self.panel_shown:
            self._give_back_the_log()
            return
        if self._had_log is None:
            self._had_log, self.screen.shows_log = self.screen.shows_log, False
        self._panel.draw(ui, rect)

    @property
    def middle(self) -> Hex:
        return self.feed.middle(self.table.projection)

    def shift_frame(self, arrow: str) -> None:
        self.feed.move_frame(shifted(self.play.fight.board.grid, self.middle, *ARROWS[arrow]))

    def _keep_frame(self) -> None:
        frames, name = self.table.settings.frames, self.play.fight.name
        if frames.get(name) != self.middle:
            others = [each for each in frames.items() if each[0] != name][1 - _FRAMES_KEPT :]
            self.table.change_settings(frames=dict([*others, (name, self.middle)]))

    def ping(self, cell: Hex) -> None:
        self.feed.ping(cell, self.app.clock())

    def toggle_blank(self) -> None:
        self.table.blanked = not self.table.blanked

    def toggle_freeze(self) -> None:
        if self.feed.is_frozen:
            self.feed.thaw()
        else:
            self.feed.freeze(self.table.projection)

    def toggle_overview(self) -> None:
        self.feed.overview = not self.feed.overview

    @property
    def status(self) -> tuple[str, Colour]:
        if self.table.blanked:
            return tr("table.is_blank"), DANGER
        if self.feed.is_frozen:
            return tr("table.is_frozen"), WARNING
        return (tr("table.is_overview"), WARNING) if self.feed.overview else (tr("table.name"), WHITE)

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        if self.play.for_players:
            return
        is_open = self.table.window is not None
        text, colour = self.status if is_open else (tr("table.name"), WHITE)
        place = ui.cut_right(rect, ui.button_width(text, "screen"))
        tip = tr("table.panel_tip") if is_open else tr("table.open_tip")
        alert = colour != WHITE
        selected = self.panel_shown and not alert
        if ui.button("table.button", place, text, "screen", "t", "danger" if alert else "normal", selected, tip=tip):
            self.show_panel(not (is_open and self.panel_shown))
            self.table.open()

    def buttons_state(self) -> object:
        return self.table.window is not None and self.status, self.panel_shown

    def panel(self, ui: Ui, rect: Rect) -> None:
        if self.table.window is not None:
            self._read_keys(ui)
            self._keep_frame()
            self._offer_calibration()

    def _offer_calibration(self) -> None:
        """Once an evening, for a table that was opened from the command line."""
        if self.table.full_screen and not (self.table.is_calibrated or self.table.calibration_offered):
            self.table.calibration_offered = True
            self.show_panel(True)

    def _read_keys(self, ui: Ui) -> None:
        for key, action in (("b", self.toggle_blank), ("z", self.toggle_freeze), ("shift+t", self.toggle_overview)):
            if ui.key(key):
                action()
                if self.play.for_players:  # that view has no button to show it
                    ui.toast(self.status[0] if self.status[1] != WHITE else tr("table.is_live"))
        if ui.key("i") and (cell := self.screen.pane.hex_under(ui.mouse)):
            self.ping(cell)
        for arrow in ARROWS:
            if ui.key(f"ctrl+{arrow}"):
                self.shift_frame(arrow)

    def paint_under(self, ui: Ui) -> None:
        if not self.play.for_players:
            marks = self.screen.marks(ui)
            paint_brush(marks.surface, self.play.fight.fog, marks.camera)

    def paint_over(self, ui: Ui) -> None:
        if self.table.window is not None and not self.play.for_players:
            text, colour = self.status
            self.paint_frame(ui, self.middle, colour, text)
            self._paint_aliases(ui)
        marks = self.screen.marks(ui)
        for cell, age in self.feed.live_pings(ui.now):
            draw_ping(marks.surface, marks.camera, cell, age)
            ui.animate(1 / 30)

    def _paint_aliases(self, ui: Ui) -> None:
        """What the table calls a token, wherever that is not its name here."""
        marks, view = self.screen.marks(ui), self.play.players_view
        if self.play.timeline.playing or (self.play.intent and self.play.intent.preview):
            return
        for token in view.fight.tokens:
            if token.name != self.play.fight.token(token.id).name and not token.out and marks.camera.shows(token.at):
                x, y = marks.camera.centre(token.at)
                below = y + token_radius(token, marks.camera.spacing) + max(ui.px(9), marks.camera.spacing * 0.14)
                name = name_of(view, token)
                marks.tag((x, below), tr("table.alias", name=name), GOLD, "midtop", 10)

    def paint_frame(self, ui: Ui, middle: Hex, colour: Colour, text: str) -> None:
        marks = self.screen.marks(ui)
        frame = frame_on(marks.camera, self.table.projection.camera(marks.camera.grid, middle))
        corners = [frame.topleft, frame.topright, frame.bottomright, frame.bottomleft, frame.topleft]
        shapes.polyline(marks.surface, faded(INK, 180), corners, ui.px(4))
        shapes.polyline(marks.surface, colour, corners, ui.px(2), ui.px(10))
        seen = frame.clip(marks.surface.get_rect())
        # On an edge that shows; the bottom one last, as the hints lie over it.
        edges = [edge for edge in ("top", "left", "right", "bottom") if getattr(seen, edge) == getattr(frame, edge)]
        if seen and edges:
            marks.tag(getattr(seen, f"mid{edges[0]}"), text, colour, f"mid{edges[0]}")

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        cell = pointer.hex
        if cell is None or self.table.window is None or self.play.for_players:
            return []
        return [
            MenuItem("table.ping_here", tr("table.ping_here"), partial(self.ping, cell), "target", "i"),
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
