"""A map's backdrop, scaled a part at a time."""

from functools import lru_cache

from PIL import Image
from pygame import Rect, Surface

from game.draw.camera import Camera
from game.draw.pen import surface_of
from game.draw.pixels import decoded
from game.model.board import Backdrop
from game.model.picture import Picture

_SMALLEST_LEVEL = 64  # pixels: the picture is not halved below this


@lru_cache(maxsize=1)
def _levels(picture: Picture) -> tuple[Image.Image, ...]:
    """The picture, then its half, its quarter and so on."""
    image = decoded(picture)
    if image is None:
        return ()
    # Pillow would otherwise premultiply the whole picture again for every part.
    levels = [image.convert("RGBa") if image.mode == "RGBA" else image]
    while max(levels[-1].size) > _SMALLEST_LEVEL:
        levels.append(levels[-1].reduce(2))
    return tuple(levels)


def draw_backdrop(surface: Surface, camera: Camera, backdrop: Backdrop) -> None:
    (left, top), (right, bottom) = camera.pixel(backdrop.top_left), camera.pixel(backdrop.bottom_right)
    whole = Rect(round(left), round(top), round(right) - round(left), round(bottom) - round(top))
    if min(whole.size) <= 0 or not (shown := whole.clip(surface.get_rect())):
        return
    if not (levels := _levels(backdrop.picture)):
        return
    sharp = (level for level in reversed(levels) if level.width >= whole.width and level.height >= whole.height)
    image = next(sharp, levels[0])
    part = shown.move(-whole.left, -whole.top)
    box = (
        part.left * image.width / whole.width,
        part.top * image.height / whole.height,
        part.right * image.width / whole.width,
        part.bottom * image.height / whole.height,
    )
    surface.blit(surface_of(image.resize(shown.size, Image.Resampling.BILINEAR, box)), shown)
