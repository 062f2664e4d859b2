"""What holds for every format: content decides, encodings do not matter, limits hold, and damage is only refused."""

import json
import random
import re
import struct
import tracemalloc
import unicodedata
import zlib

import pytest
import zstandard

from game.files.formats.maps import read_map
from game.files.importers.convert import save_import
from game.model import limits
from game.model.message import HexfireError
from game.words import say
from tests.builders import renumbered
from tests.files.importers.foreign_files import (
    b64,
    board_of,
    complaint,
    imported,
    layer,
    objects,
    picture,
    properties,
    sheet,
    tileset,
    tmj,
    tmx,
    uvtt,
    words,
)

GIDS = [1, 2, 3 | 2 << 28] * 4


def rich_uvtt(folder):
    walls = [[(1, 1), (7, 1), (7, 5), (1, 5), (1, 1.05)], [(4, 1), (4, 2.3)], [(4, 2.7), (4, 5)]]
    props = [[(2, 2), (3, 2), (3, 3), (2, 2)]]
    return uvtt(folder, walls=walls, doors=[((4, 2.3), (4, 2.7))], props=props, lights=[((5, 3), 4)])


def rich_tmx(folder):
    things = [
        '<object name="mur" x="56" y="-10" rotation="5"><polyline points="0,0 0,100"/></object>',
        '<object name="door" x="52" y="28" width="4" height="24"/>',
        '<object name="Ténèbres" x="30" y="8" width="68" height="64"><ellipse/></object>',
        f'<object name="Zoé" type="token" gid="1" x="0" y="32" width="32" height="32">{properties(tir=2)}</object>',
        f'<object name="lamp" x="100" y="40">{properties(dim=3)}<point/></object>',
        '<object gid="2" x="60" y="70" width="20" height="30"/>',
        '<object x="54" y="30" width="20" height="20"><text>Entrée</text></object>',
    ]
    packed = f'<data encoding="base64" compression="zlib">{b64(zlib.compress(struct.pack("<12I", *GIDS)))}</data>'
    image = '<imagelayer repeatx="1" opacity="0.5"><image source="dots.png" trans="ff0000"/></imagelayer>'
    group = f'<group offsetx="1" tintcolor="#ffeecc">{layer(GIDS)}{image}</group>'
    return tmx(folder, layer(packed), group, objects(*things), tilesets=tileset('<tile id="1" type="rubble"/>'))


def rich_tmj(folder):
    tiles = {"type": "tilelayer", "chunks": [{"x": -4, "y": -3, "width": 4, "height": 3, "data": GIDS}]}
    window = {
        "name": "fenêtre",
        "x": -90,
        "y": -50,
        "polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 9, "y": 30}],
    }
    lamp = {"type": "lamp", "x": -20, "y": -20, "properties": [{"name": "dim", "value": 3}]}
    group = {"type": "group", "offsety": 2.5, "layers": [{"type": "objectgroup", "objects": [window, lamp]}]}
    return tmj(folder, tiles, group, infinite=True)


def plain(folder):
    (folder / "deck.png").write_bytes(picture(60, 40))
    return folder / "deck.png"


