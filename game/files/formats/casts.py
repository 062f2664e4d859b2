"""Cast libraries: the bundled one, and the user's own over it."""

from functools import cache
from pathlib import Path

from game.bundled import ASSETS
from game.files.collector import collector_paused
from game.files.folders import data_folder
from game.files.formats.references import Album, Shelf, any_picture, by_name
from game.files.formats.token_writer import character_pairs, gear_pairs, weapon_pairs
from game.files.formats.tokens import CHARACTER_KEYS, read_character, read_gear, read_weapon, refuse_twins
from game.files.formats.toml.layout import Section
from game.files.formats.toml.values import TomlFile
from game.files.formats.writing import Draft
from game.files.text import read_text
from game.model import limits
from game.model.token import Cast

FORMAT = 1
_NOBODY = Cast()


@cache
def bundled_cast() -> Cast:
    return read_cast(ASSETS / "cast.toml")


def user_cast_path() -> Path:
    return data_folder() / "cast" / "cast.toml"


def user_cast() -> Cast:
    path = user_cast_path()
    return read_cast(path, bundled_cast()) if path.is_file() else _NOBODY


def full_cast() -> Cast:
    return _merged(bundled_cast(), user_cast())


def save_user_cast(cast: Cast) -> None:
    user_cast()  # Refuses a library that is damaged or from a newer version, rather than write over it.
    write_cast(user_cast_path(), cast)


def _merged(under: Cast, over: Cast) -> Cast:
    return Cast(
        tuple(by_name(under.weapons + over.weapons).values()),
        tuple(by_name(under.gear + over.gear).values()),
        tuple(by_name(under.characters + over.characters).values()),
    )


def read_cast(path: Path, base: Cast = _NOBODY) -> Cast:
    """Weapons and gear may take from `base`; characters also from the file's own weapons and gear."""
    return _parse(path, read_text(path), base, Album(path.parent, any_picture))


@collector_paused()
def _parse(path: Path, text: str, base: Cast, album: Album) -> Cast:
    top = TomlFile(path, text).table(Cast.__struct_fields__, FORMAT)
    listed = {key: top.items(key, limits.CAST_ENTRIES) for key in Cast.__struct_fields__}
    shelf = Shelf(lambda: base)
    weapons = tuple(read_weapon(value, shelf) for value in listed["weapons"])
    gear = tuple(read_gear(value, shelf) for value in listed["gear"])
    shelf = Shelf(lambda: _merged(base, Cast(weapons, gear)))
    characters = tuple(read_character(value.table(CHARACTER_KEYS), shelf, album) for value in listed["characters"])
    cast = Cast(weapons, gear, characters)
    for key, values in listed.items():
        refuse_twins(values, [entry.name for entry in getattr(cast, key)])
    return cast


def write_cast(path: Path, cast: Cast) -> None:
    draft = Draft(path)
    sections = [
        Section("", {"format": FORMAT}),
        *(Section("weapons", weapon_pairs(weapon), repeated=True) for weapon in cast.weapons),
        *(Section("gear", gear_pairs(gear), repeated=True) for gear in cast.gear),
        *(Section("characters", character_pairs(token, draft), repeated=True) for token in cast.characters),
    ]
    draft.write(sections, lambda text, album: _parse(path, text, _NOBODY, album))
