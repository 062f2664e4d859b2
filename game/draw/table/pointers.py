"""Marks that draw the players' eyes: where a figure goes, and the game master's pings."""

from pygame import Surface

from game.draw import shapes
from game.draw.camera import Camera
from game.draw.palette import DANGER, GOLD, INK, WHITE, faded
from game.draw.table.news import Trail
from game.draw.text import draw_tag
from game.grid.hexes import Hex
from game.model.token import Token

PING_SECONDS = 3.0

_WAVE_SECONDS = 1.0
_WAVES = 2


def draw_trail(surface: Surface, camera: Camera, trail: Trail, token: Token) -> None:
    """From where the figure still stands to the hex that it has to be put on."""
    spacing, colour = camera.spacing, GOLD if trail.thrown else WHITE
    points, width = [camera.centre(cell) for cell in trail.path], max(2.0, spacing * (0.13 if trail.thrown else 0.07))
    if len(points) > 1:
        shapes.ring(surface, faded(colour, 170), points[0], spacing * 0.42, width * 0.5)
        if trail.thrown:
            shapes.fill_hexes(surface, camera, token.hexes(camera.grid, trail.path[-1]), faded(GOLD, 200), 1.0)
            shapes.outline_hexes(surface, camera, token.hexes(camera.grid, trail.path[-1]), WHITE, width * 0.7)
        shapes.arrow(surface, faded(INK, 200), points, width * 1.5)
        shapes.arrow(surface, WHITE, points, width)
    if trail.struck is not None:
        (ax, ay), (bx, by) = points[-1], camera.centre(trail.struck)
        spot = ax + (bx - ax) * 0.8, ay + (by - ay) * 0.8
        shapes.cross(surface, INK, spot, spacing * 0.3, width * 2)
        shapes.cross(surface, DANGER, spot, spacing * 0.3, width)


def draw_destination(surface: Surface, camera: Camera, trail: Trail) -> None:
    if trail.thrown and len(trail.path) > 1:
        x, y = camera.centre(trail.path[-1])
        size = max(14, camera.spacing * 0.42)
        draw_tag(surface, trail.path[-1].name, (x, y - camera.spacing * 0.7), size, INK, anchor="midbottom", fill=GOLD)


def draw_ping(surface: Surface, camera: Camera, cell: Hex, age: float) -> None:
    """Rings that close in on the hex, wide enough to show round a figure that stands there."""
    centre, spacing = camera.centre(cell), max(camera.spacing, 24.0)
    strength = min(1.0, 3 * (PING_SECONDS - age))
    for wave in range(_WAVES):
        phase = (age / _WAVE_SECONDS + wave / _WAVES) % 1
        colour = faded(WHITE, round(strength * phase * 16) * 16)
        shapes.ring(surface, colour, centre, round(spacing * (2.2 - 1.5 * phase)), spacing * 0.12)
    shapes.fill_hexes(surface, camera, [cell], faded(GOLD, round(strength * 8) * 20), 1.0)
    shapes.outline_hexes(surface, camera, [cell], WHITE, max(2.0, spacing * 0.08))
