"""The cells of a tile layer, in every encoding."""

import io
import zlib
from typing import NamedTuple

import numpy as np
import zstandard

from game.files.formats.toml.values import Value
from game.files.importers.bounds import Budget
from game.files.importers.foreign import FARTHEST, Node, from_base64
from game.files.text import fold
from game.model.limits import Bounds
from game.model.message import msg

Block = tuple[Node, int, int]  # a layer or a chunk of one, with its width and height

GID = Bounds(0, 2**32 - 1)
TILE_BITS = 0x0FFFFFFF  # the four others flip and turn the tile
MOST_CELLS = 4_000_000  # in all layers together

_MOST_CHUNKS = 100_000
_SIZE = Bounds(0, FARTHEST)
_PLACE = Bounds(-FARTHEST, FARTHEST)


class Cells(NamedTuple):
    """Those that hold a tile."""

    columns: np.ndarray
    rows: np.ndarray
    gids: np.ndarray


def blocks_of(layer: Node, infinite: bool, allowance: Budget) -> list[Block]:
    """Counted against the allowance, and not yet read."""
    raw = layer["data"].raw if "data" in layer else ""
    chunked = "chunks" in layer or (infinite and isinstance(raw, str) and not raw.strip())
    nodes = layer.children("chunks", _MOST_CHUNKS) if chunked else [layer]
    blocks = [(node, node.whole("width", _SIZE), node.whole("height", _SIZE)) for node in nodes]
    allowance.spend(sum(width * height for _, width, height in blocks))
    return blocks


def read_cells(layer: Node, blocks: list[Block]) -> Cells:
    found = [np.zeros((3, 0), np.int64)]
    for block, width, height in blocks:
        gids = _gids(layer, block["data"], width * height)
        filled = np.flatnonzero(gids & TILE_BITS)
        rows, columns = np.divmod(filled, max(width, 1))
        found.append(
            np.stack([columns + block.whole("x", _PLACE, 0), rows + block.whole("y", _PLACE, 0), gids[filled]])
        )
    return Cells(*np.concatenate(found, axis=1))


def _gids(layer: Node, data: Value, count: int) -> np.ndarray:
    if isinstance(data.raw, list):
        return _listed(data, data.raw, count)
    if not isinstance(data.raw, str):
        data.expected(msg("import.some_tiles"))
    if "encoding" not in layer or layer["encoding"].word(("csv", "base64")) == "csv":
        return _listed(data, data.raw.strip().rstrip(",").split(",", count), count)
    packed = from_base64(data)
    method = layer["compression"].word(("zlib", "gzip", "zstd")) if fold(layer.text("compression")) else ""
    unpacked = _unpacked(data, packed, method, 4 * count) if method else packed
    if len(unpacked) != 4 * count:
        data.refuse(msg("import.wrong_count", count=count))
    return np.frombuffer(unpacked, "<u4").astype(np.int64)


def _listed(data: Value, items: list[str], count: int) -> np.ndarray:
    if len(items) != count:
        data.refuse(msg("import.wrong_count", count=count))
    if not set(map(type, items)) <= {int, str, float}:
        data.expected(msg("import.some_tiles"))
    # A layer repeats a few numbers many times, so each is checked once.
    numbers = {item: Value(item, data.place, data.document).whole(GID) for item in dict.fromkeys(items)}
    return np.fromiter(map(numbers.__getitem__, items), np.int64, count)


def _unpacked(data: Value, packed: bytes, method: str, size: int) -> bytes:
    """Stops one byte past the size that the layer declares, however much more there is."""
    try:
        if method == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(size + 1)
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # takes zlib and gzip alike
        unpacked = unpacker.decompress(packed, size + 1)
    except (zlib.error, zstandard.ZstdError):
        data.refuse(msg("import.bad_compression", method=method))
    if len(unpacked) <= size and not unpacker.eof:
        data.refuse(msg("import.bad_compression", method=method))
    return unpacked
