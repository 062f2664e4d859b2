"""A plain picture, under a first grid that the editor then fits."""

import math

from game.files.importers.bounds import checked_grid
from game.files.importers.result import ImportOptions, Report
from game.files.pictures import picture_size
from game.grid.hexes import Grid
from game.model import limits
from game.model.board import Backdrop, Board
from game.model.message import msg
from game.model.picture import Picture


def read_plain(picture: Picture, options: ImportOptions, report: Report) -> Board:
    """The picture keeps its proportions and spans the columns, or fewer of them if it is too tall for that."""
    width, height = picture_size(picture)
    strip = checked_grid(options.columns, 2, options.orientation)
    left, top, right, _ = strip.bounds()
    across, down = strip.stretch
    pitch = 300 if options.orientation == "pointy" else 200
    span = right - left
    depth = span * across * height / width / down
    shrink = min(1.0, limits.ROWS.most * pitch / depth)
    columns = limits.COLUMNS.clamp(math.ceil(options.columns * shrink))
    grid = Grid(columns, limits.ROWS.clamp(round(depth * shrink / pitch)), options.orientation)
    bottom_right = left + math.ceil(span * shrink), top + math.ceil(depth * shrink)
    report.advice.append(msg("import.fit_picture"))
    return Board(grid, backdrop=Backdrop(picture, (left, top), bottom_right))
