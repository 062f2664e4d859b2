"""The colours that the whole game shares, and how each side is told from the others."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Shape = Literal["circle", "spiked", "square", "shield", "diamond", "cog", "pentagon", "hexagon"]

SPACE: Colour = (6, 8, 16)
INK: Colour = (10, 13, 20)
BACKGROUND: Colour = (13, 17, 26)
PANEL: Colour = (21, 28, 40)
PANEL_LIGHT: Colour = (33, 43, 60)
BORDER: Colour = (58, 74, 98)
MUTED: Colour = (143, 158, 179)
TEXT: Colour = (228, 235, 244)
WHITE: Colour = (255, 255, 255)
ACCENT: Colour = (74, 208, 245)
GOOD: Colour = (104, 226, 146)
WARNING: Colour = (255, 184, 56)
DANGER: Colour = (255, 92, 80)
GOLD: Colour = (255, 226, 130)
SECRET: Colour = (206, 150, 255)  # whatever only the game master sees
CLEAR: Colour = (0, 0, 0, 0)


class SideStyle(NamedTuple):
    colour: Colour
    shape: Shape


SIDE_STYLES = (
    SideStyle((70, 200, 255), "circle"),
    SideStyle((255, 104, 76), "spiked"),
    SideStyle((250, 214, 70), "square"),
    SideStyle((120, 226, 120), "shield"),
    SideStyle((190, 140, 255), "diamond"),
    SideStyle((255, 140, 200), "cog"),
    SideStyle((90, 232, 208), "pentagon"),
    SideStyle((232, 226, 210), "hexagon"),
)


def side_style(sides: Sequence[str], side: str) -> SideStyle:
    """A side's colour and shape. One that is not yet among `sides` looks as it will once it joins them."""
    place = sides.index(side) if side in sides else len(sides)
    lap, shape = divmod(place, len(SIDE_STYLES))
    # Past the eighth side, colours and shapes pair up differently.
    return SideStyle(SIDE_STYLES[(shape + 3 * lap) % len(SIDE_STYLES)].colour, SIDE_STYLES[shape].shape)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a`, moved that share of the way to `b`."""
    red, green, blue = (round(a[channel] + (b[channel] - a[channel]) * share) for channel in range(3))
    return red, green, blue


def faded(colour: Colour, alpha: float) -> Colour:
    """The colour with an alpha from 0 to 255."""
    return colour[0], colour[1], colour[2], max(0, min(255, round(alpha)))


def alpha_of(colour: Colour) -> int:
    return colour[3] if len(colour) == 4 else 255
