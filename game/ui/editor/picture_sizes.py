"""Fitting the background picture by typing its sizes."""

import math

from pygame import Rect

from game.editing.backdrop import Sizes, sized, sizes_of, slid_picture
from game.files.pictures import picture_size
from game.grid.hexes import Hex
from game.model.board import Backdrop
from game.rules.decks import with_backdrop
from game.ui.editor.bench import Bench
from game.ui.kit import Dialog, Ui, theme
from game.words import tr

_ROWS = ("count", "pitch", "origin")
_AXES = ("x", "y")


def _number(text: str) -> float | None:
    """The number typed, with a decimal point or a comma."""
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) < 1e6 else None


def _text(number: float) -> str:
    return tr("editor.number", number=round(number, 2) + 0.0)


class SizesDialog(Dialog):
    """Asks for a picture's scale, as the hexes that it spans or as the pixels of one hex. Each follows the other."""

    size = (600, 316)
    first_field = "sizes.count.x"

    def __init__(self, bench: Bench, backdrop: Backdrop) -> None:
        self.bench, self.picture = bench, backdrop.picture
        self.pixels = picture_size(self.picture)
        self._down = bench.grid.centre(Hex(0, bench.grid.band(bench.deck)[0]))[1]  # to the deck's first hex
        sizes = sizes_of(bench.board.grid, slid_picture(backdrop, (0, -self._down)), self.pixels)
        counts = [self.pixels[axis] / sizes.pitch[axis] for axis in (0, 1)]
        self.values = {"count": counts, "pitch": list(sizes.pitch), "origin": list(sizes.origin)}
        self.texts = {row: [_text(value) for value in values] for row, values in self.values.items()}

    def title(self) -> str:
        return tr("editor.sizes_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        wrong = any(self._read(row, text) is None for row in _ROWS for text in self.texts[row])
        done = self.footer(ui, rect, tr("kit.ok"), tr("editor.bad_size") if wrong else "")
        about = tr("editor.picture_pixels", width=self.pixels[0], height=self.pixels[1])
        ui.label(ui.cut_top(rect, 22), about, 13, theme.MUTED)
        heads = ui.cut_right(ui.cut_top(rect, 22, 4), 252)
        for place, key in zip(ui.columns(heads, 2), ("editor.across", "editor.down"), strict=True):
            ui.label(place, tr(key), 13, bold=True)
        for row in _ROWS:
            for axis, place in enumerate(ui.columns(ui.form_row(rect, tr(f"editor.size_{row}"), 300), 2)):
                self._field(ui, place, row, axis)
        if done:
            (x_pitch, y_pitch), (left, top) = self.values["pitch"], self.values["origin"]
            board = self.bench.board
            backdrop = sized(board.grid, self.picture, self.pixels, Sizes((x_pitch, y_pitch), (left, top)))
            backdrop = slid_picture(backdrop, (0, self._down))
            self.bench.commit(self.bench.on(with_backdrop(board, backdrop, self.bench.deck)))
            self.close()

    def _read(self, row: str, text: str) -> float | None:
        number = _number(text)
        return number if number is not None and (row == "origin" or number >= 0.01) else None

    def _field(self, ui: Ui, place: Rect, row: str, axis: int) -> None:
        text = self.texts[row][axis]
        typed = ui.text_field(f"sizes.{row}.{_AXES[axis]}", place, text, error=self._read(row, text) is None, limit=12)
        self.texts[row][axis] = typed
        if typed == text or (number := self._read(row, typed)) is None:
            return
        self.values[row][axis] = number
        if row != "origin":
            other = "pitch" if row == "count" else "count"
            self.values[other][axis] = self.pixels[axis] / number
            self.texts[other][axis] = _text(self.values[other][axis])
