"""Work on a thread that says how far it has got, behind a box that can call it off."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from pygame import Rect

from game.files.saves.origin import Progress
from game.ui.kit import Dialog, Ui
from game.ui.shell.base import Shell
from game.words import tr

T = TypeVar("T")

PATIENCE: float | None = 0.15  # seconds: work that ends sooner shows no box
# Seconds from the end of a frame to the next. Drawing holds Python's lock, so frames back to back starve the work.
_REST = 0.25


class _BoxClosed(Exception):
    """Raised on the working thread, once its box is closed."""


class ProgressBox(Dialog):
    """`watched` gives the share that is done, for work that cannot report it through `advance`."""

    size = (520, 156)

    def __init__(self, title: str, watched: Callable[[], float] | None = None) -> None:
        self._title, self._watched = title, watched
        self._share = 0.0
        self.clock: Callable[[], float] = time.monotonic

    def title(self) -> str:
        return self._title

    def advance(self, share: float) -> None:
        if self.is_closed:
            raise _BoxClosed
        self._share = share

    def draw(self, ui: Ui, rect: Rect) -> None:
        if ui.button("dialog.cancel", ui.cut_right(ui.cut_bottom(rect, 34, 14), 110), tr("kit.cancel")):
            self.cancel()
        share = self._watched() if self._watched else self._share
        ui.progress(ui.cut_top(rect, 24), share, tr("saves.share", percent=int(100 * share)))
        ui.animate(self.clock() - ui.now + _REST)


def work_behind(
    app: Shell, box: ProgressBox, work: Callable[[Progress], T], on_end: Callable[[Callable[[], T]], object]
) -> None:
    """`on_end` gets a function that returns the work's result or raises its error, unless the box was closed."""
    outcome: Future[T] = Future()
    box.clock = app.clock

    def run() -> None:
        try:
            outcome.set_result(work(box.advance))
        except Exception as error:
            outcome.set_exception(error)

    def end(_: object = None) -> None:
        if not box.is_closed:
            box.close()
            on_end(outcome.result)

    app.workers.start(run, end, end)
    if wait([outcome], PATIENCE).done:
        end()
    else:
        app.open(box)
