"""Writing a file whole or not at all, and naming the cause when the system refuses."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.model.message import HexfireError, Message, msg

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
    return HexfireError(msg("files.cannot_write" if writing else "files.cannot_read", file=str(path), cause=cause))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if all goes well."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            cause = msg("files.is_folder") if target.is_dir() else msg("files.not_plain_file")
            raise HexfireError(msg("files.cannot_write", file=str(path), cause=cause))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        target.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise failure(path, error, writing=True) from error
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise failure(path, error, writing=True) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
