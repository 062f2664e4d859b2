"""Standard output and error, as Windows gives them: in an old code page, or not at all."""

import errno
import io
import os
import sys
from contextlib import suppress

from game.system import is_windows


def prepare_streams() -> bool:
    """Returns whether anybody can read them: a program that was started by a double click has none."""
    heard = sys.stderr is not None
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # The code page that Windows gives a pipe has no bars and no minus sign. An old terminal may lack them too.
            in_utf8 = is_windows() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if in_utf8 else None, errors="replace")
    return heard


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument. Its errors about a file carry the file's name."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_windows() and invalid)


def drop_output() -> None:
    """Else Python complains again when it flushes the output on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show_in_a_box(text: str) -> None:
    import pygame

    with suppress(pygame.error, ValueError):
        pygame.display.message_box("Hexfire", text, message_type="error")
