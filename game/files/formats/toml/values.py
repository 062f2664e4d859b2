"""A file's values, each knowing its place, so that whatever is wrong with one can be pointed at."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NoReturn, TypeVar, cast

from game.files.formats.toml.outline import Place, line_of
from game.files.formats.toml.syntax import mend, parse
from game.files.text import excerpt, fold, nearest, tidy
from game.model import limits
from game.model.limits import Bounds
from game.model.message import HexfireError, Message, msg

Word = TypeVar("Word", bound=str)

_OTHER_SPELLINGS = {"armor": "armour", "armure": "armour", "habilete": "habilite"}
_FLAGS = {
    "true": True,
    "yes": True,
    "vrai": True,
    "oui": True,
    "false": False,
    "no": False,
    "faux": False,
    "non": False,
}
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def spelling(key: str) -> str:
    folded = fold(key)
    return _OTHER_SPELLINGS.get(folded, folded)


def unknown(word: str, choices: Collection[str], key: bool = False) -> Message:
    cause = msg("files.unknown_key", word=excerpt(word)) if key else msg("files.unknown_word", word=excerpt(word))
    if guess := nearest(word, choices):
        return msg("files.did_you_mean", cause=cause, guess=guess)
    return msg("files.choose_among", cause=cause, choices=tuple(choices)[:30]) if choices else cause


class TomlFile:
    def __init__(self, path: Path, text: str, headings: Mapping[str, str] | None = None) -> None:
        """`headings` tells under which heading some keys belong, "" being the top, for when one has strayed."""
        self.path = path
        self.headings = {spelling(key): heading for key, heading in (headings or {}).items()}
        self.text = mend(text)
        self.data = parse(path, self.text, text)

    def table(self, keys: tuple[str, ...], newest_format: int) -> "Table":
        """The format is looked at first, as a newer one may well have keys that we do not know."""
        root = Value(self.data, (), self)
        for key, value in root.pairs(len(self.data)):
            if fold(key) == "format" and value.whole(Bounds(1, 10**9)) > newest_format:
                value.refuse(msg("files.newer_format", found=excerpt(str(value.raw)), known=newest_format))
        return root.table(("format", *keys))

    def error(self, place: Place, cause: Message) -> HexfireError:
        if not place:
            return HexfireError(msg("files.in_file", file=str(self.path), cause=cause))
        cause = msg("files.in_entry", entry=self._describe(place), cause=cause)
        line = line_of(self.text, place)
        if line is None:
            return HexfireError(msg("files.in_file", file=str(self.path), cause=cause))
        return HexfireError(msg("files.at_line", file=str(self.path), line=line, cause=cause))

    def _describe(self, place: Place) -> str:
        """Such as `tokens 2 (Ada) > weapons 1 > range`."""
        parts: list[str] = []
        value = self.data
        for step in place:
            value = value[step]  # type: ignore[index]
            if isinstance(step, str):
                parts.append(excerpt(step))
                continue
            parts[-1] += f" {step + 1}"
            if isinstance(value, dict) and isinstance(name := value.get("name"), str) and name:
                parts[-1] += f" ({excerpt(name)})"
        return " > ".join(parts)


class Value:
    __slots__ = ("document", "place", "raw")

    def __init__(self, raw: object, place: Place, document: TomlFile) -> None:
        self.raw = raw
        self.place = place
        self.document = document

    def refuse(self, cause: Message) -> NoReturn:
        raise self.document.error(self.place, cause)

    def expected(self, what: Message) -> NoReturn:
        if isinstance(self.raw, list | dict):
            found = "[…]" if isinstance(self.raw, list) else "{…}"
        elif isinstance(self.raw, int) and self.raw.bit_length() > 64:
            found = "…"
        else:
            found = str(self.raw).lower() if isinstance(self.raw, bool) else excerpt(str(self.raw))
        self.refuse(msg("files.expected", what=what, found=found))

    def number(self) -> float:
        raw = self.raw
        if isinstance(raw, str):
            text = tidy(raw).replace("−", "-")
            if re.fullmatch(r"[+-]?[0-9]*,[0-9]+", text):
                self.refuse(msg("files.decimal_comma"))
            raw = float(text) if _NUMBER.fullmatch(text) else None
        if isinstance(raw, bool) or not isinstance(raw, int | float) or not -math.inf < raw < math.inf:
            self.expected(msg("files.a_number"))
        return raw

    def whole(self, bounds: Bounds) -> int:
        number = self.number()
        if number != int(number) or int(number) not in bounds:
            self.expected(msg("files.a_whole_number", least=bounds.least, most=bounds.most))
        return int(number)

    def flag(self) -> bool:
        flag = _FLAGS.get(fold(self.raw)) if isinstance(self.raw, str) else self.raw
        if not isinstance(flag, bool):
            self.expected(msg("files.a_flag"))
        return flag

    def text(self, most: int = limits.TEXT_LENGTH) -> str:
        if isinstance(self.raw, int) and not isinstance(self.raw, bool) and self.raw.bit_length() < 64:
            return str(self.raw)
        if not isinstance(self.raw, str):
            self.expected(msg("files.a_text"))
        if len(self.raw) > most:
            self.refuse(msg("files.too_long", most=most))
        if _CONTROL.search(self.raw):
            self.refuse(msg("files.control_character"))
        return self.raw

    def name(self, may_be_empty: bool = False) -> str:
        name = tidy(self.text(limits.NAME_LENGTH))
        if not name and not may_be_empty:
            self.refuse(msg("files.empty_name"))
        return name

    def word(self, choices: Collection[Word]) -> Word:
        if isinstance(self.raw, str) and self.raw in choices:
            return cast(Word, self.raw)
        typed = self.name()
        for choice in choices:
            if fold(choice) == fold(typed):
                return choice
        self.refuse(unknown(typed, choices))

    def items(self, most: int) -> list["Value"]:
        """One value by itself stands for a list of one."""
        if not isinstance(self.raw, list):
            return [self]
        if len(self.raw) > most:
            self.refuse(msg("files.too_many", most=most))
        return [Value(raw, (*self.place, index), self.document) for index, raw in enumerate(self.raw)]

    def pairs(self, most: int) -> Iterator[tuple[str, "Value"]]:
        """For a table whose keys are the author's own."""
        if not isinstance(self.raw, dict):
            self.expected(msg("files.a_table"))
        if len(self.raw) > most:
            self.refuse(msg("files.too_many", most=most))
        seen = set()
        for key, raw in self.raw.items():
            value = Value(raw, (*self.place, key), self.document)
            if spelling(key) in seen:
                value.refuse(msg("files.given_twice"))
            seen.add(spelling(key))
            yield key, value

    def table(self, keys: tuple[str, ...]) -> "Table":
        known = _by_spelling(keys)
        values = {}
        for key, value in self.pairs(limits.CAST_ENTRIES):
            if spelling(key) not in known:
                value.refuse(self._stray(key) or unknown(key, keys, key=True))
            values[known[spelling(key)]] = value
        return Table(self, values)

    def _stray(self, key: str) -> Message | None:
        heading = self.document.headings.get(spelling(key))
        if heading is None:
            return None
        return msg("files.belongs_under", heading=heading) if heading else msg("files.belongs_on_top")


@cache
def _by_spelling(keys: Iterable[str]) -> dict[str, str]:
    return {spelling(key): key for key in keys}


class Table:
    """Values by the right spelling of their keys. Indexing refuses a missing key."""

    __slots__ = ("values", "whole")

    def __init__(self, whole: Value, values: dict[str, Value]) -> None:
        self.whole = whole
        self.values = values

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __getitem__(self, key: str) -> Value:
        if key not in self.values:
            self.whole.refuse(msg("files.missing_key", key=key))
        return self.values[key]

    def flag(self, key: str, default: bool = False) -> bool:
        return self[key].flag() if key in self else default

    def items(self, key: str, most: int) -> list[Value]:
        return self[key].items(most) if key in self else []
