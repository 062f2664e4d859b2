"""Opening and writing a whole save."""

import sqlite3
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from game.files.collector import collector_paused
from game.files.folders import autosaves_folder
from game.files.saves.errors import Damage, DamagedSave, Excess
from game.files.saves.listing import SaveInfo, good_backup, last_good_save
from game.files.saves.origin import Origin, Progress, ResumedSession, is_autosave, stamp_of, unwatched
from game.files.saves.reader import SaveReader
from game.files.saves.schema import CURRENT_LINE, SUFFIX, header, in_memory, is_database, is_newest_format, opened
from game.files.saves.writer import Change, SaveWriter
from game.model.message import HexfireError
from game.session.history import Session

_QUICK_BYTES = 2**18


def is_save(path: Path) -> bool:
    """By content; by name only if the content is no text either, as when a save has lost its beginning."""
    try:
        start = header(path)
    except HexfireError:
        return path.suffix == SUFFIX
    return is_database(start) or (path.suffix == SUFFIX and b"format" not in start)


@collector_paused()
def load_save(path: Path, line: int = CURRENT_LINE, progress: Progress = unwatched) -> Session:
    """Of a campaign it reads the stay in play. A fault in an earlier one is raised when that is needed."""
    try:
        return _load(path, line, progress)
    except Damage as damage:
        # Trying other games can take seconds, and none stands in for a file that was never sound.
        good = good_backup(path) if isinstance(damage, Excess) else last_good_save(path)
        raise _damaged(path, damage, good) from damage


def _damaged(path: Path, damage: Damage, good: SaveInfo | None) -> DamagedSave:
    if good is None:
        return DamagedSave(path, damage.cause, None)
    return DamagedSave(path, damage.cause, good.path, good.name, good.actions)


def _load(path: Path, line: int, progress: Progress) -> Session:
    plays_on = line == CURRENT_LINE and is_autosave(path)
    with opened(path) as database:
        stamp, reader = stamp_of(path), SaveReader(database)
        if reader.line(line).earlier:
            image, backup = database.serialize(), cache(partial(good_backup, path))
            reader = SaveReader(in_memory(image))
            rows = reader.last_rows(line, progress, lambda damage: _damaged(path, damage, backup()))
        else:
            rows = reader.rows(line, progress)
            image = database.serialize() if plays_on else b""
    newest = is_newest_format(path)
    if not plays_on or stamp_of(path) != stamp:  # Another window may have played on meanwhile.
        return Session(*rows.game)
    return ResumedSession(Origin(autosaves_folder() / path.name, stamp if newest else None, image, rows))


def is_sound(origin: Origin) -> bool:
    """Whether the rows that were left unread are as they were written."""
    if origin.rows.line.earlier:
        try:
            with closing(in_memory(origin.image)) as database:
                SaveReader(database).check_sums()
        except (Damage, sqlite3.Error):
            return False
    return True


def is_long(path: Path) -> bool:
    """Whether opening it may take long enough to be noticed."""
    try:
        return path.stat().st_size > _QUICK_BYTES
    except OSError:
        return False


def write_save(path: Path, session: Session) -> None:
    SaveWriter(path).write_anew([Change.of(session)])
