"""What the table says of the last action, read from the events that the players were told."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.grid.hexes import Hex
from game.model.event import Event
from game.model.message import Message, Name, Value, msg
from game.model.token import Token
from game.rules.odds import SIDES, Stakes

Told = tuple[Event, ...]

_BETWEEN_ACTIONS = frozenset({"round", "turn", "initiative", "result"})


class Awaited(Struct, frozen=True):
    """A real die that is being asked for: the `number`th of `count`."""

    purpose: str | None = None  # None: not the players' to know
    sides: int = SIDES
    number: int = 1
    count: int = 1


class Roll(Struct, frozen=True):
    """A roll to make or, once it has a verdict, made."""

    token: int
    number: int | None = None
    sum: Message | None = None
    target: int | None = None
    dice: tuple[int, ...] = ()
    verdict: Message | None = None
    success: bool = False
    damage: int | None = None  # to an enemy, before its Armure
    victim: int | None = None
    stakes: Stakes | None = None  # while its first or second die is still to be rolled
    ally: int | None = None  # who is hit by mistake, or would be
    awaited: Awaited | None = None
    offered: bool = False  # a watcher is asked whether to make it
    thing: Value | None = None  # the name of a target that is no token

    @property
    def holds_up(self) -> bool:
        """Whether play waits for it."""
        return self.awaited is not None or self.offered


class Errand(Struct, frozen=True):
    """A figure that does not stand where its token is. With no `start` it comes into sight; with no `end` it leaves."""

    token: Token
    start: Hex | None
    end: Hex | None


class Trail(Struct, frozen=True):
    """The way that a figure has to be moved."""

    token: int
    path: tuple[Hex, ...]
    thrown: bool
    struck: Hex | None = None


class Toll(Struct, frozen=True):
    """All that one action did to a token."""

    lost: int = 0
    down: bool = False
    out: bool = False


def latest_action(steps_backwards: Iterable[Told]) -> Told:
    """The action that the table tells of. It outlasts the change of turn, to leave time to move the figures."""
    turns, steps = 0, iter(steps_backwards)
    for told in steps:
        if any(event.kind not in _BETWEEN_ACTIONS for event in told):
            return (*_blow_before(told, steps), *told)
        turns += any(event.kind == "turn" for event in told)
        if turns > 1:
            break
    return ()


def _blow_before(told: Told, earlier: Iterable[Told]) -> Told:
    """A step aside after an attack, in the same turn, does not wipe its dice and its wounds off the table."""
    walkers = {event.token for event in told if event.kind == "move"}
    if not walkers or any(event.kind == "attack" for event in told):
        return ()
    before = next(filter(None, earlier), ())
    struck = any(event.kind == "attack" and event.token in walkers for event in before)
    return before if struck and all(event.kind != "turn" for event in before) else ()


def rolls_in(told: Told) -> tuple[Roll, ...]:
    """One action may hold several: a walk draws the fire of all who watch."""
    starts = [place for place, event in enumerate(told) if event.kind in ("attack", "skill")]
    rolls = (_roll_of(told[start], told[start + 1 : end]) for start, end in pairwise([*starts, len(told)]))
    return tuple(filter(None, rolls))


def _roll_of(announced: Event, following: Told) -> Roll | None:
    rolled = next((event for event in following if event.kind == "roll"), None)
    if rolled is None or rolled.token is None or rolled.token != announced.token or rolled.outcome is None:
        return None
    total = announced.message.values.get("sum")
    success = rolled.outcome == "hit"
    if announced.kind == "skill":
        verdict = msg("roll.success" if success else "roll.failure")
    else:
        verdict = msg("roll.thing", name=Name(rolled.outcome))
    thing = announced.message.values.get("target") if announced.other is None else None
    if rolled.other is not None:
        blows = (event for event in following if event.kind == "damage" and event.message.key != "hazards.hurts")
        wounds = [event.amount for event in blows if event.token == rolled.other]
    else:
        wounds = [event.amount for event in following if event.kind == "wreck" and thing and event.amount]
    return Roll(
        rolled.token,
        rolled.amount,
        total if isinstance(total, Message) else None,
        announced.other,
        rolled.dice,
        verdict,
        success,
        next(iter(wounds), None),
        rolled.other,
        ally=rolled.other if rolled.outcome == "ally_hit" else None,
        thing=thing,
    )


def free_dice_in(told: Told) -> Event | None:
    return next((event for event in told if event.kind == "dice"), None)


def trails_in(told: Told) -> tuple[Trail, ...]:
    trails: dict[int, Trail] = {}
    for event in told:
        if event.token is None or event.kind not in ("move", "thrown", "collision"):
            continue
        trail = trails.get(event.token, Trail(event.token, event.hexes[:1], thrown=event.kind != "move"))
        if event.kind == "collision":
            trails[event.token] = replace(trail, struck=event.hexes[1])
        else:
            thrown = trail.thrown or event.kind == "thrown"
            trails[event.token] = replace(trail, path=(*trail.path, *event.hexes[1:]), thrown=thrown)
    return tuple(trails.values())


def harms_in(told: Told) -> dict[int, Toll]:
    harms: dict[int, Toll] = {}
    for event in told:
        if event.token is not None and event.kind in ("damage", "thrown", "collision", "prone", "out"):
            lost, down, out = astuple(harms.get(event.token, Toll()))
            harms[event.token] = Toll(lost + event.amount, down or event.kind == "prone", out or event.kind == "out")
    return harms


def blasted_in(told: Told) -> frozenset[Hex]:
    return frozenset(cell for event in told if event.kind == "blast" for cell in event.hexes)
