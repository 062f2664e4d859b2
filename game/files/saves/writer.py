"""Appending to a save: one transaction a change, whose cost does not depend on the history before it."""

import os
import sqlite3
import time
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec
import zstandard
from msgspec import Raw, Struct
from msgspec.structs import replace

from game.files.atomic import replacing
from game.files.saves.errors import Damage
from game.files.saves.origin import Origin, Progress, part_digest, stamp_of, unwatched
from game.files.saves.reader import SaveReader
from game.files.saves.schema import (
    APPLICATION_ID,
    BRANCHES,
    CURRENT_LINE,
    FORMAT,
    TABLES,
    StoredLine,
    StoredPicture,
    StoredStep,
    address_of,
)
from game.model.campaign import ONE_MAP, Campaign
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.props import NO_PROPS, Props
from game.session.history import Seating, Session, Step
from game.session.partly_read import copy_of, cut

_PARTS_AT_ONCE = 100
_CAUSES = {
    sqlite3.SQLITE_FULL: msg("files.disk_full"),
    sqlite3.SQLITE_IOERR: msg("saves.disk_fails"),
    sqlite3.SQLITE_READONLY: msg("files.not_allowed"),
    sqlite3.SQLITE_CANTOPEN: msg("files.not_allowed"),
    sqlite3.SQLITE_BUSY: msg("saves.busy"),
}


class Change(Struct, frozen=True):
    """`steps` replace all from `first_new` on. Immutable, so that it can be handed to another thread."""

    first_new: int
    steps: Sequence[Step]
    position: int
    seating: Seating
    played: bool = True
    props: Props = NO_PROPS
    later_props: dict[int, Props] = {}

    @classmethod
    def of(cls, session: Session, first_new: int = 0, played: bool = True) -> "Change":
        steps, props = session.steps[first_new:], (session.first_props, session.later_props)
        return cls(first_new, steps, session.position, session.seating, played, *props)


class Displaced(Exception):
    """The file is no longer as this writer left it."""


