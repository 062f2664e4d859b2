"""What the table says of the last action, read from the events that the players were told."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.grid.hexes import Hex
from game.model.event import Event
from game.model.message import Message, Name, msg

Told = tuple[Event, ...]

_BETWEEN_ACTIONS = frozenset({"round", "turn", "initiative", "result"})


class Roll(Struct, frozen=True):
    """A roll to make or, once it has a verdict, made."""

    token: int
    number: int
    sum: Message | None = None
    target: int | None = None
    dice: tuple[int, ...] = ()
    verdict: Message | None = None
    success: bool = False
    damage: int | None = None  # to an enemy, before its Armure
    victim: int | None = None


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
    turns = 0
    for told in steps_backwards:
        if any(event.kind not in _BETWEEN_ACTIONS for event in told):
            return told
        turns += any(event.kind == "turn" for event in told)
        if turns > 1:
            break
    return ()


def roll_in(told: Told) -> Roll | None:
    announced = next((event for event in told if event.kind in ("attack", "skill")), None)
    rolled = next((event for event in told if event.kind == "roll"), None)
    if announced is None or rolled is None or rolled.token is None or rolled.outcome is None:
        return None
    total = announced.message.values.get("sum")
    success = rolled.outcome == "hit"
    if announced.kind == "skill":
        verdict = msg("roll.success" if success else "roll.failure")
    else:
        verdict = msg("roll.thing", name=Name(rolled.outcome))
    wounds = (event.amount for event in told if event.kind == "damage" and event.token == rolled.other)
    return Roll(
        rolled.token,
        rolled.amount,
        total if isinstance(total, Message) else None,
        announced.other,
        rolled.dice,
        verdict,
        success,
        next(wounds, None),
        rolled.other,
    )


def trails_in(told: Told) -> tuple[Trail, ...]:
    trails: dict[int, Trail] = {}
    for event in told:
        if event.token is None or event.kind not in ("move", "thrown", "collision"):
            continue
        trail = trails.get(event.token, Trail(event.token, event.hexes[:1], thrown=event.kind != "move"))
        if event.kind == "collision":
            trails[event.token] = replace(trail, struck=event.hexes[1])
        else:
            trails[event.token] = replace(trail, path=(*trail.path, *event.hexes[1:]))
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
