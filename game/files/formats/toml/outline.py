"""Where each value stands in a valid TOML text, and the comments that go with it. The parser tells neither."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import tomli

Place = tuple[str | int, ...]

STRING = r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?\'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\''''
_PIECE = re.compile(rf"{STRING}|#[^\n]*+|\n{{3,}}+|[\n\[\]{{}}=,]|[^\s\[\]{{}}=,#\"']++")


class ListComment(NamedTuple):
    """A comment between the items of a list."""

    item: int
    beside: bool  # or else above it
    text: str


class _Reached(Exception):
    """The place that was looked for has its line, so the rest of the text need not be read."""


def line_of(text: str, place: Place) -> int | None:
    """The line of that value, or else of the nearest that holds it. Read from its heading on, as a file may be long."""
    start = 0
    index = place[1] if len(place) > 1 and isinstance(place[1], int) else None
    name = re.escape(str(place[0]))
    heading = rf"\[\[?[ \t]*+(?:{name}|\"{name}\"|'{name}')[ \t]*+\]"
    headings = (match for match in re.finditer(rf"(?m)^[ \t]*+({heading})|{STRING}|#[^\n]*+", text) if match[1])
    if found := next(islice(headings, index or 0, None), None):
        start, place = found.start(), place if index is None else (place[0], 0, *place[2:])
    lines = Outline(text[start:], until=place).lines
    line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), None)
    return line and line + text.count("\n", 0, start)


class Outline:
    """A comment inside an inline table or an inner list counts as standing above the key that holds it."""

    def __init__(self, text: str, until: Place | None = None) -> None:
        self.lines: dict[Place, int] = {}
        self.above: dict[Place, list[str]] = {}
        self.beside: dict[Place, str] = {}
        self.within: dict[Place, list[ListComment]] = {}
        self.closing: list[str] = []  # comments after the last key
        self._line = 1
        self._counts: dict[Place, int] = {}
        self._pieces = self._split(text)
        self._until = until
        with suppress(_Reached):
            self._read()

    def _note(self, place: Place) -> None:
        self.lines.setdefault(place, self._line)
        if place == self._until:
            raise _Reached

    def _split(self, text: str) -> Iterator[str]:
        for match in _PIECE.finditer(text):
            # However many empty lines follow one another, they say no more than one does.
            yield from ("\n", "\n") if match[0].startswith("\n\n") else (match[0],)
            self._line += match[0].count("\n")

    def _read(self) -> None:
        table: Place = ()
        on_this_line: Place | None = None
        previous = ""
        for piece in self._pieces:
            if piece == "\n":
                if previous == "\n" and self.closing and self.closing[-1]:
                    self.closing.append("")  # an empty line sets a comment apart from what follows
                on_this_line = None
            elif not piece.startswith("#"):
                above, self.closing = self.closing, []
                if piece == "[":
                    on_this_line = table = self._header()
                else:
                    on_this_line = self._pair(table, piece, above, outermost=True)
                if above:
                    self.above[on_this_line] = above
            elif on_this_line is None:
                self.closing.append(piece.rstrip())
            else:
                self.beside[on_this_line] = piece.rstrip()
            previous = piece

    def _header(self) -> Place:
        first = next(self._pieces)
        repeated = first == "["
        *outer, last = self._key(next(self._pieces) if repeated else first, "]")
        place: Place = ()
        for name in outer:
            place = (*place, name)
            self._note(place)
            if place in self._counts:
                place = (*place, self._counts[place] - 1)
        place = (*place, last)
        if repeated:
            next(self._pieces)
            self._note(place)
            self._counts[place] = self._counts.get(place, 0) + 1
            place = (*place, self._counts[place] - 1)
        self._note(place)
        return place

    def _key(self, first: str, end: str) -> list[str]:
        text = first + "".join(iter(self._pieces.__next__, end))
        if plain := re.fullmatch(r'([\w-]+)|"([\w -]+)"', text):
            return [plain[1] or plain[2]]
        names = []
        nested = tomli.loads(f"{text} = 0")
        while nested:
            ((name, nested),) = nested.items()
            names.append(name)
        return names

    def _pair(self, table: Place, first: str, comments: list[str], outermost: bool = False) -> Place:
        place = (*table, *self._key(first, "="))
        self._value(place, next(self._pieces), comments, outermost)
        return place

    def _value(self, place: Place, first: str, comments: list[str], outermost: bool = False) -> None:
        self._note(place)
        if first not in ("[", "{"):
            return
        index, last, last_line = 0, -1, 0
        for piece in self._pieces:
            if piece in ("]", "}"):
                return
            if piece.startswith("#") and outermost and first == "[":
                beside = last_line == self._line
                self.within.setdefault(place, []).append(
                    ListComment(last if beside else last + 1, beside, piece.rstrip())
                )
            elif piece.startswith("#"):
                comments.append(piece.rstrip())
            elif piece in (",", "\n"):
                index += piece == ","
            elif first == "{":
                self._pair(place, piece, comments)
            else:
                self._value((*place, index), piece, comments)
                last, last_line = index, self._line
