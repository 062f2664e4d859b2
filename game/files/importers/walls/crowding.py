"""A quick look at all the walls at once, to refuse a tangle before any work is spent on it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from game.files.importers.bounds import ContentError
from game.files.importers.walls.lines import MOST_IN_A_HEX, Spot
from game.files.importers.walls.tidying import Box
from game.model.message import msg

_MOST_LENGTH = 600_000
_MOST_ENDS_IN_A_HEX = 2_000
# Loose ends outlast simplifying, and each is compared with those around it. A few hexes may hold more than this.
_LOOSE_ENDS_IN_A_HEX = 60
_SPARE_COMPARISONS = 200_000
_SAMPLE_STEP = 0.8  # hexes


def check_crowding(runs: Sequence[Sequence[Spot]], box: Box, hexes_per_unit: float = 1) -> None:
    """Only what lies in the box counts."""
    runs = [run for run in runs if len(run) > 1]
    if not runs:
        return
    x, y = np.fromiter(chain.from_iterable(chain.from_iterable(runs)), float).reshape(-1, 2).T
    inside = (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])
    spots = (x + 1j * y) * hexes_per_unit
    lasts = np.cumsum([len(run) for run in runs]) - 1
    counted = inside[:-1] & inside[1:]
    counted[lasts[:-1]] = False  # from the end of one run to the start of the next
    if np.abs(np.diff(spots))[counted].sum() > _MOST_LENGTH:
        raise ContentError(msg("import.too_tangled"))

    places = np.concatenate([[0], lasts[:-1] + 1, lasts])
    places = places[inside[places]]
    ends, which, uses = np.unique(spots[places], return_inverse=True, return_counts=True)
    cells = np.unique(_cells(ends), return_inverse=True)[1]
    loose = np.bincount(cells[uses != 2])
    comparisons = (loose * np.maximum(loose - _LOOSE_ENDS_IN_A_HEX, 0)).sum()
    if np.bincount(np.repeat(cells, uses)).max(initial=0) > _MOST_ENDS_IN_A_HEX or comparisons > _SPARE_COMPARISONS:
        raise ContentError(msg("import.too_tangled"))

    # A segment between two ends that chain with nothing outlasts simplifying as well.
    unchained = np.zeros(len(spots), bool)
    unchained[places] = uses[which] != 2
    lone = np.flatnonzero(counted & unchained[:-1] & unchained[1:])
    if len(lone) > MOST_IN_A_HEX and _most_in_a_hex(spots[lone], spots[lone + 1]) > MOST_IN_A_HEX:
        raise ContentError(msg("import.too_tangled"))


def _cells(spots: np.ndarray) -> np.ndarray:
    """A number for each square of a hex's width."""
    cells: np.ndarray = np.rint(spots.real).astype(np.int64) * 2**32 + np.rint(spots.imag).astype(np.int64)
    return cells


def _most_in_a_hex(starts: np.ndarray, ends: np.ndarray) -> int:
    """By samples along each segment, so perhaps too few, and never too many."""
    counts = np.ceil(np.abs(ends - starts) / _SAMPLE_STEP).astype(int).clip(1)
    segment = np.repeat(np.arange(len(starts)), counts)
    steps = np.arange(len(segment)) - (np.cumsum(counts) - counts - 0.5)[segment]
    samples = starts[segment] + steps * ((ends - starts) / counts)[segment]
    cells = _cells(samples)
    entered = np.append(True, (np.diff(cells) != 0) | (np.diff(segment) != 0))
    return int(np.unique(cells[entered], return_counts=True)[1].max())
