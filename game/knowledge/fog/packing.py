"""Lists of whole numbers as a few bytes, so that a save can hold the fog after every action."""

import zlib
from functools import lru_cache

import numpy as np

from game.grid.arrays import Ints, read_only

_WIDTHS = (1, 2, 4, 8)  # bytes a number
_MOST_BYTES = 32 << 20  # once unpacked, so that a damaged save cannot exhaust memory


def pack(numbers: Ints) -> bytes:
    """Each number's difference from the one before, signed, in the fewest bytes that hold them all.

    That width comes first; then, deflated, all the lowest bytes, all the next ones, and so on.
    """
    if not len(numbers):
        return b""
    steps = np.diff(numbers, prepend=0)
    width = next(width for width in _WIDTHS if int(np.abs(steps).max()) < 1 << (8 * width - 1))
    planes = steps.astype(f"<i{width}").view(np.uint8).reshape(-1, width).T
    return bytes([width]) + zlib.compress(planes.tobytes(), 3)


@lru_cache(maxsize=16)
def unpack(data: bytes) -> Ints:
    """The reverse of `pack`. Damaged bytes give an empty list: the fog closes again, and the fight goes on."""
    width = data[0] if data else 0
    try:
        raw = zlib.decompressobj().decompress(data[1:], _MOST_BYTES)
    except zlib.error:
        raw = b""
    if width not in _WIDTHS or not raw or len(raw) % width:
        return np.empty(0, np.int64)
    planes = np.frombuffer(raw, np.uint8).reshape(width, -1)
    return read_only(np.cumsum(planes.T.copy().view(f"<i{width}"), dtype=np.int64))
