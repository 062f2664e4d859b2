"""A handout as large as its surface allows, turned toward one side of the table."""

import re
from functools import lru_cache

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Rect, Surface

from game.draw.camera import Size
from game.draw.palette import WHITE
from game.draw.pen import surface_of
from game.draw.pixels import decoded
from game.draw.text import blit_at, font, render_text, text_width, wrap
from game.model.picture import Picture
from game.model.props import Handout
from game.model.table import EDGES, Edge
from game.words import named

_MOST_PIXELS = 16_000_000
_MARGIN = 0.05  # of the shorter side, like the two sizes of letters
_LARGEST_LETTERS, _LARGEST_CAPTION = 0.1, 0.055
_CAPTION_SHARE = 0.4  # of the height, at most
_FRENCH_SPACE = re.compile(" (?=[:;!?»])|(?<=«) ")  # no line may break there


def translated(handout: Handout) -> Handout:
    """A bundled one in the chosen language, and any other as it is."""
    return replace(handout, name=named(handout.name), text=named(handout.text))


def draw_handout(surface: Surface, handout: Handout, facing: Edge = "bottom") -> None:
    surface.blit(_sheet(translated(handout), surface.get_size(), facing), (0, 0))


@lru_cache(maxsize=3)  # the table's, the laptop's and a preview
def _sheet(handout: Handout, size: Size, facing: Edge) -> Surface:
    turns = EDGES.index(facing)
    sheet = Surface(size[::-1] if turns % 2 else size, depth=32)  # black, so that the projector lights nothing else
    side = min(size)
    room = sheet.get_rect().inflate(-2 * side * _MARGIN, -2 * side * _MARGIN)
    image = _upright(handout.picture) if handout.picture and not handout.picture.absent else None
    parts, gap = [], round(side * _MARGIN / 2)
    if handout.text:
        height, letters = (room.h * _CAPTION_SHARE, _LARGEST_CAPTION) if image else (room.h, _LARGEST_LETTERS)
        parts.append(_words(handout.text, room.w, height, side * letters))
    if image:
        left = max(1, room.w), max(1, room.h - sum(part.height + gap for part in parts))
        parts.insert(0, _fitted(image, left))
    top = room.centery - (sum(part.height + gap for part in parts) - gap) // 2
    for part in parts:
        top = blit_at(sheet, part, (room.centerx, top), "midtop").bottom + gap
    return pygame.transform.rotate(sheet, -90 * turns)


@lru_cache(maxsize=2)
def _upright(picture: Picture) -> Image.Image | None:
    return decoded(picture, _MOST_PIXELS)


def _fitted(image: Image.Image, room: Size) -> Surface:
    place = Rect((0, 0), image.size).fit(Rect((0, 0), room))
    scaled = image.resize((max(1, place.w), max(1, place.h)), Image.Resampling.BICUBIC)
    return surface_of(scaled)


def _words(text: str, width: int, height: float, largest: float) -> Surface:
    """In the largest letters that fit and cut no word in two. A long text is set to the left, as a page is."""
    text = _FRENCH_SPACE.sub("\N{NO-BREAK SPACE}", text)
    size, longest = max(1, round(largest)), max(re.split("[ \n]", text), key=len, default="")
    if wide := text_width(longest, size, True):
        size = max(1, size // 2, min(size, size * width // wide))
    lines = wrap(text, size, width, True)
    while size > 1 and len(lines) * font(size, True).get_height() > height:
        size = size * 11 // 12
        lines = wrap(text, size, width, True)
    rows, pitch = [render_text(line, size, WHITE, True) for line in lines], font(size, True).get_height()
    block = Surface((max(row.width for row in rows), pitch * len(rows)), depth=32)
    for number, row in enumerate(rows):
        block.blit(row, (0 if len(rows) > 3 else (block.width - row.width) // 2, number * pitch))
    return block
