"""Two rooms and a door, for tests of what the players know.

The west room is columns A to E, the east room G to L. The bulkhead runs through the hexes of column F.
"""

from msgspec.structs import replace

from game.engine.resolve import take_stock
from game.session.history import Session, Step
from tests.builders import board, fight, token, wall

DOOR = 2
BULKHEAD_X = 10.5


def rooms(*things, **more):
    walls = (
        wall("steel", (BULKHEAD_X, -3), (BULKHEAD_X, 7.5)),
        wall("door", (BULKHEAD_X, 7.5), (BULKHEAD_X, 10.5)),
        wall("steel", (BULKHEAD_X, 10.5), (BULKHEAD_X, 22)),
    )
    return board(12, 7, *walls, *things, **more)


def fogged(on, *tokens, **more):
    """Ada, who is token 1, stands in the west room unless another Ada is given."""
    party = () if any(each.name == "Ada" for each in tokens) else (token("Ada", "crew", "B4"),)
    return take_stock(fight(on, *party, *tokens, fog=True, **more))


def played(start, *commands):
    session = Session.of(start)
    for command in commands:
        step = session.submit(command)
        assert isinstance(step, Step), (command, step)
    return session


def edited(state, token_id, **changes):
    return replace(state, tokens=tuple(replace(t, **changes) if t.id == token_id else t for t in state.tokens))
