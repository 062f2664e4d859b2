"""Tokens on the map, with their names, health and states."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.draw import counters
from game.draw.badges import badge_sprite, badges_of, gauge_sprite
from game.draw.cache import MEGABYTE, BoundedCache, bytes_of, cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.counters import Counter, Pose
from game.draw.emblems import icon_of
from game.draw.palette import DANGER, GOOD, INK, MUTED, TEXT, WARNING, Colour, SideStyle, faded, side_style
from game.draw.text import blit_at, render_tag, shorten
from game.knowledge.view import View
from game.model.token import Token
from game.words import Language, language, named, tr

_SMALLEST_RADIUS = 5.0  # pixels, so that a token shows from any distance
_SMALLEST_EMBLEM = 7.0  # radius in pixels
_SMALLEST_DETAILED = 16  # pixels between centres
_SMALLEST_NAMED = 19  # pixels between centres; any smaller, a name cannot be read
_SMALLEST_NAMED_IN_A_CROWD = 30  # pixels between centres, where names could run into each other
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
    crowded: bool
    language: Language

    @property
    def radius(self) -> float:
        # A real base is about as wide as its hex, so a ring lies on the hex's edge and beyond.
        return token_radius(self.token, self.spacing) + (round(self.spacing * 0.12) if self.rings else 0)


_Part = tuple[Surface, Pixel]  # a sprite, and where its centre lies from the token's
_Layer = list[tuple[Surface, int, int]]  # the same by its corner
# Every token's body is drawn before any name, and every name before any state, so that a crowd stays legible.
_BODY, _NAME, _STATE = range(3)
_layers: BoundedCache[list[_Layer]] = BoundedCache(8 * MEGABYTE)


def name_of(view: View, token: Token) -> str:
    return tr("fog.shape") if token.id in view.shapes else named(token.name)


def token_radius(token: Token, spacing: float) -> float:
    return max(_SMALLEST_RADIUS, round(spacing * (1.27 if token.large else 0.44) * 2) / 2)


def health_colour(left: int, full: int) -> Colour:
    return GOOD if 3 * left > 2 * full else WARNING if 3 * left > full else DANGER


def draw_tokens(
    surface: Surface, view: View, camera: Camera, *, skip: Collection[int] = (), rings: Collection[int] = ()
) -> None:
    """Draw all the view's tokens, those in `rings` as rings that leave room for real miniatures."""
    Crowd(view, camera.spacing, rings).draw(surface, camera, skip)


class Crowd:
    """A view's tokens at one zoom. Keep it while the map only pans."""

    def __init__(self, view: View, spacing: float, rings: Collection[int] = ()) -> None:
        self._view, self._spacing, self._rings, self._language = view, spacing, rings, language()
        fight, active = view.fight, view.fight.turn and view.fight.turn.token
        self._placed = [(token, fight.board.grid.centre(token.at)) for token in fight.tokens]
        # By place and not by id, whose order could betray a token that the players do not know of.
        self._placed.sort(key=lambda pair: (not pair[0].out, pair[0].id == active, pair[1][::-1]))
        self._standing = {token.at for token in fight.tokens if not token.out}
        self._shown: dict[int, list[_Layer]] = {}

    def is_for(self, view: View, spacing: float) -> bool:
        return view is self._view and (spacing, language()) == (self._spacing, self._language)

    def draw(self, surface: Surface, camera: Camera, skip: Collection[int] = ()) -> None:
        area = surface.get_rect().inflate(4 * self._spacing + 16, 4 * self._spacing + 16)
        (left, top), (fx, fy) = camera.pixel((0, 0)), camera.factors
        before, self._shown = self._shown, {}
        blits: list[list[tuple[Surface, tuple[int, int]]]] = [[], [], []]
        for token, (across, down) in self._placed:
            x, y = round(left + across * fx), round(top + down * fy)
            if token.id not in skip and area.collidepoint(x, y):
                layers = self._shown[token.id] = before.get(token.id) or self._layers(token)
                for sprites, layer in zip(blits, layers, strict=False):
                    for sprite, dx, dy in layer:
                        sprites.append((sprite, (x + dx, y + dy)))
        surface.fblits(blits[_BODY] + blits[_NAME] + blits[_STATE])

    def _layers(self, token: Token) -> list[_Layer]:
        crowded = not self._standing.isdisjoint(_in_the_way(token, self._spacing))
        layers = _layers_of(self._view, token, self._spacing, token.id in self._rings, crowded)
        return layers[:_NAME] if token.out and token.at in self._standing else layers


def _in_the_way(token: Token, spacing: float) -> list[tuple[int, int]]:
    """The hexes onto which a long name would spill: from afar, those below as well as those beside."""
    column, row = token.at
    beside = [(column - 1, row), (column + 1, row)]
    return beside + [(column + step, row + 1) for step in (-1, 0, 1) if spacing < _SMALLEST_NAMED_IN_A_CROWD]


