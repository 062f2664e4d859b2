"""Tokens on the map, with their names, health and states."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.draw import counters
from game.draw.badges import badge_sprite
from game.draw.cache import cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.counters import Counter, Pose
from game.draw.emblems import icon_of
from game.draw.palette import DANGER, GOOD, INK, MUTED, TEXT, WARNING, WHITE, Colour, faded, side_style
from game.draw.text import blit_at, render_tag, render_text, shorten
from game.model.token import Token
from game.session.view import View
from game.words import named

_SMALLEST_RADIUS = 3.5  # pixels, so that a token shows from any distance
_SMALLEST_DETAILED = 20  # pixels between centres
_SMALLEST_NAMED = 30
_HIDDEN_OPACITY = 0.62
_NOBODY: Mapping[int, Pixel] = {}


def token_radius(token: Token, spacing: float) -> float:
    return max(_SMALLEST_RADIUS, round(spacing * (1.27 if token.large else 0.44) * 2) / 2)


def draw_tokens(
    surface: Surface,
    view: View,
    camera: Camera,
    *,
    positions: Mapping[int, Pixel] = _NOBODY,
    skip: Collection[int] = (),
    rings: bool = False,
) -> None:
    """`positions` puts tokens, by id, elsewhere than on their hex; `rings` leaves room for real miniatures."""
    spacing, active = camera.spacing, view.fight.turn and view.fight.turn.token
    area = surface.get_rect().inflate(4 * spacing + 8, 4 * spacing + 8)
    placed = [(token, positions.get(token.id) or camera.centre(token.at)) for token in view.fight.tokens]
    placed = [(token, centre) for token, centre in placed if token.id not in skip and area.collidepoint(centre)]
    # By place and never by id, whose order could betray a token that the players do not know of.
    placed.sort(key=lambda pair: (not pair[0].out, pair[0].id in positions, pair[0].id == active, pair[1][::-1]))
    for token, centre in placed:
        _draw_body(surface, view, token, centre, spacing, rings, 1.0)
    standing = {token.at for token, _ in placed if not token.out}
    for token, centre in placed:
        if not (token.out and token.at in standing):
            crowded = not standing.isdisjoint(camera.grid.around(token.at))
            _draw_name(surface, view, token, centre, spacing, rings, 1.0, crowded)
    for token, centre in placed:
        _draw_state(surface, view, token, centre, spacing, rings, 1.0)


def draw_token(
    surface: Surface,
    view: View,
    token: Token,
    centre: Pixel,
    spacing: float,
    *,
    rings: bool = False,
    opacity: float = 1.0,
) -> None:
    """The token need not be one of the view's."""
    _draw_body(surface, view, token, centre, spacing, rings, opacity)
    _draw_name(surface, view, token, centre, spacing, rings, opacity, crowded=False)
    _draw_state(surface, view, token, centre, spacing, rings, opacity)


def token_face(token: Token, sides: Sequence[str], size: int, nameless: bool = False) -> Surface:
    """A square picture for lists and forms."""
    return _face(None if nameless else _counter(token, sides, "out" if token.out else "standing"), max(1, size))


def side_mark(sides: Sequence[str], side: str, size: int) -> Surface:
    return counters.mark_sprite(side_style(sides, side), size)


@cached_surface
def _face(counter: Counter | None, size: int) -> Surface:
    face, radius = Surface((size, size), pygame.SRCALPHA), size / 2.3
    sprite = counters.nameless_sprite(radius) if counter is None else counters.counter_sprite(counter, radius)
    blit_at(face, sprite, (size / 2, size / 2))
    return face


def _pose(token: Token) -> Pose:
    return "out" if token.out else "prone" if token.prone else "standing"


def _counter(token: Token, sides: Sequence[str], pose: Pose) -> Counter:
    return Counter(side_style(sides, token.side), icon_of(token), token.portrait, pose, token.kind == "vehicle")


def _put(surface: Surface, sprite: Surface, at: Pixel, opacity: float, anchor: str = "center") -> Rect:
    if opacity < 1:
        sprite = sprite.copy()
        sprite.set_alpha(round(255 * max(0.0, opacity)))
    return blit_at(surface, sprite, at, anchor)


