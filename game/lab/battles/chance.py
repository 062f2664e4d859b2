"""How much of a figure may be chance."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

Z95 = 1.959964
SIGNIFICANT = 0.05  # the p-value under which a difference is not put down to chance


class Share(NamedTuple):
    """So many out of so many, with Wilson's 95% interval, which stays sound near 0 and 1 and for few battles."""

    part: int
    total: int

    @property
    def value(self) -> float:
        return self.part / self.total if self.total else 0.0

    @property
    def low(self) -> float:
        return self._bound(-1) if self.part else 0.0

    @property
    def high(self) -> float:
        return self._bound(1) if self.part < self.total else 1.0

    def _bound(self, sign: int) -> float:
        spread = Z95 * sqrt(self.part * (1 - self.value) + Z95**2 / 4)
        return (self.part + Z95**2 / 2 + sign * spread) / (self.total + Z95**2)


def paired_p(differences: Sequence[int]) -> float:
    """How often chance alone would give pairs that differ this much on the whole, either way.

    If nothing changed, each difference is as likely to have the other sign. For yes-or-no figures that is McNemar's
    exact test; for counts, the normal approximation of the same idea.
    """
    changed = [difference for difference in differences if difference]
    if not changed:
        return 1.0
    if len({abs(difference) for difference in changed}) > 1:
        return erfc(abs(sum(changed)) / sqrt(2 * sum(difference**2 for difference in changed)))
    count, ups = len(changed), sum(difference > 0 for difference in changed)
    ways = (lgamma(count + 1) - lgamma(k + 1) - lgamma(count - k + 1) for k in range(min(ups, count - ups) + 1))
    return min(1.0, 2 * sum(exp(each - count * log(2)) for each in ways))


def paired_interval(differences: Sequence[int]) -> tuple[float, float]:
    """The 95% interval of a difference between two paired shares, by Agresti and Min's adjustment."""
    count = len(differences) + 2
    changed, net = sum(map(abs, differences)) + 1, sum(differences)
    margin = Z95 * sqrt(changed - net**2 / count) / count
    return max(-1.0, net / count - margin), min(1.0, net / count + margin)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values raised by Holm's method, so that many comparisons risk a false difference no more than one does."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[place] = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
    return adjusted
