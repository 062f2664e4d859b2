"""The small signs on a token's rim."""

import math

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Pixel
from game.draw.palette import DANGER, GOLD, GOOD, INK, SECRET, WARNING, WHITE, Colour, faded
from game.draw.pen import Pen, mirrored, polar, regular
from game.draw.text import blit_at, render_text
from game.model.token import Token


@cached_surface
def badge_sprite(kind: str, size: int) -> Surface:
    """A small sign for `prone`, `jammed`, `hidden`, `arm`, `leg`, `lamp`, `watching`, `boon`, `bane` or `condition`."""
    pen = Pen(size, size / 2)
    colours: dict[str, Colour] = {
        "jammed": WARNING,
        "hidden": SECRET,
        "arm": DANGER,
        "leg": DANGER,
        "boon": GOOD,
        "lamp": GOLD,
        "watching": DANGER,
    }
    colour = colours.get(kind, WHITE)
    pen.disc(INK, (0, 0), 1)
    pen.disc(colour, (0, 0), 0.86)
    if kind == "prone":
        pen.disc(INK, (-0.42, 0), 0.2)
        pen.line(INK, [(-0.08, 0.04), (0.56, 0.08)], 0.26)
        pen.line(INK, [(-0.55, 0.42), (0.55, 0.42)], 0.12)
    elif kind == "jammed":
        pen.line(INK, [(-0.42, 0.42), (0.15, -0.15)], 0.26)
        pen.disc(INK, (0.2, -0.2), 0.38)
        pen.line(colour, [(0.22, -0.22), (0.5, -0.5)], 0.26)
    elif kind == "hidden":
        pen.polygon(INK, mirrored([(0, -0.4), (0.36, -0.3), (0.7, 0), (0.36, 0.3), (0, 0.4)]))
        pen.disc(colour, (0, 0), 0.2)
        pen.line(colour, [(-0.42, 0.56), (0.56, -0.42)], 0.14)
        pen.line(INK, [(-0.5, 0.5), (0.5, -0.5)], 0.14)
    elif kind == "arm":
        pen.line(INK, [(-0.48, 0.3), (0.26, 0.34), (0.3, -0.24)], 0.3)
        pen.disc(INK, (0.22, -0.38), 0.23)
    elif kind == "leg":
        pen.polygon(INK, [(-0.36, -0.58), (0.06, -0.58), (0.06, 0.1), (0.52, 0.28), (0.52, 0.52), (-0.36, 0.52)])
    elif kind == "lamp":
        pen.disc(INK, (0, 0), 0.24)
        for angle in range(0, 360, 45):
            pen.line(INK, [polar(0.44, angle), polar(0.62, angle)], 0.13)
    elif kind == "watching":
        pen.disc(INK, (0, 0), 0.56)
        pen.disc(colour, (0, 0), 0.38)
        pen.disc(INK, (0, 0), 0.14)
        for angle in range(0, 360, 90):
            pen.line(INK, [polar(0.4, angle), polar(0.86, angle)], 0.16)
    elif kind == "condition":
        pen.polygon(INK, regular(4, 0.58, 0))
    else:
        pen.polygon(INK, regular(3, 0.6, -90 if kind == "boon" else 90))
    return pen.surface()


@cached_surface
def letter_sprite(text: str, size: int, for_table: bool) -> Surface:
    """What tells a copy from the others: dark on gold for the table's letter, which both screens show alike."""
    letters = render_text(text, size, INK if for_table else WHITE, True)
    sprite = Surface((max(size + 2, letters.width + 4), size + 2), pygame.SRCALPHA)
    pygame.draw.rect(sprite, INK, sprite.get_rect(), border_radius=size // 3 + 1)
    if for_table:
        pygame.draw.rect(sprite, GOLD, sprite.get_rect().inflate(-2, -2), border_radius=size // 3)
    sprite.blit(letters, ((sprite.width - letters.width) // 2, (sprite.height - letters.height) // 2))
    return sprite


def rim_height(sprite: Surface, radius: float) -> float | None:
    """How far above or below a disc's centre the sprite can lie within it. None if it is too large."""
    height = math.sqrt(max(0.0, radius**2 - (sprite.width / 2) ** 2)) - sprite.height / 2
    return math.floor(height) if height >= 0 else None


def badge_spots(radius: float, width: int) -> list[Pixel]:
    """Room for four badges within a disc, two on each side, between the letter and the gauge."""
    middle = radius - width / 2
    turn = math.degrees(math.asin((width / 2 + 0.5) / middle))
    return [polar(middle, angle) for angle in (180 + turn, -turn, 180 - turn, turn)]


def badges_of(token: Token) -> list[str]:
    states = {
        "prone": token.prone,
        "jammed": token.weapon is not None and token.weapon.jammed_rounds > 0,
        "watching": token.watching,
        "hidden": token.hidden,
        "arm": "arm" in token.marks,
        "leg": "leg" in token.marks,
        "bane": any(condition.modifier < 0 or condition.damage for condition in token.conditions),
        "boon": any(condition.modifier > 0 for condition in token.conditions),
        # As an enemy's always is, to a side that is not given its modifier.
        "condition": any(not (condition.modifier or condition.damage) for condition in token.conditions),
        "lamp": any(gear.is_lamp and gear.on for gear in token.gear),
    }
    return [kind for kind, holds in states.items() if holds]


@cached_surface
def gauge_sprite(left: int, full: int, size: int, colour: Colour) -> Surface:
    """The FV that is left, over a bar of its share."""
    digits, edge = render_text(str(left), size, WHITE, True), max(1, round(size / 9))
    bar = max(2, round(size / 5))
    gauge = Surface((max(digits.get_width() + 4 * edge, round(size * 1.4)), size + bar + 2 * edge), pygame.SRCALPHA)
    pygame.draw.rect(gauge, faded(INK, 240), gauge.get_rect(), border_radius=2 * edge + 1)
    blit_at(gauge, digits, (gauge.get_width() // 2, size // 2 + edge // 2))
    track = Rect(edge + 1, size + edge, gauge.get_width() - 2 * edge - 2, bar)
    gauge.fill((70, 78, 92), track)
    track.width = max(1, round(track.width * min(1, left / max(1, full))))
    gauge.fill(colour, track)
    return gauge
