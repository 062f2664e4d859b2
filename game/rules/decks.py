"""Decks, and the lifts between them."""

from itertools import pairwise

from msgspec.structs import replace

from game.grid.hexes import DECK_GAP, Grid, Hex
from game.model import limits
from game.model.board import Backdrop, Board, Lift, Light


def is_ride(grid: Grid, a: Hex, b: Hex) -> bool:
    """Whether this step of a walk is by a lift."""
    return grid.distance(a, b) > 1


def decks_are_sound(grid: Grid) -> bool:
    return not grid.decks or (
        len(grid.decks) <= limits.DECKS
        and all(first % 2 == 0 and 0 <= first < stop <= grid.rows for first, stop in grid.decks)
        and all(lower[0] - upper[1] >= DECK_GAP for upper, lower in pairwise(grid.decks))
    )


def with_lift(board: Board, changed: Lift) -> Board:
    return replace(board, lifts=tuple(changed if lift.id == changed.id else lift for lift in board.lifts))


def with_lifts_unlocked(board: Board) -> Board:
    if not any(lift.locked for lift in board.lifts):
        return board
    return replace(board, lifts=tuple(replace(lift, locked=False) for lift in board.lifts))


def with_own_light(board: Board, light: Light, deck: int | None = None) -> Board:
    """The light of one deck, or else of the map and all its decks."""
    decks = tuple(replace(each, light=light) if deck in (None, n) else each for n, each in enumerate(board.decks))
    return replace(board, light=light if deck is None or not decks else board.light, decks=decks)


def with_backdrop(board: Board, backdrop: Backdrop | None, deck: int) -> Board:
    if not board.decks:
        return replace(board, backdrop=backdrop)
    decks = (replace(each, backdrop=backdrop) if n == deck else each for n, each in enumerate(board.decks))
    return replace(board, decks=tuple(decks))


def without_backdrops(board: Board) -> Board:
    return replace(board, backdrop=None, decks=tuple(replace(deck, backdrop=None) for deck in board.decks))


def deck_name(board: Board, cell: Hex) -> str:
    """Empty on a map without decks, and for a deck that a side knows nothing of."""
    return board.decks[board.grid.deck_of(cell)].name if board.decks else ""
