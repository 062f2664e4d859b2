"""Showing a file in the user's browser."""

import webbrowser
from contextlib import suppress
from pathlib import Path


def browse(path: Path) -> bool:
    """Whether a browser started. Call it on a thread: some do not return until they are closed."""
    with suppress(webbrowser.Error, OSError):
        return webbrowser.open(path.resolve().as_uri())
    return False
