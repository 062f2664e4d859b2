"""Picture files: finding them, and checking them before anything unpacks their pixels."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.errors import refusal
from game.files.text import excerpt, read_bytes, shown_name
from game.model import limits
from game.model.message import HexfireError, msg
from game.model.picture import Picture

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile


def picture_suffix(data: bytes) -> str | None:
    """By content. None for anything but PNG, JPEG and WebP."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    return ".webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def read_picture(path: Path, name: str = "") -> Picture:
    data = read_bytes(path, limits.PICTURE_BYTES)
    _check(data, str(path))
    return Picture(data, name or path.name, source=os.path.realpath(path))


def picture_from(data: bytes, name: str) -> Picture:
    _check(data, name)
    return Picture(data, name)


def picture_size(picture: Picture) -> tuple[int, int]:
    """As it is shown: a photograph may say that it lies on its side."""
    from PIL import ExifTags, Image

    exif = Image.Exif()
    with opened(picture.data) as image, suppress(Exception):  # Damaged notes do not spoil the picture.
        exif.load(image.info.get("exif", b""))
        if exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
            return image.height, image.width
    return image.size


def opened(data: bytes) -> "ImageFile":
    """Reads the header only. Pillow's own `open` would apply its size limit rather than ours."""
    # Here, so that a map without pictures does not wait for Pillow to load.
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    readers = {".png": PngImagePlugin.PngImageFile, ".jpg": JpegImagePlugin.JpegImageFile}
    return readers.get(picture_suffix(data) or "", WebPImagePlugin.WebPImageFile)(io.BytesIO(data))


def _webp_size(data: bytes) -> tuple[int, int]:
    """From the header itself, as Pillow's WebP reader sets the whole canvas aside as soon as it opens."""
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return int.from_bytes(data[26:28], "little") & 0x3FFF, int.from_bytes(data[28:30], "little") & 0x3FFF


def _check(data: bytes, name: str) -> None:
    suffix = picture_suffix(data)
    if suffix is None:
        raise refusal(name, msg("files.not_picture"))
    try:
        if suffix == ".webp":
            check_size(_webp_size(data), name)
        with opened(data) as image:
            check_size(image.size, name)
            if suffix == ".jpg":
                # At an eighth of its size, which is enough to find that it was cut short.
                image.draft("L", (1, 1))
                image.load()
            else:
                image.verify()
    except HexfireError:
        raise
    except Exception as error:  # Pillow's readers raise many types on damaged files.
        raise refusal(name, msg("files.damaged_picture")) from error


def check_size(size: tuple[int, int], name: str) -> None:
    if size[0] * size[1] > limits.PIXELS:
        raise refusal(name, msg("files.too_many_pixels", width=size[0], height=size[1], most=limits.PIXELS // 10**6))


def named_file(folder: Path, name: str) -> Path:
    """The file that a map names, maybe on a system with other slashes, letter case or accents."""
    name = name.strip().replace("\\", "/")
    if name.startswith("//"):
        raise refusal(excerpt(name), msg("files.network_path"))
    path = folder
    for part in Path(name).parts:
        path = path / part if os.path.lexists(path / part) else _spelt_otherwise(path, part)
    return path


def lies_outside(folder: Path, source: str) -> bool:
    """`source` is a real path, with its links followed."""
    return not Path(source).is_relative_to(os.path.realpath(folder))


def _spelt_otherwise(folder: Path, name: str) -> Path:
    def spelling(text: str) -> str:
        return shown_name(text).casefold()

    with suppress(OSError, ValueError):
        matches = [path for path in folder.iterdir() if spelling(path.name) == spelling(name)]
        if len(matches) == 1:
            return matches[0]
    return folder / name
