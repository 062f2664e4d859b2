"""The maps that take an entry from the cast by name, and so would no longer open without it."""

from collections.abc import Iterator
from pathlib import Path

from game.files.catalogue import is_bundled, user_maps
from game.files.formats.settings import recent_maps
from game.files.formats.toml.values import TomlFile
from game.files.text import fold, read_text
from game.model.message import HexfireError


def maps_taking(section: str, name: str) -> list[Path]:
    """Among the user's maps and the recent ones. `section` is "characters", "weapons" or "gear"."""
    paths = dict.fromkeys(path.resolve() for path in user_maps() + recent_maps() if not is_bundled(path))
    return [path for path in paths if fold(name) in map(fold, _taken(path, section))]


def _taken(path: Path, section: str) -> Iterator[str]:
    try:
        tokens = _under(TomlFile(path, read_text(path)).data, "tokens")
    except HexfireError:
        return
    for entry in tokens if section == "characters" else [item for token in tokens for item in _under(token, section)]:
        yield from map(str, _under(entry, "from") if isinstance(entry, dict) else [entry])


def _under(table: object, key: str) -> list[object]:
    """The items under a key, however it is spelt."""
    values = [value for typed, value in table.items() if fold(typed) == key] if isinstance(table, dict) else []
    return [item for value in values for item in (value if isinstance(value, list) else [value])]
