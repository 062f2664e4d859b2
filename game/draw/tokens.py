"""Tokens on the map, with their names, health and states."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.draw import counters
from game.draw.badges import badge_spots, badge_sprite, badges_of, gauge_sprite, letter_sprite, rim_height
from game.draw.cache import MEGABYTE, BoundedCache, bytes_of, cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.counters import Counter, Pose
from game.draw.crews import crew_notes
from game.draw.emblems import icon_of
from game.draw.labels import Labels
from game.draw.markings import label_board, scenery_of
from game.draw.nameplates import Nameplate, copy_mark
from game.draw.palette import DANGER, GOOD, WARNING, WHITE, Colour, SideStyle, mix, side_style
from game.draw.placing import FALLEN, NAME, Disc
from game.draw.text import blit_at
from game.knowledge.disclosure import UNKNOWN
from game.knowledge.view import View
from game.model.fight import Fight
from game.model.token import Token
from game.rules.crews import body_of
from game.space.recent import keeps_last
from game.words import language, named, tr

_SMALLEST_RADIUS = 5.0  # pixels, so that a token shows from any distance
_SMALLEST_EMBLEM = 7.0  # radius in pixels
_SMALLEST_DETAILED = 16  # pixels between centres
_SMALLEST_NAMED = 19  # pixels between centres; any smaller, a name cannot be read
_SMALLEST_BEARING = 15  # radius in pixels; a smaller counter leaves its signs to its nameplate
_HIDDEN_OPACITY = 0.62


class _Figure(NamedTuple):
    """All that a token's picture depends on."""

    token: Token
    style: SideStyle
    spacing: float
    rings: bool
    active: bool
    nameless: bool
    shows_health: bool
    letter: str  # the table's
    crowded: bool
    name: str

    @property
    def radius(self) -> float:
        # A real base is about as wide as its hex, so a ring lies on the hex's edge and beyond.
        return token_radius(self.token, self.spacing) + (round(self.spacing * 0.12) if self.rings else 0)

    @property
    def extent(self) -> float:
        """The radius of all that is drawn of it: spikes, a ring's studs, the brackets of whoever plays."""
        if self.rings:
            return max(self.radius + self.spacing * 0.12, self.radius * 1.25 * self.active) + 1
        return self.radius * (1.39 if self.active else 1.2) + 1


_Part = tuple[Surface, Pixel]  # a sprite, and where its centre lies from the token's
_Layer = list[tuple[Surface, int, int]]  # the same by its corner


class _Look(NamedTuple):
    body: _Layer
    signs: _Layer  # within its own hex, and drawn after every body
    plate: Nameplate  # about the origin


_looks: BoundedCache[_Look] = BoundedCache(5 * MEGABYTE)


def name_of(view: View, token: Token) -> str:
    return tr("fog.shape") if token.id in view.shapes else named(lettered_name(view, token))


def lettered_name(view: View, token: Token) -> str:
    """For a side, with the letter that the token bears on the map."""
    letter = view.side is not None and not copy_mark(token.name) and table_letters(view).get(token.id)
    return f"{token.name} {letter}" if letter else token.name


def token_radius(token: Token, spacing: float) -> float:
    return max(_SMALLEST_RADIUS, round(spacing * (1.27 if token.large else 0.44) * 2) / 2)


def health_colour(left: int, full: int) -> Colour:
    return GOOD if 3 * left > 2 * full else WARNING if 3 * left > full else DANGER


def table_letters(view: View) -> dict[int, str]:
    """The letter by which the players tell each enemy from its like. The first of a kind is A once it has company."""
    return _letters(view.fight, view.side, view.shapes)


@keeps_last
def _letters(fight: Fight, side: str | None, shapes: frozenset[int]) -> dict[int, str]:
    others = [token for token in fight.tokens if token.side != side and token.id not in shapes]
    letters = {token.id: mark for token in others if (mark := copy_mark(token.name)).isalpha()}
    kinds = {token.name.rpartition(" ")[0] for token in others if token.id in letters}
    return {token.id: "A" for token in others if token.name in kinds} | letters


def draw_tokens(
    surface: Surface, view: View, camera: Camera, *, rings: Collection[int] = (), labels: Labels | None = None
) -> None:
    """Draw all the view's tokens, those in `rings` as rings that leave room for real miniatures.

    Their names and the board's go to `labels`; without any, they are written at once.
    """
    own = labels or Labels(camera)
    label_board(own, view)
    Crowd(view, camera.spacing, rings).draw(surface, own)
    if labels is None:
        own.draw(surface)


