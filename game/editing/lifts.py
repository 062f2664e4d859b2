"""Laying lifts, and keeping them whole as the map changes."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.grid.hexes import Hex
from game.model import limits
from game.model.board import Board, Lift
from game.model.ids import next_id


def with_lifts_added(board: Board, lifts: Iterable[Lift]) -> Board:
    added = (replace(lift, id=id) for id, lift in enumerate(lifts, next_id(board.lifts)))
    return replace(board, lifts=(*board.lifts, *added))


def with_landings(board: Board, place: Callable[[Hex], Hex | None]) -> Board:
    """Each landing moved to its `place`, or taken away if it has none. A lift goes with its last but one."""
    lifts = (replace(lift, hexes=tuple(dict.fromkeys(filter(None, map(place, lift.hexes))))) for lift in board.lifts)
    return replace(board, lifts=tuple(lift for lift in lifts if len(lift.hexes) >= limits.LANDINGS.least))
