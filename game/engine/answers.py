"""The three things that resolving a command can give."""

from typing import Literal

from msgspec import Struct

from game.engine.commands import Attack
from game.model.event import Event
from game.model.fight import Fight
from game.model.message import Message
from game.rules.odds import Stakes

Purpose = Literal["initiative", "roll_off", "first", "second", "drift", "damage", "healing", "ally", "watch"]


class Refusal(Struct, frozen=True):
    reason: Message
    forcible: bool = True  # False when the command means nothing, so that even the game master cannot force it


class Wager(Struct, frozen=True):
    """What rides on the first or the second die of a roll."""

    stakes: Stakes
    target: int | None = None
    ally: int | None = None  # who is hit if an ally is; None while that is still to be chosen


class Pause(Struct, frozen=True):
    """A walk halted for a watcher's attack. It holds the whole truth, which no side's seat gives out."""

    fight: Fight
    attack: Attack


class Question(Struct, frozen=True):
    """The answer is one of `choices`: a die's face, a token's id for "ally", or a watcher's choice."""

    purpose: Purpose
    prompt: Message
    token: int | None
    choices: tuple[int, ...]
    wager: Wager | None = None
    pause: Pause | None = None


class Resolution(Struct, frozen=True):
    fight: Fight
    events: tuple[Event, ...]
    moments: tuple[Fight, ...]  # the state just after each event, to tell who saw it
