"""What happened, for the log, the animations and the statistics."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.message import Message

Aim = Literal["arm", "leg", "head", "weapon", "object"]
Bare = Literal["strike", "shove"]
Outcome = Literal["hit", "miss", "ally_hit", "jam", "explode"]

EventKind = Literal[
    "note",  # only words
    "round",  # amount: its number
    "turn",
    "initiative",  # dice; amount: the score
    "move",  # hexes: the path, from the hex left to the hex reached
    "door",  # wall
    "attack",  # other: the target, if a token; hexes: from and to; amount: the target number; message: the sum
    "skill",  # amount: the target number; message: the sum
    "roll",  # dice; outcome; amount: the target number; other: whoever is hit
    "dice",  # free dice; amount: their total; the message has `what` was rolled
    "drift",  # hexes: the explosive's path; dice
    "blast",  # hexes: its centre, then all that it reaches
    "damage",  # amount; hexes: where; dice
    "heal",  # amount; hexes: where; dice
    "prone",  # knocked down
    "thrown",  # one step; hexes: from and to; amount: the FV that it costs
    "collision",  # hexes: where the body is, and the hex that it did not enter; amount: the FV that it costs
    "wreck",  # a thing is struck. hexes: its own, or those before it; amount: the damage; dice
    "out",
    "reveal",
    "result",
]


class Modifier(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    reason: Message
    value: int


class Event(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """`token` is who acts or suffers. `left` is its FV afterwards: apart from the message, as it may be a secret."""

    kind: EventKind
    message: Message
    token: int | None = None
    other: int | None = None
    wall: int | None = None
    hexes: tuple[Hex, ...] = ()
    dice: tuple[int, ...] = ()
    amount: int = 0
    left: int | None = None
    outcome: Outcome | None = None
    by_gm: bool = False
    secret: bool = False  # never told to the players, whatever they see
