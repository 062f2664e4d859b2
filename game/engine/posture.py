"""Lying down and standing up."""

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import LieDown, StandUp
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import msg
from game.model.ruleset import Allowance
from game.model.token import Token


def check_posture(fight: Fight, actor: Token, command: LieDown | StandUp) -> Refusal | None:
    lying = isinstance(command, LieDown)
    if actor.prone == lying:
        return Refusal(msg("refusal.prone" if lying else "refusal.standing", name=actor.mention), forcible=False)
    if lying and actor.kind == "vehicle":
        return Refusal(msg("refusal.vehicle_prone"))
    return refuse_action(fight, actor, _allows_move(fight, actor))


def _allows_move(fight: Fight, actor: Token) -> Allowance:
    return fight.rules.with_move.stand_up if actor.prone else fight.rules.with_move.lie_down


def change_posture(run: Run, actor: Token, command: LieDown | StandUp) -> None:
    spend_action(run, actor, _allows_move(run.fight, actor))
    run.change(actor.id, prone=not actor.prone)
    run.tell("note", msg("event.stands_up" if actor.prone else "event.lies_down", name=actor.mention), actor.id)
