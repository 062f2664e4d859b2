"""What a token's hands can do to another token."""

from collections.abc import Iterator

from game.engine.commands import Attack
from game.grid.hexes import Hex, Point
from game.model.message import msg
from game.model.token import Token
from game.session.deeds import Deed
from game.session.intent import Options


def offers(options: Options, actor: Token, cell: Hex, point: Point | None) -> Iterator[Deed]:
    other = options.fight.token_at(cell)
    if other is None or other.id == actor.id or actor.seat:
        return
    if other.on_board:
        yield Deed("strike", msg("hands.strike"), options.aim(Attack(other.id, bare="strike", actor=actor.id)), "fist")
        yield Deed("shove", msg("hands.shove"), options.aim(Attack(other.id, bare="shove", actor=actor.id)), "shove")
