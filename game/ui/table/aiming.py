"""The roll that is about to be made, as the players may know it."""

from msgspec.structs import replace

from game.draw.table.news import Awaited, Roll
from game.engine.answers import Question, Wager
from game.engine.attack import Preview, preview
from game.engine.commands import Action, Attack, Command
from game.model.message import Name, msg
from game.rules.attack import AttackPlan
from game.rules.odds import SIDES, read_roll
from game.session.history import Pending
from game.session.intent import Intent
from game.session.seat import Seat

_PLAIN_DICE = ("initiative", "roll_off", "drift", "damage", "healing")


def roll_aimed(seat: Seat, hovered: Intent | None) -> Roll | None:
    """The players' attack that is being aimed, worked out from what they know."""
    if hovered is None or hovered.preview is None or hovered.refusal is not None:
        return None
    return _foreseen(seat, hovered.command)


def _foreseen(seat: Seat, command: Action | Command | None) -> Roll | None:
    view = seat.view
    if not isinstance(command, Attack) or not seat.role.plays(view.fight.find(command.actor)):
        return None
    foreseen = preview(view.for_attack_on(view.fight.find(command.target)), command)
    return _planned(command.actor, foreseen.plan) if isinstance(foreseen, Preview) else None


def _planned(roller: int, plan: AttackPlan) -> Roll:
    target, ally = (token.id if token else None for token in (plan.target, plan.ally))
    thing = plan.prop.name if plan.prop else None
    return Roll(roller, plan.roll.total, plan.roll.sum, target, stakes=plan.stakes, ally=ally, thing=thing)


def roll_awaited(seat: Seat, pending: Pending) -> Roll | None:
    """The real die that is asked for. An enemy's says only whose it is, and an unknown token's nothing."""
    question = pending.question
    roller = seat.view.fight.find(question.token)
    if question.purpose == "watch":
        return _offered(seat)
    if roller is None or not (question.wager or question.purpose in _PLAIN_DICE):
        return None
    if not seat.role.plays(roller):
        return Roll(roller.id, awaited=Awaited())
    (wager, dice), aimed = _last_roll(pending), _foreseen(seat, pending.command)
    thing = aimed.thing if aimed else None
    if question.wager is None:
        roll = Roll(roller.id, awaited=_plain_die(question), thing=thing)
        return _with_verdict(seat, roll, wager, dice) if wager else roll
    stakes, known = question.wager.stakes, (asked := seat.asked) and asked.roll
    return Roll(
        roller.id,
        stakes.target_number,
        # If something unseen changes the number, the players' sum would not add up to it.
        known.sum if known and known.total == stakes.target_number else None,
        question.wager.target,
        dice if question.purpose == "second" else (),
        stakes=stakes,
        ally=question.wager.ally,
        awaited=Awaited(question.purpose),
        thing=thing,
    )


def _offered(seat: Seat) -> Roll | None:
    """The attack that one of their watchers may make. That an enemy hesitates is not told."""
    asked = seat.asked
    if asked is None or asked.preview is None or asked.question.token is None:
        return None
    return replace(_planned(asked.question.token, asked.preview.plan), offered=True)


def _plain_die(question: Question) -> Awaited:
    number, count = (question.prompt.values.get(name) for name in ("number", "count"))
    several = (number, count) if isinstance(number, int) and isinstance(count, int) else (1, 1)
    return Awaited(question.purpose, len(question.choices), *several)


def _last_roll(pending: Pending) -> tuple[Wager | None, tuple[int, ...]]:
    """What the token now asked last rolled for in this action, and its dice so far."""
    wager, dice = None, tuple[int, ...]()
    for question, answer in zip(pending.questions, pending.answers, strict=False):
        if question.wager and question.token == pending.question.token:
            wager, dice = question.wager, (answer,) if question.purpose == "first" else (*dice, answer)
    # When a roll is played over with the dice that lie on the table, only the second may be asked for.
    return wager, dice or (SIDES,)


def _with_verdict(seat: Seat, roll: Roll, wager: Wager, dice: tuple[int, ...]) -> Roll:
    """Nothing is played until the last die is in, so the table itself tells why it asks for damage or a drift."""
    if roll.awaited is None or roll.awaited.purpose not in ("damage", "drift"):
        return roll
    outcome = read_roll(wager.stakes, seat.view.fight.rules, dice[0], lambda: dice[-1]).outcome
    verdict, ally = msg("roll.thing", name=Name(outcome)), wager.ally if outcome == "ally_hit" else None
    return replace(roll, target=wager.target, dice=dice, verdict=verdict, success=outcome == "hit", ally=ally)
