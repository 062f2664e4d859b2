"""Writing a TOML file with its pictures beside it, once sure that it will open again."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

from game.files.atomic import write_atomically
from game.files.folders import free_path, slug
from game.files.formats.references import Album
from game.files.formats.toml.comments import carry_comments
from game.files.formats.toml.layout import Section, lay_out
from game.files.pictures import named_file, picture_suffix
from game.files.text import read_bytes, read_text
from game.model import limits
from game.model.message import HexfireError, msg
from game.model.picture import Picture


class Draft:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._names: dict[Picture, str] = {}
        self._to_copy: dict[str, Picture] = {}

    def picture_name(self, picture: Picture) -> str:
        """The relative path where the picture lies, or will. No other file is ever written over."""
        if picture not in self._names:
            self._names[picture] = self._place(picture)
        return self._names[picture]

    def _place(self, picture: Picture) -> str:
        if picture.absent:
            return picture.name
        given = PureWindowsPath(picture.name)
        if picture.name and not given.anchor and self._lies_at(given.as_posix(), picture):
            return given.as_posix()
        stem, suffix = slug(given.stem or self._path.stem), picture_suffix(picture.data) or ".png"
        unique = f"{stem}-{picture.digest[:8]}"
        for name in (stem + suffix, unique + suffix, free_path(self._path.parent, unique, suffix).name):
            if self._lies_at(name, picture):
                return name
            if name not in self._to_copy and not os.path.lexists(self._path.parent / name):
                break
        self._to_copy[name] = picture
        return name

    def _lies_at(self, name: str, picture: Picture) -> bool:
        try:
            path = named_file(self._path.parent, name)
            # Its own file may have been repainted since it was read, and must not give way to a copy of the old one.
            is_its_file = os.path.realpath(path) == picture.source and os.path.isfile(path)  # noqa: PTH113 (never raises)
            return is_its_file or read_bytes(path, len(picture.data)) == picture.data
        except HexfireError:
            return False

    def write(
        self, sections: Sequence[Section], reread: Callable[[str, Album], object], comments_from: Path | None = None
    ) -> None:
        carry_comments(_former_text(comments_from or self._path), sections)
        text = lay_out(sections)
        data = text.encode(errors="replace")
        try:
            if len(data) > limits.TEXT_BYTES:
                raise HexfireError(msg("files.too_large", most=limits.TEXT_BYTES // 2**20))
            reread(text, Album(self._path.parent, known={name: picture for picture, name in self._names.items()}))
        except HexfireError as error:
            raise HexfireError(msg("files.not_written", cause=error.message)) from error
        copied = []
        try:
            for name, picture in self._to_copy.items():
                write_atomically(self._path.parent / name, picture.data)
                copied.append(self._path.parent / name)
            write_atomically(self._path, data)
        except HexfireError:
            for path in copied:
                path.unlink(missing_ok=True)
            raise


def _former_text(path: Path) -> str:
    try:
        return read_text(path)
    except HexfireError:
        return ""
