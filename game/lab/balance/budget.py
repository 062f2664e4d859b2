"""How much a search may fight. It counts battles, never seconds, so that every machine gives one answer."""

from math import ceil
from typing import NamedTuple

_ERROR = 0.016  # the standard error wanted of a proposal's figure
_LEAST, _MOST = 1_400, 13_000  # battles in all
# A search may cost this many usual tests of the map, and more of a small one, where a new version is quick to set up.
_TESTS, _TESTS_MORE_A_THOUSAND = 8.5, 4.5
_PATIENCE, _PATIENT_SHARE = 5_000, 0.65


class SearchBudget(NamedTuple):
    measure: int  # for a proposal's figure
    first_look: int  # at the map as drawn, and for each stage of a measure
    step: int  # for a version that is new
    screen: int  # before a version can be a finalist
    patience: int  # in all, after which one proposal will do
    total: int

    @property
    def second_measure(self) -> int:
        """For a proposal that will not come first."""
        return min(self.measure, max(200, self.measure // 200 * 100))


def budget_for(usual_battles: int, aim: float) -> SearchBudget:
    tests = _TESTS + _TESTS_MORE_A_THOUSAND * usual_battles / 1000
    total = max(_LEAST, min(round(tests * usual_battles), _MOST))
    measure = min(max(300, battles_for(aim, _ERROR)), total // 600 * 100)
    patience = min(_PATIENCE, round(_PATIENT_SHARE * total))
    return SearchBudget(measure, max(60, measure // 5), max(16, measure // 30), max(80, measure // 4), patience, total)


def battles_for(wins: float, error: float) -> int:
    """Those that give this standard error, by the hundred. Wins near 0 or 1 take fewer."""
    return 100 * max(1, ceil(wins * (1 - wins) / error**2 / 100))
