"""Keeps the play in sight: the first framing, and a short glide to each token whose turn comes."""

from msgspec import Struct

from game.draw.camera import Camera
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.model.token import Token
from game.session.play import Play
from game.ui.kit import Ui
from game.ui.mapview.pane import MapPane

GLIDE_SECONDS = 0.3
READABLE_SPACING = 38  # design units between centres, from which tokens show their names and FV


class _Glide(Struct):
    start: Camera
    end: Camera
    last: Camera  # any other camera means that the user has taken over
    began: float | None = None


class CameraWork:
    def __init__(self, play: Play, pane: MapPane) -> None:
        self.play = play
        self.pane = pane
        self._framed = False
        self._followed: object = None
        self._timeline = play.timeline
        self._glide: _Glide | None = None

    def bring_into_sight(self, cell: Hex) -> None:
        self.pane.show_deck(self.pane.camera.grid.deck_of(cell))
        camera = self.pane.camera
        end = _filled(camera.centred_on(cell))
        if not camera.shows(cell, min(1.5 * camera.spacing, min(camera.size) / 3)) and not _shows_all(camera):
            self._glide = _Glide(camera, end, camera)

    def update(self, ui: Ui) -> None:
        if not ui.painting:
            return
        play, fight = self.play, self.play.view.fight
        token = fight.active or play.actor
        if not self._framed:
            self._framed = True
            self.pane.show_deck(fight.board.grid.deck_of(token.at) if token else 0)
            if token and self.pane.camera.spacing < 0.8 * ui.px(READABLE_SPACING):
                self.pane.zoom(ui.px(READABLE_SPACING) / self.pane.camera.spacing)
                self.pane.camera = _around_squad(self.pane.camera, fight, token)
        deck = self.pane.deck
        followed = (token.id, token.at, fight.round) if token else None
        if followed != self._followed and not play.timeline.playing and not ui.grips:
            self._followed = followed
            if token:
                self.bring_into_sight(token.at)
        self._show_target()
        if self.pane.deck != deck:
            ui.animate()  # The tabs were drawn before the map.
        self._move_on(ui)

    def _show_target(self) -> None:
        """Bring into sight the target of an attack that nobody clicked, such as a bot's."""
        timeline = self.play.timeline
        if timeline is self._timeline:
            return
        self._timeline = timeline
        for beat in timeline.beats:
            aimed_at = beat.cause.hexes[-1:] if beat.cause and beat.start >= 0 else ()
            if aimed_at and not self.pane.camera.shows(aimed_at[0]):
                self.bring_into_sight(aimed_at[0])
                self._followed = None

    def _move_on(self, ui: Ui) -> None:
        glide = self._glide
        if glide is None or glide.last != self.pane.camera:
            self._glide = None
            return
        glide.began = ui.now if glide.began is None else glide.began
        share = 1 - (1 - min(1.0, (ui.now - glide.began) / GLIDE_SECONDS)) ** 2
        dx, dy = (share * (end - start) for start, end in zip(glide.start.origin, glide.end.origin, strict=True))
        self.pane.camera = glide.last = glide.start.panned(dx, dy)
        if share < 1:
            ui.animate()
        else:
            self._glide = None


def _around_squad(camera: Camera, fight: Fight, token: Token) -> Camera:
    """The camera centred on the token's side, unless that leaves the token itself out of sight."""
    squad = (other.at for other in fight.tokens if other.side == token.side and camera.on_deck(other.at))
    columns, rows = zip(*squad, strict=True)
    middle = _filled(camera.centred_on(Hex((min(columns) + max(columns)) // 2, (min(rows) + max(rows)) // 2)))
    return middle if middle.shows(token.at, camera.spacing) else _filled(camera.centred_on(token.at))


def _edges(camera: Camera) -> list[tuple[float, float, int]]:
    """For each axis: where the map begins and ends, and the length of the pane."""
    bounds = camera.grid.bounds(camera.deck)
    return list(zip(camera.pixel(bounds[:2]), camera.pixel(bounds[2:]), camera.size, strict=True))


def _shows_all(camera: Camera) -> bool:
    return all(low >= -1 and high <= length + 1 for low, high, length in _edges(camera))


def _filled(camera: Camera) -> Camera:
    """Panned so that no more than a margin of the pane is wasted on what lies beyond the map."""
    margin, shifts = 1.6 * camera.spacing, []
    for low, high, length in _edges(camera):
        if high - low + 2 * margin <= length:
            shifts.append((length - low - high) / 2)
        else:
            shifts.append(min(0.0, margin - low) + max(0.0, length - margin - high))
    return camera.panned(*shifts)
