"""What matters here? A race between rules, switches and features, each fought with and without on the same dice.

All get a few battles. More go to those that look likeliest to matter, as long as that is still in doubt.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple

from game.lab.balance.site import Site
from game.lab.battles.battle import Battle
from game.lab.battles.chance import SIGNIFICANT, holm, paired_interval, paired_p
from game.lab.battles.pool import Pool
from game.lab.battles.results import Results
from game.lab.battles.trial import refuse_trial
from game.lab.questions.asking import FEWEST_BATTLES, Baseline
from game.lab.questions.factors import Factor, rule_factors
from game.lab.questions.features import feature_factors

Finding = Literal["real", "noise", "idle"]  # idle: not one battle went differently

# For each heat of the race: its battles, as a share of the baseline's, and how many factors may run in it.
_HEATS = ((0.1, None), (0.25, 12), (0.5, 6), (1.0, 4))
_SURE_FROM = 0.25  # of the battles: with fewer, even a clear effect is too roughly measured to be left at that


class Worth(NamedTuple):
    """What a factor adds to the players' share of wins, from -1 to 1."""

    factor: Factor
    battles: int
    wins_with: float
    wins_without: float
    low: float  # the 95% interval, of this factor taken alone
    high: float
    p: float  # corrected for the number of factors, and of heats
    finding: Finding

    @property
    def change(self) -> float:
        return self.wins_with - self.wins_without


class Ranking(NamedTuple):
    baseline: Results
    worths: tuple[Worth, ...]  # the real ones first, each lot with the largest first
    skipped: tuple[Factor, ...]
    complete: bool = False


class _Heat(NamedTuple):
    battles: int  # that each factor in it has by its end
    allowance: int  # battles to spend on them all


class _Runner:
    """A factor in the race."""

    def __init__(self, factor: Factor, base: Baseline) -> None:
        self.factor, self._base = factor, base
        self.version = base.version(factor.scenario, factor.rules)
        self.battles: list[Battle] = []

    def pairs(self) -> list[tuple[Battle, Battle]]:
        """Each battle with the factor, and its twin without."""
        pairs = list(zip(self._base.battles, self.battles, strict=False))
        return pairs if self.factor.in_force else [(other, own) for own, other in pairs]

    def differences(self) -> list[int]:
        return [self._won(having) - self._won(lacking) for having, lacking in self.pairs()]

    @property
    def idle(self) -> bool:
        return all(having == lacking for having, lacking in self.pairs())

    def promise(self) -> float:
        """The largest effect that it may still have. The FV left shows one in fewer battles than the wins alone."""
        gaps = [self._score(having) - self._score(lacking) for having, lacking in self.pairs()]
        return (abs(sum(gaps)) + sqrt(sum(gap**2 for gap in gaps)) / 2) / len(gaps)

    def worth(self, p: float) -> Worth:
        count = len(self.battles)
        having, lacking = (sum(map(self._won, battles)) / count for battles in zip(*self.pairs(), strict=True))
        finding: Finding = "real" if p < SIGNIFICANT else "idle" if self.idle else "noise"
        return Worth(self.factor, count, having, lacking, *paired_interval(self.differences()), p, finding)

    def _won(self, battle: Battle) -> bool:
        return battle.winner == self._base.players

    def _score(self, battle: Battle) -> float:
        return self._won(battle) + battle.left.get(self._base.players, 0) / 2


class WhatMatters:
    def __init__(self, results: Results) -> None:
        self._base = base = Baseline(results)
        scenario, rules = base.version().scenario, base.trial.rules
        factors = [*rule_factors(scenario, rules), *feature_factors(Site(scenario, rules, base.results.traces))]
        factors = [f._replace(moot=f.moot or refuse_trial(base.version(f.scenario, f.rules))) for f in factors]
        self._skipped = tuple(factor for factor in factors if factor.moot)
        self._runners = [_Runner(factor, base) for factor in factors if not factor.moot]
        self._heats: list[_Heat] = []
        for share, places in _HEATS:
            done = self._heats[-1].battles if self._heats else 0
            if (count := max(FEWEST_BATTLES, round(share * len(base.battles)))) > done:
                entrants = min(places or len(self._runners), len(self._runners))
                self._heats.append(_Heat(count, (count - done) * entrants))
        self.most_battles = sum(heat.allowance for heat in self._heats)

    def answers(self, pool: Pool) -> Iterator[Ranking]:
        running = self._runners
        for count, allowance in self._heats:
            costs = accumulate(count - len(runner.battles) for runner in running)
            running = [runner for runner, cost in zip(running, costs, strict=True) if cost <= allowance]
            series = [self._base.series(runner.version, len(runner.battles), count) for runner in running]
            for runner, battles in zip(running, pool.battles(series), strict=True):
                runner.battles += battles
            yield self._ranking()
            sure = count >= _SURE_FROM * len(self._base.battles)
            # One that dropped out may come back, when those ahead of it prove to be less than they seemed.
            doubtful = (
                runner
                for runner, worth in zip(self._runners, self._worths(), strict=True)
                if worth.finding == "noise" or (worth.finding == "real" and not sure)
            )
            running = sorted(doubtful, key=_Runner.promise, reverse=True)
        yield self._ranking()._replace(complete=True)

    def _worths(self) -> list[Worth]:
        """Looking after each heat gives luck as many chances to pass for an effect, so each p-value pays for all."""
        alone = [min(1.0, len(self._heats) * paired_p(runner.differences())) for runner in self._runners]
        return [runner.worth(p) for runner, p in zip(self._runners, holm(alone), strict=True)]

    def _ranking(self) -> Ranking:
        order = sorted(self._worths(), key=lambda w: (w.finding != "real", w.finding == "idle", -abs(w.change)))
        return Ranking(self._base.results, tuple(order), self._skipped)
