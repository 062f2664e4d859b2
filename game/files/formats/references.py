"""What a map or a cast names outside itself: pictures, and entries of a cast."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from game.files.formats.toml.values import Value
from game.files.pictures import lies_outside, named_file, read_picture
from game.files.text import excerpt, fold, nearest
from game.model import limits
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.token import GEAR_TRAITS, Cast, Gear, Token, Weapon

Entry = TypeVar("Entry", Weapon, Gear, Token)
Consent = Callable[[str], bool]  # whether the picture at this real path, outside the folder, may be read


def by_name(entries: Iterable[Entry]) -> dict[str, Entry]:
    return {fold(entry.name): entry for entry in entries}


class Shelf:
    """A cast to take from, read only when first needed: a damaged library stops no map that does without it."""

    def __init__(self, load: Callable[[], Cast]) -> None:
        self._load = load

    @cached_property
    def _cast(self) -> Cast:
        return self._load()

    @cached_property
    def _weapons(self) -> dict[str, Weapon]:
        return by_name(self._cast.weapons)

    @cached_property
    def _gear(self) -> dict[str, Gear]:
        return by_name(self._cast.gear) | _PLAIN_GEAR

    @cached_property
    def _characters(self) -> dict[str, Token]:
        return by_name(self._cast.characters)

    def weapon(self, name: Value) -> Weapon:
        return _take(name, self._weapons)

    def gear(self, name: Value) -> Gear:
        return _PLAIN_GEAR.get(fold(name.name())) or _take(name, self._gear)

    def character(self, name: Value) -> Token:
        return _take(name, self._characters)


# A trait's name alone is gear with that trait, whatever the library holds.
_PLAIN_GEAR = by_name(Gear(trait, frozenset({trait})) for trait in GEAR_TRAITS)


def _take(value: Value, entries: Mapping[str, Entry]) -> Entry:
    name = value.name()
    if fold(name) in entries:
        return entries[fold(name)]
    cause = msg("files.not_in_cast", word=excerpt(name))
    guess = nearest(name, [entry.name for entry in entries.values()])
    value.refuse(msg("files.did_you_mean", cause=cause, guess=guess) if guess else cause)


def no_picture(path: str) -> bool:
    return False


def any_picture(path: str) -> bool:
    return True


class Album:
    """The pictures that one file names, each read once. One that cannot or may not be read is absent."""

    def __init__(self, folder: Path, consent: Consent = no_picture, known: Mapping[str, Picture] | None = None) -> None:
        self._folder = folder
        self._consent = consent
        self._pictures = dict(known or {})
        self._size = 0

    def picture(self, value: Value) -> Picture:
        name = value.text().strip().replace("\\", "/")
        if name not in self._pictures:
            try:
                self._pictures[name] = self._read(name)
            except HexfireError as error:
                self._pictures[name] = Picture(b"", name, fault=error.message)
            self._size += len(self._pictures[name].data)
            if self._size > limits.UNPACKED_BYTES:
                value.refuse(msg("files.pictures_too_large", most=limits.UNPACKED_BYTES // 2**20))
        return self._pictures[name]

    def _read(self, name: str) -> Picture:
        path = named_file(self._folder, name)
        source = os.path.realpath(path)
        outside = lies_outside(self._folder, source)
        withheld = outside and os.path.lexists(source) and not self._consent(source)
        return Picture(b"" if withheld else read_picture(path).data, name, source=source, outside=outside)
