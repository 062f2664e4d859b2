"""The small signs on a token's rim."""

from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.palette import DANGER, GOLD, GOOD, INK, SECRET, WARNING, WHITE, Colour
from game.draw.pen import Pen, mirrored, polar, regular


@cached_surface
def badge_sprite(kind: str, size: int) -> Surface:
    """A small sign for `prone`, `jammed`, `hidden`, `arm`, `leg`, `lamp`, `boon` or `bane`."""
    pen = Pen(size, size / 2)
    colours: dict[str, Colour] = {
        "jammed": WARNING,
        "hidden": SECRET,
        "arm": DANGER,
        "leg": DANGER,
        "boon": GOOD,
        "lamp": GOLD,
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
    else:
        pen.polygon(INK, regular(3, 0.6, -90 if kind == "boon" else 90))
    return pen.surface()