class SaveWriter:
    """After a failure it no longer knows what its file holds: drop it, and make a new one.

    With an `origin`, changes follow on from the game that was read there.
    """

    def __init__(self, path: Path, origin: Origin | None = None) -> None:
        self._path = path
        self._stamp = origin.stamp if origin and origin.path == path else None
        self._image = origin.image if origin else b""
        self._steps = copy_of(origin.rows.steps if origin else [])
        self._step_ids = copy_of(origin.rows.step_ids if origin else [])
        self._line = origin.rows.line if origin else None
        self._parts = ChainMap({}, origin.rows.parts if origin else {})
        self._pictures = ChainMap({}, origin.rows.pictures if origin else {})
        self._props = {0: (NO_PROPS, 0)}  # by map, with their part
        if origin:
            rows = origin.rows
            self._props = {place: (props, rows.line.later_props[place]) for place, props in rows.later_props.items()}
            self._props[0] = rows.props, rows.line.props
        self._last_campaign = ONE_MAP, 0  # with its part
        # By `id`, the values of the last fight stored: most of the next one is the very same objects.
        self._recent: dict[int, tuple[object, int]] = {}
        self._former: dict[int, tuple[object, int]] = {}
        self._last_part: int | None = None
        self._queued: list[int | bytes] = []  # ids and data, in turn
        self._encode = msgspec.json.Encoder(enc_hook=self._picture).encode
        self._compress = zstandard.ZstdCompressor(write_checksum=True).compress

    def write_anew(self, changes: Sequence[Change], progress: Progress = unwatched) -> None:
        """Atomically."""
        setup = ["PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", f"PRAGMA user_version = {FORMAT}"]
        if not self._image:
            setup += [f"PRAGMA application_id = {APPLICATION_ID}", *TABLES.values()]
        with replacing(self._path) as draft:
            draft.write_bytes(self._image)  # Even if empty: the system's own refusal says more than SQLite's.
            with self._transaction(draft, setup):
                self._apply_all(changes, progress)
            # A journal left by a crash belongs to the file being replaced, and would wreck this one.
            Path(f"{self._path}-journal").unlink(missing_ok=True)
        self._stamp = stamp_of(self._path)

    @property
    def is_in_place(self) -> bool:
        """Whether the file is still as this writer left it."""
        return self._stamp is not None and self._stamp == stamp_of(self._path)

    def touch(self) -> None:
        """Makes it the newest save, with no byte changed."""
        if self.is_in_place:
            with suppress(OSError):
                os.utime(self._path)
            self._stamp = stamp_of(self._path)

    def append(self, changes: Sequence[Change]) -> None:
        if not self.is_in_place:
            raise Displaced
        if changes:
            with self._transaction(self._path, []):
                # Asked again under the lock, and of the content: two windows may have come this far together.
                if self._stored_line() != self._line:
                    raise Displaced
                self._apply_all(changes, unwatched)
            self._stamp = stamp_of(self._path)

    def _stored_line(self) -> StoredLine | None:
        try:
            return SaveReader(self._database).line(CURRENT_LINE)
        except Damage:
            return None

    @contextmanager
    def _transaction(self, path: Path, setup: list[str]) -> Iterator[None]:
        try:
            self._database = sqlite3.connect(address_of(path, "rw"), uri=True, isolation_level=None)
            with closing(self._database):
                for statement in (*setup, "BEGIN IMMEDIATE"):
                    self._database.execute(statement)
                yield
                self._flush_parts()
                self._database.execute("COMMIT")
        except sqlite3.Error as error:
            family = getattr(error, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(family) or msg("files.system_says", words=str(error))
            raise HexfireError(msg("files.cannot_write", file=str(self._path), cause=cause)) from error

    def _apply_all(self, changes: Sequence[Change], progress: Progress) -> None:
        done, total = count(), sum(len(change.steps) for change in changes)
        for change in changes:
            self._apply(change, lambda: progress(next(done) / total))

    def _apply(self, change: Change, before_each_step: Callable[[], object]) -> None:
        if self._line and (undone := len(self._steps) - change.first_new):
            aside = self._describe(len(self._steps) - 1, self._line.seating)
            self._insert("lines", self._compress(self._encode(replace(aside, undone=undone))))
        cut(self._steps, change.first_new)
        cut(self._step_ids, change.first_new)
        for step in change.steps:
            before_each_step()
            self._former, self._recent = self._recent, {}
            action = Raw(self._encode((step.command, step.events, step.told)))
            campaign = 0 if step.campaign == ONE_MAP else self._campaign(step.campaign)
            parent = self._step_ids[-1] if self._step_ids else 0
            stored = StoredStep(parent, self._part(step.fight), action, campaign, step.day)
            self._step_ids.append(self._insert("steps", self._compress(self._encode(stored))))
            self._steps.append(step)
        known = self._props
        self._props = {
            place: known[place] if place in known and known[place][0] is props else (props, self._part(props))
            for place, props in (change.later_props | {0: change.props}).items()
        }
        self._line = replace(self._describe(change.position, change.seating), played=change.played)
        row = CURRENT_LINE, self._compress(self._encode(self._line))
        self._database.execute("INSERT OR REPLACE INTO lines VALUES (?, ?)", row)

    def _describe(self, position: int, seating: Seating) -> StoredLine:
        fight, campaign = self._steps[position].fight, self._steps[position].campaign
        name, parts = campaign.title(fight), {place: part_id for place, (_, part_id) in self._props.items()}
        line = StoredLine(self._step_ids[-1], position, seating, name, fight.round, fight.phase, time.time())
        line = replace(line, props=parts.pop(0), later_props=parts, place=fight.name, maps=len(campaign.visited(fight)))
        return replace(line, earlier=campaign.arrived, later=len(self._steps) - campaign.arrived)

    def _campaign(self, campaign: Campaign) -> int:
        """It seldom changes, and its journal is long."""
        if campaign is not self._last_campaign[0]:
            self._last_campaign = campaign, self._part(campaign)
        return self._last_campaign[1]

    def _part(self, value: object) -> int:
        if isinstance(value, BRANCHES):
            return self._once({name: self._field(name, getattr(value, name)) for name in value.__struct_fields__})
        known = self._former.get(id(value))
        self._recent[id(value)] = known = known or (value, self._once(value))
        return known[1]

    def _field(self, name: str, value: object) -> int:
        if name in ("tokens", "escaped", "drawings", "sites", "journal") and isinstance(value, tuple):
            return self._once([self._part(item) for item in value])
        return self._part(value)

    def _once(self, value: object) -> int:
        data = self._encode(value)
        digest = part_digest(data)
        if digest not in self._parts:
            self._parts[digest] = self._queue_part(self._compress(data))
        return self._parts[digest]

    def _queue_part(self, data: bytes) -> int:
        """Parts go in together: each call to SQLite makes this thread and the window's take turns, which slows both."""
        if self._last_part is None:
            self._last_part = self._database.execute("SELECT coalesce(max(id), 0) FROM parts").fetchone()[0] or 0
        self._last_part += 1
        self._queued += self._last_part, data
        if len(self._queued) >= 2 * _PARTS_AT_ONCE:
            self._flush_parts()
        return self._last_part

    def _flush_parts(self) -> None:
        if values := self._queued:
            self._queued = []
            self._database.execute(f"INSERT INTO parts VALUES {', '.join(['(?, ?)'] * (len(values) // 2))}", values)

    def _picture(self, picture: object) -> StoredPicture:
        if not isinstance(picture, Picture):
            raise TypeError(type(picture))
        if picture.digest not in self._pictures:
            self._pictures[picture.digest] = self._insert("pictures", picture.data)
        # Only the file's name: its folders would tell strangers about this machine.
        return StoredPicture(self._pictures[picture.digest], picture.digest, picture.file_name)

    def _insert(self, table: str, data: bytes) -> int:
        return self._database.execute(f"INSERT INTO {table} (data) VALUES (?)", (data,)).lastrowid or 0
