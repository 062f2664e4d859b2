"""Landings that nobody can use."""

from collections.abc import Iterator

from game.lab.floor import with_every_door_open
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.problem import Problem


def blocked_landings(fight: Fight) -> Iterator[Problem]:
    """No attack passes a lift, so an enemy who keeps to its landing holds it for ever."""
    for lift in fight.board.lifts:
        layout, kind = with_every_door_open(fight.board, fight.rules), Name(lift.kind)
        for cell in lift.hexes:
            token = fight.token_at(cell)
            if not layout.standable(cell):
                yield Problem(
                    "blocked-landing", "warning", msg("decks.blocked_landing", hex=cell.name, kind=kind), (cell,)
                )
            elif token and token.on_board and token.side != fight.players:
                message = msg("decks.guarded_landing", name=token.mention, hex=cell.name, kind=kind)
                yield Problem("blocked-landing", "warning", message, (cell,))
