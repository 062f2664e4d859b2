"""How many points and steps a token has left to walk with."""

from game.model.fight import Fight, Turn
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.crews import at_controls


def move_points(token: Token, rules: Ruleset) -> int:
    points = rules.movement.points if token.move is None else token.move
    return -(-points // rules.movement.wounded_leg_divisor) if "leg" in token.marks else points


def turn_of(fight: Fight, token: Token) -> Turn:
    """What the token has spent: nothing, if it is not its turn."""
    turn = fight.turn
    return turn if turn and (turn.token == token.id or fight.has_turn(token)) else Turn(token.id)


def may_run(token: Token, turn: Turn) -> bool:
    return not token.prone and (turn.running or not turn.acted)


def points_left(fight: Fight, token: Token, run: bool = False) -> int | None:
    """The points that it can still walk, or None outside a fight, where nothing is counted."""
    if fight.phase != "fighting":
        return None
    if token.seat:
        token = at_controls(fight, token)
    turn = turn_of(fight, token)
    if turn.move_over:
        return 0
    points = move_points(token, fight.rules)
    if (run or turn.running) and may_run(token, turn):
        points *= fight.rules.movement.run_factor
    return points - turn.points if points > turn.points else 0


def steps_left(fight: Fight, token: Token) -> int | None:
    """The hexes that a prone token can still crawl, or None if only points limit it."""
    if fight.phase != "fighting" or not token.prone:
        return None
    return max(0, fight.rules.movement.crawl_hexes - turn_of(fight, token).steps)
