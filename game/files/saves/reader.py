"""Reading a save back: typed data only, each part checked once and then shared by all the steps that have it."""

import re
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
import zstandard
from msgspec.structs import fields, replace

from game.engine.commands import Command
from game.files.pictures import picture_from
from game.files.saves.checks import Inspector, check_values
from game.files.saves.errors import Damage, Excess, require
from game.files.saves.origin import Progress, Rows, part_digest, unwatched
from game.files.saves.schema import BRANCHES, PART_BYTES, Count, StoredLine, StoredPicture, StoredStep
from game.model import limits
from game.model.campaign import ONE_MAP, Campaign, Entry, Site
from game.model.dice import Dice
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.props import NO_PROPS, Drawing, Props
from game.model.token import Token
from game.session.history import Session, Step
from game.session.partly_read import PartlyRead

T = TypeVar("T")

_Played = tuple[Command | None, tuple[Event, ...], tuple[Event, ...]]
_ACTION: Any = _Played
# Stored as lists of part ids: what each holds, its name in an error, and how long it may be.
_LISTS: dict[Any, tuple[type, str, int]] = {
    tuple[Token, ...]: (Token, "tokens", limits.TOKENS),
    tuple[Drawing, ...]: (Drawing, "drawings", limits.DRAWINGS),
    tuple[Site, ...]: (Site, "sites", limits.CAMPAIGN_MAPS),
    tuple[Entry, ...]: (Entry, "journal", limits.SAVED_ACTIONS),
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
        self._picture_ids: dict[str, int] = {}
        self._inspectors: defaultdict[int, Inspector] = defaultdict(Inspector)  # one for each map

    def line(self, line_id: int) -> StoredLine:
        return self._decode(self._unpack("lines", line_id), StoredLine)

    def line_ids(self) -> list[int]:
        """The newest first."""
        rows = self._database.execute("SELECT id FROM lines ORDER BY id DESC LIMIT ?", (MOST_LINES,))
        return [row[0] for row in rows]

    def session(self, line_id: int, progress: Progress = unwatched) -> Session:
        return Session(*self.rows(line_id, progress).game)

    def rows(self, line_id: int, progress: Progress = unwatched) -> Rows:
        line = self.line(line_id)
        _check_length(line)
        self._check_declared_size()
        history = self.history(line, lambda share: progress(_HISTORY_SHARE * share))
        return self._rows(line, history, 0, progress)

    def last_rows(self, line_id: int, progress: Progress, complain: Callable[[Damage], HexfireError]) -> Rows:
        """Reads only the stay in play. The database must stay open for the rest. `complain` words its faults."""
        line = self.line(line_id)
        _check_length(line)
        require(line.earlier <= line.position and line.earlier + line.later <= line.tip, "position")
        history = list(islice(self.ancestry(line.tip), line.later))[::-1]
        require(history and len(history) == line.later, "parent")
        rows = self._rows(line, history, line.earlier, progress)
        earlier, unread = _EarlierSteps(self, history[0][1].parent, line.earlier, complain), range(line.earlier)
        return replace(
            rows,
            steps=PartlyRead(unread, earlier.step, rows.steps),
            step_ids=PartlyRead(unread, earlier.id, rows.step_ids),
        )

    def _rows(self, line: StoredLine, history: list[tuple[int, StoredStep]], first: int, progress: Progress) -> Rows:
        steps: list[Step] = []
        for _, stored in history:
            progress(_HISTORY_SHARE + (1 - _HISTORY_SHARE) * len(steps) / len(history))
            steps.append(self.step(stored, first + len(steps)))
        require(line.position < first + len(steps), "position")
        step_ids = [step_id for step_id, _ in history]
        return Rows(line, steps, step_ids, self._part_ids, self._picture_ids, *self.props(line))

    def step(self, stored: StoredStep, position: int) -> Step:
        action = self.action(stored)
        check_values(action)
        step = Step(self.fight(stored), *action, self.campaign(stored), stored.day)
        self._inspectors[step.campaign.here].check(step, position)
        require(position or step.command is None, "command")
        return step

    def props(self, line: StoredLine) -> tuple[Props, dict[int, Props]]:
        """The first map's, and the others'."""
        require(len(line.later_props) <= limits.CAMPAIGN_MAPS, "props")
        parts = line.later_props | {0: line.props}
        props = {place: self._part(part_id, Props) if part_id else NO_PROPS for place, part_id in parts.items()}
        check_values(props)
        return props.pop(0), props

    def history(self, line: StoredLine, progress: Progress = unwatched) -> list[tuple[int, StoredStep]]:
        """Its steps from the first, each with its id, and neither decoded nor checked."""
        _check_length(line)
        steps = []
        for step_id, stored in self.ancestry(line.tip):
            progress(1 - step_id / max(1, line.tip))
            steps.append((step_id, stored))
        return steps[::-1]

    def first_step(self) -> StoredStep:
        return self._decode(self._unpack("steps", 1), StoredStep)

    def beginning(self) -> tuple[str, int]:
        """The first map's name and the seed of its dice, which is drawn anew for every game."""
        ids = self._decode(self._unpack("parts", self.first_step().fight), dict[str, Count])
        require({"name", "dice"} <= ids.keys(), "Fight")
        return self._part(ids["name"], str), self._part(ids["dice"], Dice).seed

    def action(self, stored: StoredStep) -> _Played:
        action: _Played = self._decode(stored.action, _ACTION)
        return action

    def fight(self, stored: StoredStep) -> Fight:
        fight: Fight = self._part(stored.fight, Fight)
        return fight

    def campaign(self, stored: StoredStep) -> Campaign:
        return self._part(stored.campaign, Campaign) if stored.campaign else ONE_MAP

    def check_sums(self) -> None:
        """Of every step and part, with none decoded."""
        for table in ("steps", "parts"):
            for (row_id,) in self._database.execute(f"SELECT id FROM {table}").fetchall():
                self._unpack(table, row_id)

    def _check_declared_size(self) -> None:
        """From the rows' headers, before any is unpacked. A damaged row is left for whoever needs it to find."""
        total = 0
        with suppress(sqlite3.Error, zstandard.ZstdError, TypeError):
            for (start,) in self._database.execute(_HEADERS):
                size = zstandard.frame_content_size(start)
                total += size if 0 < size <= PART_BYTES else 0
                if total > limits.UNPACKED_BYTES:
                    raise Excess(msg("saves.unpacks_too_large", most=limits.UNPACKED_BYTES // 2**20))

    def ancestry(self, step_id: int) -> Iterator[tuple[int, StoredStep]]:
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
            self._picture_ids[self._pictures[stored.id].digest] = stored.id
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


class _EarlierSteps:
    """The first `count` steps of a line, each read when first asked for, by the window or by a writer's thread."""

    def __init__(
        self, reader: SaveReader, last_id: int, count: int, complain: Callable[[Damage], HexfireError]
    ) -> None:
        self._reader, self._complain = reader, complain
        self._next = count - 1, last_id  # the position and the id of the latest that is not yet found
        self._found: dict[int, tuple[int, StoredStep]] = {}
        self._steps: dict[int, Step] = {}
        self._lock = threading.Lock()

    def id(self, position: int) -> int:
        with self._reading():
            return self._find(position)[0]

    def step(self, position: int) -> Step:
        if position not in self._steps:
            with self._reading():
                self._steps.setdefault(position, self._reader.step(self._find(position)[1], position))
        return self._steps[position]

    def _find(self, position: int) -> tuple[int, StoredStep]:
        while position not in self._found:
            place, step_id = self._next
            found = next(self._reader.ancestry(step_id))
            require(found[1].parent < step_id and bool(found[1].parent) == bool(place), "parent")
            self._found[place], self._next = found, (place - 1, found[1].parent)
        return self._found[position]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except Damage as damage:
            raise self._complain(damage) from damage
        except sqlite3.Error as error:
            raise self._complain(Damage(msg("saves.cut_or_garbled"))) from error
