"""Lists of whole numbers as a few bytes, so that a save can hold the fog after every action."""

import zlib

import numpy as np

from game.grid.arrays import Ints, read_only
from game.grid.memo import Memo

_WIDTHS = (1, 2, 4, 8)  # bytes a number
_MOST_BYTES = 32 << 20  # once unpacked, so that a damaged save cannot exhaust memory

_unpacked: Memo[bytes, Ints] = Memo(24)  # what was packed last is what is unpacked next


def pack(numbers: Ints) -> bytes:
    """Each number's difference from the one before, signed, in the fewest bytes that hold them all.

    That width comes first; then, deflated, all the lowest bytes, all the next ones, and so on.
    """
    if not len(numbers):
        return b""
    numbers = read_only(numbers.astype(np.int64))
    steps = numbers.copy()
    steps[1:] -= numbers[:-1]
    greatest = int(np.abs(steps).max())
    width = next(width for width in _WIDTHS if greatest < 1 << (8 * width - 1))
    planes = steps.astype(f"<i{width}").view(np.uint8).reshape(-1, width).T
    data = bytes([width]) + zlib.compress(planes.tobytes(), 1)
    _unpacked.keep(data, numbers)
    return data


def unpack(data: bytes) -> Ints:
    """The reverse of `pack`. Damaged bytes give an empty list: the fog closes again, and the fight goes on."""
    numbers = _unpacked.get(data)
    return _unpacked.keep(data, _inflated(data)) if numbers is None else numbers


def _inflated(data: bytes) -> Ints:
    width = data[0] if data else 0
    try:
        raw = zlib.decompressobj().decompress(data[1:], _MOST_BYTES)
    except zlib.error:
        raw = b""
    if width not in _WIDTHS or not raw or len(raw) % width:
        return np.empty(0, np.int64)
    planes = np.frombuffer(raw, np.uint8).reshape(width, -1)
    return read_only(np.cumsum(planes.T.copy().view(f"<i{width}"), dtype=np.int64))
