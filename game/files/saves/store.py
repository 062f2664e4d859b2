"""Opening and writing a whole save."""

from pathlib import Path

from game.files.collector import collector_paused
from game.files.folders import autosaves_folder
from game.files.saves.errors import Damage, DamagedSave, Excess
from game.files.saves.listing import good_backup, last_good_save
from game.files.saves.origin import Origin, Progress, ResumedSession, is_autosave, stamp_of, unwatched
from game.files.saves.reader import SaveReader
from game.files.saves.schema import CURRENT_LINE, SUFFIX, header, is_database, is_newest_format, opened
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
    try:
        if line == CURRENT_LINE and is_autosave(path):
            return _resume(path, progress)
        with opened(path) as database:
            return SaveReader(database).session(line, progress)
    except Damage as damage:
        # Trying other games can take seconds, and none stands in for a file that was never sound.
        if good := good_backup(path) if isinstance(damage, Excess) else last_good_save(path):
            raise DamagedSave(path, damage.cause, good.path, good.name, good.actions) from damage
        raise DamagedSave(path, damage.cause, None) from damage


def _resume(path: Path, progress: Progress) -> Session:
    newest = is_newest_format(path)
    with opened(path) as database:
        stamp = stamp_of(path)
        rows = SaveReader(database).rows(CURRENT_LINE, progress)
        image = database.serialize()
    game = [step for _, step in rows.steps], rows.line.position, rows.line.seating, rows.props
    if stamp_of(path) != stamp:  # Another window has played on meanwhile.
        return Session(*game)
    return ResumedSession(*game, Origin(autosaves_folder() / path.name, stamp if newest else None, image, rows))


def is_long(path: Path) -> bool:
    """Whether opening it may take long enough to be noticed."""
    try:
        return path.stat().st_size > _QUICK_BYTES
    except OSError:
        return False


def write_save(path: Path, session: Session) -> None:
    SaveWriter(path).write_anew([Change.of(session)])
