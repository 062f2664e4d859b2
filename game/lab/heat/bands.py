"""The bands of a heat map's legend."""

from collections.abc import Sequence

import numpy as np

from game.grid.arrays import Ints
from game.model.heat import Band
from game.model.message import Message, msg

MOST_BANDS = 7


def named_bands(labels: Sequence[Message]) -> tuple[Band, ...]:
    """One band for each name, for the values 0, 1, 2…"""
    return tuple(Band(value, label, value / max(1, len(labels) - 1)) for value, label in enumerate(labels))


def ranges(tops: Sequence[int], least: int = 0, percent: bool = False) -> tuple[Band, ...]:
    """Bands from `least` up to each of these in turn."""
    bands = []
    for place, most in enumerate(tops):
        label = msg("heat.number", n=most) if least == most else msg("heat.range", least=least, most=most)
        bands.append(Band(most, msg("number.percent", n=label) if percent else label, place / max(1, len(tops) - 1)))
        least = most + 1
    return tuple(bands)


def even_ranges(values: Ints) -> tuple[Band, ...]:
    """Bands of one round width, that hold all the values."""
    shown = values[values >= 0]
    least, most = (int(shown.min()), int(shown.max())) if len(shown) else (0, 0)
    widths = (digits * 10**power for power in range(10) for digits in (1, 2, 3, 4, 5, 6, 8))
    width = next(width for width in widths if -(-most // width) - -(-least // width) < MOST_BANDS)
    tops = np.minimum(np.arange(-(-least // width), -(-most // width) + 1) * width, most)
    return ranges(tops.tolist(), least)
