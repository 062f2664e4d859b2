"""Files that are each past one limit. They are large, and their fault comes last, as that is the slowest to find."""

import json
import os
import sqlite3
import struct
import zlib
from contextlib import closing
from random import Random

import zstandard
from msgspec.structs import replace

from game.engine.start import new_fight
from game.files.saves.schema import PART_BYTES
from game.files.saves.store import write_save
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.board import Label, Lamp, Light, Wall, Zone
from game.session.history import Session
from tests.benchmarks.decks import small_deck
from tests.builders import RULES
from tests.files.importers.foreign_files import b64, layer, objects, picture, tileset, tmj, tmx, uvtt_data

HEAD = "format = 1\ncolumns = 500\nrows = 500\n"
STATS = "habilite = 3\ntir = 4\ncombat = 3\nforce_vitale = 12\n"
RIFLE = 'weapons = [{ name = "rifle", damage = 4, range = 20, traits = ["single-shot"] }]\n'
MANY = 90_000  # walls


def loose_walls(count):
    """Each by itself, 300 to a row."""
    corners = ((3 * (number % 300), 4 * (number // 300)) for number in range(count))
    return "".join(
        f'\n[[walls]]\nkind = "steel"\npoints = [[{x}.5, {y}.5], [{x + 1}.25, {y + 2}.5]]\n' for x, y in corners
    )


def maps():
    """Triples of a name, a file's content and words of the refusal."""
    walls = HEAD + loose_walls(MANY)
    token = f'[[tokens]]\nname = "Ada"\nside = "crew"\nat = "A1"\n{STATS}'
    zone = '[[zones]]\nlight = "dim"\nhexes = ["A1:SF500"]\n'
    yield "columns", walls.replace("500", "501", 1), "500"
    yield "segments", HEAD + loose_walls(limits.SEGMENTS + 1), "segments"
    yield "one long wall", HEAD + f'[[walls]]\nkind = "steel"\npoints = [{"[1.25, 2.5], " * 10**6}]', "segments"
    yield "coordinate", walls + '[[walls]]\nkind = "steel"\npoints = [[0, 0], [10001, 0]]\n', "10000"
    yield "tokens", walls + token * 1001, "1000"
    yield "lamps", walls + '[[lamps]]\nat = "A1"\ndim = 1\n' * 2001, "2000"
    yield "zones", walls + zone * 2001, "2000"
    yield "labels", walls + '[[labels]]\nat = "A1"\ntext = "a"\n' * 5001, "5000"
    yield "hexes in blocks", walls + zone * 5, "1000000 hexes"
    yield "hexes one by one", HEAD + zone.replace('"A1:SF500"', '"AB123", ' * 600_000) * 2, "1000000 hexes"
    yield "radius", walls + '[[lamps]]\nat = "A1"\ndim = 101\n', "100"
    yield "dice", walls + token + RIFLE.replace("4", '"21d6"'), "20 dice"
    yield "knockback", walls + token + RIFLE.replace("range", "knockback = 51, range"), "50"
    yield "name", walls + token.replace("Ada", "A" * 201), "200 characters"
    yield "text", HEAD + f'description = "{"a" * 15_000_000}"', "10000 characters"
    yield "nesting", walls + "[objective]\n" + "a." * 100_000 + "a = 1\n", "nested"
    yield "file size", limits.TEXT_BYTES + 1, "16 MB"


def casts():
    def characters(count):
        return "".join(f'[[characters]]\nname = "Guard {number}"\n{STATS}{RIFLE}' for number in range(count))

    yield "entries", characters(80_000), "5000"
    yield "range", characters(4999) + f'[[characters]]\nname = "Ada"\n{STATS}{RIFLE.replace("20", "1001")}', "1000"
    yield "weapons", characters(1).replace("[{", "[" + '{ name = "a", damage = 1, range = 1 }, ' * 300_000 + "{"), "100"
    yield "file size", limits.TEXT_BYTES + 1, "16 MB"


def rulesets():
    yield "kinds", "".join(f'[walls.kind{number}]\nlike = "steel"\n' for number in range(400_000)), "100"
    yield "knockback", "[knockback]\nhexes = 51\n", "50"
    yield "nesting", "a = " + "[" * 10**6, "nested"
    yield "file size", limits.TEXT_BYTES + 1, "16 MB"


def pictures():
    png, jpeg = picture(8, 8), picture(8, 8, "JPEG")
    header = b"IHDR" + struct.pack(">II", 20_000, 10_001) + png[24:29]
    size = jpeg.index(b"\xff\xc0") + 5
    filling = bytes(100 * 2**20)
    yield "PNG pixels", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:] + filling, "megapixels"
    yield "JPEG pixels", jpeg[:size] + struct.pack(">HH", 20_000, 10_001) + jpeg[size + 4 :], "megapixels"
    yield "WebP pixels", b"RIFF\0\0\0\0WEBPVP8X" + bytes(8) + (15_999).to_bytes(3, "little") * 2, "megapixels"
    yield "file size", limits.PICTURE_BYTES + 1, "256 MB"


def universal_vtt():
    def plan(size=(400, 400), walls=(), image="", **more):
        """The walls are JSON already, as writing them anew for each file would take longer than reading them."""
        return json.dumps(uvtt_data(size, image=image, line_of_sight="?", **more)).replace(
            '"?"', f"[{','.join(walls)}]"
        )

    def segment(*ends):
        return '[{{"x": {:.4f}, "y": {:.4f}}}, {{"x": {:.4f}, "y": {:.4f}}}]'.format(*ends)

    def scattered(count, side, length):
        spots = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(count)]
        return [segment(x, y, x + length, y + length) for x, y in spots]

    rng = Random(0)
    walls = scattered(MANY, 390, 0.5)
    yield "hexes", plan((9000, 9000), walls=[*walls, segment(0, 0, 9000, 9000)]), "500 × 500"
    yield "crowded walls", plan(walls=scattered(MANY, 10, 0.5)), "crowd"
    yield "long walls", plan(walls=scattered(MANY, 300, 90)), "total length"
    star = [segment(200 - number / 200, 197, 200 + number / 200, 203) for number in range(-300, 300)]
    yield "walls that cross in one hex", plan(walls=walls + star), "crowd"
    yield "elements", '{"a":[' + "[]," * 5_000_000 + "[]]}", "elements"
    yield "nesting", '{"a":' * 900_000, "nested"


def tiled(folder):
    def text(*body, make=tmx, **more):
        return make(folder, *body, **more).read_text("utf-8")

    def full(name="Ground"):
        return layer([1] * 250_000, name, size)

    size = 500, 500
    swelling = f'<data encoding="base64" compression="zstd">{b64(zstandard.compress(bytes(10**8)))}</data>'
    zigzag = " ".join(f"{number},{number % 2 * 30}" for number in range(9000))
    line = f'<object name="wall" x="0" y="0"><polyline points="{zigzag}"/></object>'
    cells = {"type": "tilelayer", "width": 500, "height": 500, "data": [1] * 250_000}
    yield "hexes", text(full(), size=(501, 500)), "500 × 500"
    yield "cells", text(*[full()] * 17, size=size), "cells in all layers"
    yield "cells in JSON", json.dumps(json.loads(text(make=tmj)) | {"layers": [cells] * 17}), "cells in all layers"
    yield "layers", text(*[layer([1] * 12)] * 1001), "1000"
    yield "objects", text(*[objects('<object name="lamp" x="1" y="1"/>' * 10_001)] * 2), "20000"
    yield "points", text(objects(line * 23), size=size), "200000"
    yield "tokens", text(full(), full("token"), size=size), "1000 tokens"
    yield "lamps", text(full(), full("lamp"), size=size), "2000"
    yield "unpacked size", text(layer(swelling)), "does not hold"
    yield "drawn size", text(objects('<object gid="1" width="90000" height="90000"/>')), "what may be drawn"
    yield "elements", text(tilesets=tileset("<tile/>" * 1_000_001)), "elements"
    yield "nesting", "<map>" + "<group>" * 400_000 + "</group>" * 400_000 + "</map>", "nested"


def saves(folder):
    def save(tokens=None, **board):
        changed = replace(fight, board=replace(fight.board, **board), tokens=tokens or fight.tokens)
        write_save(path, Session([replace(first, fight=changed)], 0, session.seating))
        return path.read_bytes()

    def with_steps(rows, tip=0):
        """In place of its own, each after the one before."""
        save()
        with closing(sqlite3.connect(path)) as database, database:
            (step,), (line,) = (
                database.execute(f"SELECT data FROM {table}").fetchone() for table in ("steps", "lines")
            )
            step, line = (json.loads(zstandard.decompress(data)) for data in (step, line))
            texts = [json.dumps(step | {"parent": number}).encode() + padding for number, padding in enumerate(rows)]
            database.executemany("REPLACE INTO steps VALUES (?, ?)", enumerate(map(pack, texts), 1))
            database.execute(
                "UPDATE lines SET data = ?", (pack(json.dumps(line | {"tip": tip or len(rows)}).encode()),)
            )
        return path.read_bytes()

    path, pack = folder / "game.hexfire", zstandard.ZstdCompressor(write_checksum=True).compress
    fight = new_fight(small_deck(), RULES)
    session = Session.of(fight)
    first, at = session.steps[0], Hex(0, 0)
    walls = tuple(Wall(number, "steel", ((number, 0), (number, 50))) for number in range(MANY))
    yield "hexes", save(grid=Grid(501, 500), walls=walls), "Grid"
    yield "segments", save(walls=tuple(replace(wall, points=wall.points * 2) for wall in walls)), "walls"
    yield "coordinate", save(walls=(*walls, Wall(MANY, "steel", ((0, 0), (10**7, 0))))), "Wall"
    yield "tokens", save(fight.tokens * 101, walls=walls), "tokens"
    yield "radius", save(walls=walls, lamps=(Lamp(1, at, 1, 101),)), "Lamp"
    yield "zones", save(zones=(Zone(1, Light.DIM, frozenset({at})),) * 200_000), "zones"
    yield "labels", save(labels=(Label(1, at, "a"),) * 200_000), "labels"
    yield "actions", with_steps([b""], tip=limits.SAVED_ACTIONS + 1), "1000000"
    yield "one row", with_steps([b" " * PART_BYTES]), "16 MB"
    yield "unpacked size", with_steps([b" " * (PART_BYTES - 10**4)] * 33), "512 MB"
    yield "file size", limits.SAVE_BYTES + 1, "2048 MB"


def write(path, content):
    """A number stands for that many zeros, which take no room on the disk."""
    path.write_bytes(b"" if isinstance(content, int) else content.encode() if isinstance(content, str) else content)
    if isinstance(content, int):
        os.truncate(path, content)
    return path
