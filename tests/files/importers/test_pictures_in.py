"""Photographs, other picture formats and PDF pages."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps
from pygame import Surface

from game.cli.main import main
from game.draw.backdrop import draw_backdrop
from game.draw.camera import Camera
from game.draw.pixels import decoded
from game.files.formats.maps import read_map
from game.files.pictures import picture_size, picture_suffix
from tests.files.importers.foreign_files import board_of, complaint, encoded, imported, pages, words


def marked():
    """White, with a red box at the top left."""
    image = Image.new("RGB", (96, 64), "white")
    image.paste("red", (0, 0, 32, 24))
    return image


def is_red(pixel):
    return pixel[0] > 200 and max(pixel[1:3]) < 60


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_sized_and_drawn_as_a_viewer_shows_it(tmp_path, kind, orientation):
    stored, exif = marked(), Image.Exif()
    stored.getexif()[274] = {6: 8, 8: 6}.get(orientation, orientation)
    exif[274] = orientation
    Image.fromarray(np.array(ImageOps.exif_transpose(stored))).save(tmp_path / "photo", kind, exif=exif)
    board = board_of(tmp_path / "photo", columns=6)
    assert picture_size(board.backdrop.picture) == (96, 64)
    surface = Surface((96, 64))
    draw_backdrop(surface, Camera.fit(board.grid, (96, 64), 0), board.backdrop)
    assert [is_red(surface.get_at((x, y))) for y in (12, 50) for x in (20, 76)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("BMP", "RGB"), ("GIF", "P"), ("TIFF", "CMYK"), ("TGA", "RGBA"), ("PPM", "RGB"), ("AVIF", "RGB"), ("PCX", "RGB")],
)
def test_other_formats_become_one_that_maps_hold(tmp_path, kind, mode):
    (tmp_path / "plan").write_bytes(encoded(marked().convert(mode), kind))
    picture = board_of(tmp_path / "plan").backdrop.picture
    assert picture_suffix(picture.data)
    assert [is_red(decoded(picture).getpixel((x, 10))) for x in (10, 80)] == [True, False]


@pytest.mark.parametrize(("mode", "grey"), [("I;16", 32896), ("I", 32896), ("F", 0.502)])
def test_deep_greys_are_scaled_and_not_clipped(tmp_path, mode, grey):
    Image.new(mode, (8, 8), grey).save(tmp_path / "scan.tif")
    assert decoded(board_of(tmp_path / "scan.tif").backdrop.picture).getpixel((0, 0))[0] == pytest.approx(128, abs=1)


@pytest.mark.parametrize("name", ["decks.pdf", "decks.tiff"])
def test_the_page_is_the_first_unless_another_is_asked_for(tmp_path, capsys, name):
    path = pages(tmp_path / name, "blue", "red")
    first = imported(path)
    assert not is_red(decoded(first.scenario.board.backdrop.picture).getpixel((9, 9)))
    assert "page 1 of 2" in words(first.advice)
    assert main(["import", str(path), "-o", str(tmp_path / "deck.toml"), "--page", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["format"] == "picture"
    image = decoded(read_map(tmp_path / "deck.toml").board.backdrop.picture)
    assert is_red(image.getpixel((9, 9)))
    assert image.width / image.height == pytest.approx(1.5, rel=0.01)
    assert "no page 3: the file has 2 pages" in complaint(path, page=3)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photos. Open this one in a photo viewer"),
        ("a.svg", b'<?xml version="1.0"?>\n<!-- plan -->\n<svg/>', "the SVG format. Open the file in the program"),
        ("a.eps", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "the PostScript format"),
        ("a.xcf", b"gimp xcf v011\0", "the GIMP (XCF) format"),
        ("a.NEF", encoded(marked(), "TIFF"), "the RAW format"),
        ("a.dwg", b"AC1032" + bytes(range(256)), "the AutoCAD format"),
        ("a.svg", "<svg/>".encode("utf-16"), "the SVG format"),
        ("a.docx", b"PK\x05\x06" + bytes(18), "the Word format"),
        ("a.jpg", b"<!doctype html><p>404<br>", "the HTML format"),
        ("a.webm", b"\x1aE\xdf\xa3", "Use a still picture"),
        ("a.dungeondraft_map", b'{"world": {}}', "a Dungeondraft project. In that program, export it as Universal VTT"),
        ("a.toml", b"columns = 3\nrows = 3", "nothing to import"),
        ("a.dd2vtt", b'// by hand\n{"resolution": {}}', "the JSON is damaged or cut short at line 1"),
        ("a.xyz", bytes(range(256)), "Export it as a PNG picture or a PDF"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj", "the PDF is damaged"),
        ("a.bmp", encoded(marked(), "BMP")[:200], "the picture is damaged"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_refused_by_name_with_what_to_do(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    message = complaint(tmp_path / name)
    assert name in message
    assert cause in message
