"""The files that a Tiled map names: tilesets, templates and pictures. No other is opened, and each only once."""

import os
from pathlib import Path

from game.files.converting import converted
from game.files.formats.toml.values import Value
from game.files.importers.bounds import Budget, budget
from game.files.importers.foreign import Node, parse_json, parse_xml
from game.files.importers.tiled.tmx import from_tmx
from game.files.pictures import lies_outside, named_file, picture_size
from game.files.text import excerpt, read_bytes, read_text
from game.model import limits
from game.model.message import HexfireError, Message, msg
from game.model.picture import Picture

_MOST_FILES = 10_000


def _missing(kind: str, name: Value, path: Path) -> Message:
    return msg(f"import.missing_{kind}", name=excerpt(name.text(), 200), path=excerpt(os.path.normpath(path), 400))


class Sources:
    def __init__(self) -> None:
        self._paths: dict[tuple[Path, str], Path] = {}
        self._documents: dict[Path, Node] = {}
        self._pictures: dict[Path, Picture] = {}
        self.missing: dict[Path, Message] = {}  # pictures
        self._names = budget(_MOST_FILES, "import.files")
        self._text = Budget(limits.TEXT_BYTES, msg("import.tilesets_too_large", most=limits.TEXT_BYTES // 2**20))
        self._bytes = Budget(
            limits.UNPACKED_BYTES, msg("files.pictures_too_large", most=limits.UNPACKED_BYTES // 2**20)
        )
        self._pixels = Budget(limits.PIXELS, msg("import.too_many_pixels", most=limits.PIXELS // 10**6))

    def document(self, name: Value, kind: str) -> Node:
        """A tileset or a template, as XML or JSON."""
        path = self._find(name)
        if not os.path.lexists(path):
            name.refuse(_missing(kind, name, path))
        if path not in self._documents:
            text = read_text(path)
            self._text.spend(len(text))
            if not text.lstrip().startswith(("<", "{")):
                name.refuse(msg(f"import.not_{kind}", name=excerpt(name.text(), 200)))
            is_xml = text.lstrip().startswith("<")
            self._documents[path] = from_tmx(path, parse_xml(path, text)) if is_xml else parse_json(path, text)
        if self._documents[path].text("type", kind).strip().lower() != kind:
            name.refuse(msg(f"import.not_{kind}", name=excerpt(name.text(), 200)))
        return self._documents[path]

    def picture(self, name: Value) -> Picture | None:
        """None if it is missing: the map can do without its look."""
        path = self._find(name)
        if not os.path.lexists(path):
            self.missing.setdefault(path, _missing("picture", name, path))
            return None
        if path not in self._pictures:
            data = converted(read_bytes(path, limits.PICTURE_BYTES), str(path)).data
            picture = self._pictures[path] = Picture(data, str(path), source=os.path.realpath(path))
            width, height = picture_size(picture)
            self._bytes.spend(len(picture.data))
            self._pixels.spend(width * height)
        return self._pictures[path]

    def pictures_outside(self, folder: Path) -> list[str]:
        """The real paths of those read so far."""
        sources = dict.fromkeys(picture.source for picture in self._pictures.values())
        return [source for source in sources if lies_outside(folder, source)]

    def _find(self, name: Value) -> Path:
        """Relative to the file that holds the name."""
        key = name.document.path.parent, name.text()
        if key not in self._paths:
            self._names.spend(1)
            try:
                path = named_file(*key)
            except HexfireError as error:
                name.refuse(error.message)
            self._paths[key] = path
        return self._paths[key]
