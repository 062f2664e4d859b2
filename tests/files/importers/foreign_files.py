"""Small Universal VTT and Tiled files, made in code."""

import base64
import io
import json
from functools import cache

import pytest
from PIL import Image

from game.files.formats.casts import bundled_cast
from game.files.importers.convert import import_map
from game.files.importers.result import ImportOptions
from game.model.message import HexfireError
from game.words import say
from tests.builders import RULES

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)

cast = cache(bundled_cast)


def imported(path, **options):
    return import_map(path, RULES, cast(), ImportOptions(**options))


def board_of(path, **options):
    return imported(path, **options).scenario.board


def complaint(path, **options):
    with pytest.raises(HexfireError) as caught:
        imported(path, **options)
    return say(caught.value.message)


def words(messages):
    return "\n".join(map(say, messages))


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def picture(width, height, kind="PNG"):
    return encoded(Image.new("RGB", (width, height), "grey"), kind)


def pages(path, *colours):
    """A PDF or a TIFF, by its suffix, with a page of each colour."""
    first, *others = (Image.new("RGB", (90, 60), colour) for colour in colours)
    first.save(path, save_all=True, append_images=others)
    return path


def b64(data):
    return base64.b64encode(data).decode()


def xy(point):
    return {"x": point[0], "y": point[1]}


def uvtt_data(size=(8, 6), walls=(), doors=(), props=(), lights=(), origin=(0, 0), **more):
    """A door is its two ends and, optionally, whether it is closed; a light is its place and its range."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": xy(origin), "map_size": xy(size), "pixels_per_grid": 4},
        "line_of_sight": [[xy(point) for point in wall] for wall in walls],
        "objects_line_of_sight": [[xy(point) for point in prop] for prop in props],
        "portals": [{"bounds": [xy(a), xy(b)], "closed": all(closed)} for a, b, *closed in doors],
        "lights": [{"position": xy(at), "range": reach, "color": "ffFFEBBF"} for at, reach in lights],
        "environment": {"ambient_light": "ffffffff"},
        "image": more["image"] if "image" in more else b64(picture(round(4 * size[0]), round(4 * size[1]))),
        **more,
    }


def write_json(path, data):
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")
    return path


def uvtt(folder, *arguments, **more):
    return write_json(folder / "plan.dd2vtt", uvtt_data(*arguments, **more))


def sheet():
    """Three tiles of 32 pixels, each a dot in its middle. The third also has a white mark above the dot."""
    image = Image.new("RGBA", (96, 32))
    for number, colour in enumerate((RED, GREEN, BLUE)):
        image.paste(colour, (32 * number + 12, 12, 32 * number + 20, 20))
    image.paste(WHITE, (77, 3, 83, 9))
    return encoded(image)


def tileset(tiles="", more='firstgid="1"', image="dots.png"):
    return f'<tileset {more} name="dots" tilewidth="32" tileheight="32"><image source="{image}"/>{tiles}</tileset>'


def layer(gids, name="Ground", size=(4, 3), more="", inside=""):
    data = gids if isinstance(gids, str) else f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    return f'<layer name="{name}" width="{size[0]}" height="{size[1]}" {more}>{inside}{data}</layer>'


def objects(*things, name="Things", more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(things)}</objectgroup>'


def properties(**values):
    entries = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{entries}</properties>"


def tmx(folder, *body, tilesets=None, size=(4, 3), **attributes):
    """With the default stagger, a cell's centre is at (16 + 32 column + 16 on odd rows, 16 + 24 row)."""
    usual = {"orientation": "hexagonal", "width": size[0], "height": size[1], "tilewidth": 32, "tileheight": 32}
    usual |= {"hexsidelength": 16, "staggeraxis": "y", "staggerindex": "odd"}
    head = " ".join(f'{key}="{value}"' for key, value in (usual | attributes).items())
    content = "\n".join([tileset() if tilesets is None else tilesets, *body])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "dots.png").write_bytes(sheet())
    path = folder / "deck.tmx"
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>\n{content}\n</map>\n', encoding="utf-8")
    return path


def tmj_data(*layers, **more):
    return {
        "type": "map",
        "orientation": "hexagonal",
        **{"width": 4, "height": 3, "tilewidth": 32, "tileheight": 32, "hexsidelength": 16},
        **{"staggeraxis": "y", "staggerindex": "odd"},
        "tilesets": [{"firstgid": 1, "image": "dots.png", "tilewidth": 32, "tileheight": 32}],
        "layers": list(layers),
        **more,
    }


def tmj(folder, *layers, **more):
    (folder / "dots.png").write_bytes(sheet())
    return write_json(folder / "deck.tmj", tmj_data(*layers, **more))


def colour_at(board, point):
    """The picture's colour under a point of the grid."""
    backdrop = board.backdrop
    image = Image.open(io.BytesIO(backdrop.picture.data))
    spans = zip(point, backdrop.top_left, backdrop.bottom_right, image.size, strict=True)
    return image.getpixel(tuple(int((at - low) / (high - low) * size) for at, low, high, size in spans))


def terrain_of(board):
    return {cell.name: terrain.kind for terrain in board.terrain for cell in terrain.hexes}
