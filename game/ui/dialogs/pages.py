"""Taking a picture from a file, and asking which page where it has several."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from game.draw.pen import surface_of
from game.draw.pixels import decoded
from game.files.converting import page_count, read_any_picture
from game.files.pictures import picture_suffix
from game.files.text import read_bytes
from game.model import limits
from game.model.message import HexfireError
from game.model.picture import Picture
from game.ui.dialogs.maps import draw_preview
from game.ui.dialogs.previews import MapPreview
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import tr

_PREVIEW_PIXELS = 1_500_000

Page = tuple[int, Picture, Surface | None]


def take_picture(app: Shell, path: Path, then: Callable[[Picture], object]) -> None:
    """`then` is called at once, or when the file is converted, or never if the user cancels."""
    data = read_bytes(path, limits.PICTURE_BYTES)
    reading = tr("menu.importing", name=path.name)
    if picture_suffix(data):
        then(read_any_picture(path))
    elif (count := page_count(data, str(path))) == 1:
        app.work(partial(read_any_picture, path), then, title=reading)
    else:
        app.work(
            partial(_page, path, 1), lambda page: app.open(PageDialog(app, path, count, page, then)), title=reading
        )


def _page(path: Path, number: int) -> Page:
    picture = read_any_picture(path, number)
    image = decoded(picture, _PREVIEW_PIXELS)
    return number, picture, surface_of(image) if image else None


class PageDialog(Dialog):
    size = (760, 640)

    def __init__(self, app: Shell, path: Path, count: int, first: Page, then: Callable[[Picture], object]) -> None:
        self.app, self.path, self.count, self.then = app, path, count, then
        self.wanted, self._shown, self._busy = 1, first, False

    def title(self) -> str:
        return tr("import.which_page", name=self.path.name)

    def draw(self, ui: Ui, rect: Rect) -> None:
        number, picture, preview = self._shown
        if self.footer(ui, rect, tr("import.take_page"), tr("menu.import_wait") if number != self.wanted else ""):
            self.app.conclude(self, lambda: self.then(picture))
        self.wanted = ui.stepper("page.number", ui.cut_left(self.footer_rest, 130), self.wanted, 1, self.count)
        ui.label(self.footer_rest, tr("import.of_pages", count=self.count), colour=theme.MUTED)
        draw_preview(ui, rect, MapPreview("", picture=preview))
        if self.wanted != number and not self._busy:
            self._busy = True
            self.app.work(partial(_page, self.path, self.wanted), self._show, self._fail)

    def _show(self, page: Page) -> None:
        self._shown, self._busy = page, False

    def _fail(self, error: HexfireError) -> None:
        self.wanted, self._busy = self._shown[0], False
        self.app.show_error(error)
