"""Slow work on other threads, with its results handed back to the interface's."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")


class Workers:
    def __init__(self) -> None:
        self.calls: deque[Callable[[], object]] = deque()
        self.wake = threading.Event()
        self._threads: list[threading.Thread] = []

    def call_soon(self, function: Callable[[], object]) -> None:
        self.calls.append(function)
        self.wake.set()

    def start(
        self, function: Callable[[], T], on_done: Callable[[T], object], on_failure: Callable[[Exception], object]
    ) -> None:
        def run() -> None:
            try:
                self.call_soon(partial(on_done, function()))
            except Exception as error:
                self.call_soon(partial(on_failure, error))

        thread = threading.Thread(target=run, daemon=True)
        self._threads = [*(other for other in self._threads if other.is_alive()), thread]
        thread.start()

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads) or bool(self.calls)

    def join(self, timeout: float | None = None) -> None:
        for thread in self._threads:
            thread.join(timeout)
