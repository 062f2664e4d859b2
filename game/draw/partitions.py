"""Doors, windows, railings and barricades. Each is drawn along its segment, in hexes from the segment's start."""

import math
from collections.abc import Callable, Iterator

from pygame import Rect, Surface

from game.draw import palette, scene
from game.draw.cache import cached_surface
from game.draw.camera import Pixel
from game.draw.looks import Look
from game.draw.palette import DANGER, GOOD, INK, WHITE, Colour, faded, mix
from game.draw.pen import Pen
from game.draw.shapes import box_around

COLOURS: dict[str, Colour] = {
    "door": (250, 186, 52),
    "window": (120, 216, 255),
    "railing": (240, 226, 170),
    "barricade": (240, 124, 62),
    "curtain": (150, 150, 170),
}
_LARGEST_SPRITE = 160_000  # pixels; of a larger partition, only what shows is drawn
_REACH = 0.32  # hexes: nothing is drawn farther from its segment
_FRAME: Colour = (214, 222, 232)


class _Run:
    """A segment under the pen. It may be far longer than the picture, so only its visible stretch is drawn."""

    def __init__(self, pen: Pen, area: Rect, a: Pixel, b: Pixel, spacing: float) -> None:
        self.pen, self.length = pen, max(0.01, math.dist(a, b) / spacing)
        angle = math.atan2(b[1] - a[1], b[0] - a[0])
        pen.place((a[0] - area.left, a[1] - area.top), spacing, math.degrees(angle))
        middle = ((area.centerx - a[0]) * math.cos(angle) + (area.centery - a[1]) * math.sin(angle)) / spacing
        reach = math.hypot(*area.size) / 2 / spacing + 1
        self._from, self._to = middle - reach, middle + reach

    def bar(self, colour: Colour, half: float, inset: float = 0.0, aside: float = 0.0) -> None:
        start, end = max(inset, self._from), min(self.length - inset, self._to)
        if start < end:
            self.pen.box(colour, start, aside - half, end, aside + half)

    def bays(self, pitch: float) -> Iterator[tuple[float, float]]:
        """The start and end of each of the equal parts, about `pitch` long, that show."""
        count = max(1, round(self.length / pitch))
        pitch = self.length / count
        for bay in range(max(0, math.floor(self._from / pitch)), min(count, math.ceil(self._to / pitch))):
            yield bay * pitch, (bay + 1) * pitch

    def block(self, colour: Colour, at: float, along: float, across: float) -> None:
        if self._from < at < self._to:
            self.pen.box(INK, at - along - 0.025, -across - 0.025, at + along + 0.025, across + 0.025, 0.035)
            self.pen.box(colour, at - along, -across, at + along, across, 0.02)


def draw_partition(surface: Surface, a: Pixel, b: Pixel, spacing: float, look: Look, state: int) -> None:
    a, b = sorted((a, b))
    box = box_around((a, b), _REACH * spacing + 1)
    if not (shown := box.clip(surface.get_rect())):
        return
    if box.width * box.height > _LARGEST_SPRITE:
        surface.blit(_picture(shown, a, b, spacing, look, state), shown)
    else:
        # A map repeats a few doors and windows many times, and each may show in several chunks.
        span = round(b[0] - a[0], 1), round(b[1] - a[1], 1)
        corner = box_around(((0, 0), span), _REACH * spacing + 1).topleft
        at = math.floor(a[0] + 0.501) + corner[0], math.floor(a[1] + 0.501) + corner[1]
        surface.blit(_sprite(span, spacing, look, state), at)


@cached_surface
def _sprite(span: Pixel, spacing: float, look: Look, state: int) -> Surface:
    return _picture(box_around(((0, 0), span), _REACH * spacing + 1), (0, 0), span, spacing, look, state)


def _picture(area: Rect, a: Pixel, b: Pixel, spacing: float, look: Look, state: int) -> Surface:
    pen = Pen(area.size, spacing, zoom=3 if spacing < 100 else 2)
    run = _Run(pen, area, a, b, spacing)
    colour = look.paint(COLOURS.get(look.form, _FRAME))
    if state & scene.OPEN:
        _open_door(run, palette.SECRET if state & scene.SECRET else colour)
    elif state & scene.SECRET:
        _secret_door(run, palette.SECRET)
    else:
        _PAINTERS[look.form](run, DANGER if state & scene.LOCKED else colour)
    if state & (scene.LOCKED | scene.OPEN) == scene.LOCKED:
        _padlock(run, a, b, area)
    return pen.surface()


def _jambs(run: _Run, lamp: Colour) -> None:
    along = min(0.075, run.length / 6)
    for at in (0.0, run.length):
        run.block(_FRAME, at, along, 0.185)
        run.block(lamp, at, along * 0.3, 0.07)


