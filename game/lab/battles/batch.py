"""Many battles, shared out among the cores."""

from collections import Counter
from multiprocessing.connection import Connection, wait
from threading import Lock

from game.lab.battles.battle import TRACE_KINDS, Battle, Trail
from game.lab.battles.results import Results, Traces
from game.lab.battles.trial import Arena, Trial
from game.lab.battles.workers import MOST_JOBS, usable_cores, workers
from game.lab.progress import Progress
from game.model.message import HexfireError, msg

_QUEUED = 3  # battles that a worker has in hand, so that it never waits for the next
_GLANCE = 0.1  # seconds between two looks at whether to stop
_WORTH_A_WORKER = 4  # battles


class Batch:
    """`run` blocks; the rest may be called meanwhile from any thread, and `cancel` from a signal handler too.

    Battles count in the order of their numbers, so a batch that is stopped after n equals a batch of n.
    """

    def __init__(self, trial: Trial, battles: int, jobs: int | None = None) -> None:
        self.trial, self.battles = trial, battles
        self.cancelled = False
        self._sides = Arena(trial).opening(1).sides
        self._jobs = max(1, min(jobs or usable_cores(), MOST_JOBS, battles // _WORTH_A_WORKER))
        self._fought: list[Battle] = []
        self._early: dict[int, tuple[Battle, Trail]] = {}
        self._traces: Traces = {kind: Counter() for kind in TRACE_KINDS}
        self._lock = Lock()

    @property
    def done(self) -> int:
        return len(self._fought)

    def cancel(self) -> None:
        self.cancelled = True

    def results(self) -> Results:
        with self._lock:
            traces = {kind: counts.copy() for kind, counts in self._traces.items()}
            return Results(self.trial, self._sides, self.battles, tuple(self._fought), traces)

    def run(self, progress: Progress = lambda share: None) -> Results:
        try:
            with workers(self.trial, self._jobs) as pipes:
                self._share_out(pipes, progress)
        except (EOFError, OSError) as error:
            if not self.cancelled:
                raise HexfireError(msg("lab.worker_lost")) from error
        return self.results()

    def _share_out(self, pipes: list[Connection], progress: Progress) -> None:
        numbers = iter(range(self.done + 1, self.battles + 1))
        for pipe, number in zip(pipes * _QUEUED, numbers, strict=False):
            pipe.send(number)
        while self.done < self.battles and not self.cancelled:
            ready = wait(pipes, _GLANCE)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                answer = pipe.recv()
                if isinstance(answer, Exception):
                    raise answer
                if following := next(numbers, None):
                    pipe.send(following)
                self._take(*answer)
            progress(self.done / self.battles)

    def _take(self, battle: Battle, trail: Trail) -> None:
        self._early[battle.number] = battle, trail
        with self._lock:
            while self.done + 1 in self._early:
                battle, trail = self._early.pop(self.done + 1)
                self._fought.append(battle)
                if not battle.shift:
                    for kind, cells in trail.items():
                        self._traces[kind].update(cells)
