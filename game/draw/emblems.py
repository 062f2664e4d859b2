"""The emblem of each of `ICONS`, drawn within a radius of 1."""

from collections.abc import Callable

from game.draw.palette import Colour
from game.draw.pen import Pen, mirrored, polar, regular
from game.model.token import Token


def icon_of(token: Token) -> str:
    if token.icon in _EMBLEMS:
        return token.icon
    if token.kind == "vehicle":
        return "vehicle"
    return "brute" if token.large else "soldier"


def draw_emblem(pen: Pen, icon: str, paint: Colour, ground: Colour) -> None:
    _EMBLEMS[icon](pen, paint, ground)


def _soldier(pen: Pen, paint: Colour, ground: Colour) -> None:
    dome = [polar(0.72, angle) for angle in range(-90, 1, 15)]
    pen.polygon(paint, mirrored([*((x, y - 0.1) for x, y in dome), (0.72, 0.42), (0.34, 0.85), (0, 0.85)]))
    pen.polygon(ground, mirrored([(0, -0.14), (0.56, -0.24), (0.52, 0.12), (0.14, 0.26), (0.12, 0.86), (0, 0.86)]))


def _heavy(pen: Pen, paint: Colour, ground: Colour) -> None:
    pen.box(paint, -0.92, -0.2, 0.92, 0.45, 0.12)
    pen.box(ground, -0.7, -0.8, 0.7, 0.8)
    pen.box(paint, -0.62, -0.74, 0.62, 0.78, 0.24)
    pen.box(ground, -0.48, -0.28, 0.48, -0.04)
    for x in (-0.26, 0, 0.26):
        pen.line(ground, [(x, 0.26), (x, 0.56)], 0.13)


def _scout(pen: Pen, paint: Colour, ground: Colour) -> None:
    pen.ring(paint, (0, 0), 0.6, 0.17)
    for angle in range(0, 360, 90):
        pen.line(paint, [polar(0.4, angle), polar(0.88, angle)], 0.17)
    pen.disc(paint, (0, 0), 0.15)


def _medic(pen: Pen, paint: Colour, ground: Colour) -> None:
    pen.box(paint, -0.27, -0.8, 0.27, 0.8, 0.06)
    pen.box(paint, -0.8, -0.27, 0.8, 0.27, 0.06)
    pen.line(ground, [(-0.62, 0), (-0.24, 0), (-0.1, -0.26), (0.1, 0.26), (0.24, 0), (0.62, 0)], 0.11)


def _officer(pen: Pen, paint: Colour, ground: Colour) -> None:
    star = [polar(0.24 if corner % 2 else 0.56, -90 + 36 * corner) for corner in range(10)]
    pen.polygon(paint, [(x, y - 0.36) for x, y in star])
    for y in (0.04, 0.4):
        pen.polygon(paint, mirrored([(0, y + 0.26), (0.68, y - 0.04), (0.68, y + 0.2), (0, y + 0.5)]))


def _raider(pen: Pen, paint: Colour, ground: Colour) -> None:
    pen.disc(paint, (0, -0.16), 0.7)
    pen.box(paint, -0.4, 0.2, 0.4, 0.84, 0.08)
    for side in (-1, 1):
        pen.polygon(ground, [(side * x, y) for x, y in ((0.1, -0.06), (0.52, -0.28), (0.5, 0.1), (0.22, 0.18))])
        pen.line(ground, [(side * 0.14, 0.58), (side * 0.14, 0.86)], 0.1)
    pen.polygon(ground, [(0, 0.2), (0.11, 0.42), (-0.11, 0.42)])


def _drone(pen: Pen, paint: Colour, ground: Colour) -> None:
    for rotor in regular(4, 0.68, 45):
        pen.line(paint, [(0, 0), rotor], 0.16)
        pen.ring(paint, rotor, 0.25, 0.12)
    pen.disc(paint, (0, 0), 0.36)
    pen.disc(ground, (0, 0), 0.17)


def _crawler(pen: Pen, paint: Colour, ground: Colour) -> None:
    legs = ((-0.15, 0.55, -0.4, 0.62, -0.72), (0, 0.62, -0.06, 0.92, 0.16), (0.15, 0.56, 0.36, 0.64, 0.72))
    for side in (-1, 1):
        for hip, knee_x, knee_y, foot_x, foot_y in legs:
            pen.line(paint, [(0, hip), (side * knee_x, knee_y), (side * foot_x, foot_y)], 0.13)
        pen.polygon(paint, [(side * x, y) for x, y in ((0.04, -0.45), (0.28, -0.45), (0.28, -0.72), (0.1, -0.94))])
    pen.polygon(paint, mirrored([(0, -0.1), (0.22, -0.08), (0.36, 0.26), (0.24, 0.62), (0, 0.92)]))
    pen.disc(paint, (0, -0.28), 0.29)
    for side in (-1, 1):
        pen.disc(ground, (side * 0.12, -0.32), 0.07)


def _brute(pen: Pen, paint: Colour, ground: Colour) -> None:
    horn = [(0.3, -0.44), (0.52, -0.58), (0.5, -0.92), (0.86, -0.56), (0.84, -0.24), (0.62, -0.04)]
    pen.polygon(paint, mirrored([(0, -0.5), *horn, (0.66, 0.4), (0.36, 0.86), (0, 0.9)]))
    for side in (-1, 1):
        pen.polygon(ground, [(side * x, y) for x, y in ((0.08, 0.02), (0.5, -0.24), (0.42, 0.1))])
    jaws = [(0, 0.3), (0.14, 0.3), (0.24, 0.52), (0.34, 0.3), (0.46, 0.3), (0.3, 0.68), (0.12, 0.68), (0, 0.48)]
    pen.polygon(ground, mirrored(jaws))


def _vehicle(pen: Pen, paint: Colour, ground: Colour) -> None:
    for side in (-1, 1):
        pen.box(paint, side * 0.56 - 0.15, -0.6, side * 0.56 + 0.15, 0.72, 0.07)
        for y in (-0.36, -0.15, 0.06, 0.27, 0.48):
            pen.line(ground, [(side * 0.44, y), (side * 0.7, y)], 0.05)
    pen.box(paint, -0.35, -0.46, 0.35, 0.62, 0.08)
    pen.line(ground, [(0, 0), (0, -0.6)], 0.26)
    pen.disc(ground, (0, 0.12), 0.29)
    pen.disc(paint, (0, 0.12), 0.21)
    pen.box(paint, -0.07, -0.95, 0.07, 0.1)


_EMBLEMS: dict[str, Callable[[Pen, Colour, Colour], None]] = {
    "soldier": _soldier,
    "heavy": _heavy,
    "scout": _scout,
    "medic": _medic,
    "officer": _officer,
    "raider": _raider,
    "drone": _drone,
    "crawler": _crawler,
    "brute": _brute,
    "vehicle": _vehicle,
}