TEXTS = [rich_uvtt, rich_tmx, rich_tmj]
SAVERS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-16 that starts like a TGA": lambda text: text.replace("{\n", "{\n" + " " * 8, 1).encode("utf-16-le"),
    "windows-1252 and crlf": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "loose accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines": lambda text: f"\n\n {text} \n\n".encode(),
    "upper-case keys": lambda text: re.sub(r'"\w+":|</?\w+', lambda key: key[0].upper(), text).encode(),
    "numbers in quotes": lambda text: re.sub(r"(?<=: )-?[0-9.]+", r'"\g<0>"', text).encode(),
}


@pytest.mark.parametrize("make", TEXTS)
@pytest.mark.parametrize("saver", SAVERS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, make, saver):
    path = make(tmp_path)
    usual = imported(path)
    path.write_bytes(SAVERS[saver](path.read_text(encoding="utf-8")))
    assert imported(path) == usual


@pytest.mark.parametrize(("make", "found"), [*zip(TEXTS, ("uvtt", "tiled", "tiled"), strict=True), (plain, "picture")])
def test_content_tells_the_format_and_the_saved_map_reads_back_equal(tmp_path, make, found):
    result = imported(make(tmp_path).rename(tmp_path / "Le pont.jpg"))
    assert (result.format, result.scenario.name) == (found, "Le pont")
    save_import(result, tmp_path / "out" / "map.toml")
    assert read_map(tmp_path / "out" / "map.toml") == renumbered(result.scenario)


def test_paths_may_have_backslashes_spaces_accents_and_the_wrong_case(tmp_path):
    folder = tmp_path / unicodedata.normalize("NFD", "Mes tuiles été")
    folder.mkdir()
    (folder / "Points.PNG").write_bytes(sheet())
    usual = board_of(tmx(tmp_path / "é à", layer(GIDS)))
    assert (
        board_of(tmx(tmp_path / "é à", layer(GIDS), tilesets=tileset(image=r"..\mes tuiles été\points.png"))) == usual
    )


@pytest.mark.parametrize(("size", "orientation"), [((300, 200), "pointy"), ((300, 200), "flat"), ((10, 900), "pointy")])
def test_a_plain_picture_keeps_its_proportions_under_a_grid_that_covers_it(tmp_path, size, orientation):
    (tmp_path / "deck").write_bytes(picture(*size, "JPEG"))
    board = board_of(tmp_path / "deck", orientation=orientation)
    (left, top), (right, bottom) = board.backdrop.top_left, board.backdrop.bottom_right
    across, down = board.grid.stretch
    assert (right - left) * across / ((bottom - top) * down) == pytest.approx(size[0] / size[1], rel=0.01)
    assert board.grid.bounds() == pytest.approx((left, top, right, bottom), abs=300)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("format = 1", "not a Universal VTT file"),
        ('{"name": 1}', "not a Universal VTT file"),
        ("<html/>", "not a Universal VTT file"),
        ('{\n"resolution": ', "damaged or cut short at line 2"),
        ('{"resolution": 1, "resolution": 2}', "given twice"),
        ('{"a":' + "9" * 5000 + "}", "thousands of digits"),
        ('{"a":' * 100_000, "nested more than"),
        ("<map>" + "<group>" * 5000 + "</group>" * 5000 + "</map>", "nested more than"),
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "declares entities"),
        ('{"a":[' + "[]," * 1_000_000 + "[]]}", "limit of 1000000 elements"),
    ],
    ids=range(11),
)
def test_other_content_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "odd.tmx").write_text(content)
    assert re.search(f"odd.tmx: .*{cause}", complaint(tmp_path / "odd.tmx"))


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    data = picture(1, 1)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def swelling(method, pack):
    return layer(f'<data encoding="base64" compression="{method}">{b64(pack(bytes(30_000_000)))}</data>')


