"""Plain text. Sizes are in pixels."""

import re
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Pixel
from game.draw.fonts import Style, font_path, is_plain, runs_of
from game.draw.palette import INK, TEXT, Colour, alpha_of, faded

_PLATE = faded(INK, 225)
_LONGEST = 400  # characters: more than any screen shows on a line
# SDL refuses a NUL or half a surrogate pair, and draws the other control characters as boxes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_AROUND = ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7))


def font(size: float, bold: bool = False) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
        _forget_fonts()
    return _font(max(1, round(size)), bold)


@lru_cache(maxsize=36)  # each takes half a megabyte
def _font(size: int, bold: bool) -> pygame.font.Font:
    # A font does not outlive pygame.quit, which also forgets whom it had to call.
    if _font.cache_info().currsize == 0:
        pygame.register_quit(_forget_fonts)
    return pygame.font.Font(font_path(bold), size)


def styled_font(style: Style, size: float, bold: bool) -> pygame.font.Font:
    font(size, bold)  # which starts pygame's fonts, and sees to their end
    return _styled_font(style, max(1, round(size)), bold)


@lru_cache(maxsize=48)
def _styled_font(style: Style, size: int, bold: bool) -> pygame.font.Font:
    face = pygame.font.Font(style.file or font_path(bold), size)
    if style.script:
        face.set_script(style.script)
    if style.right_to_left:
        face.set_direction(pygame.DIRECTION_RTL)
    return face


def _forget_fonts() -> None:
    _font.cache_clear()
    _styled_font.cache_clear()


def _printable(text: str) -> str:
    # This font's minus is as short as a hyphen; its figure dash has the width and the height of a plus.
    return _UNPRINTABLE.sub(" ", text[:_LONGEST]).replace("\N{MINUS SIGN}", "\N{FIGURE DASH}")


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> int:
    if is_plain(text := _printable(text), bold):
        return font(size, bold).size(text)[0]
    return sum(styled_font(run.style, size, bold).size(run.text)[0] for run in runs_of(text, bold))


def _letters(text: str, size: int, colour: Colour, bold: bool) -> Surface:
    usual = font(size, bold)
    if is_plain(text, bold):
        return usual.render(text, True, colour)
    height, pieces, x = usual.get_height(), [], 0
    for run in runs_of(text, bold):
        face = styled_font(run.style, size, bold)
        if width := face.size(run.text)[0]:
            pieces.append((face.render(run.text, True, colour), x, usual.get_ascent() - face.get_ascent()))
            x += width
    # Some scripts reach past a line of Noto Sans. It grows on both sides, so that centred text keeps its baseline.
    inks = [piece.get_bounding_rect().move(0, top) for piece, _, top in pieces]
    extra = max([0, *(max(-ink.top, ink.bottom - height) for ink in inks if ink)])
    line = Surface((x, height + 2 * extra), pygame.SRCALPHA)
    line.fblits([(piece, (left, top + extra)) for piece, left, top in pieces])
    return line


def render_text(
    text: str, size: float, colour: Colour = TEXT, bold: bool = False, outline: Colour | None = None
) -> Surface:
    return _rendered(text, max(1, round(size)), colour, bold, outline)


@cached_surface
def _rendered(text: str, size: int, colour: Colour, bold: bool, outline: Colour | None) -> Surface:
    if not text_width(text, size, bold):
        return Surface((0, font(size, bold).get_height()), pygame.SRCALPHA)
    letters = _letters(_printable(text), size, colour[:3], bold)
    if outline is not None:
        edge = max(1, round(size / 14))
        shadow = _letters(_printable(text), size, outline, bold)
        whole = Surface((letters.get_width() + 2 * edge, letters.get_height() + 2 * edge), pygame.SRCALPHA)
        whole.fblits([(shadow, (edge + round(dx * edge), edge + round(dy * edge))) for dx, dy in _AROUND])
        whole.blit(letters, (edge, edge))
        letters = whole
    if alpha_of(colour) < 255:
        letters.fill((255, 255, 255, alpha_of(colour)), special_flags=pygame.BLEND_RGBA_MULT)
    return letters


def blit_at(surface: Surface, sprite: Surface, at: Pixel, anchor: str = "center") -> Rect:
    """Put the sprite's `anchor`, which is any point attribute of a Rect, on a pixel."""
    place = sprite.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(sprite, place)
    return place


def draw_text(
    surface: Surface,
    text: str,
    at: Pixel,
    size: float,
    colour: Colour = TEXT,
    *,
    anchor: str = "topleft",
    bold: bool = False,
    outline: Colour | None = None,
    max_width: float | None = None,
) -> Rect:
    if max_width is not None:
        text = shorten(text, size, max_width, bold)
    return blit_at(surface, render_text(text, size, colour, bold, outline), at, anchor)


@cached_surface
def render_tag(text: str, size: int, colour: Colour, fill: Colour = _PLATE, border: Colour | None = None) -> Surface:
    """Bold text on a rounded plate; a line break starts a new line."""
    lines = [render_text(line, size, colour, True) for line in text.split("\n")]
    pitch, radius = round(size * 1.25), max(2, round(size * 0.35))
    width = max(line.get_width() for line in lines) + 2 * radius
    plate = Surface((width, pitch * len(lines) + 2 * round(size * 0.06)), pygame.SRCALPHA)
    pygame.draw.rect(plate, fill, plate.get_rect(), border_radius=radius)
    if border is not None:
        pygame.draw.rect(plate, border, plate.get_rect(), max(1, size // 14), border_radius=radius)
    for number, line in enumerate(lines):
        blit_at(plate, line, (width // 2, round(size * 0.04) + pitch * number + pitch // 2))
    return plate


def draw_tag(
    surface: Surface,
    text: str,
    at: Pixel,
    size: float,
    colour: Colour = TEXT,
    *,
    anchor: str = "center",
    fill: Colour = _PLATE,
    border: Colour | None = None,
) -> Rect:
    return blit_at(surface, render_tag(text, max(1, round(size)), colour, fill, border), at, anchor)


def _fitting(text: str, size: float, max_width: float, bold: bool, ending: str = "") -> int:
    """How many of the first characters fit, followed by `ending`."""
    low, high = 0, min(len(text), _LONGEST - 1)
    while low < high:
        middle = (low + high + 1) // 2
        if text_width(text[:middle] + ending, size, bold) <= max_width:
            low = middle
        else:
            high = middle - 1
    return low


def shorten(text: str, size: float, max_width: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= max_width:
        return text
    return text[: _fitting(text, size, max_width, bold, "…")].rstrip() + "…"


def wrap(text: str, size: float, max_width: float, bold: bool = False) -> list[str]:
    """Lines that fit. They break at plain spaces, or inside a word that is too long by itself."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > _LONGEST or (len(rest) > 1 and text_width(rest, size, bold) > max_width):
            count = max(1, _fitting(rest, size, max_width, bold))
            space = rest.rfind(" ", 1, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return lines
