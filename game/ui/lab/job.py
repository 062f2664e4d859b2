"""Slow work on a thread, which tells how far it has got and can be called off."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from game.lab.progress import Progress
from game.model.message import HexfireError
from game.ui.shell.base import Shell

T = TypeVar("T")

GLANCE = 0.15  # seconds between two frames that show progress


class _CalledOff(Exception):
    pass


class Job:
    """Work on a thread. After `cancel`, neither `on_done` nor `on_error` is called; `running` holds until it stops."""

    def __init__(
        self,
        app: Shell,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: Callable[[HexfireError], object],
    ) -> None:
        self.share = 0.0
        self.running = True
        self.cancelled = False

        def run() -> Callable[[], object] | None:
            try:
                with suppress(_CalledOff):
                    return partial(on_done, work(self._tell))
            except HexfireError as error:
                return partial(on_error, error)
            return None

        app.workers.start(run, self._finish, self._crash)

    def cancel(self) -> None:
        self.cancelled = True

    def _tell(self, share: float) -> None:
        if self.cancelled:
            raise _CalledOff
        self.share = share

    def _finish(self, outcome: Callable[[], object] | None) -> None:
        self.running = False
        if outcome and not self.cancelled:
            outcome()

    def _crash(self, error: Exception) -> None:
        self.running = False
        raise error
