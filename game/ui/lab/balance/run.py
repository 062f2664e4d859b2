"""One search for proposals, on a thread."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.lab.balance.balancer import Balancer, BalanceResult
from game.lab.balance.edits import Scope
from game.lab.balance.wish import wish_for_band, wish_for_wins
from game.lab.battles.difficulty import wanted_band
from game.lab.battles.trial import Trial
from game.lab.party import Party
from game.lab.progress import Progress
from game.model.message import HexfireError, Message
from game.model.scenario import Difficulty
from game.ui.lab.job import Job
from game.ui.shell.base import Shell


@dataclass(frozen=True)
class MapToBalance:
    """The map to balance, as drawn, and the user's own party if it is to stand in."""

    trial: Trial
    party: Party = ()
    path: Path | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Request:
    wanted: Difficulty | int  # or a percentage of wins
    only: Scope | None = None


class BalanceRun:
    """A difficulty that is asked for becomes the map's own in each proposal, so that its verdict agrees."""

    def __init__(self, app: Shell, subject: MapToBalance, request: Request) -> None:
        self.subject, self.request = subject, request
        self.refusal: Message | None = None
        self._trial = trial = subject.trial
        if isinstance(request.wanted, int):
            self.findings = BalanceResult(wish_for_wins(request.wanted / 100))
        else:
            self._trial = replace(trial, scenario=replace(trial.scenario, difficulty=request.wanted))
            self.findings = BalanceResult(wish_for_band(wanted_band(self._trial)))
        self.job = Job(app, self._search, self._take, self._refuse)

    @property
    def running(self) -> bool:
        return self.job.running and not self.job.cancelled

    def _search(self, progress: Progress) -> BalanceResult:
        balancer = Balancer(self._trial, self.findings.wish, self.request.only, self.subject.party)
        return balancer.run(progress, self._take)

    def _take(self, findings: BalanceResult) -> None:
        self.findings = findings

    def _refuse(self, error: HexfireError) -> None:
        self.refusal = error.message
