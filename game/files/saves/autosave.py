"""Saving after every action, on a thread of its own. Each game opened gets a new file, so none is written over."""

import atexit
import secrets
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from game.files.atomic import replacing
from game.files.folders import autosaves_folder, slug
from game.files.saves.listing import backup_of, clear_unplayed
from game.files.saves.schema import SUFFIX
from game.files.saves.store import write_save
from game.files.saves.writer import Change, SaveWriter
from game.model.message import HexfireError, Message, msg
from game.session.history import Session

# All in seconds.
PATIENCE = 0.2
_RETRY = 3.0
_BETWEEN_BACKUPS = 120.0
_LONGEST_FLUSH = 60.0


class Autosaver:
    """A change waits for the one before it to reach the disk, so that a crash costs one action at most.

    At a person's pace that never happens. If the disk takes longer than `patience`, play goes on without waiting.
    """

    def __init__(self, session: Session, patience: float = PATIENCE) -> None:
        stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}"
        self.path = autosaves_folder() / f"{slug(session.fight.name)}-{stamp}{SUFFIX}"
        self.failure: Message | None = None
        self._session = session
        self._patience = patience
        self._backup = backup_of(self.path)

        self._signal = threading.Condition()
        self._queue = [Change.of(session, played=False)]  # a change stays here until it has been tried
        self._lagging = True  # the first write holds all the history and pictures, and nobody waits for it
        self._urgent = False
        self._closing = False

        # The thread's own.
        self._writer: SaveWriter | None = None
        self._history: list[Change] = []
        self._next_backup = 0.0

        self._thread = threading.Thread(target=self._work, name="autosave", daemon=True)
        self._thread.start()
        session.listeners.append(self._changed)
        atexit.register(self.close)

    def flush(self) -> bool:
        """Wait until all is on the disk. False if it could not be written."""
        with self._signal:
            self._urgent = not self._closing and bool(self._queue or self.failure)
            self._signal.notify_all()
            return self._signal.wait_for(lambda: not self._urgent, _LONGEST_FLUSH) and self.failure is None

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
        return self._urgent or self._closing or (bool(self._queue) and self.failure is None)

    def _work(self) -> None:
        tidied = False
        while True:
            with self._signal:
                self._signal.wait_for(self._has_work, _RETRY if self.failure else None)
                changes = list(self._queue)
                if self._closing:
                    break
            self._save(changes)
            with self._signal:
                del self._queue[: len(changes)]
                if not self._queue:
                    self._lagging = self._urgent = False
                self._signal.notify_all()
            if not tidied:
                clear_unplayed()
                tidied = True
            if time.monotonic() >= self._next_backup:
                self._back_up()
        self._back_up()

    def _save(self, changes: list[Change]) -> None:
        self._history += changes
        try:
            self._write(changes)
            self.failure = None
        except HexfireError as error:
            self.failure = error.message
        except Exception as error:  # A thread that died would leave the game unsaved, and nobody told.
            cause = msg("files.system_says", words=f"{type(error).__name__}: {error}")
            self.failure = msg("files.cannot_write", file=str(self.path), cause=cause)

    def _write(self, changes: list[Change]) -> None:
        """If appending fails, say because the file was deleted, writing all anew may still work."""
        writer, self._writer = self._writer, None
        if writer is not None:
            with suppress(HexfireError):
                writer.append(changes)
                self._writer = writer
                return
        self._writer = SaveWriter(self.path, self._history)

    def _back_up(self) -> None:
        """A second copy, for the day when the disk damages the first."""
        if len(self._history) > 1 and self.failure is None:
            self._next_backup = time.monotonic() + _BETWEEN_BACKUPS
            with suppress(HexfireError), replacing(self._backup) as draft:
                shutil.copyfile(self.path, draft)
