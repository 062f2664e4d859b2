"""Everything that stands above the ground."""

from collections.abc import Iterator

from pygame import Rect, Surface

from game.draw.bulkheads import STEEL, Bulkheads
from game.draw.camera import Pixel
from game.draw.looks import Look
from game.draw.partitions import draw_partition
from game.draw.scene import Patch
from game.draw.shapes import stamp
from game.draw.terrain import terrain_at
from game.model.board import Light

Placed = tuple[Pixel, Pixel, Look, int]

_HALF_WIDTH = 0.125  # hexes
_HALF_WIDTH_ON_A_PICTURE = 0.075  # it has walls of its own, which should show
_LOW = ("railing", "barricade", "curtain")


def placed_segments(patch: Patch) -> Iterator[Placed]:
    """Each segment's ends in pixels, with its look and state."""
    (left, top), (fx, fy) = patch.camera.pixel((0, 0)), patch.camera.factors
    for ax, ay, bx, by, kind, state in patch.shown_segments:
        yield (left + ax * fx, top + ay * fy), (left + bx * fx, top + by * fy), patch.style.walls[kind], state


def walls_signature(patch: Patch) -> object:
    """All that a patch's walls are drawn from."""
    blocks = patch.terrain * patch.having("solid")
    return patch.camera, patch.style, blocks.tobytes(), patch.shown_segments


def paint_walls(surface: Surface, patch: Patch) -> None:
    camera, spacing = patch.camera, patch.camera.spacing
    steel: list[Placed] = []
    low: list[Placed] = []
    tall: list[Placed] = []
    for placed in placed_segments(patch):
        _, _, look, state = placed
        (steel if look.form == "steel" and not state else low if look.form in _LOW else tall).append(placed)
    blocks = patch.where(patch.having("solid"), 1.1)
    masses = _masses(patch, steel, [centre for _, centre in blocks])
    for mass in masses:
        mass.paint_shadow(surface)
    _paint_partitions(surface, low, spacing)
    for mass in masses:
        mass.paint(surface)
    for cell, centre in blocks:
        look = patch.style.terrain[patch.terrain[patch.place(cell)]]
        stamp(surface, terrain_at(cell, look, camera.grid.orientation, spacing, Light.BRIGHT), [centre])
    _paint_partitions(surface, sorted(tall, key=lambda placed: placed[2].form == "door"), spacing)


def _masses(patch: Patch, steel: list[Placed], blocks: list[Pixel]) -> list[Bulkheads]:
    camera, plain = patch.camera, Look("steel")
    half = max(2.0, camera.spacing * (_HALF_WIDTH_ON_A_PICTURE if patch.style.backdrops else _HALF_WIDTH))
    looks = {look for _, _, look, _ in steel} | ({plain} if blocks else set())
    area = Rect((0, 0), camera.size)
    masses = {look: Bulkheads(area, camera.spacing, half, look.paint(STEEL)) for look in sorted(looks, key=str)}
    for a, b, look, _ in steel:
        masses[look].add_segment(a, b)
    for centre in blocks:
        masses[plain].add_block(centre, camera.grid.orientation)
    return list(masses.values())


def _paint_partitions(surface: Surface, segments: list[Placed], spacing: float) -> None:
    for a, b, look, state in segments:
        draw_partition(surface, a, b, spacing, look, state)
