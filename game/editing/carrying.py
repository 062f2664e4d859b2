"""Moving a room on a map that has space around its hull: the floor goes with the walls, and space stays put."""

from collections.abc import Callable

from msgspec.structs import replace

from game.editing.hull import enclosed_among, open_space_among, void_of
from game.editing.selection import Selection
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.board_edits import with_terrain

Moved = tuple[Scenario, Selection] | None


def carried(
    scenario: Scenario, selection: Selection, rules: Ruleset, move: Callable[[Scenario, Selection], Moved]
) -> Moved:
    """`move`, which by itself would take space for terrain and leave a floor behind."""
    board = scenario.board
    around = selection.hexes.union(*map(board.grid.neighbours, selection.hexes)) if selection.segments else frozenset()
    if not (space := open_space_among(board, around, rules)):
        return move(scenario, selection)
    lifted = selection.hexes - space
    staying = void_of(board) - lifted
    floored = replace(scenario, board=with_terrain(board, staying, None))
    if (result := move(floored, replace(selection, hexes=lifted))) is None:
        return None
    after, put = result
    bared = enclosed_among(board, lifted, rules) - enclosed_among(after.board, lifted, rules)
    return replace(after, board=with_terrain(after.board, (staying | bared) - put.hexes, "void")), put
