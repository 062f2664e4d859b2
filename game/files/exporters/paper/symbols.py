"""The signs of a printed map, each in the hex at the origin. Shapes tell them apart, so black ink alone will do."""

import math
from collections.abc import Sequence

from game.draw.looks import Look
from game.draw.palette import Colour, mix
from game.files.exporters.paper.pen import AMBER, BLUE, FAINT, GREEN, GREY, INK, RED, VIOLET, WHITE, Pen, corners_of
from game.files.exporters.paper.tiling import Box, Spot
from game.model.board import LiftKind, Light

Ends = Sequence[Spot]

HAZARD_INKS: dict[str, Colour] = {"smoke": GREY, "fire": RED, "vacuum": BLUE, "gas": GREEN}
_LINE = 0.018
_STONES = ((-0.17, 0.08, 0.09), (0.1, 0.14, 0.06), (0.16, -0.08, 0.1), (-0.07, -0.17, 0.07), (-0.25, -0.13, 0.04))
_FLAME = (
    *((0.02, 0.27), (0.07, 0.13), (0.11, 0.07), (0.14, 0.13), (0.19, 0.0), (0.18, -0.11), (0.11, -0.2), (0.0, -0.23)),
    *((-0.11, -0.2), (-0.18, -0.11), (-0.19, 0.0), (-0.14, 0.11), (-0.1, 0.04), (-0.07, 0.17)),
)


def _ink(look: Look, usual: Colour) -> Colour:
    return mix(look.tint, INK, 0.35) if look.tint else usual


def _around(count: int, radius: float, turn: float = 0.0, centre: Spot = (0, 0)) -> list[Spot]:
    angles = (turn + step * math.tau / count for step in range(count))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _waves(pen: Pen, ink: Colour) -> None:
    waves = ([(x / 50, y + 0.03 * math.sin(x / 2)) for x in range(-12, 13)] for y in (-0.13, 0, 0.13))
    pen.lines(waves, ink, 0.028)


def hatch(pen: Pen, light: Light, box: Box, gap: float) -> None:
    """One way for dim light, both ways for darkness: far less ink than a grey."""
    for way in (1, -1) if light is Light.DARK else (1,):
        xs = (box.left - box.height + step * gap for step in range(int((box.width + 2 * box.height) / gap) + 1))
        pen.lines((((x, box.bottom), (x + way * box.height, box.top)) for x in xs), FAINT, gap * 0.055)


def terrain(pen: Pen, look: Look) -> None:
    ink, square = _ink(look, INK), Box(-0.24, -0.24, 0.48, 0.48)
    if look.form == "crate":
        inner = corners_of(square.inset(0.055))
        pen.shapes([corners_of(square)], ink, _LINE * 1.3, (253, 246, 230))
        pen.lines([[*inner, inner[0]], inner[::2], inner[1::2]], ink, _LINE * 0.6)
    elif look.form == "machinery":
        pen.shapes([_around(8, 0.31, math.pi / 8)], ink, _LINE * 1.3, (238, 243, 248))
        teeth = zip(*(_around(8, radius, turn) for radius, turn in _COG), strict=True)
        pen.shapes([[spot for tooth in teeth for spot in tooth]], ink, _LINE * 0.8, WHITE)
        pen.circle((0, 0), 0.06, ink, _LINE * 0.8)
    elif look.form == "rubble":
        pen.shapes([_around(5, size, x * 20, (x, y)) for x, y, size in _STONES], _ink(look, GREY), _LINE, WHITE)
    elif look.form == "grating":
        steps = (-0.18, -0.06, 0.06, 0.18)
        pen.lines([bar for n in steps for bar in (((n, -0.25), (n, 0.25)), ((-0.25, n), (0.25, n)))], ink, _LINE / 2)
    elif look.form == "pool":
        pen.circle((0, 0), 0.3, ink, _LINE, WHITE)
        with pen.at((0, 0), 0.8):
            _waves(pen, ink)


_COG = ((0.155, -0.24), (0.21, -0.14), (0.21, 0.14), (0.155, 0.24))


