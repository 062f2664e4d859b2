"""Copies of maps with unsaved changes, kept so that a crash loses nothing. Each has a folder of its own."""

import os
import secrets
import shutil
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from game.files.atomic import write_atomically
from game.files.errors import failure
from game.files.folders import recovery_folder
from game.files.formats.map_writer import write_map
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario


class MapDraft:
    """`write` may be called from another thread."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or recovery_folder() / f"map-{secrets.token_hex(6)}"
        self.path = self.folder / "map.toml"
        self._claim: sqlite3.Connection | None = None
        self._writing = threading.Lock()
        self._ended = False

    @property
    def origin(self) -> Path | None:
        """The file that the map was opened from."""
        with suppress(OSError):
            if name := (self.folder / "origin").read_bytes():
                return Path(os.fsdecode(name))
        return None

    def claim(self) -> bool:
        """False if a running editor has it. SQLite's lock is one that every system drops when a program dies."""
        if self._claim is None:
            connection = None
            try:
                connection = sqlite3.connect(self.folder / "in-use", timeout=0, check_same_thread=False)
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if connection is not None:
                    connection.close()
                return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
            self._claim = connection
        return True

    def write(self, scenario: Scenario, rules: Ruleset, origin: Path | None) -> None:
        with self._writing:
            if self._ended:
                return
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise failure(self.folder, error, writing=True) from error
            self.claim()
            if origin != self.origin:
                write_atomically(self.folder / "origin", os.fsencode(origin or ""))
            write_map(self.path, scenario, rules, comments_from=origin)

    def release(self) -> None:
        """Leave it to be found, and write no more."""
        with self._writing:
            self._ended = True
            if self._claim is not None:
                self._claim.close()
                self._claim = None

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def abandoned_drafts() -> list[tuple[Path, float]]:
    """The folders of those that no running editor has, each with the time of its last change, newest first."""
    found = []
    for path in recovery_folder().glob("map-*/map.toml"):
        draft = MapDraft(path.parent)
        with suppress(OSError):
            if draft.claim():
                found.append((draft.folder, path.stat().st_mtime))
        draft.release()
    return sorted(found, key=lambda entry: -entry[1])
