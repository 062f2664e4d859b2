"""Where the user's own files go. HEXFIRE_HOME moves them all to one folder."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path, PureWindowsPath

import platformdirs

from game.files.text import fold
from game.model.message import HexfireError, msg
from game.system import is_windows

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")
_BARRED_ON_WINDOWS = re.compile(r'[<>:"|?*]')


def _folder(usual: Callable[..., Path], inside_home: str = "") -> Path:
    home = os.environ.get("HEXFIRE_HOME")
    return Path(home).expanduser() / inside_home if home else usual("hexfire", appauthor=False)


def data_folder() -> Path:
    return _folder(platformdirs.user_data_path)


def config_folder() -> Path:
    return _folder(platformdirs.user_config_path)


def cache_folder() -> Path:
    return _folder(platformdirs.user_cache_path, "cache")


def maps_folder() -> Path:
    return data_folder() / "maps"


def saves_folder() -> Path:
    return data_folder() / "saves"


def autosaves_folder() -> Path:
    return data_folder() / "autosaves"


def recovery_folder() -> Path:
    return data_folder() / "recovery"


def slug(name: str) -> str:
    """A file name that every system accepts, and that cannot lead out of its folder."""
    stem = re.sub(r"\W+", "-", fold(name))[:50].strip("-") or "hexfire"
    return f"{stem}-1" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def check_name(path: Path) -> None:
    """Windows would take a colon for a drive or for a hidden part of another file, and a name like AUX for a device."""
    if not is_windows():
        return
    spelt = PureWindowsPath(path)
    for part in spelt.parts[bool(spelt.root) :]:
        stem = part.partition(".")[0].strip()
        if sign := _BARRED_ON_WINDOWS.search(part):
            cause = msg("files.barred_sign", sign=sign[0])
        elif _RESERVED_ON_WINDOWS.fullmatch(stem.lower()):
            cause = msg("files.reserved_name", name=stem)
        else:
            continue
        raise HexfireError(msg("files.cannot_write", file=str(path), cause=cause))


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def files_in(folder: Path, suffix: str) -> list[Path]:
    """By name; none if the folder is missing or closed to us."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == suffix and path.is_file()]
    except OSError:
        return []
    return sorted((path for path in found if not path.name.startswith(".")), key=lambda path: fold(path.name))
