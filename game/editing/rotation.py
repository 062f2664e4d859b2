"""Turning a selection by a sixth of a turn, the only turn that takes hexes to hexes."""

from game.editing.selection import Selection, box_of, copied, moved, painted_and_placed
from game.editing.transform import Motion, cropped, mapped
from game.grid.hexes import Grid, Hex, Point
from game.model.scenario import Scenario
from game.space.geometry import hex_at


def sixth_turn(grid: Grid, pivot: Hex, way: int) -> Motion:
    """Clockwise if `way` is 1, and back if it is -1. Only a point drawn freehand may have to be rounded."""
    px, py = grid.centre(pivot)
    x_by_y, y_by_x = (1, 3) if grid.orientation == "pointy" else (3, 1)  # one axis is stretched

    def turn(point: Point) -> Point:
        x, y = point[0] - px, point[1] - py
        return px + (x - way * x_by_y * y) // 2, py + (y + way * y_by_x * x) // 2

    return turn


def middle_of(scenario: Scenario, selection: Selection) -> Hex:
    left, top, right, bottom = box_of(scenario, selection)
    return hex_at(scenario.board.grid, ((left + right) / 2, (top + bottom) / 2))


def rotated(scenario: Scenario, selection: Selection, pivot: Hex, way: int) -> tuple[Scenario, Selection] | None:
    """None if anything but empty space would leave the map."""
    motion = sixth_turn(scenario.board.grid, pivot, way)
    piece = mapped(copied(scenario, selection), motion)
    kept = cropped(piece)
    lost = painted_and_placed(piece) - painted_and_placed(kept)
    void = frozenset[Hex]().union(*(patch.hexes for patch in piece.board.terrain if patch.kind == "void"))
    if lost.segments or lost.hexes - void or kept.tokens != piece.tokens:
        return None
    return moved(scenario, selection, motion)
