"""A fight with every secret taken out: all that the table is ever given."""

from collections import deque

from msgspec.structs import replace

from game.knowledge.fog.names import aliases
from game.knowledge.fog.tokens import sighting
from game.knowledge.side_board import known_board
from game.knowledge.turns import apparent_order
from game.knowledge.view import View
from game.model.dice import Dice
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.scenario import Objective
from game.model.token import Token

# A shape's name, and its side's.
UNKNOWN = "?"

# A fight cannot be hashed, so the last few are told apart by identity.
_recent: deque[tuple[Fight, View]] = deque(maxlen=4)


def side_view(fight: Fight, side: str | None = None) -> View:
    """What a side knows; by default, the players'. Tokens, doors and dropped items keep their ids, for commands."""
    side = fight.players if side is None else side
    for known, view in tuple(_recent):
        if known is fight and view.side == side:
            return view
    view = _filtered(fight, side)
    _recent.append((fight, view))
    return view


def _filtered(fight: Fight, side: str) -> View:
    shown = sighting(fight, side)
    known = known_board(fight, side, shown)
    names = aliases(shown) if side == fight.players else {}
    tokens = tuple(_as_seen(token, side, token.id in shown.shapes, names.get(token.id)) for token in shown.tokens)
    sides = dict.fromkeys((side, *shown.fog.seen.sides, *(token.side for token in tokens)))
    ours = (fight.objective.side or fight.players) == side
    order = apparent_order(shown)
    # Built anew, so that a field added to Fight stays secret until it is listed here.
    public = Fight(
        name=fight.name,
        board=known.board,
        rules=known.rules,
        tokens=tokens,
        players=side,
        dice=Dice(),
        objective=fight.objective if ours else Objective(),
        round_limit=fight.round_limit,
        sides=tuple(sides),
        phase=fight.phase,
        round=order.round,
        order=order.places,
        waiting=order.waiting,
        turn=order.turn,
        held_rounds=fight.held_rounds if ours else 0,
        ground=known.ground,
        fog=Fog(shown.fog.enabled),
        result=fight.result,
        escaped=fight.escaped if ours else (),
    )
    return View(public, known.light, side, shown.shapes, known.veil)


def _as_seen(token: Token, side: str, shape: bool, alias: str | None) -> Token:
    if token.side == side:
        return replace(token, spotted_by=frozenset())
    health, spotted = int(not token.out), frozenset({side})
    if shape:
        nobody = Token(token.id, UNKNOWN, UNKNOWN, token.at, 0, 0, 0, health, 1, in_hand=None, spotted_by=spotted)
        return replace(nobody, large=token.large, prone=token.prone)
    return replace(token, name=alias or token.name, force_vitale=health, full_force_vitale=1, spotted_by=spotted)
