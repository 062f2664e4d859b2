"""Taking the lift under the pointer."""

from collections.abc import Iterator

from game.grid.hexes import Hex, Point
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.decks import deck_name
from game.session.deeds import Deed
from game.session.intent import Options


def offers(options: Options, actor: Token, cell: Hex, point: Point | None) -> Iterator[Deed]:
    board = options.fight.board
    if (lift := board.lift_at(cell)) is None:
        return
    verb = msg(f"decks.take_{lift.kind}")
    for end, ride in options.rides(actor, cell).items():
        where = Name(end.name if board.grid.same_deck(cell, end) else deck_name(board, end))
        label = msg("decks.ride_for" if ride.path else "decks.ride", take=verb, where=where, cost=ride.cost)
        yield Deed(f"lift.{end.name}", label, ride, "up" if end.row < cell.row else "down", verb=verb)
