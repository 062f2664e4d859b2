"""A heat map, ready to draw: a number for each hex, sorted into a few named bands."""

from msgspec import Struct

from game.grid.arrays import Ints
from game.grid.hexes import Grid, Hex
from game.model.message import Message

BLANK = -1


class Band(Struct, frozen=True):
    """The values up to `most` that no earlier band holds. `shade` is its place on the colour scale, from 0 to 1."""

    most: int
    label: Message
    shade: float


class HeatMap(Struct, frozen=True, eq=False):
    title: Message
    notes: tuple[Message, ...]  # what the numbers mean
    grid: Grid
    values: Ints  # by `Grid.index`; BLANK where there is nothing to say
    bands: tuple[Band, ...]
    chosen: Hex | None = None  # the hex that it is about
    marked: frozenset[Hex] = frozenset()
    marked_label: Message | None = None
    numbered: bool = True  # False where the values are only codes for the bands

    def value_at(self, cell: Hex) -> int | None:
        value = int(self.values[self.grid.index(cell)]) if cell in self.grid else BLANK
        return None if value == BLANK else value

    def band_at(self, cell: Hex) -> Band | None:
        value = self.value_at(cell)
        return None if value is None else next(band for band in self.bands if value <= band.most)
