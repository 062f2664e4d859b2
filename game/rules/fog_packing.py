"""Lists of whole numbers as a few bytes, so that a save can hold the fog after every action."""

import zlib
from functools import lru_cache

import numpy as np

from game.grid.arrays import Ints

_WIDTH = 8
_MOST_BYTES = 128 << 20


def pack(numbers: Ints) -> bytes:
    """Each number's difference from the one before, as little-endian 64-bit integers, deflated."""
    if not len(numbers):
        return b""
    return zlib.compress(np.diff(numbers, prepend=0).astype("<i8").tobytes(), 2)


@lru_cache(maxsize=16)
def unpack(data: bytes) -> Ints:
    """Damaged bytes give an empty list: the fog closes again, and the fight goes on."""
    try:
        raw = zlib.decompressobj().decompress(data, _MOST_BYTES)
    except zlib.error:
        raw = b""
    numbers: Ints = np.cumsum(np.frombuffer(raw, "<i8", len(raw) // _WIDTH), dtype=np.int64)
    numbers.flags.writeable = False
    return numbers