def hazard(pen: Pen, look: str) -> None:
    ink = HAZARD_INKS[look]
    if look == "smoke":
        _waves(pen, ink)
    elif look == "fire":
        pen.shapes([_FLAME], ink, 0.026, (255, 238, 220))
        pen.shapes([[(x * 0.42, y * 0.42 - 0.08) for x, y in _FLAME]], None, 0, ink)
    elif look == "vacuum":
        pen.circle((0, 0), 0.11, ink, 0.022, WHITE)
        pen.lines([((-0.13, -0.13), (0.13, 0.13))], ink, 0.022)
    else:
        for x, y, size in _STONES[:4]:
            pen.circle((x, y), size, ink, 0.022, WHITE)


def lamp(pen: Pen, on: bool) -> None:
    pen.circle((0, 0), 0.085, AMBER if on else GREY, _LINE, (255, 232, 150) if on else WHITE)
    if on:
        pen.lines(zip(_around(8, 0.125), _around(8, 0.19), strict=True), AMBER, _LINE)


def landing(pen: Pen, kind: LiftKind) -> None:
    pen.shapes([corners_of(Box(-0.24, -0.22, 0.48, 0.46))], BLUE, 0.026, WHITE)
    if kind == "lift":
        pen.shapes(
            [[(-0.11, 0.01 + 0.03 * w), (0.11, 0.01 + 0.03 * w), (0, 0.01 + 0.17 * w)] for w in (1, -1)], None, 0, BLUE
        )
    elif kind == "ladder":
        rails = [((x, -0.15), (x, 0.17)) for x in (-0.09, 0.09)]
        pen.lines([*rails, *(((-0.09, y), (0.09, y)) for y in (-0.08, 0.01, 0.1))], BLUE, 0.024)
    else:
        steps = [(-0.165 + 0.11 * (n // 2), -0.15 + 0.105 * ((n + 1) // 2)) for n in range(7)]
        pen.shapes([[*steps, (0.165, -0.15)]], None, 0, BLUE)


def walls(pen: Pen, look: Look, segments: Sequence[Ends]) -> None:
    if look.form == "steel":
        pen.lines(segments, _ink(look, INK), 0.075)
    elif look.form == "window":
        pen.lines(segments, _ink(look, BLUE), 0.085)
        pen.lines(segments, WHITE, 0.045)
    elif look.form == "railing":
        pen.lines(segments, _ink(look, INK), 0.018)
        pen.lines(segments, _ink(look, INK), 0.065, (0.001, 0.19))
    elif look.form == "barricade":
        pen.lines(segments, _ink(look, INK), 0.12)
        pen.lines(segments, WHITE, 0.085)
        pen.lines(segments, _ink(look, INK), 0.06, (0.05, 0.12))
    else:
        pen.lines(segments, _ink(look, INK), 0.045, (0.12, 0.1))


def door(pen: Pen, look: Look, ends: Ends, is_open: bool, locked: bool, secret: bool) -> None:
    (x, y), (far_x, far_y), half = ends[0], ends[1], math.dist(*ends) / 2
    middle, ink = ((x + far_x) / 2, (y + far_y) / 2), VIOLET if secret else _ink(look, INK)
    with pen.at(middle, 1, math.degrees(math.atan2(far_y - y, far_x - x))):
        leaf = [corners_of(Box(-half, -0.075, 2 * half, 0.15))]
        pen.shapes(leaf, ink, 0.022, WHITE if is_open else (255, 214, 120), (0.04, 0.06) if is_open else ())
        pen.shapes([corners_of(Box(end - 0.04, -0.095, 0.08, 0.19)) for end in (-half, half)], None, 0, ink)
    if secret or locked:
        with pen.at(middle):
            pen.circle((0, 0), 0.19, RED if locked else VIOLET, 0.03, WHITE)
            if secret:
                pen.write((0, -0.1), "S", 0.28, VIOLET, bold=True, align="centre")
            else:
                pen.circle((0, 0.04), 0.06, None, 0, RED)
                pen.shapes([[(0, 0.06), (0.055, -0.11), (-0.055, -0.11)]], None, 0, RED)
