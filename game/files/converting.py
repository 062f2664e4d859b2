"""Any picture that a user brings, or a page of a PDF, as the PNG, JPEG or WebP that maps and saves hold."""

import io
import math
import os
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageOps, UnidentifiedImageError

from game.draw.pixels import encoded, in_colour
from game.files.errors import refusal
from game.files.pictures import check_size, picture_from, picture_suffix
from game.files.text import read_bytes
from game.model import limits
from game.model.message import HexfireError, msg
from game.model.picture import Picture

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

# What the file choosers list. A file is known by its content.
PICTURE_SUFFIXES = (
    *(".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".avif", ".gif", ".bmp", ".dib", ".tif", ".tiff"),
    *(".tga", ".psd", ".jp2", ".j2k", ".pcx", ".pbm", ".pgm", ".ppm", ".pnm", ".qoi", ".dds", ".ico", ".sgi", ".pdf"),
    *(".heic", ".heif", ".svg"),  # common enough that a user should find them, and be told what to do
)

_UNREAD = {
    "HEIC": rb"....ftyp(?:hei[cmsx]|hev[cx]|m[is]f1(?!.{0,40}avi[fs]))",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*(?:<svg\b|<!DOCTYPE svg)",
    "HTML": rb"(?i)\s*<!DOCTYPE html",  # what a failed download leaves under a picture's name
    "PostScript": rb"%!PS|\xc5\xd0\xd3\xc6",  # Pillow would run Ghostscript on it
    "GIMP (XCF)": rb"gimp xcf",
    "JPEG XL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "WMF": rb"\xd7\xcd\xc6\x9a",
    "EMF": rb"\x01\0\0\0.{36} EMF",
    "DjVu": rb"AT&TFORM",
    "Krita": rb"PK\x03\x04.{26}mimetypeapplication/x-krita",
    "OpenRaster": rb"PK\x03\x04.{26}mimetypeimage/openraster",
    "OpenDocument": rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis",
}
_UNREAD_SUFFIXES = {
    # These pass for TIFF files, of which Pillow would read only the thumbnail.
    "RAW": (".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".pef", ".raf", ".rw2"),
    "SVG": (".svg", ".svgz"),
    "Affinity": (".af", ".afdesign", ".afphoto"),
    "AutoCAD": (".dwg", ".dxf"),
    "Clip Studio": (".clip",),
    "CorelDRAW": (".cdr",),
    "OpenEXR": (".exr",),
    "Paint.NET": (".pdn",),
    "Procreate": (".procreate",),
    "Word": (".doc", ".docx"),
    "PowerPoint": (".ppt", ".pptx"),
    "Excel": (".xls", ".xlsx"),
    "Dungeondraft": (".dungeondraft_map",),
    "Dungeon Alchemist": (".dam",),
    "video": (".m4v", ".mov", ".mp4", ".webm"),
}
_ADVICE = {
    "HEIC": "import.heic",
    "Dungeondraft": "import.project_file",
    "Dungeon Alchemist": "import.project_file",
    "video": "import.video",
}
_HEAD = 1024
_PAGE_DPI = 200
_PAGE_PIXELS = (3_000_000, 24_000_000)  # at least and at most, whatever the paper's size
_PDFIUM = threading.Lock()  # it must not run on two threads at once


def is_picture(data: bytes, name: str) -> bool:
    """Also true of a PDF, and of a picture whose format is refused by name."""
    if picture_suffix(data) or _is_pdf(data) or _unread_format(data, name):
        return True
    if data.startswith((b"{", b"<")):
        return False  # TGA has no signature, and UTF-16 text can pass for it.
    try:
        Image.open(io.BytesIO(data)).close()
    except Exception as error:  # Pillow's readers raise many types on other files.
        return isinstance(error, Image.DecompressionBombError)
    return True


def read_any_picture(path: Path, page: int = 1) -> Picture:
    data = read_bytes(path, limits.PICTURE_BYTES)
    picture = converted(data, str(path), page)
    if picture_suffix(data):
        return Picture(data, path.name, source=os.path.realpath(path))
    return Picture(picture.data, path.stem + (picture_suffix(picture.data) or ""))


def page_count(data: bytes, name: str) -> int:
    """A PDF and a scanner's TIFF have pages. Of an animation, only the first frame counts."""
    if _is_pdf(data):
        with _document(data, name) as document:
            return len(document)
    if picture_suffix(data):
        return 1
    with _image(data, name) as image:
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def converted(data: bytes, name: str, page: int = 1) -> Picture:
    """A PNG, JPEG or WebP file keeps its bytes."""
    if not 1 <= page <= (count := page_count(data, name)):
        raise refusal(name, msg("import.no_such_page", page=page, count=count))
    if picture_suffix(data):
        return Picture(picture_from(data, name).data)
    if _is_pdf(data):
        with _document(data, name) as document:
            sheet = document[page - 1]
            area = math.prod(sheet.get_size())
            pixels = min(max(area * (_PAGE_DPI / 72) ** 2, _PAGE_PIXELS[0]), _PAGE_PIXELS[1])
            return encoded(sheet.render(scale=math.sqrt(pixels / area)).to_pil().convert("RGB"))
    with _image(data, name) as image:
        if page > 1:
            image.seek(page - 1)
        check_size(image.size, name)
        ImageOps.exif_transpose(image, in_place=True)
        return encoded(in_colour(image))


def _is_pdf(data: bytes) -> bool:
    return data[:_HEAD].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def _unread_format(data: bytes, name: str) -> str | None:
    by_content = (kind for kind, start in _UNREAD.items() if re.match(start, data[:_HEAD], re.DOTALL))
    by_name = (kind for kind, suffixes in _UNREAD_SUFFIXES.items() if name.lower().endswith(suffixes))
    return next(by_content, None) or next(by_name, None)


@contextmanager
def _document(data: bytes, name: str) -> Iterator["PdfDocument"]:
    import pypdfium2  # megabytes that most evenings never need

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as error:
        locked = getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise refusal(name, msg("import.locked_pdf" if locked else "import.damaged_pdf")) from error


@contextmanager
def _image(data: bytes, name: str) -> Iterator[Image.Image]:
    if kind := _unread_format(data, name):
        raise refusal(name, msg(_ADVICE.get(kind, "import.unread_picture"), format=kind))
    try:
        with Image.open(io.BytesIO(data)) as image:
            yield image
    except HexfireError:
        raise
    except UnidentifiedImageError as error:
        raise refusal(name, msg("import.no_picture_format")) from error
    except Image.DecompressionBombError as error:
        raise refusal(name, msg("import.huge_picture", most=limits.PIXELS // 10**6)) from error
    except Exception as error:  # Pillow's readers raise many types on damaged files.
        raise refusal(name, msg("files.damaged_picture")) from error