class Crowd:
    """A view's tokens at one zoom. Keep it while the map only pans. `letters` are the table's, for the game master."""

    def __init__(
        self, view: View, spacing: float, rings: Collection[int] = (), letters: Mapping[int, str] | None = None
    ) -> None:
        self._view, self._spacing, self._rings, self._given = view, spacing, rings, (letters, language())
        self._letters = letters or {} if view.side is None else table_letters(view)
        fight, active = view.fight, view.fight.active and body_of(view.fight, view.fight.active).id
        grid, self._standing = fight.board.grid, {token.at for token in fight.tokens if not token.out}
        origin = Labels(Camera(grid, (0, 0), spacing))
        self._placed = [
            (token, origin.disc(origin.camera.centre(token.at))) for token in fight.tokens if not token.seat
        ]
        self._crews = crew_notes(view)
        # By place and not by id, whose order could betray a token that the players do not know of.
        self._placed.sort(key=lambda pair: (not pair[0].out, pair[0].id == active, pair[1].y, pair[1].x))
        self._shown: dict[int, _Look] = {}
        self._scenery = scenery_of(view, spacing)

    def is_for(self, view: View, spacing: float, letters: Mapping[int, str] | None = None) -> bool:
        return view is self._view and spacing == self._spacing and (letters, language()) == self._given

    def draw(self, surface: Surface, labels: Labels, moving: Mapping[int, tuple[Token, Pixel]] | None = None) -> None:
        """Those in `moving` are drawn as they are given, where they are given. Their names wait for them to arrive."""
        (left, top), moving = map(round, labels.camera.origin), moving or {}
        area = surface.get_rect().inflate(4 * self._spacing + 16, 4 * self._spacing + 16)
        drawn, plates = [], []
        for token, (x, y, _) in self._placed:
            if token.id not in moving and labels.is_near(x, y):
                look = self._shown.get(token.id) or self._shown.setdefault(token.id, self._look(token, x, y))
                plates.append((token, look.plate))
                if area.collidepoint(left + x, top + y):
                    drawn.append((look, left + x, top + y))
            elif token.id in moving:
                plates.append((token, self._look(moving[token.id][0], x, y).plate))
        labels.scenery = self._scenery
        labels.keep_off(plate.about for _, plate in plates)
        for token, plate in reversed(plates):
            if token.id not in moving or labels.disc(moving[token.id][1])[:2] == plate.about[:2]:
                labels.name(token.id, plate)
                for text, colour in self._crews.get(token.id, ()):
                    labels.note(token.id, text, colour)
        for token, centre in (each for each in moving.values() if not each[0].seat):
            x, y, _ = labels.disc(centre)
            look = self._look(token, x, y)
            labels.keep_off([look.plate.about], passing=True)
            drawn.append((look, left + x, top + y))
        bodies = [(sprite, (x + dx, y + dy)) for look, x, y in drawn for sprite, dx, dy in look.body]
        surface.fblits(bodies + [(sprite, (x + dx, y + dy)) for look, x, y in drawn for sprite, dx, dy in look.signs])

    def _look(self, token: Token, x: int, y: int) -> _Look:
        crowded = not self._standing.isdisjoint(self._view.fight.board.grid.neighbours(token.at))
        letter = self._letters.get(token.id, "")
        body, signs, plate = _look_of(self._view, token, self._spacing, token.id in self._rings, letter, crowded)
        buried = token.out and token.at in self._standing
        about = Disc(x, y, plate.about.radius)
        return _Look(body, signs, plate._replace(about=about, name="" if buried else plate.name))


def draw_ghost(surface: Surface, labels: Labels, view: View, token: Token, opacity: float) -> None:
    """Draw a token where it is about to be put. It need not be one of the view's."""
    (x, y), look = labels.camera.centre(token.at), _look_of(view, token, labels.camera.spacing)
    for sprite, dx, dy in look.body + look.signs:
        surface.blit(_thinned(sprite, opacity), (round(x) + dx, round(y) + dy))
    labels.keep_off([labels.disc((x, y), look.plate.about.radius)], passing=True)


def token_face(token: Token, sides: Sequence[str], size: int, nameless: bool = False) -> Surface:
    """A square picture for lists and forms."""
    counter = _counter(token, side_style(sides, token.side), "out" if token.out else "standing")
    return _face(None if nameless else counter, max(1, size))


def side_mark(sides: Sequence[str], side: str, size: int) -> Surface:
    if side == UNKNOWN:  # in a colour, shapes would pass for one more side
        return _face(None, max(1, size))
    return counters.mark_sprite(side_style(sides, side), max(1, size))


