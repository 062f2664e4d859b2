"""Pictures from files: a map's backdrop, scaled a part at a time, and portraits."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageOps
from pygame import Rect, Surface

from game.draw.camera import Camera
from game.draw.pen import surface_of
from game.model import limits
from game.model.board import Backdrop
from game.model.picture import Picture

_MOST_PIXELS = 36_000_000  # kept in memory; a larger picture is shrunk as it is read
_SMALLEST_LEVEL = 64  # pixels: the picture is not halved below this

# Pillow's own limit is lower than the one that files are checked against.
Image.MAX_IMAGE_PIXELS = limits.PIXELS


def decoded(picture: Picture, most_pixels: int, upright: bool = False) -> Image.Image | None:
    """None for a damaged picture: the map is then drawn without it. `upright` obeys a photograph's orientation."""
    try:
        image: Image.Image = Image.open(io.BytesIO(picture.data), formats=("PNG", "JPEG", "WEBP"))
        factor = math.ceil(math.sqrt(image.width * image.height / most_pixels))
        image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
        image.load()
        if upright:
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):
            image = image.point(lambda value: value / 257)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        image = image if image.mode == mode else image.convert(mode)
        factor = math.ceil(math.sqrt(image.width * image.height / most_pixels))
        return image.reduce(factor) if factor > 1 else image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=1)
def _levels(picture: Picture) -> tuple[Image.Image, ...]:
    """The picture, then its half, its quarter and so on."""
    image = decoded(picture, _MOST_PIXELS)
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
