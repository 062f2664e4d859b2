"""Tiled's grid, layers and tilesets, seen through the picture that they make."""

import gzip
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from game.grid.hexes import Hex
from tests.builders import H
from tests.files.importers.foreign_files import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    b64,
    board_of,
    colour_at,
    complaint,
    encoded,
    imported,
    layer,
    objects,
    terrain_of,
    tileset,
    tmj,
    tmx,
    words,
    write_json,
)

GIDS = [1, 2, 3, 1, 2, 2, 1, 3, 3, 1, 1, 2]
COLOURS = {1: RED, 2: GREEN, 3: BLUE}
PACKED = struct.pack("<12I", *GIDS)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def colour_of(board, cell):
    return colour_at(board, board.grid.centre(H(cell) if isinstance(cell, str) else cell))


@pytest.fixture
def usual(tmp_path):
    return board_of(tmx(tmp_path / "usual", layer(GIDS)))


@pytest.mark.parametrize(
    ("axis", "index", "orientation", "pad"),
    [
        ("y", "odd", "pointy", (0, 0)),
        ("y", "even", "pointy", (0, 1)),
        ("x", "odd", "flat", (0, 0)),
        ("x", "even", "flat", (1, 0)),
    ],
)
def test_our_hexes_lie_on_theirs_in_all_four_staggers(tmp_path, axis, index, orientation, pad):
    board = board_of(tmx(tmp_path, layer(GIDS), staggeraxis=axis, staggerindex=index))
    assert (board.grid.orientation, board.grid.columns, board.grid.rows) == (orientation, 4 + pad[0], 3 + pad[1])
    cells = [Hex(n % 4 + pad[0], n // 4 + pad[1]) for n in range(12)]
    assert [colour_of(board, cell) for cell in cells] == [COLOURS[gid] for gid in GIDS]
    assert terrain_of(board) == {cell.name: "void" for cell in board.grid.hexes() if cell not in cells}


@pytest.mark.parametrize("side", [0, 9, 32])
def test_hexes_need_not_be_regular(tmp_path, side):
    board = board_of(tmx(tmp_path, layer(GIDS * 10, size=(4, 30)), size=(4, 30), hexsidelength=side, tilewidth=33))
    assert [colour_of(board, cell) for cell in board.grid.hexes()] == [COLOURS[gid] for gid in GIDS * 10]


@pytest.mark.parametrize("method", PACKERS)
def test_every_compression_gives_the_same_map_in_xml_and_json(tmp_path, usual, method):
    text = b64(PACKERS[method](PACKED))
    assert board_of(tmx(tmp_path, layer(f'<data encoding="base64" compression="{method}">\n {text}\n</data>'))) == usual
    tiles = {"type": "tilelayer", "width": 4, "height": 3, "encoding": "base64", "compression": method, "data": text}
    assert board_of(tmj(tmp_path, tiles)) == usual


def test_so_do_a_json_list_and_xml_tiles(tmp_path, usual):
    assert board_of(tmj(tmp_path, {"type": "tilelayer", "width": 4, "height": 3, "data": GIDS})) == usual
    assert board_of(tmx(tmp_path, layer("<data>" + "".join(f'<tile gid="{g}"/>' for g in GIDS) + "</data>"))) == usual


@pytest.mark.parametrize(("top", "rows"), [(-4, 4), (-3, 5)])
def test_an_infinite_map_is_cut_to_its_tiles_and_keeps_its_stagger(tmp_path, top, rows):
    chunks = [(-2, top, [0, 1, 0, 2]), (0, top + 2, [0, 0, 3, 0])]
    xml = "".join(f'<chunk x="{x}" y="{y}" width="2" height="2">{str(gids)[1:-1]}</chunk>' for x, y, gids in chunks)
    board = board_of(tmx(tmp_path, layer(f'<data encoding="csv">{xml}</data>'), infinite=1, size=(9999, 1)))
    assert (board.grid.columns, board.grid.rows) == (2, rows)
    assert [colour_of(board, Hex(c, r + rows - 4)) for c, r in ((0, 0), (0, 1), (1, 3))] == [RED, GREEN, BLUE]
    listed = [{"x": x, "y": y, "width": 2, "height": 2, "data": gids} for x, y, gids in chunks]
    assert board_of(tmj(tmp_path, {"type": "tilelayer", "chunks": listed}, infinite=True)) == board


def test_an_external_tileset_in_xml_or_json_finds_its_picture_from_its_own_folder(tmp_path, usual):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/a.tsx").write_text(tileset(more="", image="../dots.png"))
    write_json(tmp_path / "sets/b.tsx", {"image": "../dots.png", "tilewidth": 32, "tileheight": 32})
    references = '<tileset firstgid="11" source="sets/b.tsx"/><tileset firstgid="1" source="sets/a.tsx"/>'
    assert board_of(tmx(tmp_path, layer(GIDS[:6] + [gid + 10 for gid in GIDS[6:]]), tilesets=references)) == usual


def test_a_sheet_may_have_a_margin_spacing_and_a_colour_key(tmp_path):
    image = Image.new("RGB", (72, 38), "magenta")
    image.paste(GREEN[:3], (51, 17, 55, 21))
    (tmp_path / "keyed.png").write_bytes(encoded(image))
    keyed = tileset(more='firstgid="1" margin="3" spacing="2"', image='keyed.png" trans="ff00ff')
    board = board_of(tmx(tmp_path, layer([2] * 12), tilesets=keyed))
    assert colour_of(board, "A1") == GREEN
    assert colour_at(board, (30, 0))[3] == 0


def test_a_collection_may_have_gaps_and_take_parts_of_pictures(tmp_path):
    tile = '<tile id="40" x="64" y="0" width="32" height="32"><image source="dots.png"/></tile>'
    board = board_of(tmx(tmp_path, layer([41] * 12), tilesets=f'<tileset firstgid="1">{tile}</tileset>'))
    assert colour_of(board, "B2") == BLUE


@pytest.mark.parametrize(
    ("flags", "mark"),
    [(0, (0, -10)), (4, (0, 10)), (2, (8.7, -5)), (1, (8.7, 5)), (3, (0, 10)), (4 | 2, (-8.7, 5)), (8 | 2, (8.7, -5))],
)
def test_tiles_are_flipped_then_turned_clockwise(tmp_path, flags, mark):
    board = board_of(tmx(tmp_path, layer([3 | flags << 28] + [0] * 11)))
    assert colour_at(board, (mark[0] * 200 / 32, mark[1] * 300 / 24)) == WHITE


def test_groups_pass_on_their_offset_opacity_tint_and_visibility(tmp_path):
    inner = layer([1] + [0] * 11, more='offsetx="15.5" opacity="0.5"')
    shown = f'<group offsetx="16.5" opacity="0.5"><group tintcolor="#800000">{inner}</group></group>'
    result = imported(tmx(tmp_path, shown, f'<group visible="0">{layer(GIDS)}</group>'))
    assert colour_of(result.scenario.board, "B1") == (128, 0, 0, 64)
    assert colour_of(result.scenario.board, "A1")[3] == 0
    assert "1 hidden layer" in words(result.left_out)


def test_image_layers_and_tile_objects_are_drawn_in_file_order(tmp_path):
    image = '<imagelayer offsetx="16" offsety="24"><image source="dots.png"/></imagelayer>'
    board = board_of(tmx(tmp_path, image, objects('<object gid="3" x="48" y="56" width="32" height="32"/>')))
    assert [colour_of(board, cell) for cell in ("A2", "B2", "C2")] == [RED, BLUE, BLUE]


def test_cells_without_a_tile_are_void_unless_asked_otherwise(tmp_path):
    path = tmx(tmp_path, layer([0, *GIDS[1:]]))
    assert terrain_of(board_of(path)) == {"A1": "void"}
    assert terrain_of(board_of(path, empty_is_floor=True)) == {}


def test_a_map_too_large_for_one_picture_is_drawn_smaller(tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.importers.tiled.painting._MOST_PIXELS", 3000)
    result = imported(tmx(tmp_path, layer(GIDS)))
    assert "a picture of 73 × 41 pixels" in words(result.taken)
    assert colour_of(result.scenario.board, "D3")[:3] == GREEN[:3]


@pytest.mark.parametrize(
    ("body", "more", "cause"),
    [
        (layer(GIDS), {"orientation": "orthogonal"}, "has a square grid"),
        (layer(GIDS), {"orientation": "staggered"}, "“staggered”; only hexagonal maps"),
        (layer(GIDS), {"tilesets": '<tileset firstgid="1" source="gone.tsx"/>'}, "the tileset “gone.tsx” is missing"),
        (layer(GIDS), {"tilesets": '<tileset firstgid="1" source="deck.tmx"/>'}, "is not a Tiled tileset"),
        (layer(GIDS), {"tilesets": tileset(image="deck.tmx")}, "not a picture that Hexfire reads"),
        (layer(GIDS), {"tilesets": ""}, "tile 1 belongs to no tileset"),
        (layer([9] * 12), {}, "tile 8, which this tileset does not have"),
        (layer(GIDS[1:]), {}, "(Ground) > data: the data does not hold the 12 cells"),
        (layer(["x"] * 12), {}, "expected a number, found “x”"),
        (layer('<data encoding="base64" compression="zlib">AAAA</data>'), {}, "the zlib data is damaged"),
        (objects('<object template="gone.tx"/>'), {}, "the template “gone.tx” is missing"),
        ("<layer>", {}, "the XML is damaged or cut short at line 5"),
        ("", {"infinite": 1}, "this infinite map is empty"),
    ],
)
def test_what_cannot_be_imported_is_named(tmp_path, body, more, cause):
    assert cause in complaint(tmx(tmp_path, body, **more))


def test_a_missing_picture_costs_only_its_look(tmp_path):
    tilesets = tileset('<tile id="1" type="rubble"/>', image="gone.png") + tileset(more='firstgid="4"')
    lamp = objects('<object name="lamp" gid="1" x="0" y="32"/>')
    plan = '<imagelayer><image source="lost.jpg"/></imagelayer>'
    result = imported(tmx(tmp_path, layer([2, 5] + [1] * 10), lamp, plan, tilesets=tilesets))
    board = result.scenario.board
    assert [(patch.kind, len(patch.hexes)) for patch in board.terrain] == [("rubble", 1)]
    assert [lamp.at.name for lamp in board.lamps] == ["A1"]
    assert (colour_of(board, "A1")[3], colour_of(board, "B1")) == (0, GREEN)
    assert [words(result.left_out).count(f"“{name}”, which is missing") for name in ("gone.png", "lost.jpg")] == [1, 1]


def test_a_tileset_is_not_taken_for_a_map(tmp_path):
    (tmp_path / "set.tmx").write_text(tileset())
    assert "a Tiled tileset or template, not a map" in complaint(tmp_path / "set.tmx")
