"""Words in other scripts, as pictures: ReportLab neither joins letters nor reads every font that a system has."""

from typing import NamedTuple

import pygame
from PIL import Image, ImageFilter, ImageOps
from reportlab.lib.utils import ImageReader

from game.draw.fonts import Run
from game.draw.palette import WHITE, Colour
from game.draw.text import styled_font

_EM = 128  # pixels: 600 dots an inch for letters of 5 mm


class Lettering(NamedTuple):
    image: ImageReader
    place: tuple[float, float, float, float]  # left, bottom, width and height, in ems from the start of the baseline


def width_in_ems(run: Run, bold: bool) -> float:
    return styled_font(run.style, _EM, bold).size(run.text)[0] / _EM


def picture_of(run: Run, ink: Colour, bold: bool, stroke: float) -> Lettering | None:
    """`stroke` thickens the letters, in ems. None if there is nothing to see."""
    if run.text.isspace() or not width_in_ems(run, bold):
        return None
    face, edge = styled_font(run.style, _EM, bold), round(stroke * _EM / 2)
    letters = face.render(run.text, True, WHITE)
    shape = Image.frombytes("RGBA", letters.size, pygame.image.tobytes(letters, "RGBA")).getchannel("A")
    if edge:
        blurred = ImageOps.expand(shape, edge).filter(ImageFilter.BoxBlur(edge * 0.8))
        shape = blurred.point(lambda level: min(255, 40 * level))
    picture = Image.new("RGB", shape.size, ink[:3])
    picture.putalpha(shape)
    bottom = face.get_ascent() + edge - shape.height
    return Lettering(ImageReader(picture), (-edge / _EM, bottom / _EM, shape.width / _EM, shape.height / _EM))
