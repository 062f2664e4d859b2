"""Many battles, shared out among the cores."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from threading import Lock

from msgspec.structs import replace

from game.lab.battles.battle import Battle, Trail
from game.lab.battles.planning.tournament import choose_plans, tournament_size
from game.lab.battles.playbook import Playbook
from game.lab.battles.results import Results, Traces
from game.lab.battles.trial import Arena, Bout, Trial
from game.lab.battles.workers import MOST_JOBS, usable_cores, workers
from game.lab.progress import Progress
from game.model.message import HexfireError, msg

_QUEUED = 2  # battles that a worker has in hand, so that it never waits for the next
_GLANCE = 0.1  # seconds between two looks at whether to stop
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
        self._jobs = max(1, min(jobs or usable_cores(), MOST_JOBS, work))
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
        try:
            with suppress(_Cancelled), workers(self.trial, self._jobs) as pipes:
                if self._playbooks is None:
                    self._playbooks = choose_plans(self._arena, partial(self._rehearse, pipes, progress))
                plans = [replace(playbook, tried=()) for playbook in self._playbooks]
                bouts = (self._arena.bout(number, plans) for number in range(self.done + 1, self.battles + 1))
                for battle, trail in self._share_out(pipes, bouts, progress):
                    self._take(battle, trail)
                progress(1.0)
        except (EOFError, OSError) as error:
            if not self.cancelled:
                raise HexfireError(msg("lab.worker_lost")) from error
        return self.results()

    def _rehearse(self, pipes: list[Connection], progress: Progress, bouts: list[Bout]) -> list[Battle]:
        battles = []
        for battle, _ in self._share_out(pipes, bouts, progress):
            battles.append(battle)
            self._rehearsed += 1
        return battles

    def _share_out(
        self, pipes: list[Connection], bouts: Iterable[Bout], progress: Progress
    ) -> Iterator[tuple[Battle, Trail]]:
        """In the order of the bouts, whichever ends first."""
        coming, turn = enumerate(bouts), 0
        in_hand: dict[Connection, deque[int]] = {pipe: deque() for pipe in pipes}
        early: dict[int, tuple[Battle, Trail]] = {}

        def deal(pipe: Connection) -> None:
            for place, bout in islice(coming, 1):
                pipe.send(bout)
                in_hand[pipe].append(place)

        for pipe in pipes * _QUEUED:
            deal(pipe)
        while any(in_hand.values()):
            if self.cancelled:
                raise _Cancelled
            ready = wait(pipes, _GLANCE)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                answer = pipe.recv()
                if isinstance(answer, Exception):
                    raise answer
                early[in_hand[pipe].popleft()] = answer
                deal(pipe)
            while turn in early:
                yield early.pop(turn)
                turn += 1
            progress(self.done / max(1, self.battles))

    def _take(self, battle: Battle, trail: Trail) -> None:
        with self._lock:
            self._fought.append(battle)
            if not battle.shift:
                for trace, cells in trail.items():
                    self._traces.setdefault(trace, Counter()).update(cells)
