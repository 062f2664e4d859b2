"""Many battles, shared out among the cores."""

from collections import Counter
from contextlib import suppress
from functools import partial
from threading import Lock

from game.lab.battles.battle import Battle, Trail
from game.lab.battles.planning.tournament import tournament_size
from game.lab.battles.playbook import Playbook
from game.lab.battles.pool import Series, open_pool
from game.lab.battles.results import Results, Traces
from game.lab.battles.trial import Arena, Trial
from game.lab.battles.workers import usable_cores
from game.lab.progress import Progress

_WORTH_A_WORKER = 4  # battles


class _Cancelled(Exception):
    """Leaves the tournament, or the batch, where it stands."""


class Batch:
    """A number of battles, fought on workers.

    `run` blocks; the rest may be called meanwhile from any thread, and `cancel` from a signal handler too. Battles
    count in the order of their numbers, so a batch that is stopped after n equals a batch of n.
    """

    def __init__(self, trial: Trial, battles: int, jobs: int | None = None) -> None:
        self.trial, self.battles = trial, battles
        self.cancelled = False
        self._arena = Arena(trial)
        self._tournament_size, self._rehearsed = tournament_size(self._arena), 0
        self._playbooks: tuple[Playbook, ...] | None = None
        work = (battles + self._tournament_size) // _WORTH_A_WORKER
        self._jobs = max(1, min(jobs or usable_cores(), work))
        self._fought: list[Battle] = []
        self._traces: Traces = {}
        self._lock = Lock()

    @property
    def done(self) -> int:
        return len(self._fought)

    @property
    def planning(self) -> float | None:
        """Roughly how far the choice of plans has got, from 0 to 1; None once they are chosen."""
        if self._playbooks is not None or not self._tournament_size:
            return None
        return min(1.0, self._rehearsed / self._tournament_size)

    def cancel(self) -> None:
        self.cancelled = True

    def results(self) -> Results:
        with self._lock:
            traces = {trace: counts.copy() for trace, counts in self._traces.items()}
            sides = self._arena.start(0).sides
            return Results(self.trial, sides, self.battles, tuple(self._fought), traces, self._playbooks or ())

    def run(self, progress: Progress = lambda share: None) -> Results:
        """`progress` is told the share of the batch's own battles, and is called while plans are chosen too."""
        with suppress(_Cancelled), open_pool(self._jobs, partial(self._pulse, progress)) as pool:
            if self._playbooks is None:
                self._playbooks = pool.plans(self.trial)
            numbers = range(self.done + 1, self.battles + 1)
            for battle, trail in pool.stream([Series(self.trial, numbers, self._playbooks)]):
                self._take(battle, trail)
            progress(1.0)
        return self.results()

    def _pulse(self, progress: Progress, fought: int) -> None:
        if self._playbooks is None:
            self._rehearsed = fought
        progress(self.done / max(1, self.battles))
        if self.cancelled:
            raise _Cancelled

    def _take(self, battle: Battle, trail: Trail) -> None:
        with self._lock:
            self._fought.append(battle)
            if not battle.shift:
                for trace, cells in trail.items():
                    self._traces.setdefault(trace, Counter()).update(cells)
