"""What the game master can do to the table from a fight. Its panel, its keys and its tools all go through this."""

from game.draw import shapes
from game.draw.palette import DANGER, INK, WARNING, WHITE, Colour, faded
from game.draw.placing import FALLEN
from game.draw.table.frame import frame_on
from game.grid.hexes import Hex
from game.model.table import TableSettings
from game.ui.fight.desk import Desk
from game.ui.kit import Ui
from game.ui.table.feed import Feed
from game.ui.table.framing import ARROWS, first_middle, shifted
from game.ui.table.window import table_of
from game.words import tr

_FRAMES_KEPT = 50  # maps whose frame the settings remember


class TableRemote:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.play, self.app = desk, desk.play, desk.app
        self.table = table_of(self.app)
        # A fight that is resumed finds its figures where they were left; a new one starts on the players' tokens.
        campaign = self.play.session.campaign
        has_returned = campaign.visited(self.play.fight)[campaign.here].left_at is not None
        resumed = has_returned or len(self.play.session.steps) > campaign.arrived + 1
        middle = self.table.settings.frames.get(self.play.fight.name) if resumed else None
        self.feed = Feed(self.play, self._live_settings, middle)
        for deck in range(len(self.play.fight.board.decks) if resumed else 0):
            if kept := self.table.settings.frames.get(self._frame_name(deck)):
                self.feed.frames[deck] = kept
        self.table.feeds[desk.screen] = self.feed
        if desk.keeper.autosaver is None and self.table.window is not None:
            # A play-test or a replayed battle is the game master's own business, until B says otherwise.
            self.table.blanked = True
        self.brush_radius = 0
        self.panel_shown = False

    def _live_settings(self) -> TableSettings | None:
        return self.table.settings if self.table.window is not None and self.table.feed is self.feed else None

    def show_panel(self, shown: bool) -> None:
        self.panel_shown = shown
        self.app.redraw()

    @property
    def middle(self) -> Hex:
        return self.feed.middle(self.table.projection)

    def shift_frame(self, arrow: str) -> None:
        self.feed.move_frame(shifted(self.play.fight.board.grid, self.middle, *ARROWS[arrow]))

    @property
    def deck(self) -> int:
        return self.play.fight.board.grid.deck_of(self.middle)

    def show_deck(self, deck: int) -> None:
        fight = self.play.fight
        kept = self.feed.frames.get(deck)
        is_good = kept is not None and kept in fight.board.grid and fight.board.grid.deck_of(kept) == deck
        self.feed.move_frame(kept if kept and is_good else first_middle(fight, self.table.projection, deck))

    def _frame_name(self, deck: int) -> str:
        return f"{self.play.fight.name} / {deck + 1}"

    def keep_frame(self) -> None:
        frames, name = self.table.settings.frames, self.play.fight.name
        if frames.get(name) != self.middle and not self.feed.awaits_players:
            own = {self._frame_name(deck): middle for deck, middle in self.feed.frames.items()} | {name: self.middle}
            others = [each for each in frames.items() if each[0] not in own][len(own) - _FRAMES_KEPT :]
            self.table.change_settings(frames=dict(others) | own)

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
        if self.feed.awaits_players:
            return tr("seat.table_waits"), DANGER
        if self.table.blanked:
            return tr("table.is_blank"), DANGER
        if self.feed.is_frozen:
            return tr("table.is_frozen"), WARNING
        return (tr("table.is_overview"), WARNING) if self.feed.overview else (tr("table.name"), WHITE)

    def paint_frame(self, ui: Ui, middle: Hex, colour: Colour, text: str) -> None:
        marks = self.desk.marks(ui)
        if not marks.camera.on_deck(middle):
            return
        frame = frame_on(marks.camera, self.table.projection.camera(marks.camera.grid, middle))
        corners = [frame.topleft, frame.topright, frame.bottomright, frame.bottomleft, frame.topleft]
        shapes.polyline(marks.surface, faded(INK, 180), corners, ui.px(4))
        shapes.polyline(marks.surface, colour, corners, ui.px(2), ui.px(10))
        seen = frame.clip(marks.surface.get_rect())
        # On an edge that shows; the bottom one last, as the hints lie over it.
        edges = [edge for edge in ("top", "left", "right", "bottom") if getattr(seen, edge) == getattr(frame, edge)]
        if seen and edges:
            marks.tag(getattr(seen.inflate(-4, -4), f"mid{edges[0]}"), text, colour, rank=FALLEN)
