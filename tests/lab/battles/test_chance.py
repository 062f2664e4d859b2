import random

import pytest

from game.lab.advice.figures import percent
from game.lab.battles.chance import Share, holm, paired_interval, paired_p
from game.words import say


@pytest.mark.parametrize(
    ("part", "total", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (0, 0, 0, 1)]
)
def test_the_interval_is_wilsons(part, total, low, high):
    assert (Share(part, total).low, Share(part, total).high) == pytest.approx((low, high), abs=1e-4)


def test_yes_or_no_pairs_are_tested_exactly_and_ties_count_for_nothing():
    assert paired_p([1] * 9 + [-1] + [0] * 500) == pytest.approx(2 * 11 / 1024)
    assert paired_p([1] * 5) == pytest.approx(1 / 16)
    assert paired_p([0, 0]) == paired_p([1, -1]) == 1


@pytest.mark.parametrize("most", [1, 9])
def test_chance_passes_for_a_difference_about_one_time_in_twenty(most):
    rng = random.Random(1)
    p_values = [paired_p([rng.randint(0, most) - rng.randint(0, most) for _ in range(100)]) for _ in range(1000)]
    assert 0.02 < sum(p < 0.05 for p in p_values) / 1000 < 0.065


def test_the_interval_of_a_change_holds_the_true_one_nineteen_times_in_twenty():
    rng = random.Random(2)
    changes = [[(rng.random() < 0.6) - (rng.random() < 0.4) for _ in range(100)] for _ in range(1000)]
    assert 930 < sum(low <= 0.2 <= high for low, high in map(paired_interval, changes)) < 970


def test_many_comparisons_share_one_risk():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_only_never_and_always_read_as_0_and_100():
    shown = [say(percent(share)) for share in (0, 0.00001, 0.004, 0.5, 0.99999, 1)]
    assert shown == ["0%", "0.1%", "0.4%", "50%", "99.9%", "100%"]