def _door(run: _Run, colour: Colour) -> None:
    run.bar(faded(INK, 70), 0.19)
    run.bar(INK, 0.135)
    run.bar(colour, 0.105)
    for start, end in run.bays(0.24):
        step, lean = (end - start) / 4, 0.04 if start + end < run.length else -0.04
        left, right = start + step, end - step
        stripe = [(left - lean, -0.075), (right - lean, -0.075), (right + lean, 0.075), (left + lean, 0.075)]
        run.pen.polygon((34, 32, 34), stripe)
    run.block(_FRAME, run.length / 2, 0.018, 0.105)
    _jambs(run, colour)


def _open_door(run: _Run, colour: Colour) -> None:
    for start, end in run.bays(0.16):
        for aside in (-0.09, 0.09):
            run.pen.box(faded(colour, 200), start + 0.04, aside - 0.014, end - 0.04, aside + 0.014)
    leaf = min(0.09, run.length / 8)
    for at in (leaf, run.length - leaf):
        run.block(colour, at, leaf, 0.085)
    _jambs(run, GOOD)


def _secret_door(run: _Run, colour: Colour) -> None:
    run.bar(INK, 0.12)
    run.bar((72, 50, 112), 0.095)
    for start, end in run.bays(0.17):
        run.pen.disc(colour, ((start + end) / 2, 0), 0.045)
    middle = run.length / 2
    for size, paint in ((0.25, INK), (0.21, colour)):
        run.pen.polygon(paint, [(middle - size, 0), (middle, -size), (middle + size, 0), (middle, size)])
    run.pen.disc(INK, (middle, 0), 0.085)
    run.pen.disc(WHITE, (middle, 0), 0.04)


def _padlock(run: _Run, a: Pixel, b: Pixel, area: Rect) -> None:
    pen, middle = run.pen, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
    if area.inflate(pen.unit, pen.unit).collidepoint(middle):
        pen.place((middle[0] - area.left, middle[1] - area.top), pen.unit)
        pen.disc(WHITE, (0, 0), 0.235)
        pen.disc(INK, (0, 0), 0.21)
        pen.ring(WHITE, (0, -0.045), 0.065, 0.038)
        pen.box(WHITE, -0.11, -0.03, 0.11, 0.125, 0.015)
        pen.line(INK, [(0, 0.025), (0, 0.07)], 0.04)


def _window(run: _Run, colour: Colour) -> None:
    run.bar(INK, 0.115)
    run.bar(mix(colour, WHITE, 0.6), 0.09)
    run.bar(faded(mix(colour, INK, 0.35), 215), 0.055)
    for start, end in run.bays(1.0):
        glint = start + (end - start) * 0.35
        if end - start > 0.45:
            for at, width in ((glint, 0.07), (glint + 0.12, 0.03)):
                run.pen.polygon(
                    WHITE, [(at, 0.055), (at + 0.08, -0.055), (at + 0.08 + width, -0.055), (at + width, 0.055)]
                )
        for at in (start, end):
            run.block(_FRAME, at, 0.025, 0.1)


def _railing(run: _Run, colour: Colour) -> None:
    run.bar(faded(INK, 70), 0.03, aside=0.07)
    run.bar(INK, 0.045)
    run.bar(colour, 0.022)
    for start, end in run.bays(0.5):
        for at in (start, end):
            run.pen.disc(INK, (at, 0), 0.085)
            run.pen.disc(colour, (at, 0), 0.058)


def _barricade(run: _Run, colour: Colour) -> None:
    """A row of plates on splayed feet."""
    for start, end in run.bays(0.36):
        middle, foot = (start + end) / 2, (end - start) / 2
        for wide, tall, paint in ((foot + 0.02, 0.26, INK), (foot - 0.02, 0.21, (226, 232, 240))):
            run.pen.polygon(paint, [(middle - wide, 0), (middle, -tall), (middle + wide, 0), (middle, tall)])
    run.bar(INK, 0.105)
    run.bar(mix(colour, INK, 0.3), 0.08, inset=0.02)
    run.bar(colour, 0.05, inset=0.02, aside=-0.03)
    for start, end in run.bays(0.36):
        run.pen.box(INK, start - 0.012, -0.09, start + 0.012, 0.09)
        run.pen.box(mix(colour, INK, 0.75), start + 0.1, -0.018, end - 0.1, 0.018)


def _curtain(run: _Run, colour: Colour) -> None:
    for paint, width in ((INK, 0.12), (colour, 0.07)):
        for start, end in run.bays(0.25):
            quarter = (end - start) / 4
            run.pen.line(paint, [(start, 0), (start + quarter, -0.07), (end - quarter, 0.07), (end, 0)], width)


_PAINTERS: dict[str, Callable[[_Run, Colour], None]] = {
    "steel": _door,  # only when a ruleset lets steel open, and this one is locked
    "door": _door,
    "window": _window,
    "railing": _railing,
    "barricade": _barricade,
    "curtain": _curtain,
}
