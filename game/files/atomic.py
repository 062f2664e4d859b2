"""Writing a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.files.errors import failure
from game.files.folders import check_name
from game.model.message import HexfireError, msg


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if all goes well."""
    check_name(path)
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
