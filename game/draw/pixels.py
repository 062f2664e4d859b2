"""From a picture's bytes to its pixels, and back."""

import io
import math
from contextlib import suppress

from PIL import ExifTags, Image

from game.model import limits
from game.model.picture import Picture

KEPT_PIXELS = 36_000_000  # in memory; a larger picture is shrunk as it is read
_DRAWING_COLOURS = 4096  # a picture with more is a photograph or a painting

# By EXIF orientation. Pillow's `exif_transpose` also rewrites the notes, and fails if they are damaged.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow's own limit is lower than the one that files are checked against.
Image.MAX_IMAGE_PIXELS = limits.PIXELS


def decoded(picture: Picture, most_pixels: int = KEPT_PIXELS) -> Image.Image | None:
    """Upright, as a viewer shows it. None for a damaged picture: the map is then drawn without it."""
    try:
        image: Image.Image = Image.open(io.BytesIO(picture.data), formats=("PNG", "JPEG", "WEBP"))
        turn = _turn(image)
        factor = _excess(image, most_pixels)
        image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
        image = in_colour(image)
        factor = _excess(image, most_pixels)
        image = image.reduce(factor) if factor > 1 else image
        return image if turn is None else image.transpose(turn)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _turn(image: Image.Image) -> Image.Transpose | None:
    """From the header alone, as `picture_size` reads it."""
    exif = Image.Exif()
    with suppress(Exception):  # Damaged notes do not spoil the picture.
        exif.load(image.info.get("exif", b""))
        return _TURNS.get(exif.get(ExifTags.Base.Orientation, 1))
    return None


def _excess(image: Image.Image, most_pixels: int) -> int:
    return math.ceil(math.sqrt(image.width * image.height / most_pixels))


def in_colour(image: Image.Image) -> Image.Image:
    """RGB or RGBA. Pillow would clip deep greys rather than scale them."""
    image.load()
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda value: value / 257)
    elif image.mode in ("I", "F"):
        lightest = image.getextrema()[1]
        white = next((level for level in (1, 255, 65535) if lightest <= level), lightest)  # type: ignore[operator]
        image = image.point(lambda value: value * (255 / white))  # type: ignore[operator]
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def encoded(image: Image.Image) -> Picture:
    """PNG for a drawing, and JPEG for a photograph, which as a PNG would swell every save."""
    file = io.BytesIO()
    if image.mode == "RGBA" or image.getcolors(_DRAWING_COLOURS):
        image.save(file, "PNG", compress_level=3, icc_profile=None)
    else:
        image.save(file, "JPEG", quality=92, subsampling=0)
    return Picture(file.getvalue())
