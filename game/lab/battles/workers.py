"""Processes that fight battles. Each lasts the whole batch, so what it has worked out about the map is kept."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from msgspec.structs import replace

from game.lab.battles.battle import fight_battle
from game.lab.battles.trial import Arena, Trial

MOST_JOBS = 60  # Windows can wait on no more than 63 pipes
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a battle leaves next to no cycles, and the caches are long to go over


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(trial: Trial, count: int) -> Iterator[list[Connection]]:
    """Send a `Bout` down a pipe; back comes what `fight_battle` gave, or the error that it met."""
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
        for pipe in pipes:
            pipe.send(_without_pictures(trial))
        yield pipes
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
    return replace(trial, scenario=replace(scenario, board=replace(scenario.board, backdrop=None), tokens=tokens))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(EOFError, OSError):  # the parent has gone
        arena = Arena(pipe.recv())
        while True:
            bout = pipe.recv()
            try:
                answer: object = fight_battle(arena, bout)
            except Exception as error:  # a bug: the bout is enough to meet it again
                answer = failure = RuntimeError(f"{bout}: {error!r}")
                failure.add_note(traceback.format_exc())
            pipe.send(answer)
