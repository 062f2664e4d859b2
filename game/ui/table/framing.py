"""Which part of the map lies on the table. It is always named by its middle hex, so the grid never shifts."""

from statistics import median, mode

from game.draw.table.projection import Projection
from game.grid.hexes import Grid, Hex
from game.model.fight import Fight

ARROWS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}


def first_middle(fight: Fight, projection: Projection, deck: int | None = None) -> Hex:
    """The middle of the map if it all fits; else as near to the players' tokens as wastes none of the table."""
    grid = fight.board.grid
    places = [token.at for token in fight.tokens if token.side == fight.players]
    deck = mode([*map(grid.deck_of, places)] or [0]) if deck is None else deck
    bounds, factors = grid.bounds(deck), projection.camera(grid, Hex(0, 0)).factors
    party = [grid.centre(cell) for cell in places if grid.deck_of(cell) == deck]
    middle = []
    for axis in (0, 1):
        least, most, half = bounds[axis], bounds[axis + 2], projection.canvas[axis] / 2 / factors[axis]
        if party and most - least > 2 * half:
            middle.append(min(max(median(point[axis] for point in party), least + half), most - half))
        else:
            middle.append((least + most) / 2)
    return grid.clamped(grid.holding(round(middle[0]), round(middle[1]))[0])


def shifted(grid: Grid, middle: Hex, across: int, down: int) -> Hex:
    """Straight across or down: by two hexes where neighbouring lines are staggered."""
    columns, rows = (1, 2) if grid.orientation == "pointy" else (2, 1)
    wished = Hex(middle.column + across * columns, middle.row + down * rows)
    return wished if wished in grid and grid.same_deck(middle, wished) else middle
