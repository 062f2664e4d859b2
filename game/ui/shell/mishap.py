"""After an error that nobody expected: save what can be saved, and write down what happened."""

import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.files.folders import data_folder
from game.model.message import HexfireError
from game.ui.shell.screen import Screen
from game.words import say, tr


def account_of(error: Exception, screens: Sequence[Screen]) -> str:
    """Rescue every screen's work, and return what to tell the user. Standard error gets it too."""
    lines = [tr("app.unexpected", cause=f"{type(error).__name__}: {error}"[:300])]
    for screen in reversed(screens):
        try:
            if (path := screen.rescue()) is not None:
                lines.append(tr("app.rescued", path=str(path)))
        except Exception as second:
            cause = say(second.message) if isinstance(second, HexfireError) else str(second)
            lines.append(tr("app.not_rescued", cause=cause[:300]))
    details = "".join(traceback.format_exception(error))
    if (log := _write_down(details)) is not None:
        lines.append(tr("app.details_in", path=str(log)))
    with suppress(OSError, UnicodeError):
        print(details, *lines, sep="\n", file=sys.stderr)
    return "\n\n".join(lines)


def _write_down(details: str) -> Path | None:
    path = data_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{details}\n")
    except OSError:
        return None
    return path
