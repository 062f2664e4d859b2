"""The game master's own rolls. They have their own streams, so they shift no token's dice."""

from functools import partial

from game.engine.answers import Refusal
from game.engine.commands import RollDice, RollInSecret
from game.engine.rolls import roll_message
from game.engine.rulings.tokens import refuse_unknown
from game.engine.run import Run
from game.model import limits
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.rules.modifiers import skill_names, skill_roll
from game.rules.odds import SIDES, Stakes, read_roll

# No token's name starts with a tab.
_OPEN_STREAM, _SECRET_STREAM = "\topen", "\tsecret"


def _die(run: Run, sides: int, secret: bool) -> int:
    return run.die(None, "first", sides, _SECRET_STREAM if secret else _OPEN_STREAM)


def check_dice(fight: Fight, command: RollDice) -> Refusal | None:
    too_long = msg("dice.long_name", most=limits.NAME_LENGTH) if len(command.name) > limits.NAME_LENGTH else None
    fault = command.throw.fault or too_long
    return Refusal(fault, forcible=False) if fault else None


def roll_dice(run: Run, command: RollDice) -> None:
    throw = command.throw
    dice = [each for each in throw.handfuls for _ in range(each.count)]
    faces = tuple(_die(run, die.sides, command.secret) for die in dice)
    terms = [-face if die.subtracted else face for die, face in zip(dice, faces, strict=True)]
    terms += [throw.bonus] if throw.bonus else []
    total = sum(terms)
    result = msg("dice.sum", terms=_written(terms), total=total) if len(terms) > 1 else msg("roll.number", number=total)
    message = msg("dice.rolled", what=_title(command), result=result)
    if command.secret:
        message = msg("dice.rolled_in_secret", what=_title(command), result=result)
    run.tell("dice", message, dice=faces, amount=total, secret=command.secret)


def _title(command: RollDice) -> Message:
    dice = str(command.throw)
    return msg("dice.named", text=command.name, dice=dice) if command.name else msg("roll.text", text=dice)


def _written(terms: list[int]) -> str:
    return " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms).removeprefix("+ ")


def check_secret_roll(fight: Fight, command: RollInSecret) -> Refusal | None:
    if refusal := refuse_unknown(fight, (command.token,)):
        return refusal
    token = fight.token(command.token)
    if command.skill not in skill_names(token):
        return Refusal(msg("refusal.no_skill", name=token.mention, skill=Name(command.skill)), forcible=False)
    return None


def roll_in_secret(run: Run, command: RollInSecret) -> None:
    token = run.fight.token(command.token)
    roll = skill_roll(run.fight, token, command.skill, command.modifiers)
    tried = msg("dice.tries_in_secret", name=token.mention, sum=roll.sum)
    run.tell("skill", tried, token.id, amount=roll.total, secret=True)
    die = partial(_die, run, SIDES, True)
    reading = read_roll(Stakes(roll.total), run.fight.rules, die(), die)
    told = roll_message(reading, roll.total, msg("roll.success" if reading.outcome == "hit" else "roll.failure"))
    run.tell("roll", told, token.id, dice=reading.dice, outcome=reading.outcome, amount=roll.total, secret=True)
