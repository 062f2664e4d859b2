"""Limits that hold for a whole import."""

from game.grid.hexes import Grid, Orientation
from game.model import limits
from game.model.message import HexfireError, Message, msg


class ContentError(HexfireError):
    """Raised where the file's name is not known; `import_map` adds it."""


class Budget:
    """Spent before the work is done, so that too much is refused before anything is allocated."""

    def __init__(self, most: int, refusal: Message) -> None:
        self._left: float = most
        self._refusal = refusal

    def spend(self, amount: float) -> None:
        self._left -= amount
        if self._left < 0:
            raise ContentError(self._refusal)


def budget(most: int, what: str) -> Budget:
    """`what` is the key of the words for what is counted."""
    return Budget(most, msg("import.too_many", most=most, what=msg(what)))


def checked_grid(columns: int, rows: int, orientation: Orientation) -> Grid:
    if columns not in limits.COLUMNS or rows not in limits.ROWS:
        most = {"most_columns": limits.COLUMNS.most, "most_rows": limits.ROWS.most}
        raise ContentError(msg("import.too_many_hexes", columns=columns, rows=rows, **most))
    return Grid(columns, rows, orientation)