@cached_surface
def _face(counter: Counter | None, size: int) -> Surface:
    face, radius = Surface((size, size), pygame.SRCALPHA), size / 2.3
    sprite = counters.nameless_sprite(radius) if counter is None else counters.counter_sprite(counter, radius)
    blit_at(face, sprite, (size / 2, size / 2))
    return face


def _counter(token: Token, style: SideStyle, pose: Pose) -> Counter:
    return Counter(style, icon_of(token), token.portrait, pose, token.kind == "vehicle")


def _thinned(sprite: Surface, opacity: float) -> Surface:
    if opacity < 1:
        sprite = sprite.copy()
        sprite.fill((255, 255, 255, round(255 * max(0.0, opacity))), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def _look_of(
    view: View, token: Token, spacing: float, rings: bool = False, letter: str = "", crowded: bool = False
) -> _Look:
    fight, nameless, health = view.fight, token.id in view.shapes, view.shows_health(token)
    style, active = side_style(fight.colour_order, token.side), fight.has_turn(token)
    figure = _Figure(token, style, spacing, rings, active, nameless, health, letter, crowded, name_of(view, token))
    look = _looks.get(figure)
    if look is None:
        borne, beside = _signs(figure)
        body, signs = ([(part[0], *_box_of(part).topleft) for part in parts] for parts in (_body(figure), borne))
        look = _Look(body, signs, _nameplate(figure, beside))
        _looks.put(figure, look, sum(bytes_of(sprite) for sprite, _, _ in body + signs))
    return look


def _box_of(part: _Part) -> Rect:
    sprite, (x, y) = part
    return sprite.get_rect(center=(round(x), round(y)))


def _body(figure: _Figure) -> Iterator[_Part]:
    token, radius = figure.token, figure.radius
    pose: Pose = "out" if token.out else "prone" if token.prone else "standing"
    if figure.active:
        yield counters.halo_sprite(radius * (0.9 if token.large or figure.rings else 1)), (0, 0)
    if figure.nameless:
        yield counters.nameless_sprite(token_radius(token, figure.spacing)), (0, 0)
        return
    if figure.rings:
        sprite = counters.ring_sprite(figure.style, radius, max(1.0, figure.spacing * 0.08), pose)
    elif radius < _SMALLEST_EMBLEM and not token.out:
        sprite = counters.mark_sprite(figure.style, round(radius * 2.4))
    else:
        sprite = counters.counter_sprite(_counter(token, figure.style, pose), radius)
    yield _thinned(sprite, _HIDDEN_OPACITY if token.hidden else 1), (0, 0)


def _nameplate(figure: _Figure, signs: Sequence[Surface]) -> Nameplate:
    token, size = figure.token, round(max(10, figure.spacing * (0.27 if figure.rings else 0.22)))
    name = "" if figure.nameless or figure.spacing < _SMALLEST_NAMED else figure.name
    colour = WHITE if figure.nameless else mix(figure.style.colour, WHITE, 0.7)
    return Nameplate(Disc(0, 0, figure.extent), name, size, tuple(signs), FALLEN if token.out else NAME, colour)


def _signs(figure: _Figure) -> tuple[list[_Part], list[Surface]]:
    """Those that the counter bears, and those left to its nameplate. A miniature would hide any within its ring."""
    token, spacing = figure.token, figure.spacing
    borne: list[_Part] = []
    beside: list[Surface] = []
    if figure.nameless or token.out or spacing < _SMALLEST_DETAILED:
        return borne, beside
    room, roomy = figure.radius + spacing * 0.06, figure.radius >= _SMALLEST_BEARING and not figure.rings
    size = round(max(9, spacing * (0.32 if token.large and roomy else 0.24 if figure.rings else 0.21)))
    if not figure.rings and (mark := figure.letter or (copy_mark(token.name) if figure.crowded else "")):
        letter = letter_sprite(mark, size + 1, bool(figure.letter))
        if (height := rim_height(letter, room)) is not None:
            borne.append((letter, (0, -height)))
    if figure.shows_health:
        left, full = token.force_vitale, token.full_force_vitale
        gauge = gauge_sprite(left, full, size, health_colour(left, full))
        height = rim_height(gauge, room)
        if roomy and height is not None and height >= gauge.height / 3:
            borne.append((gauge, (0, height)))
        else:
            beside.append(gauge)
    width = round(max(10, spacing * (0.4 if token.large and roomy else 0.29)))
    badges, boxes = [badge_sprite(kind, width) for kind in badges_of(token)], [_box_of(part) for part in borne]
    spots = [(round(x), round(y)) for x, y in badge_spots(room, width)] if roomy else []
    spots = [spot for spot in spots if not any(map(Disc(*spot, width / 2).meets, boxes))]
    return borne + list(zip(badges, spots, strict=False)), beside + badges[len(spots) :]
