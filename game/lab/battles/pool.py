"""Workers that fight the bouts of any number of trials: a batch, or many versions of one map."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from multiprocessing.connection import wait
from typing import NamedTuple

from msgspec.structs import replace

from game.lab.battles.battle import Battle, Trail
from game.lab.battles.planning.tournament import choose_plans
from game.lab.battles.playbook import Playbook
from game.lab.battles.trial import Arena, Bout, Trial
from game.lab.battles.workers import MOST_JOBS, Worker, usable_cores, workers
from game.model.message import HexfireError, msg

Pulse = Callable[[int], None]  # told how many battles the pool has fought, often; it may raise to stop the work
Fought = tuple[Battle, Trail]

_QUEUED = 2  # battles that a worker has in hand, so that it never waits for the next
_GLANCE = 0.1  # seconds between two pulses, at most


class Series(NamedTuple):
    """Numbered battles of one trial. Trials with one seed have the same dice for a number, so they compare in pairs."""

    trial: Trial
    numbers: range
    playbooks: Sequence[Playbook] = ()


class Pool:
    """Answers come in the order of the asking, so nothing depends on the number of workers.

    Read each answer to its end before asking again.
    """

    def __init__(self, hands: Sequence[Worker], pulse: Pulse) -> None:
        self.fought = 0
        self._workers, self._pulse = hands, pulse

    def plans(self, trial: Trial) -> tuple[Playbook, ...]:
        """Holds the trial's tournament, as `simulate` would."""
        return choose_plans(Arena(trial), lambda bouts: [each for each, _ in self.bouts((trial, b) for b in bouts)])

    def battles(self, all_series: Sequence[Series]) -> list[list[Battle]]:
        """One list for each series."""
        coming = (battle for battle, _ in self.stream(all_series))
        return [list(islice(coming, len(series.numbers))) for series in all_series]

    def stream(self, all_series: Iterable[Series]) -> Iterator[Fought]:
        return self.bouts(asked for series in all_series for asked in _bouts_of(series))

    def bouts(self, asked: Iterable[tuple[Trial, Bout]]) -> Iterator[Fought]:
        """Keep a trial's bouts together, and pass the same `Trial` object: a worker must set each new one up."""
        coming, turn = enumerate(asked), 0
        in_hand: dict[Worker, deque[int]] = {worker: deque() for worker in self._workers}
        early: dict[int, Fought] = {}

        def deal(worker: Worker) -> None:
            for place, (trial, bout) in islice(coming, 1):
                worker.ask(trial, bout)
                in_hand[worker].append(place)

        try:
            while not all(worker.has_started(_GLANCE) for worker in self._workers):
                self._pulse(self.fought)
            for worker in list(self._workers) * _QUEUED:
                deal(worker)
            while any(in_hand.values()):
                self._pulse(self.fought)
                ready = wait([worker.pipe for worker in self._workers], _GLANCE)
                for worker in (worker for worker in self._workers if worker.pipe in ready):
                    answer = worker.answer()
                    early[in_hand[worker].popleft()] = answer
                    deal(worker)
                while turn in early:
                    self.fought += 1
                    yield early.pop(turn)
                    turn += 1
        except (EOFError, OSError) as error:
            self._pulse(self.fought)  # Ctrl-C may be what ended the worker
            raise HexfireError(msg("lab.worker_lost")) from error


@contextmanager
def open_pool(jobs: int | None = None, pulse: Pulse = lambda fought: None) -> Iterator[Pool]:
    """By default, one worker a core."""
    with ExitStack() as stack:
        try:
            hands = stack.enter_context(workers(max(1, min(jobs or usable_cores(), MOST_JOBS))))
        except OSError as error:
            raise HexfireError(msg("lab.worker_lost")) from error
        yield Pool(hands, pulse)


def _bouts_of(series: Series) -> Iterator[tuple[Trial, Bout]]:
    arena, plans = Arena(series.trial), [replace(playbook, tried=()) for playbook in series.playbooks]
    return ((series.trial, arena.bout(number, plans)) for number in series.numbers)
