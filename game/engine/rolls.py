"""Rolling against a target number, and telling the result."""

from game.engine.answers import Wager
from game.engine.run import Run
from game.model.event import Outcome
from game.model.message import Message, msg
from game.model.token import Token
from game.rules.odds import SIDES, Reading, Stakes, read_roll


def roll_against(run: Run, roller: Token, stakes: Stakes, forced: Outcome | None, ally: int | None = None) -> Reading:
    """The roll that the last attack or skill event announced. `ally` is who would be hit by mistake."""
    number = stakes.target_number
    if forced is not None:
        return Reading(forced, (), number)
    target = next((event.other for event in reversed(run.events) if event.kind in ("attack", "skill")), None)
    wager = Wager(stakes, target, ally)
    first = run.die(roller, "first", wager=wager, number=number)
    return read_roll(stakes, run.fight.rules, first, lambda: run.die(roller, "second", wager=wager, number=number))


def roll_message(reading: Reading, number: int, verdict: Message) -> Message:
    dice = reading.dice
    if not dice:
        return msg("event.decided", verdict=verdict)
    if len(dice) == 1:
        return msg("event.rolled", die=dice[0], number=number, verdict=verdict)
    if dice[1] == SIDES or reading.outcome in ("jam", "explode"):
        return msg("event.rolled_mishap", die=dice[0], second=dice[1], verdict=verdict)
    return msg("event.rolled_twice", die=dice[0], second=dice[1], face=reading.face, number=number, verdict=verdict)


def tell_roll(run: Run, roller: Token, reading: Reading, number: int, verdict: Message, struck: int | None) -> None:
    message, dice = roll_message(reading, number, verdict), reading.dice
    run.tell("roll", message, roller.id, not dice, other=struck, dice=dice, outcome=reading.outcome, amount=number)
