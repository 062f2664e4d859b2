"""What the menu shows of each map. It is made on a thread, and the picture is kept on disk."""

import hashlib
import io
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

import msgspec
import pygame

from game.draw.picture import png_bytes, thumbnail
from game.engine.start import new_fight
from game.files.atomic import write_atomically
from game.files.folders import cache_folder
from game.files.formats.maps import read_map
from game.grid.hexes import Grid
from game.knowledge.view import gm_view
from game.model.message import HexfireError, Message
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.ui.shell.base import Shell
from game.words import Language, language

THUMBNAIL_SIZE = (960, 540)


@dataclass(frozen=True)
class MapPreview:
    name: str
    description: str = ""
    grid: Grid | None = None
    tokens: int = 0
    picture: pygame.Surface | None = None
    trouble: Message | None = None


def picture_of(scenario: Scenario, rules: Ruleset) -> pygame.Surface:
    """Of a ship, the middle deck: all of them, one under another, would be too small to make out."""
    decks = len(scenario.board.decks)
    view = gm_view(new_fight(scenario, rules, fog=False, lenient=True))
    return thumbnail(view, THUMBNAIL_SIZE, decks // 2 if decks else None)


@lru_cache(maxsize=16)
def resized(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, size)


def preview_of(path: Path, rules: Ruleset) -> MapPreview:
    try:
        scenario = read_map(path, rules)
        picture = _kept_picture(path, scenario, rules)
    except HexfireError as error:
        return MapPreview(path.stem, trouble=error.message)
    return MapPreview(scenario.name, scenario.description, scenario.board.grid, len(scenario.tokens), picture)


def _kept_picture(path: Path, scenario: Scenario, rules: Ruleset) -> pygame.Surface:
    """One file for each map, named by all that the picture depends on."""
    owner = _digest(ascii(str(path)))
    content = _digest((scenario, THUMBNAIL_SIZE, rules.walls, rules.terrain, language(), version("hexfire")))
    file = cache_folder() / "thumbnails" / f"{owner}-{content}.png"
    with suppress(OSError, pygame.error):
        picture = pygame.Surface(THUMBNAIL_SIZE, depth=32)
        picture.blit(pygame.image.load(io.BytesIO(file.read_bytes())))
        return picture
    picture = picture_of(scenario, rules)
    # Without a cache the menu is only slower.
    with suppress(OSError, HexfireError):
        for stale in file.parent.glob(f"{owner}-*.png"):
            stale.unlink()
        write_atomically(file, png_bytes(picture))
    return picture


def _digest(content: object) -> str:
    packed = msgspec.msgpack.encode(content, enc_hook=lambda picture: picture.digest, order="deterministic")
    return hashlib.sha256(packed).hexdigest()[:16]


class Previews:
    """The maps' previews, made one at a time, for the cards that are in sight."""

    def __init__(self, app: Shell) -> None:
        self.app = app
        self._made: dict[Path, MapPreview] = {}
        self._fresh: set[tuple[Path, Language, Ruleset]] = set()
        self._busy = False

    def refresh(self) -> None:
        """Make the previews again, as the files may have changed. The old ones show until then."""
        self._fresh.clear()

    def get(self, path: Path) -> MapPreview:
        wanted = path, language(), self.app.rules
        if wanted not in self._fresh and not self._busy and self.app.makes_previews:
            self._fresh = {made for made in self._fresh if made[0] != path} | {wanted}
            self._busy, rules = True, self.app.rules
            self.app.workers.start(lambda: preview_of(path, rules), lambda made: self._keep(path, made), self._fail)
        return self._made.get(path) or MapPreview(path.stem)

    def _keep(self, path: Path, preview: MapPreview) -> None:
        self._made[path], self._busy = preview, False

    def _fail(self, error: Exception) -> None:
        self._busy = False
        raise error
