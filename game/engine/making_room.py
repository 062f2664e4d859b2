"""Moving a token that has no room where it is, or where it is put."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.run import Halt, Run
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.placing import nearest_free
from game.space.layout import layout_of
from game.space.room import fits


def with_room(fight: Fight, token: Token, near: Hex) -> Token:
    """The token on the free hex nearest to `near`: not even the game master leaves one in a wall or on another."""
    if token.seat:
        return token  # it goes where its vehicle does
    at = nearest_free(replace(fight, tokens=()) if token.out else fight, token, near)
    if at is None:
        raise Halt(Refusal(msg("refusal.no_room_anywhere", name=token.mention), forcible=False))
    return token if at == token.at else replace(token, at=at, spotted_by=frozenset())


def settle(run: Run, token: Token) -> None:
    """Move it to the nearest free hex if it has no room where it is, and log that."""
    moved = run.put(with_room(run.fight, token, token.at))
    if moved.at != token.at:
        run.rule(msg("gm.places", name=moved.mention, hex=moved.at.name), moved.id)


def push_aside(run: Run) -> None:
    """Move those to whom a change of the board has left no room."""
    layout = layout_of(run.fight.board, run.fight.rules)
    for token in run.fight.tokens:
        if not fits(layout, token, token.at):
            settle(run, token)
