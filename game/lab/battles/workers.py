"""Processes that fight battles. Each lasts as long as its pool, so what it has worked out about a map is kept."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from threading import Thread

from msgspec.structs import replace

from game.lab.battles.battle import Battle, Trail, fight_battle
from game.lab.battles.trial import Arena, Bout, Trial
from game.rules.decks import without_backdrops
from game.space.layout import keep_more_boards

MOST_JOBS = 60  # Windows can wait on no more than 63 pipes
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a battle leaves next to no cycles, and the caches are long to go over
# Battle after battle breaks the same few crates and windows, and each such board has its own caches.
_MOST_BOARDS = 16
_HEXES_OF_BOARDS = 40_000


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    """Our end of one process. It answers in the order that it is asked."""

    def __init__(self, pipe: Connection, sentinel: int) -> None:
        self.pipe, self._sentinel = pipe, sentinel
        self._trial: Trial | None = None
        self._greeted = False

    def has_started(self, patience: float) -> bool:
        """Ask nothing before. On Windows, the pipe of a process that dies while starting stays open for ever."""
        if not self._greeted and (ready := wait([self.pipe, self._sentinel], patience)):
            if self._sentinel in ready:
                raise EOFError
            self._greeted = self.pipe.recv()
        return self._greeted

    def ask(self, trial: Trial, bout: Bout) -> None:
        self.pipe.send((None if trial is self._trial else _without_pictures(trial), bout))
        self._trial = trial

    def answer(self) -> tuple[Battle, Trail]:
        answer: tuple[Battle, Trail] | Exception = self.pipe.recv()
        if isinstance(answer, Exception):
            raise answer
        return answer


@contextmanager
def workers(count: int) -> Iterator[list[Worker]]:
    # Never forked: the caller may have threads and windows, and so it works alike on every system.
    context = multiprocessing.get_context("spawn")
    processes, pipes = [], []
    try:
        with _interrupts_held():
            for _ in range(count):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                with theirs:
                    process = context.Process(target=_serve, args=(theirs,), daemon=True)
                    process.start()
                processes.append(process)
        yield [Worker(pipe, process.sentinel) for pipe, process in zip(pipes, processes, strict=True)]
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C reaches workers too. They inherit this mask, so one that is still loading prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _without_pictures(trial: Trial) -> Trial:
    scenario = trial.scenario
    tokens = tuple(replace(token, portrait=None) for token in scenario.tokens)
    board = without_backdrops(scenario.board)
    return replace(trial, scenario=replace(scenario, board=board, tokens=tokens, handouts=()))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    asked: SimpleQueue[tuple[Trial | None, Bout] | None] = SimpleQueue()
    Thread(target=_listen, args=(pipe, asked), daemon=True).start()
    with suppress(OSError):  # the parent has gone
        pipe.send(True)
        for trial, bout in iter(asked.get, None):
            try:
                if trial:
                    arena = Arena(trial)
                    keep_more_boards(min(_MOST_BOARDS, _HEXES_OF_BOARDS // trial.scenario.board.grid.size))
                answer: object = fight_battle(arena, bout)
            except Exception as error:  # a bug: the bout is enough to meet it again
                answer = failure = RuntimeError(f"{bout}: {error!r}")
                failure.add_note(traceback.format_exc())
            pipe.send(answer)


def _listen(pipe: Connection, asked: SimpleQueue[tuple[Trial | None, Bout] | None]) -> None:
    """Always reading, or a large trial on its way here and a large answer on its way back would block each other."""
    try:
        with suppress(EOFError, OSError):
            while True:
                asked.put(pipe.recv())
    finally:
        asked.put(None)
