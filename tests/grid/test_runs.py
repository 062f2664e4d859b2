"""Joining segments never changes what they hide."""

from random import Random

import numpy as np
import pytest

from game.grid.runs import straight_runs
from game.grid.sweep import Fan, rays_to


def as_ends(segments):
    return np.array(segments, np.int64).reshape(-1, 4).T


@pytest.mark.parametrize(
    ("segments", "runs"),
    [
        ([], []),
        ([(1, 1, 1, 1)], []),
        ([(6, 0, 4, 0), (0, 0, 1, 0), (4, 0, 1, 0)], [(0, 0, 6, 0)]),
        ([(0, 3, 0, 1), (0, 3, 0, 9)], [(0, 1, 0, 9)]),
        ([(0, 0, 2, -1), (2, -1, 6, -3)], [(0, 0, 6, -3)]),
        ([(0, 0, 2, 0), (3, 0, 5, 0)], [(0, 0, 2, 0), (3, 0, 5, 0)]),
        ([(0, 0, 2, 0), (2, 0, 4, 1)], [(0, 0, 2, 0), (2, 0, 4, 1)]),
    ],
)
def test_only_segments_that_carry_straight_on_are_joined(segments, runs):
    assert sorted(map(tuple, straight_runs(as_ends(segments)).T.tolist())) == runs


def test_runs_cast_the_same_shadow_on_each_side_of_every_line():
    xs, ys = np.mgrid[-13:14, -13:14].reshape(2, -1)
    rays, saved = rays_to(xs, ys), 0
    for seed in range(300):
        rng, segments = Random(seed), []
        for _ in range(rng.randint(1, 12)):
            x, y, dx, dy = rng.randint(-6, 6), rng.randint(-6, 6), rng.randint(-2, 2), rng.randint(-2, 2)
            for _ in range(4):
                start, end = rng.randint(-2, 2), rng.randint(-2, 2)
                segments.append((x + start * dx, y + start * dy, x + end * dx, y + end * dy))
        ends = as_ends([each for each in segments if each[:2] != each[2:]])
        runs = straight_runs(ends)
        saved += ends.shape[1] - runs.shape[1]
        assert np.array_equal(Fan((0, 0), runs).shadow(rays), Fan((0, 0), ends).shadow(rays)), seed
    assert saved > 300
