"""Parsing megabytes of TOML quickly. A large file is mostly plain `[[entries]]`, whose values are JSON as well.

Each run of them is decoded as JSON, and leaves one stand-in entry of as many lines. tomllib reads all the rest,
and so remains the only judge of what is wrong with a text.
"""

import json
import re
import tomllib
from itertools import chain
from typing import Any, NamedTuple

from game.files.formats.toml.outline import STRING, Outline, Place

Entry = dict[str, Any]

# Texts and comments may hold what looks like an entry. A text left open runs to the end: no stand-in must close it.
PASSED_OVER = rf"""'{{3}}(?![\s\S]*?'{{3}})[\s\S]*+|{STRING}|#[^\n]*+|"[^\n]*+"""

_LONGEST_RUN = 250  # entries: one that is not JSON after all sends its whole run to tomllib
_MARK = "\udfff"  # begins the key of a stand-in; no file can hold it, not even as an escape

_KEY = r"[A-Za-z0-9_-]++"
_SCALAR = r'(?:"[^"\\\x00-\x1f\x7f]*+"|[-0-9.]++|true|false)'
# A text in a list holds no sign that the rewriting into JSON looks for.
_INNER_TEXT = r'"[^"\\\]=\x00-\x1f\x7f]*+"'
_ITEMS = rf"[-0-9., \t\n]++|{_INNER_TEXT}"
_LIST = rf"\[(?:{_ITEMS})*+\]"
_TABLE = rf"\{{(?:[ ,]++|{_KEY} *+= *+(?:{_INNER_TEXT}|[-0-9.]++|true|false|{_LIST}))*+\}}"
_VALUE = rf"\[(?:{_LIST}|{_ITEMS}|{_TABLE})*+\]|{_SCALAR}|{_TABLE}"
_END = r"(?:\n++|[ \t]*+(?:#[^\x00-\x08\n-\x1f\x7f]*+)?(?:\n|\Z))++[ \t]*+"
_BODY = rf"{_END}(?:{_KEY}[ \t]*+=[ \t]*+(?:{_VALUE}){_END})++(?=\[|\Z)"
_RUNS = re.compile(
    rf'^(?P<header>\[\[(?:[a-z_]++|"[a-z_]++")\]\]){_BODY}(?:(?P=header){_BODY}){{0,{_LONGEST_RUN - 1}}}+'
    rf"|{PASSED_OVER}",
    re.MULTILINE,
)
_STATEMENT = re.compile(rf"(?:({_KEY})[ \t]*+=[ \t]*+({_VALUE})|\[\[[^\]]++\]\])(?:\s++|#.*+)*+")
_LAST_COMMA = re.compile(r'(?<=[0-9"\]}])\s*+,\s*+\]')
_INNER_KEY = re.compile(rf"(?<=[{{, ])({_KEY}) *+=")


class _Run(NamedTuple):
    start: int
    end: int
    entries: list[Entry]


class Shortened:
    """A text with its runs of plain entries decoded. `rest` is what they leave, each line where it was."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._runs: list[_Run] = []
        self.rest = text if _MARK in text else _RUNS.sub(self._lifted, text)
        # For each list at the top, what tomllib found in it: a run, or None for any other item.
        self._found: dict[str, list[_Run | None]] = {}

    def load(self) -> dict[str, Any]:
        """What tomllib would make of the whole text, or raise."""
        data = tomllib.loads(self.rest)
        if not self._runs or self._put_back(data):
            return data
        self.rest, self._found = self._text, {}
        return tomllib.loads(self._text)

    def line_of(self, place: Place) -> int | None:
        """The line of that value, or else of the nearest that holds it. Once loaded."""
        text, lines_above = self.rest, 0
        if len(place) > 1 and isinstance(index := place[1], int):
            for number, run in enumerate(self._found.get(str(place[0]), ())):
                if index < (count := len(run.entries) if run else 1):
                    place = (place[0], index if run else number, *place[2:])
                    if run:
                        text, lines_above = self._text[run.start : run.end], self._text.count("\n", 0, run.start)
                    break
                index -= count
        line = Outline(text, until=place).line_of(place)
        return line and lines_above + line

    def _lifted(self, match: re.Match[str]) -> str:
        if not match["header"] or match[0].count("\n") < 2 or not (entries := _entries(match[0])):
            return match[0]
        self._runs.append(_Run(*match.span(), entries))
        return stand_in(match["header"], f"{_MARK}{len(self._runs) - 1}", match[0])

    def _put_back(self, data: dict[str, Any]) -> bool:
        """False if a later heading, such as [tokens.skills], has added to a stand-in."""
        for name, listed in data.items():
            if not isinstance(listed, list):
                continue
            runs = [self._run_of(item) for item in listed]
            if any(run and len(item) > 1 for run, item in zip(runs, listed, strict=True)):
                return False
            self._found[name] = runs
            parts = (run.entries if run else [item] for run, item in zip(runs, listed, strict=True))
            data[name] = list(chain.from_iterable(parts))
        return True

    def _run_of(self, item: object) -> _Run | None:
        key = next(iter(item), "") if isinstance(item, dict) else ""
        return self._runs[int(key[1:])] if key.startswith(_MARK) else None


def stand_in(header: str, key: str, entries: str) -> str:
    """One entry of as many lines. They are put in a text, which tomllib passes over at one stroke."""
    lines = "\n" * (entries.count("\n") - 2)
    return f"{header}\n'{key}' = '''{lines}'''\n" if entries.count("\n") > 1 else entries


def _entries(run: str) -> list[Entry]:
    """Empty if the run is not what it seemed."""
    keys, texts = zip(*_STATEMENT.findall(run), strict=True)
    if "{" in run or ",\n" in run or ",]" in run or ", ]" in run:
        texts = tuple(map(_as_json, texts))
    try:
        values = iter(json.loads(f"[{','.join(filter(None, texts))}]", object_pairs_hook=_table))
    except ValueError:
        return []
    entries: list[Entry] = []
    for key in keys:
        if not key:
            entries.append(entry := {})
        elif key in entry:
            return []
        else:
            entry[key] = next(values)
    return entries


def _as_json(value: str) -> str:
    if not value.startswith(("[", "{")):
        return value
    value = _LAST_COMMA.sub("]", value)
    return _INNER_KEY.sub(lambda key: f'"{key[1]}":', value) if "=" in value else value


def _table(pairs: list[tuple[str, object]]) -> Entry:
    if len(table := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return table
