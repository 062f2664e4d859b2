"""The user's cast over the bundled one, as three lists to change. Every change is written at once."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, TypeVar

from msgspec.structs import asdict, replace

from game.files.formats.casts import bundled_cast, full_cast, save_user_cast, user_cast, user_cast_path
from game.files.text import fold
from game.model import limits
from game.model.token import Cast, Gear, Token, Weapon
from game.rules.numbering import numbered
from game.words import named

Section = Literal["characters", "weapons", "gear"]
Origin = Literal["bundled", "changed", "own"]
Entry = Token | Weapon | Gear
E = TypeVar("E", bound=Entry)

_ROOM_FOR_A_NUMBER = 6
# Fields that only make sense together, so that a change to one is a change to both.
_PAIRS = ({"weapons", "in_hand"}, {"force_vitale", "full_force_vitale"})


def section_of(entry: Entry) -> Section:
    return "characters" if isinstance(entry, Token) else "weapons" if isinstance(entry, Weapon) else "gear"


def by_shown_name(entries: tuple[E, ...], search: str = "") -> list[E]:
    found = [entry for entry in entries if fold(search) in fold(named(entry.name))]
    return sorted(found, key=lambda entry: fold(named(entry.name)))


def _names(cast: Cast, section: Section) -> set[str]:
    return {fold(entry.name) for entry in getattr(cast, section)}


def _changed_fields(before: Entry, after: Entry) -> set[str]:
    changed = {name for name, value in asdict(after).items() if value != getattr(before, name)}
    return changed.union(*(pair for pair in _PAIRS if pair & changed))


def _stamp() -> tuple[int, int] | None:
    with suppress(OSError):
        status = user_cast_path().stat()
        return status.st_mtime_ns, status.st_size
    return None


class Library:
    """The file may be changed meanwhile, by hand or in another window, so it is read anew before each change."""

    def __init__(self) -> None:
        self._read()

    def refresh(self) -> None:
        """Follow the file. If it is damaged, this raises once, and the lists stay as they were."""
        if _stamp() != self._stamp:
            self._read()

    def _read(self) -> None:
        self._stamp = _stamp()
        self.cast, user = full_cast(), user_cast()
        sections: tuple[Section, ...] = ("characters", "weapons", "gear")
        self._own = {section: _names(user, section) for section in sections}
        self._bundled = {section: _names(bundled_cast(), section) for section in sections}

    def entries(self, section: Section) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] = getattr(self.cast, section)
        return entries

    def own_first(self, entries: Iterable[E]) -> list[E]:
        """The user's own, then the bundled ones that they changed, then the rest."""
        return sorted(entries, key=lambda entry: ("own", "changed", "bundled").index(self.origin(entry)))

    def names(self, section: Section, but: Entry | None = None) -> list[str]:
        """Those that another entry may not take. A bundled name is taken in the user's language too."""
        others = [entry.name for entry in self.entries(section) if entry is not but]
        return others + [named(name) for name in others]

    def origin(self, entry: Entry) -> Origin:
        section, name = section_of(entry), fold(entry.name)
        if name not in self._own[section]:
            return "bundled"
        return "changed" if name in self._bundled[section] else "own"

    def free_name(self, entry: Entry) -> str:
        stem = named(entry.name)[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
        return numbered(stem, self.names(section_of(entry)))

    def clashes(self, entry: Entry, instead_of: Entry | None) -> bool:
        """Whether `put` would undo something that was done elsewhere since `instead_of` was read."""
        self._read()
        if (instead_of is None or fold(instead_of.name) != fold(entry.name)) and self._namesake(entry):
            return True
        if instead_of is None or (now := self._namesake(instead_of)) is None:
            return False
        return bool(_changed_fields(instead_of, entry) & _changed_fields(instead_of, now) & _changed_fields(now, entry))

    def put(self, entry: Entry, instead_of: Entry | None = None) -> None:
        """Only the fields that differ from `instead_of` are written."""
        self._read()
        if instead_of is not None and (now := self._namesake(instead_of)) is not None:
            entry = replace(now, **{name: getattr(entry, name) for name in _changed_fields(instead_of, entry)})
        self._write(section_of(entry), {entry.name, (instead_of or entry).name}, (entry,))

    def remove(self, entry: Entry) -> None:
        """A bundled entry that the user had changed comes back as it was."""
        self._write(section_of(entry), {entry.name}, ())

    def _namesake(self, entry: Entry) -> Entry | None:
        return next((other for other in self.entries(section_of(entry)) if fold(other.name) == fold(entry.name)), None)

    def _write(self, section: Section, gone: set[str], added: tuple[Entry, ...]) -> None:
        """`added` takes the place of the first that is gone, since the order may be the user's own."""
        user, folded = user_cast(), {fold(name) for name in gone}
        entries = getattr(user, section)
        place = next((place for place, entry in enumerate(entries) if fold(entry.name) in folded), len(entries))
        after = tuple(entry for entry in entries[place:] if fold(entry.name) not in folded)
        save_user_cast(replace(user, **{section: entries[:place] + added + after}))
        self._read()
