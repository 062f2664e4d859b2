"""Segments that carry on in a straight line, joined: they hide the same points, and a sweep has fewer to sort."""

import numpy as np

from game.grid.arrays import Ints


def straight_runs(ends: Ints) -> Ints:
    """Only those that meet end to end are joined. Those of no length, which hide nothing, are dropped."""
    ends = ends.compress((ends[:2] != ends[2:]).any(axis=0), axis=1)
    backward = np.where(ends[0] == ends[2], ends[1] > ends[3], ends[0] > ends[2])
    ends = np.where(backward, ends[[2, 3, 0, 1]], ends)
    steps = ends[2:] - ends[:2]
    steps //= np.gcd(*steps)
    order = np.lexsort((ends[1], ends[0], steps[0] * ends[1] - steps[1] * ends[0], *steps))
    ends, steps = ends.take(order, axis=1), steps.take(order, axis=1)
    breaks = np.ones(len(order) + 1, np.bool_)
    breaks[1:-1] = ((ends[:2, 1:] != ends[2:, :-1]) | (steps[:, 1:] != steps[:, :-1])).any(axis=0)
    return np.concatenate((ends[:2].compress(breaks[:-1], axis=1), ends[2:].compress(breaks[1:], axis=1)))
