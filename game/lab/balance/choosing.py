"""Which version of the map to fight next: the likeliest to meet the wish, for the edits that it costs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import log

import numpy as np

from game.grid.arrays import Floats
from game.lab.balance.edits import Edit
from game.lab.balance.forecast import SOURCE, Forecast, Version
from game.lab.battles.difficulty import WinBand

MOST_EDITS = 12
EDIT_COST = 0.45  # in the log of a chance: one more edit must make a version about half as likely again

_BEAM = 5
_SUREST = 0.9995  # stands for a wish of 100%, whose odds have no log
_LEAST_WEIGHT = 0.15  # of an edit that changes nothing, when two versions are compared
_MOST_SHARED = 0.6


def log_chances(forecast: Forecast, versions: Sequence[Version], band: WinBand) -> Floats:
    """About the log of the chance that each is within the band. It still ranks those that are far outside."""
    least, most = (log(wins / (1 - wins)) for wins in np.clip(band, 1 - _SUREST, _SUREST))
    middle, spread = (least + most) / 2, max(most - least, 0.1) / 2.5
    odds, doubt = forecast.of(versions)
    variance = doubt**2 + spread**2
    chances: Floats = np.log(spread**2 / variance) / 2 - (odds - middle) ** 2 / variance / 2
    return chances


class Chooser:
    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        self.banned: set[int] = set()
        places = {id(edit): place for place, edit in enumerate(edits)}
        self._needs = [SOURCE if edit.after is None else frozenset({places[id(edit.after)]}) for edit in edits]
        self._clashes = [
            frozenset(place for place, other in enumerate(edits) if other is edit or other.touches & edit.touches)
            for edit in edits
        ]

    def best(
        self, forecast: Forecast, band: WinBand, fought: Iterable[Version], is_open: Callable[[Version], bool]
    ) -> Version | None:
        """A beam search upward from the map as drawn, and one edit either way from the best that were fought."""
        scores: dict[Version, float] = {}

        def ranked(versions: Iterable[Version]) -> list[Version]:
            listed = list(dict.fromkeys(versions))
            chances = log_chances(forecast, listed, band).tolist()
            scores.update((v, chance - EDIT_COST * len(v)) for v, chance in zip(listed, chances, strict=True))
            return sorted(listed, key=scores.__getitem__, reverse=True)

        leaders = ranked(fought)[:_BEAM]
        shorter = [less for version in leaders for less in self.shorter(version)]
        ranked([*shorter, *(more for version in (*leaders, *shorter[:_BEAM]) for more in self._longer(version))])
        beam, peaks = [SOURCE], [-np.inf] * 3
        while peaks[-1] >= peaks[-3] and (longer := ranked(more for each in beam for more in self._longer(each))):
            beam = longer[:_BEAM]
            peaks.append(scores[beam[0]])
        return next(filter(is_open, sorted(scores, key=scores.__getitem__, reverse=True)), None)

    def are_alike(self, a: Version, b: Version, forecast: Forecast) -> bool:
        """Whether one only adds to the other's ideas, or the ideas that they share do most of the work."""
        first, second = self._ideas(a, forecast), self._ideas(b, forecast)
        nested = first.keys() <= second.keys() or second.keys() <= first.keys()
        return nested or (first & second).total() > _MOST_SHARED * max(first.total(), second.total())

    def _ideas(self, version: Version, forecast: Forecast) -> Counter[Hashable]:
        weights: Counter[Hashable] = Counter()
        for place in sorted(version):
            weights[self._edits[place].theme] += round(100 * (abs(forecast.effects[place]) + _LEAST_WEIGHT))
        return weights

    def _longer(self, version: Version) -> list[Version]:
        places = [p for p in range(len(self._edits)) if p not in self.banned] if len(version) < MOST_EDITS else []
        return [version | {p} for p in places if self._needs[p] <= version and version.isdisjoint(self._clashes[p])]

    def shorter(self, version: Version) -> list[Version]:
        needed = SOURCE.union(*(self._needs[place] for place in version))
        return [version - {place} for place in sorted(version - needed)]
