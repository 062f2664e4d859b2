"""Putting a question to a tested map: the versions are fought on its dice and with its plans."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from msgspec.structs import replace

from game.lab.battles.battle import Battle
from game.lab.battles.pool import Pool, Series, open_pool
from game.lab.battles.results import Results
from game.lab.battles.trial import Trial
from game.lab.progress import Progress
from game.model.message import HexfireError, msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario

Answer = TypeVar("Answer")
Answer_co = TypeVar("Answer_co", covariant=True)

FEWEST_BATTLES = 20


def has_enough(trial: Trial, battles: int) -> bool:
    """With swapped starts, only some of the battles are on the map as drawn."""
    return len(range(0, battles, len(trial.sides) if trial.swap else 1)) >= FEWEST_BATTLES


def require_battles(trial: Trial, battles: int) -> None:
    if not has_enough(trial, battles):
        raise HexfireError(msg("questions.too_few", least=FEWEST_BATTLES))


class Baseline:
    """The battles of the map as it is drawn, with which those of each version are paired.

    Versions keep its plans. A tournament for each would cost more than all their battles, and its own luck would be
    taken for the effect of the change.
    """

    def __init__(self, results: Results) -> None:
        self.results = results.as_drawn
        self.battles, self.players = self.results.battles, results.players
        require_battles(results.trial, len(results.battles))
        self.trial = replace(results.trial, swap=False)
        self._step = len(results.trial.sides) if results.trial.swap else 1

    def version(self, scenario: Scenario | None = None, rules: Ruleset | None = None) -> Trial:
        scenario = replace(scenario or self.trial.scenario, players=self.players)
        return replace(self.trial, scenario=scenario, rules=rules or self.trial.rules)

    def series(self, version: Trial, done: int, wanted: int) -> Series:
        """The version's twins of these battles, from `done` of them up to `wanted`."""
        numbers = range(1 + done * self._step, 1 + wanted * self._step, self._step)
        return Series(version, numbers, self.results.playbooks[:1])

    def results_of(self, version: Trial, battles: Sequence[Battle]) -> Results:
        return Results(version, self.results.sides, len(battles), tuple(battles), {})


class Study(Protocol[Answer_co]):
    """The work that answers one question."""

    most_battles: int

    def answers(self, pool: Pool) -> Iterator[Answer_co]:
        """Fuller and fuller answers. The last is complete."""


class _Stopped(Exception):
    pass


class Inquiry(Generic[Answer]):
    """A study under way. Another thread may read `answer`, and stop it."""

    def __init__(self, study: Study[Answer]) -> None:
        self.answer: Answer | None = None
        self.stopped = False
        self._study = study

    def stop(self) -> None:
        """Keeps the answer so far."""
        self.stopped = True

    def run(self, jobs: int | None = None, progress: Progress = lambda share: None) -> Answer | None:
        def pulse(fought: int) -> None:
            progress(min(1.0, fought / max(1, self._study.most_battles)))
            if self.stopped:
                raise _Stopped

        with suppress(_Stopped), open_pool(jobs, pulse) as pool:
            for answer in self._study.answers(pool):
                self.answer = answer
        return self.answer