def far_chunks():
    chunks = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 900_000))
    return layer(f'<data encoding="csv">{chunks}</data>')


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda folder: uvtt(folder, (9000, 9000), image=""), "past the limit of 500 × 500"),
        (lambda folder: tmx(folder, size=(50_000, 50_000)), "past the limit of 500 × 500"),
        (lambda folder: tmx(folder, far_chunks(), infinite=1), "past the limit of 500 × 500"),
        (lambda folder: tmx(folder, layer([1], size=(50_000, 50_000))), "cells in all layers"),
        (lambda folder: tmx(folder, swelling("zlib", zlib.compress)), "does not hold the 12 cells"),
        (lambda folder: tmx(folder, swelling("zstd", zstandard.compress)), "does not hold the 12 cells"),
        (lambda folder: tmx(folder, objects('<object gid="1" width="90000" height="90000"/>')), "what may be drawn"),
        (lambda folder: tmx(folder, layer([1] * 1600, "token", (40, 40)), size=(40, 40)), "limit of 1000 tokens"),
    ],
)
def test_what_passes_a_limit_is_refused_before_memory_is_set_aside(tmp_path, make, cause):
    path = make(tmp_path)
    tracemalloc.start()
    try:
        assert cause in complaint(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"image": b64(huge_png())}, "limit of 200 megapixels"),
        ({"line_of_sight": [[0] * 60_000] * 2}, "line_of_sight: it holds more than the limit of 100000 wall segments"),
    ],
    ids=["picture", "walls"],
)
def test_a_field_past_a_limit_is_left_out_before_memory_is_set_aside(tmp_path, more, cause):
    path = uvtt(tmp_path, doors=[((4, 2), (4, 3))], **more)
    tracemalloc.start()
    try:
        result = imported(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    assert cause in words(result.left_out)
    assert [wall.kind for wall in result.scenario.board.walls] == ["door"]


def test_an_excess_is_refused_before_any_wall_is_mended(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.importers.walls.building.clipped", None)
    star = [[(10 - n / 100, 2), (10 + n / 100, 18)] for n in range(-300, 300)]
    assert "crowd one place" in complaint(uvtt(tmp_path, (20, 20), walls=star))


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with (tmp_path / "big.uvtt").open("wb") as file:
        file.truncate(limits.PICTURE_BYTES + 1)
    assert "larger than the limit" in complaint(tmp_path / "big.uvtt")


def test_the_dtd_of_an_old_map_is_not_opened(tmp_path):
    path = rich_tmx(tmp_path)
    usual = imported(path)
    (tmp_path / "map.dtd").write_text("this would not parse")
    path.write_bytes(path.read_bytes().replace(b"<map ", b'<!DOCTYPE map SYSTEM "map.dtd"><map '))
    assert imported(path) == usual


ODD_WORDS = ["0", "-1", "1", "3", "0.001", "499", "1e6", "-9999999", "1e400", "NaN", "4294967295", "", " ", "x", "é"]
ODD_VALUES = [
    None,
    True,
    [],
    {},
    [[]],
    [{}],
    "",
    "x",
    "\x00",
    "\ud800",
    "\x1b[0m",
    "..",
    0,
    -1,
    0.5,
    1e-300,
    1e6,
    10**30,
]


def mutated(data, rng):
    if data.startswith(b"{") and rng.random() < 0.5:
        root = holder = json.loads(data)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or not holder[key] or rng.random() < 0.15:
                holder[key] = rng.choice(ODD_VALUES)
                return json.dumps(root).encode()
            holder = holder[key]
    if rng.random() < 0.75 and not data.startswith(b"\x89PNG"):
        for _ in range(rng.randint(1, 3)):
            start, end = rng.choice([found.span() for found in re.finditer(rb'-?[0-9.]+|(?<==")[^"]*', data)])
            data = data[:start] + rng.choice(ODD_WORDS).encode() + data[end:]
        return data
    start, length = rng.randrange(len(data)), rng.choice([1, 1, 8, 60, 10**6])
    return data[:start] + rng.choice([b"", rng.randbytes(1), data[start : start + length] * 2]) + data[start + length :]


@pytest.mark.parametrize("make", [*TEXTS, plain])
def test_a_mutated_file_is_refused_in_our_own_words_or_gives_a_map_that_saves(tmp_path, long, make):
    path = make(tmp_path)
    original, refused = path.read_bytes(), 0
    for seed in range(1500 if long else 100):
        path.write_bytes(mutated(original, random.Random(seed)))
        try:
            result = imported(path)
        except HexfireError as error:
            assert str(tmp_path) in say(error.message), seed
            refused += 1
        else:
            save_import(result, tmp_path / "out" / "map.toml", force=True)
    assert refused
