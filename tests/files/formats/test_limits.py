import os
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from game.files.formats.casts import read_cast
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from game.files.pictures import named_file, picture_from, picture_size, read_picture
from game.model import limits
from game.words import say
from tests.files.samples import ADA, HEAD, complaint, image_bytes, written

LARGEST = "columns = 500\nrows = 500\n"
WALL = '[[walls]]\nkind = "steel"\npoints = [[0.5, 0], [1, 1]]\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("columns = 501\nrows = 5", "from 1 to 500"),
        ("columns = 5\nrows = 0", "from 1 to 500"),
        ("columns = 5\nrows = 0x" + "f" * 5000, "from 1 to 500"),
        ("columns = " + "9" * 5000, "thousands of digits"),
        (HEAD + "walls = " + "[" * 5000, "nested"),
        (HEAD + "walls = " + "{ a = " * 5000, "nested"),
        (HEAD + "walls = " + "[" * 390 + "]" * 390, "line 5: walls 1"),
        (HEAD + "a." * 900 + "a = 1", "unknown key"),
        (HEAD + "a." * 100_000 + "a = 1", "nested"),
        (HEAD + '"a".' * 100_000 + "a = 1", "nested"),
        (HEAD + ADA * 1001, "limit of 1000"),
        (HEAD + WALL.replace("0.5", "10000.01"), "from −10000 to 10000"),
        (HEAD + ADA.replace("Ada", "A" * 201), "200 characters"),
        (HEAD + ADA + 'weapons = [{ name = "a", range = 1, damage = "21d6" }]', "at most 20 dice"),
        (HEAD + ADA + 'weapons = [{ name = "a", range = 1, damage = 1, knockback = 51 }]', "from 0 to 50"),
        (HEAD + '[[lamps]]\nat = "A1"\ndim = 101', "from 0 to 100"),
        (LARGEST + '[[zones]]\nlight = "dim"\nhexes = [' + '"A1:SF500",' * 1000 + "]", "1000000 hexes"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_map_past_a_limit_is_refused(tmp_path, text, expected):
    assert expected in complaint(read_map, written(tmp_path, text))


@pytest.mark.parametrize(
    ("entry", "copies", "expected"), [("[[walls]]\n", limits.SEGMENTS + 1, "segments"), (ADA, 2000, "limit of 1000")]
)
def test_a_huge_map_is_refused(tmp_path, entry, copies, expected):
    assert expected in complaint(read_map, written(tmp_path, HEAD + entry * copies))


def test_a_file_too_large_is_refused_unread(tmp_path):
    path = written(tmp_path, HEAD)
    os.truncate(path, limits.TEXT_BYTES + 1)
    assert "16 MB" in complaint(read_map, path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_named_as_a_picture_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    picture = read_map(written(tmp_path, HEAD + '[picture]\nfile = "pipe.png"')).board.backdrop.picture
    assert picture.absent and "not an ordinary file" in say(picture.fault)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_pictures_are_told_by_content_and_refused_if_cut_short(tmp_path, kind):
    data = image_bytes(kind, (300, 200))
    assert picture_size(read_picture(written(tmp_path, data, "picture.txt"))) == (300, 200)
    assert "damaged" in complaint(picture_from, data[:-30], "cut")


def test_a_photograph_taken_on_its_side_has_the_size_that_it_is_shown_at():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert picture_size(picture_from(image_bytes("JPEG", (30, 20), exif=exif), "photo")) == (20, 30)


def test_other_kinds_of_picture_are_refused():
    assert "not a PNG, JPEG or WebP" in complaint(picture_from, image_bytes("GIF"), "a.png")


def test_a_picture_of_too_many_pixels_is_refused_by_its_header():
    png = image_bytes()
    header = b"IHDR" + struct.pack(">II", 20_000, 10_001) + png[24:29]
    forged = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    assert "20000 × 10001" in complaint(picture_from, forged, "vast.png")
    webp = b"RIFF\0\0\0\0WEBPVP8X" + bytes(8) + (15_999).to_bytes(3, "little") * 2
    assert "16000 × 16000" in complaint(picture_from, webp, "vast.webp")


def test_a_picture_is_found_whether_its_accents_are_composed_or_not(tmp_path):
    (tmp_path / "e\u0301te\u0301.png").write_bytes(b"found")
    assert named_file(tmp_path, "Été.png").read_bytes() == b"found"


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ('[[lamps]]\nat = "A1"\ndim = 101\n', "from 0 to 100"),
        (ADA + 'weapons = [{ name = "a", range = 1, damage = "21d6" }]\n', "at most 20 dice"),
        (WALL.replace("0.5", "-10000.01"), "from −10000 to 10000"),
    ],
    ids=["radius", "dice", "point"],
)
def test_a_fault_at_the_end_of_a_large_map_is_told_with_its_line(tmp_path, last, expected):
    text = HEAD + WALL * 3000 + last
    said = complaint(read_map, written(tmp_path, text))
    assert expected in said and f"line {len(text.splitlines())}:" in said


