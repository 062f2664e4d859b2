"""A fight with every secret taken out: all that a side's seat is ever given."""

from collections import deque

from msgspec.structs import replace

from game.knowledge.disclosure import OWN_SIDE, clearance_of, disclosed, item_in_sight, searched
from game.knowledge.fog.names import aliases
from game.knowledge.fog.tokens import shown_to
from game.knowledge.side_board import known_board
from game.knowledge.sight import with_crew_unseen
from game.knowledge.turns import apparent_order
from game.knowledge.view import View
from game.model.dice import Dice
from game.model.fight import Fight, Initiative
from game.model.fog import Fog
from game.model.scenario import Objective
from game.model.token import Token
from game.rules.placing import can_touch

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
    shown = shown_to(fight, side)
    known = known_board(fight, side, shown)
    names = aliases(shown) if side == fight.players else {}
    tokens = tuple(_as_seen(token, side, token.id in shown.shapes, names.get(token.id)) for token in shown.tokens)
    tokens = tuple(with_crew_unseen(fight, side, _if_searched(fight, side, token)) for token in tokens)
    sides = dict.fromkeys((side, *shown.fog.seen.sides, *(token.side for token in tokens)))
    ours = (fight.objective.side or fight.players) == side
    order = apparent_order(shown)
    own = {token.id for token in tokens if token.side == side}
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
        # It would give away the name of a side not yet met.
        round_limit_winner=fight.round_limit_winner if fight.round_limit_winner in sides else "",
        sides=tuple(sides),
        phase=fight.phase,
        round=order.round,
        # A score is a die plus Habilité.
        order=tuple(place if place.token in own else Initiative(place.token, 0) for place in order.places),
        waiting=order.waiting,
        turn=order.turn and replace(order.turn, new_conditions=frozenset()),
        held_rounds=fight.held_rounds if ours else 0,
        ground=tuple(replace(dropped, item=item_in_sight(dropped.item)) for dropped in known.ground),
        damage=known.damage,
        harmed=frozenset(harm for harm in fight.harmed if harm[0] in own),
        fog=Fog(shown.fog.enabled),
        result=fight.result,
        escaped=tuple(disclosed(token, OWN_SIDE) for token in fight.escaped if token.side == side),
        players_guessed=fight.players_guessed and side == fight.players,
    )
    aiming = None if known.aimed_over is None else replace(public, board=known.aimed_over)
    return View(public, known.light, side, shown.shapes, known.floor, aiming)


def _if_searched(fight: Fight, side: str, known: Token) -> Token:
    if not known.out or known.side == side:
        return known
    cells = known.hexes(fight.board.grid)
    within_reach = any(token.side == side and can_touch(fight, token, cells) for token in fight.manned)
    return searched(known, fight.token(known.id)) if within_reach else known


def _as_seen(token: Token, side: str, is_shape: bool, alias: str | None) -> Token:
    known = disclosed(token, clearance_of(token, side, is_shape))
    # Marked as spotted, so that the rules take it for known when they are asked about the copy.
    return known if token.side == side else replace(known, name=alias or known.name, spotted_by=frozenset({side}))
