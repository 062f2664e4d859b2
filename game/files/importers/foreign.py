"""Another tool's JSON or XML: parsed within bounds, then read key by key with the place of any fault named."""

import binascii
import json
import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, NoReturn
from xml.etree import ElementTree

from game.files.errors import refusal
from game.files.formats.toml.outline import Place
from game.files.formats.toml.values import TomlFile, Value, spelling
from game.files.text import excerpt
from game.model import limits
from game.model.limits import Bounds
from game.model.message import HexfireError, Message, msg

MOST_ELEMENTS = 1_000_000
MOST_VALUES = 6_000_000
FARTHEST = 10**7  # pixels or squares


class _Foreign(TomlFile):
    """Its faults are placed by their keys alone, as these files are often one long line."""

    def __init__(self, path: Path, data: dict[str, object]) -> None:
        self.path = path
        self.data = data

    def error(self, place: Place, cause: Message) -> HexfireError:
        return refusal(self.path, msg("files.in_entry", entry=self._describe(place), cause=cause) if place else cause)


class Node:
    """A table whose unknown keys are passed over, as other tools add their own. A null counts as absent."""

    __slots__ = ("_keys", "_raw", "value")

    def __init__(self, value: Value) -> None:
        if not isinstance(value.raw, dict):
            value.expected(msg("files.a_table"))
        self.value = value
        self._raw = value.raw
        self._keys = {spelling(key): key for key, raw in value.raw.items() if raw is not None}

    @classmethod
    def root(cls, path: Path, data: dict[str, object]) -> "Node":
        return cls(Value(data, (), _Foreign(path, data)))

    @property
    def folder(self) -> Path:
        return self.value.document.path.parent

    def __contains__(self, key: str) -> bool:
        return spelling(key) in self._keys

    def __getitem__(self, key: str) -> Value:
        written = self._keys.get(spelling(key))
        if written is None:
            self.refuse(msg("files.missing_key", key=key))
        return Value(self._raw[written], (*self.value.place, written), self.value.document)

    def refuse(self, cause: Message) -> NoReturn:
        self.value.refuse(cause)

    def child(self, key: str) -> "Node":
        return Node(self[key])

    def children(self, key: str, most: int) -> list["Node"]:
        return [Node(item) for item in self[key].items(most)] if key in self else []

    def number(self, key: str, default: float | None = None) -> float:
        return default if default is not None and key not in self else real(self[key])

    def whole(self, key: str, bounds: Bounds, default: int | None = None) -> int:
        return default if default is not None and key not in self else self[key].whole(bounds)

    def text(self, key: str, default: str = "") -> str:
        return self[key].text() if key in self else default

    def flag(self, key: str, default: bool = False) -> bool:
        return truth(self[key]) if key in self else default

    def point(self) -> tuple[float, float]:
        return self.number("x"), self.number("y")


def points_of(line: Value, most: int) -> list[tuple[float, float]]:
    clean = _clean_points(line.raw) if isinstance(line.raw, list) and len(line.raw) <= most else None
    return clean or [Node(point).point() for point in line.items(most)]


def points_of_each(lines: Sequence[Value], most: int) -> list[list[tuple[float, float]]]:
    """`points_of` for many lines, at one go if they are all clean."""
    lists = [line.raw for line in lines if type(line.raw) is list and len(line.raw) <= most]
    if len(lists) == len(lines) and (points := _clean_points(chain.from_iterable(lists))):
        return [points[start:stop] for start, stop in pairwise(accumulate(map(len, lists), initial=0))]
    return [points_of(line, most) for line in lines]


def _clean_points(raw: Iterable[Any]) -> list[tuple[float, float]] | None:
    """Clean points, by the thousand, skip the work of knowing their place. None if any is not."""
    try:
        written = list(chain.from_iterable(map(itemgetter("x", "y"), raw)))
        numbers = list(map(float, written))
    except (TypeError, KeyError, ValueError, OverflowError):
        return None
    if bool in set(map(type, written)) or math.isnan(sum(numbers)) or max(map(abs, numbers), default=0) > FARTHEST:
        return None
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def real(value: Value) -> float:
    """Programs write exponents, such as 7.1e-15, which people do not."""
    number = None
    if isinstance(value.raw, str):
        with suppress(ValueError):
            number = float(value.raw)
    number = value.number() if number is None else number
    if not -FARTHEST <= number <= FARTHEST:
        value.expected(msg("import.a_number_within", most=FARTHEST))
    return float(number)


def truth(value: Value) -> bool:
    raw = value.raw.strip() if isinstance(value.raw, str) else value.raw
    return raw in (1, "1") if raw in (0, 1, "0", "1") else value.flag()


def from_base64(value: Value) -> bytes:
    if not isinstance(value.raw, str):
        value.expected(msg("files.a_text"))
    text = "".join(re.sub(r"\A\s*data:[^,]{0,100},", "", value.raw).split()).rstrip("=")
    try:
        return binascii.a2b_base64(text + "=" * (-len(text) % 4), strict_mode=True)
    except ValueError:
        value.refuse(msg("import.bad_base64"))


def parse_json(path: Path, text: str) -> Node:
    _check_size(path, text.count("{") + text.count("["), text.count(","))

    def table(pairs: list[tuple[str, object]]) -> dict[str, object]:
        result = dict(pairs)
        if len(result) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    raise refusal(path, msg("files.in_entry", entry=excerpt(key), cause=msg("files.given_twice")))
                seen.add(key)
        return result

    # Half of a surrogate pair can be written in JSON, but neither shown nor saved.
    if "\\u" in text:
        text = re.sub(
            r"(\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..)|\\u[dD][89a-fA-F]..", lambda m: m[1] or "\ufffd", text
        )
    try:
        data = json.loads(text, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        raise refusal(path, msg("import.bad_json", line=error.lineno, column=error.colno)) from error
    except RecursionError as error:
        raise refusal(path, msg("files.too_deep", most=limits.NESTING)) from error
    except ValueError as error:
        raise refusal(path, msg("files.endless_number")) from error
    if not isinstance(data, dict):
        raise refusal(path, msg("import.unknown_format"))
    return Node.root(path, data)


def parse_xml(path: Path, text: str) -> ElementTree.Element:
    # Declarations are how a small file swells or names another. Tiled writes none.
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise refusal(path, msg("import.xml_entities"))
    _check_size(path, text.count("<"), text.count("="))
    try:
        # Given text rather than bytes, the parser ignores the declared encoding, which re-saving leaves stale.
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        line, column = error.position
        raise refusal(path, msg("import.bad_xml", line=line, column=column + 1)) from error


def _check_size(path: Path, elements: int, values: int) -> None:
    for count, most, what in ((elements, MOST_ELEMENTS, "import.elements"), (values, MOST_VALUES, "import.values")):
        if count > most:
            raise refusal(path, msg("import.too_many", most=most, what=msg(what)))
