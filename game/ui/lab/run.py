"""One test of one version of a map: its checks, then its battles."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.lab.advice.remark import Remark
from game.lab.advice.verdict import verdict
from game.lab.battles.batch import Batch
from game.lab.battles.results import Results
from game.lab.battles.trial import Trial, refuse_trial
from game.lab.checks.problems import check_map
from game.lab.party import Party, with_own_party
from game.lab.progress import Progress
from game.model.message import HexfireError, Message, msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.ui.lab.figures import Figures, figures_of
from game.ui.lab.job import Job
from game.ui.lab.questions import Questions
from game.ui.shell.base import Shell

_LIVE_EVERY = 0.7  # seconds between two updates of the figures


@dataclass(frozen=True)
class Version:
    scenario: Scenario
    rules: Ruleset
    path: Path | None = field(default=None, compare=False)
    label: str = field(default="", compare=False)  # what tells it from another of the same name


@dataclass(frozen=True)
class Setup:
    """How a version is tested."""

    battles: int
    seed: int = 0
    swap: bool = False
    rehearse: bool = True
    party: Party = ()  # the user's own, if any


class MapTest:
    """One test of one version of a map. Its fields fill in from another thread, each replaced whole."""

    def __init__(self, app: Shell, version: Version, setup: Setup, on_end: Callable[[], object]) -> None:
        self.version, self.setup = version, setup
        self.trial = Trial(version.scenario, version.rules, setup.seed, setup.swap, rehearse=setup.rehearse)
        self.started = time.time()
        self.problems: list[Problem] | None = None
        self.refusal: Message | None = None
        self.remarks: list[Remark] = []
        self.figures: Figures | None = None
        self.results: Results | None = None  # once it has ended, if any battle was fought
        self.planning: float | None = None  # how far the choice of plans has got, while it lasts
        self.stopped = False
        self.questions = Questions(app)

        def failed(error: HexfireError) -> None:
            self._refuse(error.message)
            on_end()

        self.job = Job(app, self._work, lambda _: on_end(), failed)

    @property
    def running(self) -> bool:
        return self.job.running

    @property
    def done(self) -> int:
        return round(self.job.share * self.setup.battles)

    @property
    def share(self) -> float:
        """How far it has got with the choice of plans, and then with its battles."""
        return self.job.share if (planning := self.planning) is None else planning

    def stop(self) -> None:
        """Keeps the battles fought so far."""
        self.stopped = True

    def _work(self, progress: Progress) -> None:
        try:
            if self.setup.party:
                scenario = with_own_party(self.version.scenario, self.version.rules, self.setup.party)
                self.trial = replace(self.trial, scenario=scenario, own_party=True)
        finally:  # a map that refuses the party still has its findings
            problems = self.problems = check_map(self.trial.scenario, self.trial.rules)
            self.remarks = verdict(problems, None)
        if refusal := refuse_trial(self.trial):
            raise HexfireError(refusal)
        batch, due = Batch(self.trial, self.setup.battles), 0.0

        def watch(share: float) -> None:
            nonlocal due
            progress(share)
            self.planning = batch.planning
            if self.stopped:
                batch.cancel()
            elif batch.done and time.monotonic() >= due:
                self.figures, due = figures_of(batch.results()), time.monotonic() + _LIVE_EVERY

        self.planning = batch.planning
        progress(0)
        results = batch.run(watch)
        if not results.battles:
            raise HexfireError(msg("labui.stopped_early" if batch.planning is None else "plans.stopped"))
        self.figures, self.remarks, self.results = figures_of(results), verdict(problems, results), results

    def _refuse(self, why: Message) -> None:
        self.refusal, self.figures = why, None
        self.remarks = [*self.remarks, Remark("neutral", msg("report.no_battles"), why)]
