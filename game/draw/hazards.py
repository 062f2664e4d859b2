"""How hazards look. Each has a shape of its own, in light and dark, as a projector loses colour and black alike."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.palette import Colour, faded
from game.draw.pen import Pen, Spot, polar
from game.draw.scene import HAZARD_BITS, Patch
from game.draw.shapes import fill_hexes, outline_hexes, stamp
from game.model.ruleset import Look

_TURNS = 3  # variants of each sprite, so that a wide patch is no wallpaper
_REACH = 0.9  # hexes: how far from its centre a hex's hazard shows


def _smoke(pen: Pen, turn: int) -> None:
    """Round billows."""
    for number, angle in enumerate((200, 320, 80)):
        centre, radius = polar(0.25, angle + 40 * turn), 0.3 + 0.03 * ((number + turn) % 3)
        pen.disc((226, 230, 236, 150), centre, radius)
        pen.arc((52, 58, 70, 210), centre, radius, 0.035, -10, 150)
        pen.arc((255, 255, 255, 240), centre, radius - 0.02, 0.05, 175, 320)


_FLAME = (
    *((0.0, 0.5), (-0.24, 0.44), (-0.38, 0.26), (-0.4, 0.04), (-0.3, -0.2), (-0.2, -0.02), (-0.16, -0.3)),
    *((0.06, -0.62), (0.1, -0.3), (0.22, -0.1), (0.32, -0.28), (0.41, 0.02), (0.38, 0.26), (0.24, 0.44)),
)


def _fire(pen: Pen, turn: int) -> None:
    """Pointed flames, white at the heart."""
    flip = -1 if turn % 2 else 1
    for x, y, size in ((0.0, -0.13, 0.6 + 0.04 * turn), (-0.25, 0.17, 0.42), (0.25, 0.2, 0.38)):
        layers: tuple[tuple[Colour, float], ...] = (
            ((255, 128, 24), 1.0),
            ((255, 214, 70), 0.7),
            ((255, 255, 236), 0.4),
        )
        for colour, share in layers:
            flame = [(flip * (x + dx * size * share), y + (0.44 + (dy - 0.44) * share) * size) for dx, dy in _FLAME]
            if share == 1:
                pen.line((44, 8, 4), [*flame, flame[0]], 0.06)
            pen.polygon(colour, flame)


def _vacuum(pen: Pen, turn: int) -> None:
    """Stars on night blue, as if the deck were open to space."""
    for number, (reach, size) in enumerate(((0.14, 0.22), (0.33, 0.11), (0.34, 0.08))):
        x, y = polar(reach, 120 * turn + (200, 330, 80)[number])
        spokes: list[Spot] = [polar(size if corner % 2 == 0 else size / 4.5, 45 * corner) for corner in range(8)]
        pen.polygon((226, 246, 255), [(x + dx, y + dy) for dx, dy in spokes])


def _gas(pen: Pen, turn: int) -> None:
    """Bubbles."""
    for number, radius in enumerate((0.17, 0.12, 0.09, 0.07)):
        centre = polar(0.2 + 0.04 * number, 40 * turn + 95 * number)
        pen.ring((10, 36, 12), centre, radius, 0.09)
        pen.ring((214, 255, 160), centre, radius, 0.045)


class _Paint(NamedTuple):
    wash: Colour
    edge: Colour | None
    bright: Colour  # for words about it, and for the map from far away
    sprite: Callable[[Pen, int], None]


# From the lowest to the topmost.
PAINTS: dict[Look, _Paint] = {
    "vacuum": _Paint((8, 24, 84, 140), (190, 230, 255), (120, 180, 255), _vacuum),
    "gas": _Paint((110, 190, 40, 110), (214, 255, 160), (170, 235, 100), _gas),
    "smoke": _Paint((190, 196, 206, 70), None, (226, 230, 236), _smoke),
    "fire": _Paint((190, 44, 8, 130), (255, 170, 60), (255, 150, 50), _fire),
}


@cached_surface
def _sprite(look: Look, spacing: float, turn: int) -> Surface:
    pen = Pen(2 * round(spacing * 0.65) + 1, spacing)
    PAINTS[look].sprite(pen, turn)
    return pen.surface()


def paint_hazards(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    for look, paint in PAINTS.items():
        if not patch.all_fittings & HAZARD_BITS[look]:
            continue
        laid = patch.fittings & HAZARD_BITS[look] > 0
        near = dict(patch.where(laid, _REACH))
        fill_hexes(surface, camera, near, paint.wash, 1.0)
        if paint.edge:
            outline_hexes(surface, camera, dict(patch.where(laid, 2)), faded(paint.edge, 230), camera.spacing * 0.045)
        for (column, row), centre in near.items():
            stamp(surface, _sprite(look, camera.spacing, (column + 2 * row + row // 2) % _TURNS), [centre])
