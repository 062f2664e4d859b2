"""What it takes to play on in the file that a game came from, and to notice that another hand has touched it."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from game.files.folders import autosaves_folder, slug
from game.files.saves.schema import SUFFIX, StoredLine
from game.model.props import Props
from game.session.history import Seating, Session, Step

# Told the share of the work that is done. It may raise, to give the work up.
Progress = Callable[[float], object]
Stamp = tuple[int, int, int]

_MOMENT = "%Y-%m-%d-%H%M%S"
_AUTOSAVE_NAME = re.compile(rf".+-(\d{{4}}-\d\d-\d\d-\d{{6}})-[0-9a-f]{{4}}{re.escape(SUFFIX)}")


def unwatched(_share: float) -> None:
    """The `Progress` of work that nobody waits for."""


def stamp_of(path: Path) -> Stamp | None:
    """Changes when the file is written to or replaced. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def part_digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def new_autosave_path(name: str) -> Path:
    return autosaves_folder() / f"{slug(name)}-{time.strftime(_MOMENT)}-{secrets.token_hex(2)}{SUFFIX}"


def is_autosave(path: Path) -> bool:
    """By folder and name, so that a save that the user has named, moved or linked is never written to or deleted."""
    try:
        in_place = path.parent.samefile(autosaves_folder()) and not path.is_symlink()
    except OSError:
        return False
    return in_place and _AUTOSAVE_NAME.fullmatch(path.name) is not None


def begun_at(autosave: Path) -> float | None:
    """From its name."""
    match = _AUTOSAVE_NAME.fullmatch(autosave.name)
    try:
        return time.mktime(time.strptime(match[1], _MOMENT)) if match else None
    except (ValueError, OverflowError):
        return None


class Rows(Struct, frozen=True):
    """Where a file keeps the game that was read from it."""

    line: StoredLine
    steps: Sequence[Step]
    step_ids: Sequence[int]
    # These two grow as earlier steps are read.
    parts: dict[bytes, int]  # by `part_digest`
    pictures: dict[str, int]
    props: Props
    later_props: dict[int, Props]

    @property
    def game(self) -> tuple[Sequence[Step], int, Seating, Props, dict[int, Props]]:
        """What a session is made of."""
        return self.steps, self.line.position, self.line.seating, self.props, self.later_props


class Origin(Struct, frozen=True):
    """An autosave as it was when opened. With its `image`, what was set aside in it outlives the file's deletion."""

    path: Path
    stamp: Stamp | None  # None: it is of an older format, and stays as its release can open it
    image: bytes
    rows: Rows

    def holds(self, session: Session) -> bool:
        return self.rows.game == (
            session.steps,
            session.position,
            session.seating,
            session.first_props,
            session.later_props,
        )


class ResumedSession(Session):
    """A game read from an autosave, which its next autosaver writes on in."""

    def __init__(self, origin: Origin) -> None:
        super().__init__(*origin.rows.game)
        self.origin = origin
