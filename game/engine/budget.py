"""Who may act, and what an action spends of a turn."""

from typing import Any

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.run import Run
from game.model.fight import Fight, Turn
from game.model.message import msg
from game.model.ruleset import Allowance
from game.model.token import Token
from game.rules.movement import points_left, steps_left, turn_of
from game.space.recent import keeps_last


@keeps_last
def as_if_its_turn(fight: Fight, token: Token) -> Fight:
    """For an action out of turn, which is refused only what its own turn would refuse it."""
    return replace(fight, turn=Turn(token.id))


def refuse_actor(fight: Fight, actor: Token) -> Refusal | None:
    if actor.force_vitale <= 0:
        return Refusal(msg("refusal.out", name=actor.mention))
    if fight.phase == "fighting" and not fight.has_turn(actor):
        return Refusal(msg("refusal.not_your_turn", name=actor.mention))
    return None


def refuse_action(fight: Fight, actor: Token, with_move: Allowance) -> Refusal | None:
    turn = turn_of(fight, actor)
    if with_move == "free" and not turn.took_free:
        return None
    if turn.acted:
        return Refusal(msg("refusal.ran" if turn.running else "refusal.acted", name=actor.mention))
    if turn.points and not with_move:
        return Refusal(msg("refusal.moved", name=actor.mention))
    return None


def spend(run: Run, actor: Token, **changes: Any) -> None:
    """Note what the actor has spent of its turn. An action forced out of turn costs nobody anything."""
    turn = run.fight.turn
    if turn is not None and run.fight.has_turn(actor):
        run.fight = replace(run.fight, turn=replace(turn, **changes))


def spend_action(run: Run, actor: Token, with_move: Allowance) -> None:
    turn = turn_of(run.fight, actor)
    if with_move == "free" and not turn.took_free:
        spend(run, actor, took_free=True)
    else:
        spend(run, actor, acted=True, move_over=not with_move or turn.points > 0)


def is_turn_spent(fight: Fight) -> bool:
    turn = fight.turn
    if turn is None or (turn.move_over and turn.acted):
        return True
    active = fight.find(turn.token)
    if active is None or not active.fights:
        return True
    return turn.acted and (points_left(fight, active) == 0 or steps_left(fight, active) == 0)
