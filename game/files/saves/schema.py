"""The tables of a save, and opening one without trusting it.

A step names its parent and its fight. A fight is a tree of parts, each stored once however many steps share it.
A line is a way through the steps: line 1 is the game as it stands, and the others were undone, then replaced.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta, Raw, Struct

from game.files.errors import failure, refusal
from game.files.saves.errors import Damage
from game.files.text import check_file
from game.model import limits
from game.model.board import Board
from game.model.campaign import Campaign, Day
from game.model.fight import Fight, Phase
from game.model.fog import Fog, Seen
from game.model.message import msg
from game.model.props import Props
from game.session.history import Seating

SUFFIX = ".hexfire"
APPLICATION_ID = int.from_bytes(b"HxFr")
FORMAT = 2
# UPGRADES[n] turns a copy in memory of a format n save into format n + 1. The file itself is never changed.
# None: format n + 1 only adds commands, and fields whose defaults suit an older save, which is then read in place.
UPGRADES: dict[int, Callable[[sqlite3.Connection], None] | None] = {1: None}

CURRENT_LINE = 1
TABLES = {
    name: f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, data BLOB NOT NULL)"
    for name in ("lines", "parts", "pictures", "steps")
}
# These are stored as a table of part ids, one for each field, so that a change to one field repeats no other.
BRANCHES = (Fight, Board, Fog, Seen, Props, Campaign)
PART_BYTES = 16 * 2**20

_SQLITE_MARK = b"SQLite format 3\0"
_JOURNAL_MARK = bytes.fromhex("d9d505f920a163d7")

Count = Annotated[int, Meta(ge=0, le=2**40)]


class StoredStep(Struct, forbid_unknown_fields=True):
    parent: Count  # 0 for the first step
    fight: Count
    action: Raw  # the command, its events, and the events as the players saw them
    campaign: Count = 0  # the id of a part, or 0 for one map and nothing else
    day: Day = 0


class StoredPicture(Struct, forbid_unknown_fields=True):
    id: Count
    digest: str
    name: str


class StoredLine(Struct, frozen=True, forbid_unknown_fields=True):
    tip: Count  # the id of its last step
    position: Count
    seating: Seating
    # For listing saves without reading their steps.
    name: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
    round: Count
    phase: Phase
    saved_at: Annotated[float, Meta(ge=0, le=2**34)]
    played: bool = True  # False while the game has only been opened
    undone: Count = 0  # for a line set aside: how many of its actions were
    props: Count = 0  # the id of a part, or 0 if nothing was ever shown or drawn
    later_props: dict[Count, Count] = {}  # the same for the maps after the first, by their place
    # For a campaign, whose name is then `name`: the map in play, and how many were visited.
    place: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    maps: Count = 1
    # The steps before the stay in play, which are read only when needed, and those from its start to the tip.
    earlier: Count = 0
    later: Count = 0

    @property
    def is_listed(self) -> bool:
        """One action taken back, or rolled again, is an ordinary correction, and not worth coming back to."""
        return self.undone != 1


def header(path: Path) -> bytes:
    check_file(path, limits.SAVE_BYTES)
    try:
        with path.open("rb") as file:
            return file.read(100)
    except OSError as error:
        raise failure(path, error) from error


def is_newest_format(path: Path) -> bool:
    return _format_in(header(path)) == FORMAT


def _format_in(start: bytes) -> int:
    return int.from_bytes(start[60:64])


def is_database(start: bytes) -> bool:
    return start.startswith(_SQLITE_MARK)


def address_of(path: Path, mode: str) -> str:
    """For SQLite, which refuses the host that `Path.as_uri` makes of a network share."""
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode={mode}"


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """For reading, in today's format. The header is read by hand, so that SQLite never touches a newer save."""
    start = header(path)
    if not is_database(start) or len(start) < 100:
        raise Damage(msg("saves.no_header") if start else msg("saves.empty"))
    if int.from_bytes(start[68:72]) != APPLICATION_ID:
        raise refusal(path, msg("saves.not_ours"))
    version = _format_in(start)
    if version > FORMAT:
        raise refusal(path, msg("files.newer_format", found=version, known=FORMAT))
    if version < 1 or start[18:20] != b"\1\1":
        raise Damage(msg("saves.no_header"))
    try:
        address = address_of(path, "rw" if _was_interrupted(path) else "ro")
        with closing(sqlite3.connect(address, uri=True)) as file, closing(sqlite3.connect(":memory:")) as copy:
            _distrust(file)
            upgrades = [upgrade for older in range(version, FORMAT) if (upgrade := UPGRADES[older])]
            if upgrades:
                file.backup(copy)
            for upgrade in upgrades:
                upgrade(copy)
            database = copy if upgrades else file
            if dict(database.execute("SELECT name, sql FROM sqlite_master LIMIT 99").fetchall()) != TABLES:
                raise Damage(msg("saves.strange_tables"))
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise refusal(path, msg("saves.busy")) from error
        raise Damage(msg("saves.cut_or_garbled")) from error


def in_memory(image: bytes) -> sqlite3.Connection:
    """A copy of a save that was opened, for any thread to read."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.deserialize(image)
    _distrust(database)
    return database


def _was_interrupted(path: Path) -> bool:
    """Whether a journal lies beside it, by which SQLite takes back the action that a crash cut short.

    A journal that ends with the mark names another file for SQLite to delete. None of ours does.
    """
    journal = Path(f"{os.path.realpath(path)}-journal")
    try:
        if not journal.is_file():
            return False
        with journal.open("rb") as file:
            file.seek(max(0, journal.stat().st_size - len(_JOURNAL_MARK)))
            return file.read() != _JOURNAL_MARK
    except OSError:
        return False


def _distrust(database: sqlite3.Connection) -> None:
    """Views and triggers are code, and a save holds none."""
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.PICTURE_BYTES + 2**10)
    database.execute("PRAGMA trusted_schema = OFF")
    database.execute("PRAGMA cell_size_check = ON")
    if database.execute("SELECT 1 FROM sqlite_master WHERE type != 'table' OR rootpage = 0 LIMIT 1").fetchone():
        raise Damage(msg("saves.strange_tables"))
