"""What is written by a token, on one plate: its name, the signs that its counter has no room for, and any notes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.palette import INK, MUTED, TEXT, Colour, faded, mix
from game.draw.placing import FALLEN, Disc, Tag
from game.draw.text import font, render_tag, render_text, shorten, text_width

_LONGEST_NAME, _SHORT_NAME, _LONGEST_NOTE, _LONGEST_ROW = 11, 5, 12, 15  # in heights of a letter


class Note(NamedTuple):
    text: str
    colour: Colour


class Nameplate(NamedTuple):
    about: Disc
    name: str  # empty where it would be too small to read
    size: int
    signs: tuple[Surface, ...]
    rank: int
    colour: Colour


def copy_mark(name: str) -> str:
    """The number or the letter that tells a copy from the others, if the name ends with one."""
    stem, _, last = name.strip().rpartition(" ")
    return last if stem and len(last) < 4 and (last.isdecimal() or (last.isupper() and last.isalpha())) else ""


@lru_cache(maxsize=384)
def plate_tag(plate: Nameplate, notes: tuple[Note, ...]) -> Tag | None:
    """With its shorter forms: the name is cut first, then goes, and the signs and the first note stay to the last."""
    fallen, names = plate.rank == FALLEN, _shorter_names(plate.name, plate.size)
    wordings = [(name, notes) for name in names] + [(names[-1], notes[:1]), ("", notes[:1])]
    forms = tuple(
        _sprite(name, plate.size, plate.signs, kept, fallen)
        for name, kept in dict.fromkeys(wordings)
        if name or kept or plate.signs
    )
    if not forms:
        return None
    text = " ".join(filter(None, (plate.name, *(note.text for note in notes))))
    return Tag(plate.about, forms, text, plate.rank, "below", 0.3 if fallen else 3.0, plate.colour)


def _shorter_names(name: str, size: int) -> list[str]:
    """Whole words where they will do: "Inès Marchetti" becomes "Inès", and "Crawler 7" becomes "7"."""
    name = " ".join(name.split())
    if mark := copy_mark(name):
        room = _LONGEST_NAME * size - text_width(f" {mark}", size, True)
        return [f"{shorten(name.removesuffix(mark).rstrip(), size, room, True)} {mark}", mark]
    first = name.partition(" ")[0]
    short = shorten(first if len(first) > 3 else name, size, _SHORT_NAME * size, True)
    return [shorten(name, size, _LONGEST_NAME * size, True), short]


@cached_surface
def _sprite(name: str, size: int, signs: Sequence[Surface], notes: Sequence[Note], fallen: bool) -> Surface:
    parts = [_word(name, size, mix(MUTED, TEXT, 0.5) if fallen else TEXT)] if name else []
    parts += signs
    parts += [render_tag(shorten(text, size, _LONGEST_NOTE * size, True), size, INK, fill) for text, fill in notes]
    gap = max(1, round(size / 8))
    rows = _rows(parts, _LONGEST_ROW * size)
    widths = [sum(part.width + gap for part in row) for row in rows]
    heights = [max(part.height for part in row) + 1 for row in rows]
    plate = Surface((max(widths) + gap, sum(heights) + 1), pygame.SRCALPHA)
    pygame.draw.rect(plate, faded(INK, 150 if fallen else 230), plate.get_rect(), border_radius=round(size * 0.4))
    for number, row in enumerate(rows):
        left, top = (plate.width - widths[number] + gap) // 2, sum(heights[:number])
        for part in row:
            plate.blit(part, (left, top + (heights[number] + 1 - part.height) // 2))
            left += part.width + gap
    return plate


def _rows(parts: Sequence[Surface], width: float) -> list[list[Surface]]:
    rows = [[parts[0]]]
    for part in parts[1:]:
        if sum(each.width for each in rows[-1]) + part.width > width:
            rows.append([])
        rows[-1].append(part)
    return rows


def _word(text: str, size: int, colour: Colour) -> Surface:
    letters, margin = render_text(text, size, colour, True), round(size / 4)
    is_tall = letters.height > font(size, True).get_height()  # as Arabic is, with its dots
    word = Surface((letters.width + 2 * margin, letters.height if is_tall else round(size * 1.25)), pygame.SRCALPHA)
    word.blit(letters, (margin, (word.height - letters.height) // 2))
    return word
