"""Showing a file in the user's browser."""

import webbrowser
from contextlib import suppress
from pathlib import Path

from game.system import is_windows


def address_of(path: Path) -> str:
    """Windows finds no file at an address whose accents are percent-encoded, as a user's name may be."""
    return str(path.resolve()) if is_windows() else path.resolve().as_uri()


def browse(path: Path) -> bool:
    """Whether a browser started. Call it on a thread: some do not return until they are closed."""
    with suppress(webbrowser.Error, OSError):
        return webbrowser.open(address_of(path))
    return False
