"""Lines, shapes and words in a PDF."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, Final, Literal

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from game.draw.fonts import PLAIN, Run, font_path, is_plain, runs_of
from game.draw.palette import Colour
from game.files.exporters.paper.lettering import picture_of, width_in_ems
from game.files.exporters.paper.tiling import Box, Spot

INK: Colour = (28, 36, 52)
GREY: Colour = (108, 118, 134)
FAINT: Colour = (178, 186, 198)
PALE: Colour = (232, 236, 241)
WHITE: Colour = (255, 255, 255)
BLUE: Colour = (16, 116, 176)
AMBER: Colour = (204, 132, 16)
RED: Colour = (206, 56, 40)
GREEN: Colour = (24, 142, 84)
VIOLET: Colour = (128, 62, 190)  # whatever only the game master sees

Lines = Iterable[Sequence[Spot]]
Align = Literal["left", "centre", "right"]

_NON_ZERO: Final = 1  # the rule of filling by which shapes that overlap add up
_HALO = 0.3  # the width of its stroke, in ems
_BREAKS = re.compile("(?= )|(?<=[\u3001-\u9fff])(?=[\u3041-\u9fff])")
_FONTS = {False: "NotoSans", True: "NotoSans-Bold"}
for _bold, _name in _FONTS.items():
    registerFont(TTFont(_name, str(font_path(_bold))))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(_run_width(run, size, bold) for run in _runs(text, bold))


def _runs(text: str, bold: bool) -> Sequence[Run]:
    # A joiner is not printable, but Persian and Hindi are spelt with it.
    text = "".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in text)
    return [Run(text, PLAIN)] if is_plain(text, bold) else runs_of(text, bold)


def _run_width(run: Run, size: float, bold: bool) -> float:
    return stringWidth(run.text, _FONTS[bold], size) if run.style == PLAIN else size * width_in_ems(run, bold)


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Never at a no-break space. Chinese and Japanese, which have no spaces, break after any letter."""
    lines = []
    for paragraph in text.splitlines():
        line, *words = _BREAKS.split(paragraph)
        for word in words:
            if line and width_of(line + word, size, bold) > width:
                lines.append(line)
                line = word.removeprefix(" ")
            else:
                line += word
        lines.append(line)
    return lines


def _rgb(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255


def corners_of(box: Box) -> list[Spot]:
    return [(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)]


class Pen:
    def __init__(self, file: BinaryIO, title: str) -> None:
        self.canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName=_FONTS[False])  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setCreator("Hexfire")
        self.canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self, size: Spot) -> Iterator[None]:
        self.canvas.setPageSize((size[0] * mm, size[1] * mm))
        with self.at((0, 0), mm):
            yield
        self.canvas.showPage()

    @contextmanager
    def form(self, name: str, box: Box) -> Iterator[None]:
        """A drawing that is stored once, however many pages show it."""
        self.canvas.beginForm(name, math.floor(box.left), math.floor(box.bottom), box.right, box.top)
        yield
        self.canvas.endForm()

    @contextmanager
    def at(self, origin: Spot, scale: float = 1.0, degrees: float = 0.0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(*origin)
        self.canvas.scale(scale, scale)
        if degrees:
            self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    @contextmanager
    def inside(self, shapes: Lines) -> Iterator[None]:
        with self.at((0, 0)):
            self.canvas.clipPath(self._path(shapes, True), stroke=0, fill=0, fillMode=_NON_ZERO)
            yield

    def _path(self, lines: Lines, closed: bool) -> PDFPathObject:
        path = self.canvas.beginPath()
        for first, *others in lines:
            path.moveTo(*first)
            for spot in others:
                path.lineTo(*spot)
            if closed:
                path.close()
        return path

    def _dip(self, ink: Colour | None, width: float, fill: Colour | None = None, dashes: Sequence[float] = ()) -> None:
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dashes))
        if ink:
            self.canvas.setStrokeColorRGB(*_rgb(ink))
        if fill:
            self.canvas.setFillColorRGB(*_rgb(fill))

    def lines(self, lines: Lines, ink: Colour, width: float, dashes: Sequence[float] = ()) -> None:
        self._dip(ink, width, None, dashes)
        self.canvas.drawPath(self._path(lines, False))

    def shapes(
        self, shapes: Lines, ink: Colour | None, width: float, fill: Colour | None = None, dashes: Sequence[float] = ()
    ) -> None:
        self._dip(ink, width, fill, dashes)
        self.canvas.drawPath(self._path(shapes, True), int(bool(ink)), int(bool(fill)), _NON_ZERO)

    def circle(self, centre: Spot, radius: float, ink: Colour | None, width: float, fill: Colour | None = None) -> None:
        self._dip(ink, width, fill)
        self.canvas.circle(*centre, radius, int(bool(ink)), int(bool(fill)))

    def write(
        self,
        spot: Spot,
        text: str,
        size: float,
        ink: Colour = INK,
        *,
        bold: bool = False,
        align: Align = "left",
        room: float | None = None,
        halo: bool = False,
    ) -> None:
        """One line, smaller if it would not fit in `room`. A halo keeps it clear of what lies under it."""
        if room is not None and width_of(text, size, bold) > room:
            size *= room / width_of(text, size, bold)
        x = spot[0] - width_of(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.canvas.setFont(_FONTS[bold], size)
        for is_halo in (True, False) if halo else (False,):
            left = x
            for run in _runs(text, bold):
                self._write_run((left, spot[1]), run, size, WHITE if is_halo else ink, bold, _HALO * is_halo)
                left += _run_width(run, size, bold)

    def _write_run(self, spot: Spot, run: Run, size: float, ink: Colour, bold: bool, stroke: float) -> None:
        if run.style != PLAIN:
            if drawn := picture_of(run, ink, bold, stroke):
                with self.at(spot, size):
                    self.canvas.drawImage(drawn.image, *drawn.place, mask="auto")
        elif stroke:
            with self.at((0, 0)):
                self._dip(ink, size * stroke)
                self.canvas.drawString(*spot, run.text, mode=1)
        else:
            self.canvas.setFillColorRGB(*_rgb(ink))
            self.canvas.drawString(*spot, run.text)
