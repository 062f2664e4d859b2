"""The roll that is about to be made, as the players may know it."""

from game.draw.table.news import Roll
from game.engine.attack import Preview, preview
from game.engine.commands import Attack, Command, UseSkill
from game.knowledge.view import View
from game.rules.modifiers import skill_roll
from game.ui.fight.intent import Intent
from game.ui.fight.play import Pending


def roll_ahead(view: View, pending: Pending | None, hovered: Intent | None) -> Roll | None:
    """The one that a real die is awaited for, or else the players' own attack that is being aimed."""
    if pending is not None:
        roll = _roll_of(view, pending.command)
        number = pending.question.prompt.values.get("number")
        if roll and pending.question.purpose in ("first", "second") and isinstance(number, int):
            # If something unseen changes the number, the players' sum would not add up to it.
            return Roll(roll.token, number, roll.sum if number == roll.number else None, roll.target, pending.answers)
        return roll
    if hovered is None or hovered.preview is None or hovered.refusal is not None:
        return None
    return _roll_of(view, hovered.command) if hovered.preview.plan.attacker.side == view.side else None


def _roll_of(view: View, command: Command | None) -> Roll | None:
    if not isinstance(command, Attack | UseSkill) or command.actor in view.shapes:
        return None
    actor = view.fight.find(command.actor)
    if actor is None:
        return None
    if isinstance(command, UseSkill):
        number = skill_roll(view.fight, actor, command.skill, command.overrides.modifiers)
        return Roll(actor.id, number.total, number.sum)
    foreseen = preview(view.fight, command)
    if not isinstance(foreseen, Preview):
        return None
    return Roll(actor.id, foreseen.plan.roll.total, foreseen.plan.roll.sum, command.target)
