"""Reading a save back: typed data only, each part checked once and then shared by all the steps that have it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import msgspec
import zstandard
from msgspec.structs import fields

from game.engine.commands import Command
from game.files.pictures import picture_from
from game.files.saves.checks import Inspector, check_values
from game.files.saves.errors import Damage, Excess, require
from game.files.saves.origin import Progress, Rows, part_digest, unwatched
from game.files.saves.schema import BRANCHES, PART_BYTES, Count, StoredLine, StoredPicture, StoredStep
from game.model import limits
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.props import NO_PROPS, Drawing, Props
from game.model.token import Token
from game.session.history import Session, Step

T = TypeVar("T")

_Played = tuple[Command | None, tuple[Event, ...], tuple[Event, ...]]
_ACTION: Any = _Played
# Stored as lists of part ids: what each holds, its name in an error, and how long it may be.
_LISTS: dict[Any, tuple[type, str, int]] = {
    tuple[Token, ...]: (Token, "tokens", limits.TOKENS),
    tuple[Drawing, ...]: (Drawing, "drawings", limits.DRAWINGS),
}
MOST_LINES = 5000
_HISTORY_SHARE = 0.1  # of the time that reading takes: finding the steps, before any is decoded
_HEADERS = "SELECT substr(data, 1, 18) FROM steps UNION ALL SELECT substr(data, 1, 18) FROM parts"
_UNKNOWN_FIELD = re.compile("Object contains unknown field `([^`]*)")


def _not_understood(field: str) -> Excess:
    return Excess(msg("saves.unknown_field", field=field[: limits.NAME_LENGTH]))


def _check_length(line: StoredLine) -> None:
    if line.tip > limits.SAVED_ACTIONS:
        raise Excess(msg("saves.too_many_actions", most=limits.SAVED_ACTIONS))


@cache
def _field_types(branch: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(branch)}


class SaveReader:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._parts: dict[tuple[int, Any], Any] = {}
        self._pictures: dict[int, Picture] = {}
        self._decoders: dict[Any, msgspec.json.Decoder[Any]] = {}
        self._decompress = zstandard.ZstdDecompressor().decompress
        self._unpacked = 0
        self._part_ids: dict[bytes, int] = {}

    def line(self, line_id: int) -> StoredLine:
        return self._decode(self._unpack("lines", line_id), StoredLine)

    def line_ids(self) -> list[int]:
        """The newest first."""
        rows = self._database.execute("SELECT id FROM lines ORDER BY id DESC LIMIT ?", (MOST_LINES,))
        return [row[0] for row in rows]

    def session(self, line_id: int, progress: Progress = unwatched) -> Session:
        rows = self.rows(line_id, progress)
        return Session([step for _, step in rows.steps], rows.line.position, rows.line.seating, rows.props)

    def rows(self, line_id: int, progress: Progress = unwatched) -> Rows:
        line = self.line(line_id)
        _check_length(line)
        self._check_declared_size()
        inspector, history = Inspector(), self.history(line, lambda share: progress(_HISTORY_SHARE * share))
        steps: list[tuple[int, Step]] = []
        for step_id, stored in history:
            progress(_HISTORY_SHARE + (1 - _HISTORY_SHARE) * len(steps) / len(history))
            action = self.action(stored)
            check_values(action)
            step = Step(self.fight(stored), *action)
            inspector.check(step)
            steps.append((step_id, step))
        require(line.position < len(steps), "position")
        require(steps[0][1].command is None, "command")
        props = self.props(line)
        pictures = {picture.digest: row_id for row_id, picture in self._pictures.items()}
        return Rows(line, tuple(steps), self._part_ids, pictures, props)

    def props(self, line: StoredLine) -> Props:
        props: Props = self._part(line.props, Props) if line.props else NO_PROPS
        check_values(props)
        return props

    def history(self, line: StoredLine, progress: Progress = unwatched) -> list[tuple[int, StoredStep]]:
        """Its steps from the first, each with its id, and neither decoded nor checked."""
        _check_length(line)
        steps = []
        for step_id, stored in self._ancestry(line.tip):
            progress(1 - step_id / max(1, line.tip))
            steps.append((step_id, stored))
        return steps[::-1]

    def first_step(self) -> StoredStep:
        return self._decode(self._unpack("steps", 1), StoredStep)

    def action(self, stored: StoredStep) -> _Played:
        action: _Played = self._decode(stored.action, _ACTION)
        return action

    def fight(self, stored: StoredStep) -> Fight:
        fight: Fight = self._part(stored.fight, Fight)
        return fight

    def _check_declared_size(self) -> None:
        """From the rows' headers, before any is unpacked. A damaged row is left for whoever needs it to find."""
        total = 0
        with suppress(sqlite3.Error, zstandard.ZstdError, TypeError):
            for (start,) in self._database.execute(_HEADERS):
                size = zstandard.frame_content_size(start)
                total += size if 0 < size <= PART_BYTES else 0
                if total > limits.UNPACKED_BYTES:
                    raise Excess(msg("saves.unpacks_too_large", most=limits.UNPACKED_BYTES // 2**20))

    def _ancestry(self, step_id: int) -> Iterator[tuple[int, StoredStep]]:
        while True:
            stored = self._decode(self._unpack("steps", step_id), StoredStep)
            yield step_id, stored
            if not stored.parent:
                return
            require(stored.parent < step_id, "parent")
            step_id = stored.parent

    def _part(self, part_id: int, kind: Any) -> Any:
        key = part_id, kind
        if key not in self._parts:
            data = self._unpack("parts", part_id)
            self._parts[key] = self._read_part(data, kind)
            self._part_ids[part_digest(data)] = part_id
        return self._parts[key]

    def _read_part(self, data: bytes, kind: Any) -> Any:
        if kind in BRANCHES:
            types = _field_types(kind)
            ids = self._decode(data, dict[str, Count])
            if unknown := ids.keys() - types.keys():
                raise _not_understood(min(unknown))
            values = {name: self._part(part_id, types[name]) for name, part_id in ids.items()}
            try:
                return kind(**values)
            except TypeError:
                raise Damage(msg("saves.inconsistent", what=kind.__name__)) from None
        if kind in _LISTS:
            (item, name, most), listed = _LISTS[kind], self._decode(data, list[Count])
            require(len(listed) <= most, name)
            return tuple(self._part(part_id, item) for part_id in listed)
        value = self._decode(data, kind)
        check_values(value)
        return value

    def _decode(self, data: bytes | msgspec.Raw, kind: type[T]) -> T:
        if kind not in self._decoders:
            self._decoders[kind] = msgspec.json.Decoder(kind, dec_hook=self._picture)
        try:
            value: T = self._decoders[kind].decode(data)
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            if unknown := _UNKNOWN_FIELD.match(str(error)):
                raise _not_understood(unknown[1]) from error
            raise Damage(msg("saves.bad_value", where=str(error)[:200])) from error
        return value

    def _picture(self, kind: type, raw: object) -> Picture:
        stored = msgspec.convert(raw, StoredPicture)
        absent = Picture(b"", stored.name[: limits.NAME_LENGTH])
        if stored.digest == absent.digest:
            return absent
        if stored.id not in self._pictures:
            data = self._row("pictures", stored.id)
            self._spend(len(data))
            try:
                self._pictures[stored.id] = picture_from(data, stored.name[: limits.NAME_LENGTH])
            except HexfireError as error:
                raise Damage(error.message) from error
        if self._pictures[stored.id].digest != stored.digest:
            raise Damage(msg("saves.bad_checksum"))
        return self._pictures[stored.id]

    def _unpack(self, table: str, row_id: int) -> bytes:
        packed = self._row(table, row_id)
        try:
            frame = zstandard.get_frame_parameters(packed)
            if not frame.has_checksum or not frame.content_size:
                raise Damage(msg("saves.bad_checksum"))
            if frame.content_size > PART_BYTES:
                raise Excess(msg("saves.unpacks_too_large", most=PART_BYTES // 2**20))
            self._spend(frame.content_size)
            return self._decompress(packed)
        except zstandard.ZstdError as error:
            raise Damage(msg("saves.bad_checksum")) from error

    def _spend(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > limits.UNPACKED_BYTES:
            raise Excess(msg("saves.unpacks_too_large", most=limits.UNPACKED_BYTES // 2**20))

    def _row(self, table: str, row_id: int) -> bytes:
        row = self._database.execute(f"SELECT data FROM {table} WHERE id = ?", (row_id,)).fetchone()
        if row is None or not isinstance(row[0], bytes):
            raise Damage(msg("saves.part_missing"))
        return row[0]
