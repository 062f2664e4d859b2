"""The fields of a Universal VTT file, in its own squares. An odd or oversized one is left out, and reported."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple, TypeVar

from game.files.converting import converted
from game.files.formats.toml.values import Value
from game.files.importers.foreign import MOST_ELEMENTS, Node, from_base64, points_of_each, truth
from game.files.importers.result import Report
from game.files.importers.walls.lines import Spot
from game.files.text import excerpt
from game.model import limits
from game.model.message import HexfireError, Message, msg
from game.model.picture import Picture

T = TypeVar("T")

_FAULTS_SHOWN = 10
_FILE_NAME = re.compile(r"(?!\s*data:).{1,2000}\.[a-z0-9]{2,5}(?:\?.{0,2000})?\s*", re.IGNORECASE)


class Portal(NamedTuple):
    ends: tuple[Spot, Spot]
    closed: bool


class Fields:
    def __init__(self, root: Node, report: Report) -> None:
        self.root = root
        self._report = report
        self._faults = 0
        self._segments_left = limits.SEGMENTS

    def note(self, error: HexfireError, outcome: str = "import.odd_field", place: str = "") -> None:
        """`outcome` is the key of the words for what is done instead."""
        self._faults += 1
        cause = error.message.values["cause"] if error.message.key == "files.in_file" else error.message
        if self._faults <= _FAULTS_SHOWN:
            self._report.left_out.append(
                msg(outcome, cause=msg("files.in_entry", entry=place, cause=cause) if place else cause)
            )

    def finish(self) -> None:
        self._report.dropped("import.more_odd_fields", max(0, self._faults - _FAULTS_SHOWN))

    @contextmanager
    def sparing(self, outcome: str = "import.odd_field", place: str = "") -> Iterator[None]:
        """A refusal within it is noted, and ends only the block."""
        try:
            yield
        except HexfireError as error:
            self.note(error, outcome, place)

    def _tried(self, read: Callable[[Value], T], value: Value) -> T | None:
        with self.sparing():
            return read(value)
        return None

    def _items(self, key: str) -> list[Value]:
        items = self._tried(lambda value: value.items(MOST_ELEMENTS), self.root[key]) if key in self.root else None
        return items or []

    def _within_limit(self, key: str, segments: int) -> bool:
        if segments > self._segments_left:
            self._too_many(key, limits.SEGMENTS, msg("import.segments"))
            return False
        self._segments_left -= segments
        return True

    def _too_many(self, key: str, most: int, what: Message) -> None:
        self.note(HexfireError(msg("import.too_many", most=most, what=what)), place=key)

    def runs(self, key: str) -> list[list[Spot]]:
        """A bad point costs the segments that end at it."""
        lines = self._items(key)
        if not self._within_limit(key, sum(max(1, len(line.raw) - 1) for line in lines if isinstance(line.raw, list))):
            return []
        try:
            return points_of_each(lines, limits.SEGMENTS + 1)
        except HexfireError:
            return [run for line in lines for run in self._sound_runs(line)]

    def _sound_runs(self, line: Value) -> list[list[Spot]]:
        points = self._tried(lambda value: value.items(limits.SEGMENTS + 1), line) or []
        spots = [self._tried(lambda value: Node(value).point(), point) for point in points]
        return [list(filter(None, run)) for sound, run in groupby(spots, bool) if sound]

    def portals(self) -> list[Portal]:
        items = self._items("portals")
        items = items if self._within_limit("portals", len(items)) else []
        return list(filter(None, (self._tried(self._portal, item) for item in items)))

    def _portal(self, value: Value) -> Portal:
        portal, closed = Node(value), True
        ends = self._ends(portal)
        if "closed" in portal:
            with self.sparing("import.taken_as_closed"):
                state = portal["closed"]
                leaves = state.items(limits.SEGMENTS) if isinstance(state.raw, list) and state.raw else [state]
                closed = any(map(truth, leaves))
        return Portal(ends, closed)

    def _ends(self, portal: Node) -> tuple[Spot, Spot]:
        try:
            ends = [Node(end).point() for end in portal["bounds"].items(limits.SEGMENTS)]
            if len(ends) != 2:
                portal["bounds"].refuse(msg("import.two_ends"))
        except HexfireError as error:
            if "position" not in portal or "rotation" not in portal:
                raise
            (x, y), angle = portal.child("position").point(), portal.number("rotation")
            dx, dy = math.cos(angle) / 2, math.sin(angle) / 2
            self.note(error, "import.placed_by_middle")
            return (x - dx, y - dy), (x + dx, y + dy)
        return ends[0], ends[1]

    def lights(self) -> list[tuple[Spot, float]]:
        """Each one's place and range."""

        def light(value: Value) -> tuple[Spot, float]:
            return Node(value).child("position").point(), Node(value).number("range")

        items = self._items("lights")
        self._report.dropped("import.lights_past_limit", max(0, len(items) - limits.LAMPS))
        return list(filter(None, (self._tried(light, item) for item in items[: limits.LAMPS])))

    def origin(self) -> Spot:
        resolution = self.root["resolution"].raw if "resolution" in self.root else None
        if isinstance(resolution, dict) and "map_origin" in self.root.child("resolution"):
            with self.sparing():
                return self.root.child("resolution").child("map_origin").point()
        return 0.0, 0.0

    def ambient_level(self) -> float:
        """From 0 to 1. The colour is AARRGGBB."""
        if "environment" in self.root:
            with self.sparing():
                environment = self.root.child("environment")
                colour = environment.text("ambient_light").strip().removeprefix("#") or "ffffff"
                if not re.fullmatch(r"(?:[0-9a-fA-F]{2}){3,4}", colour):
                    environment["ambient_light"].expected(msg("import.a_colour"))
                return max(bytes.fromhex(colour[-6:])) / 255
        return 1.0

    def picture(self) -> Picture | None:
        """A picture that is only named is not opened: the name is a path in another program's folders."""
        text = self.root["image"].raw if "image" in self.root else ""
        if isinstance(text, str) and not text.strip():
            self._report.left_out.append(msg("import.no_picture"))
        elif isinstance(text, str) and _FILE_NAME.fullmatch(text):
            self._report.left_out.append(msg("import.named_picture", name=excerpt(text, 200)))
        else:
            with self.sparing("import.lost_picture"):
                data = from_base64(self.root["image"])
                try:
                    return converted(data, "image")
                except HexfireError as error:
                    self.root.refuse(error.message)
        return None
