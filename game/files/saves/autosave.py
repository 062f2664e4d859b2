"""Saving after every action, on a thread of its own.

A game resumed from an autosave goes on in that file, and any other gets a new one. A file that has vanished is written
again. One that another hand has changed is left to it, and the game moves to a new file.
"""

import atexit
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from game.files.atomic import replacing
from game.files.saves.copies import clear_copies_of
from game.files.saves.listing import backup_of, clear_half_written, clear_unplayed
from game.files.saves.origin import ResumedSession, new_autosave_path
from game.files.saves.store import is_sound, write_save
from game.files.saves.writer import Change, Displaced, SaveWriter
from game.model.message import HexfireError, Message, msg
from game.session.history import Session

# All in seconds.
PATIENCE = 0.2
_BETWEEN_CHECKS = 3.0
_BETWEEN_BACKUPS = 120.0
_LONGEST_FLUSH = 60.0


class Autosaver:
    """A change waits for the one before it to reach the disk, so that a crash costs one action at most.

    At a person's pace that never happens. If the disk takes longer than `patience`, play goes on without waiting.
    `on_news` is called, from the thread, when `failure` changes and when a whole write begins or ends.
    """

    def __init__(
        self, session: Session, patience: float = PATIENCE, on_news: Callable[[], object] = lambda: None
    ) -> None:
        origin = session.origin if isinstance(session, ResumedSession) and session.origin.holds(session) else None
        self._name = session.campaign.title(session.fight)
        self.path = origin.path if origin and origin.stamp else new_autosave_path(self._name)
        self.failure: Message | None = None
        self.progress: float | None = None  # while the file is being written whole
        self._session = session
        self._patience = patience
        self._on_news = on_news

        self._signal = threading.Condition()
        self._queue = [] if origin else [Change.of(session, played=False)]  # each stays until it has been tried
        self._lagging = True  # the first write may hold all the history and pictures, and nobody waits for it
        self._checks_asked, self._checks_done = 1, 0
        self._closing = False

        # The thread's own.
        self._origin = origin
        self._writer = SaveWriter(self.path, origin) if origin and origin.stamp else None
        self._history: list[Change] = []
        self._leaves_copies = self._writer is None
        self._backup_is_stale = False
        self._next_backup = 0.0
        if self._writer:
            self._writer.touch()

        self._thread = threading.Thread(target=self._work, name="autosave", daemon=True)
        self._thread.start()
        session.listeners.append(self._changed)
        atexit.register(self.close)

    def flush(self, timeout: float = _LONGEST_FLUSH) -> bool:
        """Wait until all is on the disk, and seen to be still there. False if it is not, or not yet."""
        with self._signal:
            self._checks_asked += not self._closing
            asked = self._checks_asked
            self._signal.notify_all()
            return self._signal.wait_for(lambda: self._checks_done >= asked, timeout) and self.failure is None

    def close(self) -> None:
        if self._changed in self._session.listeners:
            self._session.listeners.remove(self._changed)
        atexit.unregister(self.close)
        self.flush()
        with self._signal:
            self._closing = True
            self._signal.notify_all()
        self._thread.join(_LONGEST_FLUSH)

    def rescue(self) -> Path | None:
        """After an unexpected error: where the game is safe, if anywhere can be written to."""
        if self.flush():
            return self.path
        for folder in (Path.home, tempfile.gettempdir):
            with suppress(Exception):  # Whatever goes wrong, the first error is the one to tell.
                path = Path(folder(), self.path.name)
                write_save(path, self._session)
                return path
        return None

    def _changed(self, first_new: int) -> None:
        change = Change.of(self._session, first_new)
        with self._signal:
            if not self._lagging and self.failure is None:
                self._lagging = not self._signal.wait_for(lambda: not self._queue, self._patience)
            self._queue.append(change)
            self._signal.notify_all()

    def _has_work(self) -> bool:
        """After a failure all is written anew, which is too costly to try at every action."""
        return self._checks_asked > self._checks_done or self._closing or (bool(self._queue) and self.failure is None)

    def _work(self) -> None:
        while True:
            with self._signal:
                self._signal.wait_for(self._has_work, _BETWEEN_CHECKS)
                changes, asked = list(self._queue), self._checks_asked
                if self._closing:
                    break
            self._save(changes)
            with self._signal:
                del self._queue[: len(changes)]
                self._lagging = self._lagging and bool(self._queue)
                self._checks_done = asked
                self._signal.notify_all()
            if time.monotonic() >= self._next_backup:
                self._back_up()
        self._back_up()

    def _save(self, changes: list[Change]) -> None:
        self._history += changes
        self._backup_is_stale |= any(change.played for change in changes)
        before = self.failure
        try:
            self._write(changes)
            self.failure = None
        except HexfireError as error:
            self.failure = error.message
        except Exception as error:  # A thread that died would leave the game unsaved, and nobody told.
            cause = msg("files.system_says", words=f"{type(error).__name__}: {error}")
            self.failure = msg("files.cannot_write", file=str(self.path), cause=cause)
        if self.failure != before or self.progress is not None:
            self.progress = None
            self._on_news()

    def _write(self, changes: list[Change]) -> None:
        writer, self._writer = self._writer, None
        if writer is not None:
            try:
                writer.append(changes)
            except Displaced:
                pass
            except HexfireError:
                self._leaves_copies = True
            else:
                self._writer = writer
                return
        self._write_whole()

    def _write_whole(self) -> None:
        """Never over a file: whatever stands at our path may be another window's game by now."""
        path = new_autosave_path(self._name) if os.path.lexists(self.path) else self.path
        writer = SaveWriter(path, self._origin)
        try:
            writer.write_anew(self._history, self._advance)
        except HexfireError as error:
            # One name for all tries, or the warning would change with each.
            raise HexfireError(msg(error.message.key, **error.message.values | {"file": str(path.parent)})) from error
        self.path, self._writer = path, writer
        self._backup_is_stale = self._origin is not None or any(change.played for change in self._history)
        if self._leaves_copies:
            self._leaves_copies = False
            clear_half_written()
            clear_unplayed()
            clear_copies_of(path, self._name)

    def _advance(self, share: float) -> None:
        begins, self.progress = self.progress is None, share
        if begins:
            self._on_news()

    @cached_property
    def _is_sound(self) -> bool:
        return self._origin is None or is_sound(self._origin)

    def _back_up(self) -> None:
        """A second copy, for the day when the disk damages the first. A damaged campaign never replaces it."""
        if self._backup_is_stale and self._writer is not None and self._is_sound:
            self._next_backup = time.monotonic() + _BETWEEN_BACKUPS
            with suppress(HexfireError, Displaced), replacing(backup_of(self.path)) as draft:
                shutil.copyfile(self.path, draft)
                if not self._writer.is_in_place:
                    raise Displaced
                self._backup_is_stale = False
