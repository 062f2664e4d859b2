"""A zip that holds a map and its pictures. It is read in memory: no name inside it ever becomes a path."""

import io
import posixpath
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from game.editing.pictures import unmoored
from game.files.errors import refusal
from game.files.formats.maps import parse_map
from game.files.formats.references import Album
from game.files.formats.warnings import pictures_of
from game.files.importers.result import Report
from game.files.pictures import picture_from
from game.files.text import decode, excerpt, shown_name
from game.model import limits
from game.model.message import msg
from game.model.picture import Picture
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_bundle(source: Path, data: bytes, rules: Ruleset, report: Report) -> Scenario:
    archive = _Archive(source, data)
    name = shown_name(archive.map.filename)
    path = source / excerpt(posixpath.basename(name))
    scenario = parse_map(path, decode(archive.unpacked(archive.map, limits.TEXT_BYTES), path), rules, archive)
    faults = {picture.name: picture.fault for picture in pictures_of(scenario)}
    report.left_out += filter(None, faults.values())
    return unmoored(scenario)


def _spelling(name: str) -> str:
    return posixpath.normpath(shown_name(name).replace("\\", "/")).casefold()


class _Archive(Album):
    def __init__(self, source: Path, data: bytes) -> None:
        super().__init__(source)
        try:
            self._zip = ZipFile(io.BytesIO(data))
        except Exception as error:  # zipfile raises many types on damaged files.
            raise refusal(source, msg("export.zip_damaged")) from error
        self._members = {_spelling(member.filename): member for member in self._zip.infolist()}
        # A Mac adds a hidden twin of each file.
        maps = [name for name in self._members if name.endswith(".toml") and posixpath.basename(name)[0] != "."]
        if not maps and source.suffix.lower() != ".zip":  # an office document, say
            raise refusal(source, msg("import.unknown_format"))
        if len(maps) != 1:
            raise refusal(source, msg("export.zip_many", count=len(maps)) if maps else msg("export.zip_no_map"))
        self.map, self._inside = self._members[maps[0]], posixpath.dirname(maps[0])

    def unpacked(self, member: ZipInfo, most: int) -> bytes:
        if member.file_size > most:
            raise refusal(self._folder / excerpt(member.filename), msg("files.too_large", most=most // 2**20))
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except Exception as error:
            raise refusal(self._folder, msg("export.zip_damaged")) from error

    def _read(self, name: str) -> Picture:
        member = self._members.get(_spelling(posixpath.join(self._inside, name)))
        if member is None:
            raise refusal(excerpt(name), msg("export.zip_lacks"))
        return picture_from(self.unpacked(member, limits.PICTURE_BYTES), name)
