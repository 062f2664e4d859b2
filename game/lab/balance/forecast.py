"""What the battles so far say of every version of the map, even of those that were never fought.

Edits add up in the log of the players' odds, give or take something of each version's own. A battle of one version
thus tells of all those that share an edit with it. This is a Gaussian process, fitted by Laplace's method.
"""

from collections.abc import Mapping, Sequence
from math import copysign, log1p
from statistics import fmean, pstdev

import numpy as np

from game.grid.arrays import Floats
from game.lab.balance.edits import Edit
from game.lab.battles.chance import Share

Version = frozenset[int]  # edits, by their places in the list
Margins = list[float]  # one a battle: the share of their FV that the winners kept; negative for a loss, 0 for a draw

SOURCE: Version = frozenset()

_SOURCE_DOUBT = 3.0
_SCALE_DOUBT = 0.5  # the guesses may all be too large, or all too small
_OWN_DOUBT, _OWN_SHARE = 0.07, 0.1  # how far a version strays from the sum: for each edit, and of each guess
_HABIT = 0.25  # edits' worth of trust in the doubts as they were guessed
_TAILS = 3  # the lower, the more readily one edit is taken to be unlike the others of its sort
_NEWTON_STEPS = 25


def wins_in(margins: Margins) -> Share:
    return Share(sum(margin > 0 for margin in margins), len(margins))


def chance_of(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance


class Forecast:
    def __init__(
        self, edits: Sequence[Edit], evidence: Mapping[Version, Margins], earlier: "Forecast | None" = None
    ) -> None:
        """`earlier` is the forecast before the last battles. How much each sort of edit does is learnt from it."""
        self._guesses = np.array([edit.guess for edit in edits])
        self._doubts = np.array([edit.doubt**2 for edit in edits])
        sorts = np.array([str(edit.theme[0]) for edit in edits])
        self._akin = sorts[:, None] == sorts
        self._of_sort, self._of_edit = earlier._widths() if earlier else (np.ones(len(edits)), np.ones(len(edits)))
        self._variances = self._doubts * self._of_sort * self._of_edit
        self._covariance = np.diag(self._variances) + _SCALE_DOUBT**2 * np.outer(self._guesses, self._guesses)
        self._places = {version: place for place, version in enumerate(evidence)}
        self._fought = self._rows(list(evidence))
        self._links = self._covariance @ self._fought.T
        kernel = _SOURCE_DOUBT**2 + self._fought @ self._links + np.diag(self._own_variance(self._fought))
        self._precision, self._weights = _fit(kernel, self._fought @ self._guesses, list(evidence.values()))
        self.effects: Floats = self._guesses + self._links @ self._weights

    def of(self, versions: Sequence[Version]) -> tuple[Floats, Floats]:
        """The log of the players' odds in each, and its standard deviation."""
        rows = self._rows(versions)
        own, shared = self._own_variance(rows), _SOURCE_DOUBT**2 + rows @ self._links
        for row, version in enumerate(versions):
            if version in self._places:
                shared[row, self._places[version]] += own[row]
        prior = _SOURCE_DOUBT**2 + (rows @ self._covariance * rows).sum(axis=1) + own
        variance = prior - (shared @ self._precision * shared).sum(axis=1)
        return rows @ self._guesses + shared @ self._weights, np.sqrt(np.maximum(variance, 1e-6))

    def _widths(self) -> tuple[Floats, Floats]:
        """What to multiply each edit's variance by: for its sort, and for itself alone.

        On many maps no crate matters. Once a few have done nothing, the others are no longer worth the battles.
        """
        strays = (self._variances * (self._weights @ self._fought)) ** 2 / self._doubts
        known = self._variances * (self._precision @ self._fought * self._fought).sum(axis=0)
        of_sort = (_HABIT + self._akin @ (strays / self._of_edit)) / (_HABIT + self._akin @ known)
        return of_sort, (_TAILS + strays / of_sort + self._of_edit * (1 - known)) / (_TAILS + 1)

    def _rows(self, versions: Sequence[Version]) -> Floats:
        rows = np.zeros((len(versions), len(self._guesses)))
        rows[[row for row, each in enumerate(versions) for _ in each], [e for each in versions for e in each]] = 1
        return rows

    def _own_variance(self, rows: Floats) -> Floats:
        variance: Floats = rows @ (_OWN_DOUBT**2 + (_OWN_SHARE * self._guesses) ** 2)
        return variance


def _fit(kernel: Floats, prior: Floats, evidence: list[Margins]) -> tuple[Floats, Floats]:
    wins, battles = np.array([wins_in(margins) for margins in evidence], float).T
    hints, trust = np.array([_rout(margins) for margins in evidence]).T
    odds = np.log((wins + 0.5) / (battles - wins + 0.5))
    for _ in range(_NEWTON_STEPS):
        chance = chance_of(odds)
        weight = battles * chance * (1 - chance) + trust + 1e-6
        seen = odds + (wins - battles * chance + trust * (hints - odds)) / weight
        precision = np.linalg.inv(kernel + np.diag(1 / weight))
        weights = precision @ (seen - prior)
        step = prior + kernel @ weights - odds
        odds = odds + np.clip(step, -1, 1)
        if np.abs(step).max() < 0.01:
            break
    return precision, weights


def _rout(margins: Margins) -> tuple[float, float]:
    """When one side always wins, only the margins tell how far off a loss is: a log of odds, and its weight."""
    if 0 < wins_in(margins).part < len(margins):
        return 0.0, 0.0
    mean = fmean(margins)
    distance = 2.5 + 1.5 * log1p(abs(mean) / (pstdev(margins) + 0.05))
    return copysign(distance, mean or -1), 1 / (0.5 + 30 / len(margins))
