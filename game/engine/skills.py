"""A roll of any skill, by name."""

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import UseSkill
from game.engine.rolls import roll_against, tell_roll
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.modifiers import skill_names, skill_roll
from game.rules.odds import Stakes


def check_skill(fight: Fight, actor: Token, command: UseSkill) -> Refusal | None:
    if command.skill not in skill_names(actor):
        return Refusal(msg("refusal.no_skill", name=actor.mention, skill=Name(command.skill)), forcible=False)
    if command.overrides.outcome not in (None, "hit", "miss"):
        return Refusal(msg("refusal.skill_outcome"), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.skill)


def use_skill(run: Run, actor: Token, command: UseSkill) -> None:
    spend_action(run, actor, run.fight.rules.with_move.skill)
    roll = skill_roll(run.fight, actor, command.skill, command.overrides.modifiers)
    run.tell("skill", msg("event.tries", name=actor.mention, sum=roll.sum), actor.id, amount=roll.total)
    reading = roll_against(run, actor, Stakes(roll.total), command.overrides.outcome)
    verdict = msg("roll.success" if reading.outcome == "hit" else "roll.failure")
    tell_roll(run, actor, reading, roll.total, verdict, None)
