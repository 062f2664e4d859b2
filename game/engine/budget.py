"""Who may act, and what an action spends of a turn."""

from typing import Any

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.movement import points_left, steps_left, turn_of


def refuse_actor(fight: Fight, actor: Token) -> Refusal | None:
    if actor.out:
        return Refusal(msg("refusal.out", name=actor.mention))
    if fight.phase == "fighting" and (fight.turn is None or fight.turn.token != actor.id):
        return Refusal(msg("refusal.not_your_turn", name=actor.mention))
    return None


def refuse_action(fight: Fight, actor: Token, with_move: bool) -> Refusal | None:
    turn = turn_of(fight, actor)
    if turn.acted:
        return Refusal(msg("refusal.ran" if turn.running else "refusal.acted", name=actor.mention))
    if turn.points and not with_move:
        return Refusal(msg("refusal.moved", name=actor.mention))
    return None


def spend(run: Run, actor: Token, **changes: Any) -> None:
    """Note what the actor has spent of its turn. An action forced out of turn costs nobody anything."""
    turn = run.fight.turn
    if turn is not None and turn.token == actor.id:
        run.update(turn=replace(turn, **changes))


def spend_action(run: Run, actor: Token, with_move: bool) -> None:
    spend(run, actor, acted=True, move_over=not with_move or turn_of(run.fight, actor).points > 0)


def is_turn_spent(fight: Fight) -> bool:
    active = fight.active
    if fight.turn is None or active is None or active.out:
        return True
    return fight.turn.acted and 0 in (points_left(fight, active), steps_left(fight, active))
