"""Errors that name a file, and the cause when the system refuses it."""

import errno
import os
from pathlib import Path

from game.model.message import HexfireError, Message, msg
from game.system import is_windows

_CAUSES = {
    errno.ENOENT: msg("files.no_such_file"),
    errno.EACCES: msg("files.not_allowed"),
    errno.EPERM: msg("files.not_allowed"),
    errno.EROFS: msg("files.read_only"),
    errno.ENOSPC: msg("files.disk_full"),
    errno.EDQUOT: msg("files.disk_full"),
    errno.EISDIR: msg("files.is_folder"),
    errno.ENOTDIR: msg("files.not_folder"),
    errno.EEXIST: msg("files.not_folder"),
    errno.ENAMETOOLONG: msg("files.name_too_long"),
}


def refusal(path: Path | str, cause: Message) -> HexfireError:
    return HexfireError(msg("files.in_file", file=str(path), cause=cause))


def failure(path: Path, error: OSError | ValueError, writing: bool = False) -> HexfireError:
    """A ValueError is how Python refuses a path that holds a null character."""
    number, words = (error.errno, error.strerror) if isinstance(error, OSError) else (None, None)
    cause = _CAUSES.get(number or 0) or msg("files.system_says", words=words or str(error))
    if number == errno.EACCES and _may_be_held(path):
        cause = msg("files.in_use")
    return HexfireError(msg("files.cannot_write" if writing else "files.cannot_read", file=str(path), cause=cause))


def _may_be_held(path: Path) -> bool:
    """Windows denies access in the same words to a read-only file, and to one that another program has open."""
    return is_windows() and os.path.isfile(path) and os.access(path, os.W_OK)  # noqa: PTH113 (never raises)
