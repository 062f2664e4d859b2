"""What the guide teaches, and how it knows that the user has done it."""

from typing import Literal, get_args

from game.engine.attack import Preview, preview
from game.engine.commands import NO_OVERRIDES, Attack, Ruling, SetPlayers, SetRules, StartFight, StopFight
from game.model.message import Message, msg
from game.model.ruleset import Cover, Ruleset
from game.session.history import Session
from game.session.undoing import by_a_bot
from game.words import signed

Lesson = Literal["cover", "knockback", "ruling"]
LESSONS: tuple[Lesson, ...] = get_args(Lesson)

_RUNNING_THE_GAME = (StartFight, StopFight, SetPlayers, SetRules)


def shown_by_last_step(session: Session, asked: Lesson) -> set[Lesson]:
    """A lesson may be done before its turn. Not so a plain ruling: a token is easily dragged by mistake."""
    step, shown = session.steps[session.position], set[Lesson]()
    command, kinds = step.command, {event.kind for event in step.events}
    if by_a_bot(session, session.position):
        return shown
    if isinstance(command, Attack) and "roll" in kinds:
        shot = preview(session.before_last_action, command)
        if isinstance(shot, Preview) and shot.plan.trace.cover != Cover.NONE:
            shown.add("cover")
        if command.overrides != NO_OVERRIDES:
            shown.add("ruling")
    if kinds & {"thrown", "collision"}:
        shown.add("knockback")
    if step.is_retry or (asked == "ruling" and isinstance(command, Ruling) and type(command) not in _RUNNING_THE_GAME):
        shown.add("ruling")
    return shown


def is_only_told(lesson: Lesson, rules: Ruleset) -> bool:
    """Whether the rules in force keep the recruits' guns from showing it."""
    return lesson == "knockback" and rules.switches.knockdown_only_devastating


def moral(lesson: Lesson, rules: Ruleset) -> Message:
    """What to remember, with the figures of the rules in force."""
    if lesson == "cover":
        partial, hindering = signed(rules.modifiers.partial_cover), signed(rules.modifiers.hindering_cover)
        return msg("guide.moral_cover", partial=partial, hindering=hindering)
    if lesson == "knockback":
        knock = rules.knockback
        key = "guide.moral_blasts_only" if is_only_told(lesson, rules) else "guide.moral_knockback"
        return msg(key, prone=knock.prone_percent, thrown=knock.thrown_percent)
    return msg("guide.moral_ruling")
