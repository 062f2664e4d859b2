"""The maps that can be opened by name: the bundled ones, and the user's."""

import os
from pathlib import Path

from game.bundled import MAPS
from game.files.folders import files_in, maps_folder
from game.files.text import excerpt, fold, nearest
from game.model.message import HexfireError, msg


def tutorial_map() -> Path:
    return MAPS / "tutorial.toml"


def bundled_maps() -> list[Path]:
    return sorted(files_in(MAPS, ".toml"), key=lambda path: path.name != tutorial_map().name)


def user_maps() -> list[Path]:
    return files_in(maps_folder(), ".toml")


def is_bundled(path: Path) -> bool:
    return Path(os.path.realpath(path)).parent == MAPS


def find_map(name_or_path: str) -> Path:
    """A file of that name comes first, then a bundled map, then one of the user's."""
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if os.path.isfile(path) or len(path.parts) > 1:  # noqa: PTH113 (Path.is_file raises on a name too long)
        return path
    known = {fold(found.stem): found for found in (*user_maps(), *bundled_maps())}
    name = fold(name_or_path).removesuffix(".toml")
    if name in known:
        return known[name]
    cause = msg("files.no_such_map", word=excerpt(name_or_path))
    if guess := nearest(name, [found.stem for found in known.values()]):
        raise HexfireError(msg("files.did_you_mean", cause=cause, guess=guess))
    raise HexfireError(msg("files.choose_among", cause=cause, choices=tuple(found.stem for found in bundled_maps())))
