"""Where two long sequences differ, if they do so only in a few short stretches."""

from collections.abc import Sequence
from itertools import compress, count, islice
from operator import ne
from typing import NamedTuple

_MOST_SPLICES = 12
_LONGEST = 12  # items taken out and put in by one splice


class Splice(NamedTuple):
    """The older sequence's items at `old` give way to the newer one's at `new`."""

    old: slice
    new: slice


def splices_between(older: Sequence[object], newer: Sequence[object]) -> list[Splice] | None:
    """None if they differ by more."""
    splices: list[Splice] = []
    old = new = 0
    while older is not newer and len(splices) <= _MOST_SPLICES:
        differing = compress(count(), map(ne, islice(older, old, None), islice(newer, new, None)))
        alike = next(differing, min(len(older) - old, len(newer) - new))
        old, new = old + alike, new + alike
        if old == len(older) and new == len(newer):
            break
        if (ends := _where_they_agree_again(older, newer, old, new)) is None:
            return None
        splices.append(Splice(slice(old, ends[0]), slice(new, ends[1])))
        old, new = ends
    return splices if len(splices) <= _MOST_SPLICES else None


def _where_they_agree_again(
    older: Sequence[object], newer: Sequence[object], old: int, new: int
) -> tuple[int, int] | None:
    for length in range(1, _LONGEST + 1):
        for taken in range(length + 1):
            a, b = old + taken, new + length - taken
            if a <= len(older) and b <= len(newer) and older[a : a + 1] == newer[b : b + 1]:
                return a, b
    return None