def _draw_body(
    surface: Surface, view: View, token: Token, centre: Pixel, spacing: float, rings: bool, opacity: float
) -> None:
    radius, fight = token_radius(token, spacing), view.fight
    if token.id in view.shapes:
        _put(surface, counters.nameless_sprite(radius), centre, opacity)
        return
    if rings:
        # A base is about as wide as its hex, so the ring lies on the hex's edge and beyond.
        radius += round(spacing * 0.12)
        sprite = counters.ring_sprite(side_style(fight.sides, token.side), radius, spacing * 0.08, _pose(token))
    else:
        sprite = counters.counter_sprite(_counter(token, fight.sides, _pose(token)), radius)
    if fight.turn is not None and fight.turn.token == token.id:
        _put(surface, counters.halo_sprite(radius * (0.93 if token.large else 1)), centre, opacity)
    _put(surface, sprite, centre, opacity * (_HIDDEN_OPACITY if token.hidden else 1))


def _badges(token: Token) -> list[str]:
    states = {
        "prone": token.prone,
        "jammed": token.weapon is not None and token.weapon.jammed_rounds > 0,
        "hidden": token.hidden,
        "arm": "arm" in token.marks,
        "leg": "leg" in token.marks,
        "bane": any(condition.modifier <= 0 for condition in token.conditions),
        "boon": any(condition.modifier > 0 for condition in token.conditions),
        "lamp": any(gear.is_lamp and gear.on for gear in token.gear),
    }
    return [kind for kind, holds in states.items() if holds]


def _draw_name(
    surface: Surface, view: View, token: Token, at: Pixel, spacing: float, rings: bool, opacity: float, crowded: bool
) -> None:
    """Across the counter's lower edge, so that it hides no neighbour; under the ring of a miniature."""
    if token.id in view.shapes or spacing < _SMALLEST_NAMED:
        return
    size = round(max(10, spacing * (0.27 if token.large else 0.2)))
    name = _fitted_name(
        named(token.name), size, spacing * (2.8 if token.large else 1.08 if crowded else 2.0) - size * 0.7
    )
    plate = render_tag(name, size, MUTED if token.out else TEXT, faded(INK, 150 if token.out else 215))
    drop = token_radius(token, spacing) + spacing * (0.22 if rings else -0.03)
    _put(surface, plate, (at[0], at[1] + drop), opacity)


def _draw_state(
    surface: Surface, view: View, token: Token, at: Pixel, spacing: float, rings: bool, opacity: float
) -> None:
    if token.id in view.shapes or token.out or spacing < _SMALLEST_DETAILED:
        return
    centre, radius = Vector2(at), token_radius(token, spacing) + spacing * (0.17 if rings else -0.04)
    if view.shows_health(token):
        size = round(max(10, spacing * (0.32 if token.large else 0.22)))
        x, y = centre + Vector2(0, -radius).rotate(58)
        _put(surface, _gauge(token.force_vitale, token.full_force_vitale, size), (x, y), opacity)
    width, badges = round(max(11, spacing * (0.4 if token.large else 0.29))), _badges(token)
    # Up the left side and over the top, closer together when there are many.
    step = min(56 * width / radius, 130 / max(1, len(badges) - 1))
    first = -max(58, min(115, 20 + step * (len(badges) - 1)))
    for place, kind in enumerate(badges):
        x, y = centre + Vector2(0, -radius).rotate(first + step * place)
        _put(surface, badge_sprite(kind, width), (x, y), opacity)


@lru_cache(maxsize=1024)
def _fitted_name(name: str, size: int, width: float) -> str:
    """A copy's number is what tells it from the others, so it is the last thing to go."""
    stem, _, number = name.replace("\n", " ").rpartition(" ")
    if not (stem and number.isdecimal()):
        return shorten(f"{stem} {number}".strip(), size, width, bold=True)
    return f"{shorten(stem, size, width - size * 0.6 * len(number), bold=True)} {number}"


def health_colour(left: int, full: int) -> Colour:
    return GOOD if 3 * left > 2 * full else WARNING if 3 * left > full else DANGER


@cached_surface
def _gauge(left: int, full: int, size: int) -> Surface:
    """The FV that is left, over a bar of its share."""
    digits, edge = render_text(str(left), size, WHITE, True), max(1, round(size / 9))
    bar = max(2, round(size / 5))
    gauge = Surface((max(digits.get_width() + 4 * edge, round(size * 1.4)), size + bar + 2 * edge), pygame.SRCALPHA)
    pygame.draw.rect(gauge, faded(INK, 240), gauge.get_rect(), border_radius=2 * edge + 1)
    blit_at(gauge, digits, (gauge.get_width() // 2, size // 2 + edge // 2))
    track = Rect(edge + 1, size + edge, gauge.get_width() - 2 * edge - 2, bar)
    gauge.fill((70, 78, 92), track)
    track.width = max(1, round(track.width * min(1, left / max(1, full))))
    gauge.fill(health_colour(left, full), track)
    return gauge
