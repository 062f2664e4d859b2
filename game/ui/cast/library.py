"""The user's cast over the bundled one, as three lists to change. Every change is written at once."""

from typing import Literal, TypeVar

from msgspec.structs import replace

from game.files.formats.casts import bundled_cast, full_cast, save_user_cast, user_cast
from game.files.text import fold
from game.model.token import Cast, Gear, Token, Weapon
from game.words import named

Section = Literal["characters", "weapons", "gear"]
Origin = Literal["bundled", "changed", "own"]
Entry = Token | Weapon | Gear
E = TypeVar("E", bound=Entry)


def section_of(entry: Entry) -> Section:
    return "characters" if isinstance(entry, Token) else "weapons" if isinstance(entry, Weapon) else "gear"


def by_shown_name(entries: tuple[E, ...], search: str = "") -> list[E]:
    found = [entry for entry in entries if fold(search) in fold(named(entry.name))]
    return sorted(found, key=lambda entry: fold(named(entry.name)))


def _names(cast: Cast, section: Section) -> set[str]:
    return {fold(entry.name) for entry in getattr(cast, section)}


class Library:
    def __init__(self) -> None:
        self._read()

    def _read(self) -> None:
        self.cast, user = full_cast(), user_cast()
        sections: tuple[Section, ...] = ("characters", "weapons", "gear")
        self._own = {section: _names(user, section) for section in sections}
        self._bundled = {section: _names(bundled_cast(), section) for section in sections}

    def entries(self, section: Section) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] = getattr(self.cast, section)
        return entries

    def names(self, section: Section, but: Entry | None = None) -> list[str]:
        """Those that another entry may not take. A bundled name is taken in the user's language too."""
        others = [entry.name for entry in self.entries(section) if entry is not but]
        return others + [named(name) for name in others]

    def origin(self, entry: Entry) -> Origin:
        section, name = section_of(entry), fold(entry.name)
        if name not in self._own[section]:
            return "bundled"
        return "changed" if name in self._bundled[section] else "own"

    def put(self, entry: Entry, instead_of: Entry | None = None) -> None:
        self._write(section_of(entry), {entry.name, (instead_of or entry).name}, (entry,))

    def remove(self, entry: Entry) -> None:
        """A bundled entry that the user had changed comes back as it was."""
        self._write(section_of(entry), {entry.name}, ())

    def _write(self, section: Section, gone: set[str], added: tuple[Entry, ...]) -> None:
        # Read anew, as another window may have added to it.
        user, folded = user_cast(), {fold(name) for name in gone}
        kept = tuple(entry for entry in getattr(user, section) if fold(entry.name) not in folded)
        save_user_cast(replace(user, **{section: kept + added}))
        self._read()
