"""The saves in the user's folders, for "continue" and for when one is damaged."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.errors import failure
from game.files.folders import autosaves_folder, files_in, saves_folder
from game.files.saves.errors import Damage
from game.files.saves.origin import is_autosave
from game.files.saves.reader import SaveReader
from game.files.saves.schema import CURRENT_LINE, SUFFIX, StoredLine, opened
from game.model.fight import Phase
from game.model.message import HexfireError

_MOST_TRIED = 12
_UNPLAYED_KEPT = 5
_LONGEST_WRITE = 3600.0  # seconds


class SaveInfo(Struct, frozen=True):
    """Open it with `load_save(path, line)`."""

    path: Path
    name: str
    saved_at: float
    round: int
    phase: Phase
    actions: int
    automatic: bool
    line: int = CURRENT_LINE
    readable: bool = True  # if not, opening it tells why, and offers the last good one
    size: int = 0  # of the file, in bytes
    place: str = ""  # the map in play
    maps: int = 1
    beginning: tuple[str, int] | None = None  # the same in all the saves of one campaign

    @property
    def set_aside(self) -> bool:
        """The game as it was before actions were undone and others played in their place."""
        return self.line != CURRENT_LINE


def backup_of(autosave: Path) -> Path:
    return autosaves_folder() / "backups" / autosave.name


def list_saves(most: int = 50) -> list[SaveInfo]:
    """The newest files first, each followed by what was set aside in it."""
    return [info for path in _newest_first(saves_folder(), autosaves_folder())[:most] for info in _describe(path)]


def campaigns_among(saves: Iterable[SaveInfo]) -> list[SaveInfo]:
    """Each campaign once, by the first of its saves that is listed."""
    firsts: dict[object, SaveInfo] = {}
    for save in saves:
        if not save.set_aside:
            firsts.setdefault(save.beginning or save.path, save)
    return list(firsts.values())


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _newest_first(*folders: Path) -> list[Path]:
    return sorted((path for folder in folders for path in files_in(folder, SUFFIX)), key=_modified, reverse=True)


def _describe(path: Path) -> list[SaveInfo]:
    try:
        with opened(path) as database:
            reader = SaveReader(database)
            lines = {line_id: reader.line(line_id) for line_id in (CURRENT_LINE, *reader.line_ids())}
            beginning = _beginning(reader)
    except (Damage, HexfireError):
        # Still listed: else "continue" would open an older game without a word.
        spare = _current_line(backup_of(path))
        name, automatic = spare.name if spare else path.stem, is_autosave(path)
        return [SaveInfo(path, name, _modified(path), 0, "exploring", 0, automatic, readable=False)]
    return [
        replace(_info(path, line_id, line), beginning=beginning) for line_id, line in lines.items() if line.is_listed
    ]


def _info(path: Path, line_id: int, line: StoredLine) -> SaveInfo:
    automatic = is_autosave(path)
    info = SaveInfo(path, line.name, line.saved_at, line.round, line.phase, line.position, automatic, line_id)
    return replace(info, size=size_of(path), place=line.place or line.name, maps=line.maps)


def _beginning(reader: SaveReader) -> tuple[str, int] | None:
    with suppress(Damage):
        return reader.beginning()
    return None


def _current_line(path: Path) -> StoredLine | None:
    try:
        with opened(path) as database:
            return SaveReader(database).line(CURRENT_LINE)
    except (Damage, HexfireError):
        return None


def last_good_save(damaged: Path) -> SaveInfo | None:
    """Its own backup, else the newest whole save of the same map, else the newest whole save."""
    others = [path for path in _newest_first(saves_folder(), autosaves_folder())[:50] if path != damaged.absolute()]
    if wanted := _current_line(damaged):
        others.sort(key=lambda path: not ((line := _current_line(path)) and line.name == wanted.name))
    return _first_whole([backup_of(damaged), *others[:_MOST_TRIED]])


def good_backup(damaged: Path) -> SaveInfo | None:
    return _first_whole([backup_of(damaged)])


def _first_whole(paths: Iterable[Path]) -> SaveInfo | None:
    for path in paths:
        with suppress(Damage, HexfireError), opened(path) as database:
            reader = SaveReader(database)
            reader.session(CURRENT_LINE)
            return _info(path, CURRENT_LINE, reader.line(CURRENT_LINE))
    return None


def delete_save(path: Path) -> None:
    """With all that was set aside in it, and with its backup if it is an autosave."""
    backups = [backup_of(path)] if path.parent == autosaves_folder() else []
    for file in (path, Path(f"{path}-journal"), *backups):
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise failure(file, error, writing=True) from error


def clear_half_written() -> None:
    """What a crash left of a file that never took a save's place."""
    for draft in autosaves_folder().rglob(".*.part"):
        with suppress(OSError):
            if _modified(draft) < time.time() - _LONGEST_WRITE:
                draft.unlink()


def clear_unplayed() -> None:
    """Older autosaves of maps that were opened and left at once."""
    recent = filter(is_autosave, _newest_first(autosaves_folder())[:50])
    unplayed = [path for path in recent if (line := _current_line(path)) and not line.played and line.tip == 1]
    for path in unplayed[_UNPLAYED_KEPT:]:
        with suppress(OSError):
            path.unlink()
