"""What one fight sends to the table, and takes from it. All of it goes through the players' seat."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Surface

from game.draw.camera import Camera, Pixel
from game.draw.labels import Labels
from game.draw.palette import WHITE
from game.draw.table.frame import TablePainter, shown_camera
from game.draw.table.news import Errand, Roll, Told, latest_action
from game.draw.table.pointers import PING_SECONDS
from game.draw.table.projection import Projection
from game.draw.table.rim import Laid
from game.draw.table.scene import TableScene
from game.grid.hexes import Hex, Point
from game.model.fight import Fight
from game.model.props import Drawing
from game.model.table import TableSettings
from game.session.intent import Intent, Options
from game.session.play import Play
from game.ui.fight.overlays import ReachPainter, paint_intent, paint_targets
from game.ui.mapview.marks import Marks
from game.ui.table.aiming import roll_aimed, roll_awaited
from game.ui.table.figures import Errands, miniatures_in
from game.ui.table.framing import first_middle
from game.ui.table.sheets import cards_of, edges_of, sheet_of
from game.words import say, tr

_NOTICE_SECONDS = 3.0
_SPACING_AT_SCALE_1 = 30.0


class _Moment(NamedTuple):
    """All that a freeze holds."""

    options: Options
    intent: Intent | None
    told: Told
    aiming: Roll | None
    middle: Hex
    overview: bool
    drawings: tuple[Drawing, ...]
    errands: tuple[Errand, ...]
    whole: Fight  # only to look up who has a figure


class _Choices(NamedTuple):
    marks: Marks
    reach: ReachPainter
    options: Options
    intent: Intent | None
    pointing: bool

    @property
    def labels(self) -> Labels:
        return self.marks.labels

    def on_floor(self) -> None:
        self.reach.paint(self.marks, self.options)

    @contextmanager
    def round_tokens(self) -> Iterator[None]:
        with self.marks.under_tokens():
            paint_targets(self.marks, self.options)
            if self.intent is not None:
                paint_intent(self.marks, self.options, self.intent)
            if self.pointing and self.options.fight.phase != "fighting" and (actor := self.options.actor):
                # Only then: the game master's choosing an unseen token changes who this is.
                self.marks.ring(actor.at, WHITE, 1.6 if actor.large else 0.7)
            yield


class Feed:
    def __init__(self, play: Play, live_settings: Callable[[], TableSettings | None], middle: Hex | None) -> None:
        """`live_settings` gives None while no table shows this fight."""
        self.errands = Errands(play.session, live_settings, self._deck)
        self.frames: dict[int, Hex] = {}  # the middle of each deck, as it last was on the table
        self.sheet: int | None = None  # the token whose whole sheet is open
        self.plates: list[Laid] = []  # as last drawn
        self.play = play
        self.seat = play.players
        self.overview = False
        self.pings: list[tuple[Hex, float]] = []
        self._reach = ReachPainter()
        self._middle = middle  # the hex in the middle of the table; chosen when first needed
        self._frozen: _Moment | None = None
        self._pointed: tuple[Hex, Point] | None = None
        self._pointing = False  # whether the pointer is on the table's picture
        self._notice = "", 0.0

    @property
    def awaits_players(self) -> bool:
        """Nothing is shown while the side is a guess, as it may be the monsters'."""
        return self.play.fight.players_guessed

    def middle(self, projection: Projection) -> Hex:
        if self._middle is None or self._middle not in self.play.fight.board.grid:
            if self.awaits_players:
                return first_middle(self.play.fight, projection)
            self._middle = first_middle(self.play.fight, projection)
        return self._middle

    def move_frame(self, middle: Hex) -> None:
        left, self._middle = self._middle, middle
        if left is not None and not (grid := self.play.fight.board.grid).same_deck(left, middle):
            self.frames[grid.deck_of(left)] = left
            self.errands.set_out()

    def _deck(self) -> int:
        return self.play.fight.board.grid.deck_of(self._middle or Hex(0, 0))

    def camera(self, projection: Projection) -> Camera:
        return projection.camera(self.play.fight.board.grid, self.middle(projection))

    @property
    def is_frozen(self) -> bool:
        return self._frozen is not None

    def freeze(self, projection: Projection) -> None:
        self._frozen = None if self.awaits_players else self._moment(projection)

    def thaw(self) -> None:
        self._frozen, self._pointed = None, None

    def ping(self, cell: Hex, now: float) -> None:
        self.pings = [*((other, start) for other, start in self.pings if now - start < PING_SECONDS), (cell, now)]

    def live_pings(self, now: float) -> tuple[tuple[Hex, float], ...]:
        return tuple((cell, now - start) for cell, start in self.pings if now - start < PING_SECONDS)

    def is_moving(self, now: float) -> bool:
        return bool(self.live_pings(now))

    def hover(self, pixel: Pixel | None, projection: Projection) -> None:
        self._pointed, self._pointing = None, pixel is not None
        if pixel is not None and not self.is_frozen and self.seat.props.shown is None:
            camera = shown_camera(self.camera(projection), self.overview)
            if (cell := camera.hex_at(pixel)) in camera.grid and camera.on_deck(cell):
                self._pointed = cell, camera.point_at(pixel)
        if self._owner_at(pixel) is not None:
            self._pointed = None

    def _owner_at(self, pixel: Pixel | None) -> int | None:
        """Whose card or sheet is pointed at. A card gives way to a hex under it that can be walked to."""
        owner = next((plate.owner for plate in self.plates if pixel and plate.rect.collidepoint(pixel)), None)
        if owner is None or owner == self.sheet or self._pointed is None:
            return owner
        intent = self._intent()
        return None if intent and self._pointed[0] in intent.path else owner

    def click(self, pixel: Pixel | None, projection: Projection, now: float) -> None:
        self.hover(pixel, projection)
        if pixel is None or self.is_frozen or self._turns_a_sheet(pixel) or self._pointed is None:
            return
        if self.errands.due:
            self._notice, self._pointed = (tr("seats.wait_for_figures"), now + _NOTICE_SECONDS), None
            return
        earlier = self.play.notice
        self.play.click(*self._pointed, seat=self.seat)
        refusal = self.play.notice
        words = say(refusal.for_the_table or refusal.reason) if refusal and refusal is not earlier else ""
        self._notice = words, now + _NOTICE_SECONDS
        # Until the pointer moves again, the table shows what happened rather than what could happen next.
        self._pointed = None

    def toggle_sheet(self, token: int | None) -> None:
        self.sheet = None if token == self.sheet else token

    def _turns_a_sheet(self, pixel: Pixel) -> bool:
        """A click on a card or an own ring opens or shuts a sheet, and any other shuts it. True if it does no more."""
        if (owner := self._owner_at(pixel)) is not None:
            self.toggle_sheet(owner)
            return True
        token, intent = self._pointed and self.seat.view.fight.token_at(self._pointed[0]), self._intent()
        acts = intent is not None and intent.command is not None
        self.toggle_sheet(token.id if token and self.seat.role.plays(token) and not acts else None)
        return False

    def _intent(self) -> Intent | None:
        return self._pointed and self.play.intent_at(*self._pointed, seat=self.seat)

    def _notice_at(self, now: float) -> str:
        return self._notice[0] if now < self._notice[1] else ""

    def state(self, now: float) -> tuple[object, ...]:
        """Cheap to compare, and different whenever the picture may be."""
        passing = self, self.live_pings(now), self._notice_at(now), self.seat.props, self.sheet
        if self._frozen is not None:
            return passing
        play, hovered = self.play, self.play.intent
        aimed = hovered.command if hovered and hovered.preview else None
        choices = play.options(self.seat), self._intent(), self._pointing
        return *passing, choices, play.session.pending, aimed, self._middle, self.overview, self.errands.due

    def _moment(self, projection: Projection) -> _Moment:
        play, intent = self.play, self._intent()
        stay = range(play.session.position, play.session.campaign.arrived - 1, -1)
        told = latest_action(self.seat.events_at(position) for position in stay)
        pending = play.session.pending
        aiming = roll_awaited(self.seat, pending) if pending else roll_aimed(self.seat, intent or play.intent)
        middle, drawings = self.middle(projection), self.seat.props.drawings
        options, errands = play.options(self.seat), self.errands.due
        return _Moment(options, intent, told, aiming, middle, self.overview, drawings, errands, play.fight)

    def scene(self, projection: Projection, settings: TableSettings, now: float) -> TableScene:
        return self._scene(self._frozen or self._moment(projection), projection, settings, now)

    def _scene(self, moment: _Moment, projection: Projection, settings: TableSettings, now: float) -> TableScene:
        view, intent = moment.options.view, moment.intent
        reader = view.fight.find(self.sheet)
        return TableScene(
            view,
            projection.camera(view.fight.board.grid, moment.middle),
            moment.told,
            moment.aiming,
            moment.overview,
            miniatures_in(view, moment.whole, settings),
            edges_of(view.fight, settings),
            self.live_pings(now),
            self._notice_at(now),
            moment.options.actor,
            replace(self.seat.props, drawings=moment.drawings),  # A handout, like a ping, gets through a freeze.
            cards_of(view, settings),
            sheet_of(view, reader) if reader and self.seat.role.plays(reader) else None,
            moment.errands,
            (*intent.path, *(intent.preview.reached if intent.preview else ())) if intent else (),
        )

    def draw(
        self, painter: TablePainter, canvas: Surface, projection: Projection, settings: TableSettings, now: float
    ) -> None:
        moment = self._frozen or self._moment(projection)
        scene, options, intent = self._scene(moment, projection, settings, now), moment.options, moment.intent
        seen_through = shown_camera(scene.camera, scene.overview)
        marks = Marks(canvas, seen_through, max(1.0, seen_through.spacing / _SPACING_AT_SCALE_1))
        painter.draw(
            canvas, scene, _Choices(marks, self._reach, options, intent, self._pointing and not self.is_frozen)
        )
        self.plates = painter.plates
