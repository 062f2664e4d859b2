"""Opening and writing a whole save."""

from pathlib import Path

from game.files.collector import collector_paused
from game.files.saves.errors import Damage, DamagedSave, Excess
from game.files.saves.listing import good_backup, last_good_save
from game.files.saves.reader import SaveReader
from game.files.saves.schema import CURRENT_LINE, SUFFIX, header, is_database, opened
from game.files.saves.writer import Change, SaveWriter
from game.model.message import HexfireError
from game.session.history import Session


def is_save(path: Path) -> bool:
    """By content; by name only if the content is no text either, as when a save has lost its beginning."""
    try:
        start = header(path)
    except HexfireError:
        return path.suffix == SUFFIX
    return is_database(start) or (path.suffix == SUFFIX and b"format" not in start)


@collector_paused()
def load_save(path: Path, line: int = CURRENT_LINE) -> Session:
    try:
        with opened(path) as database:
            return SaveReader(database).session(line)
    except Damage as damage:
        # Trying other games can take seconds, and none stands in for a file that was never sound.
        if good := good_backup(path) if isinstance(damage, Excess) else last_good_save(path):
            raise DamagedSave(path, damage.cause, good.path, good.name, good.actions) from damage
        raise DamagedSave(path, damage.cause, None) from damage


def write_save(path: Path, session: Session) -> None:
    SaveWriter(path, [Change.of(session)])
