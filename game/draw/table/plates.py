"""A plate: a row of large words and dice. It is described first, so that it is drawn only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.palette import DANGER, GOLD, INK, TEXT, WHITE, Colour, faded, mix
from game.draw.text import blit_at, render_text, shorten, wrap

FILL = faded(INK, 244)
FAILURE = mix(DANGER, WHITE, 0.45)  # pure red is a dark grey on a washed-out projector

# In pixels, on a picture 1,080 high.
_HEIGHT, _GAP, _DIE = 96, 22, 62
_LARGE, _SUM, _CAPTION = 42, 25, 22
_WIDEST, _SUM_WIDTH = 620, 400


@dataclass(frozen=True)
class Words:
    text: str
    colour: Colour = WHITE
    caption: str = ""
    widest: int = _WIDEST


@dataclass(frozen=True)
class Sum:
    text: str


@dataclass(frozen=True)
class Faces:
    faces: tuple[int | None, ...]  # None: still to be rolled


@dataclass(frozen=True)
class Notes:
    warnings: tuple[str, ...]
    plain: str = ""


Part = Words | Sum | Faces | Notes


@dataclass(frozen=True)
class Plate:
    parts: tuple[Part, ...]
    colour: Colour


def backing(width: float, height: float, colour: Colour, unit: float, border: float = 3) -> Surface:
    plate, radius = Surface((max(1, round(width)), max(1, round(height))), pygame.SRCALPHA), round(13 * unit)
    pygame.draw.rect(plate, FILL, plate.get_rect(), border_radius=radius)
    pygame.draw.rect(plate, colour, plate.get_rect(), max(1, round(border * unit)), border_radius=radius)
    return plate


@cached_surface
def render_plate(plate: Plate, unit: float) -> Surface:
    content = side_by_side([_render(part, unit) for part in plate.parts], _GAP * unit)
    whole = backing(content.width + 2 * _GAP * unit, max(_HEIGHT * unit, content.height), plate.colour, unit)
    blit_at(whole, content, whole.get_rect().center)
    return whole


def _render(part: Part, unit: float) -> Surface:
    match part:
        case Words(text, colour, caption, widest):
            large = render_text(shorten(text, _LARGE * unit, widest * unit, True), _LARGE * unit, colour, True)
            if not caption:
                return large
            caption = shorten(caption, _CAPTION * unit, widest * unit)
            return stacked([render_text(caption, _CAPTION * unit, TEXT), large], -7 * unit)
        case Sum(text):
            return _sum(text, unit)
        case Faces(faces):
            return side_by_side([_die(face, unit) for face in faces], 8 * unit)
        case Notes(warnings, plain):
            size = (_SUM if len(warnings) + bool(plain) < 3 else _CAPTION - 2) * unit
            lines = [warning_tag(shorten(text, size, _SUM_WIDTH * unit, True), size) for text in warnings]
            return stacked([*lines, render_text(plain, size, TEXT)] if plain else lines, 2 * unit)


def warning_tag(text: str, size: float) -> Surface:
    """Dark on light, which stands out without colour too."""
    words = render_text(text, size, INK, True)
    tag = Surface((words.width + round(size * 0.7), words.height), pygame.SRCALPHA)
    pygame.draw.rect(tag, GOLD, tag.get_rect(), border_radius=round(size * 0.3))
    blit_at(tag, words, tag.get_rect().center)
    return tag


def _sum(text: str, unit: float) -> Surface:
    size, width = _SUM * unit, _SUM_WIDTH * unit
    if len(lines := wrap(text, size, width)) > 2:
        size, width = size * 0.8, width * 1.3
        lines = wrap(text, size, width)
    if len(lines) > 3:
        lines[2:] = [shorten(" ".join(lines[2:]), size, width)]
    return stacked([render_text(line, size, WHITE) for line in lines], -size * 0.15)


def _die(face: int | None, unit: float) -> Surface:
    side, text = max(4, round(_DIE * unit)), "?" if face is None else str(face)
    die, ink = Surface((side, side), pygame.SRCALPHA), GOLD if face is None else INK
    if face is None:
        pygame.draw.rect(die, GOLD, die.get_rect(), max(1, side // 14), border_radius=side // 6)
    else:
        pygame.draw.rect(die, WHITE, die.get_rect(), border_radius=side // 6)
    blit_at(die, render_text(text, side * min(0.8, 1.4 / len(text)), ink, True), (side / 2, side / 2))
    return die


def stacked(parts: Sequence[Surface], gap: float, anchor: str = "midtop") -> Surface:
    """One under the other, centred or, with "topleft", flush left."""
    heights = [max(0, part.height + round(gap)) for part in parts]
    whole = Surface((max(part.width for part in parts), sum(heights[:-1]) + parts[-1].height), pygame.SRCALPHA)
    for place, part in enumerate(parts):
        blit_at(whole, part, (whole.width / 2 if anchor == "midtop" else 0, sum(heights[:place])), anchor)
    return whole


def side_by_side(parts: Sequence[Surface], gap: float) -> Surface:
    widths = [part.width + round(gap) for part in parts]
    whole = Surface((sum(widths) - round(gap), max(part.height for part in parts)), pygame.SRCALPHA)
    for place, part in enumerate(parts):
        blit_at(whole, part, (sum(widths[:place]), whole.height / 2), "midleft")
    return whole