def draw_token(
    surface: Surface, view: View, token: Token, centre: Pixel, spacing: float, *, opacity: float = 1.0
) -> None:
    """Draw one token, which need not be one of the view's."""
    for layer in _layers_of(view, token, spacing, rings=False, crowded=False):
        for sprite, dx, dy in layer:
            surface.blit(_thinned(sprite, opacity), (round(centre[0]) + dx, round(centre[1]) + dy))


def token_face(token: Token, sides: Sequence[str], size: int, nameless: bool = False) -> Surface:
    """A square picture for lists and forms."""
    counter = _counter(token, side_style(sides, token.side), "out" if token.out else "standing")
    return _face(None if nameless else counter, max(1, size))


def side_mark(sides: Sequence[str], side: str, size: int) -> Surface:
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


def _layers_of(view: View, token: Token, spacing: float, rings: bool, crowded: bool) -> list[_Layer]:
    fight, nameless = view.fight, token.id in view.shapes
    style, active = side_style(fight.colour_order, token.side), fight.turn is not None and fight.turn.token == token.id
    figure = _Figure(token, style, spacing, rings, active, nameless, view.shows_health(token), crowded, language())
    layers = _layers.get(figure)
    if layers is None:
        layers = [
            [(sprite, *sprite.get_rect(center=(round(x), round(y))).topleft) for sprite, (x, y) in parts(figure)]
            for parts in (_body, _name, _state)
        ]
        _layers.put(figure, layers, sum(bytes_of(sprite) for layer in layers for sprite, _, _ in layer))
    return layers


def _body(figure: _Figure) -> Iterator[_Part]:
    token, radius = figure.token, figure.radius
    pose: Pose = "out" if token.out else "prone" if token.prone else "standing"
    if figure.nameless:
        yield counters.nameless_sprite(token_radius(token, figure.spacing)), (0, 0)
        return
    if figure.active:
        yield counters.halo_sprite(radius * (0.9 if token.large or figure.rings else 1)), (0, 0)
    if figure.rings:
        sprite = counters.ring_sprite(figure.style, radius, max(1.0, figure.spacing * 0.08), pose)
    elif radius < _SMALLEST_EMBLEM and not token.out:
        sprite = counters.mark_sprite(figure.style, round(radius * 2.4))
    else:
        sprite = counters.counter_sprite(_counter(token, figure.style, pose), radius)
    yield _thinned(sprite, _HIDDEN_OPACITY if token.hidden else 1), (0, 0)


def _name(figure: _Figure) -> Iterator[_Part]:
    """A token's name tag: across the counter's lower edge, to hide no neighbour, or under a miniature's ring."""
    token, spacing = figure.token, figure.spacing
    if figure.nameless or spacing < (_SMALLEST_NAMED_IN_A_CROWD if figure.crowded else _SMALLEST_NAMED):
        return
    size = round(max(10, spacing * (0.27 if token.large else 0.2)))
    room = spacing * 1.06 if figure.crowded else max(7 * size, spacing * (2.8 if token.large else 2.1))
    name, plate = _fitted(named(token.name), size, room - size * 0.7), faded(INK, 150 if token.out else 215)
    drop = max(figure.radius + spacing * (0.1 if figure.rings else -0.045), figure.radius * 0.55 + size * 0.7)
    yield render_tag(name, size, MUTED if token.out else TEXT, plate), (0, drop)


def _state(figure: _Figure) -> Iterator[_Part]:
    token, spacing = figure.token, figure.spacing
    if figure.nameless or token.out or spacing < _SMALLEST_DETAILED:
        return
    # Signs shrink no further than they can be read, so on a small counter they move outward.
    radius = max(figure.radius + spacing * (0.05 if figure.rings else 0.0), figure.radius * 0.6 + 7)
    if figure.shows_health:
        size, (x, y) = round(max(9, spacing * (0.32 if token.large else 0.21))), Vector2(0, -radius).rotate(63)
        left, full = token.force_vitale, token.full_force_vitale
        yield gauge_sprite(left, full, size, health_colour(left, full)), (x, y)
    width, badges = round(max(10, spacing * (0.4 if token.large else 0.29))), badges_of(token)
    # Up the left side and over the top, closer together when there are many.
    step = min(56 * width / radius, 130 / max(1, len(badges) - 1))
    # On a ring, the upper left is where the neighbour's Force Vitale is.
    first = -118 if figure.rings else -max(63, min(118, 15 + step * (len(badges) - 1)))
    for place, kind in enumerate(badges):
        x, y = Vector2(0, -radius * 0.94).rotate(first + step * place)
        yield badge_sprite(kind, width), (x, y)


def _fitted(name: str, size: int, width: float) -> str:
    """The name shortened to fit. A copy's number or letter is cut last, as it tells the copies apart."""
    name = " ".join(name.split())
    stem, _, number = name.rpartition(" ")
    if not (stem and (number.isdecimal() or number.isupper()) and len(number) < 4):
        return shorten(name, size, width, bold=True)
    return f"{shorten(stem, size, width - size * (0.25 + 0.57 * len(number)), bold=True)} {number}"