def test_an_unknown_kind_among_many_walls_is_told_with_its_number_and_line(tmp_path):
    copies = 300
    above = HEAD + WALL * copies + "[[walls]]\n"
    said = complaint(read_map, written(tmp_path, above + 'kind = "stel"\npoints = [[0, 0], [1, 1]]\n' + WALL * 300))
    assert f"line {len(above.splitlines()) + 1}: walls {copies + 1} > kind" in said


def test_a_heading_inside_a_text_or_a_comment_moves_no_line(tmp_path):
    above = (
        f"description = '''\n{WALL}{WALL}'''\n{HEAD}# [[walls]]\n{WALL}{ADA}[tokens.skills]\nfly = 1\n  [[ Walls ]]\n"
    )
    said = complaint(read_map, written(tmp_path, above + 'kind = "stel"\n' + WALL))
    assert f"line {len(above.splitlines()) + 1}: walls 2 > kind" in said


def test_too_many_hexes_are_refused_before_any_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.formats.boards.hexes_in", None)
    text = LARGEST + '[[zones]]\nlight = "dim"\nhexes = ["A1:SF500"]\n' * 5
    assert "1000000 hexes" in complaint(read_map, written(tmp_path, text))


def test_an_endless_text_is_refused_in_its_place_and_moves_no_line(tmp_path):
    text = HEAD + 'description = """' + "a\n" * 100_000 + '"""\n'
    said = complaint(read_map, written(tmp_path, text))
    assert "description: " in said and "10000 characters" in said
    assert f"line {len(text.splitlines()) + 1}:" in complaint(read_map, written(tmp_path, text + "colour = 1"))


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (read_cast, '[[gear]]\nname = "rope"\n' * 5001, "gear: there are more than the limit of 5000"),
        (
            read_cast,
            "[[characters]]\n" + ADA.partition('"B3"')[2] + 'name = "Ada"\nweapons = [' + '"rifle", ' * 101 + "]",
            "limit of 100.",
        ),
        (
            read_rules,
            "".join(f'[walls.brick{n}]\nlike = "steel"\n' for n in range(101)),
            "walls: there are more than the limit of 100.",
        ),
    ],
    ids=["entries", "weapons", "kinds"],
)
def test_a_huge_cast_or_ruleset_is_refused(tmp_path, read, text, expected):
    assert expected in complaint(read, written(tmp_path, text))


def test_hexes_listed_again_count_again_and_a_fault_after_them_has_its_place(tmp_path):
    zone = '[[zones]]\nlight = "dim"\nhexes = ["A1:SF500", "A1:SF500", {}]\n'
    assert "1000000 hexes" in complaint(read_map, written(tmp_path, LARGEST + zone.format('"A1"') * 2))
    assert "hexes 3" in complaint(read_map, written(tmp_path, LARGEST + zone.format('["A1"]')))
