"""What a player or the game master wishes. Tokens, walls, lamps and zones are named by id."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex, Point
from game.model.board import Light
from game.model.dice import Amount
from game.model.duty import Duty
from game.model.event import Aim, Bare, Modifier, Outcome
from game.model.ruleset import Ruleset
from game.model.thing import Sort, Thing
from game.model.throw import Throw
from game.model.token import Token


class Overrides(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The game master's say in one action."""

    force: bool = False  # do it although the rules refuse
    modifiers: tuple[Modifier, ...] = ()
    outcome: Outcome | None = None  # no die is rolled for it
    ally: int | None = None  # who is hit, if an ally is
    ask_ally: bool = False  # pause to ask, if several are at risk
    out_of_turn: bool = False  # the actor need not wait for its turn; every other rule holds


NO_OVERRIDES = Overrides()


class BaseCommand(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Action(BaseCommand, frozen=True, kw_only=True):
    """Something that a token does, within the rules."""

    overrides: Overrides = NO_OVERRIDES
    duty: Duty | None = None  # from a bot, when what it has noted down for the actor changes
    actor: int


class Move(Action, frozen=True):
    to: Hex
    run: bool = False
    dragging: int | None = None  # a body, which follows


class UseDoor(Action, frozen=True):
    wall: int


class Attack(Action, frozen=True):
    """At a token, at a thing or, for an explosive, at a hex."""

    target: int | None = None
    at: Hex | None = None
    aim: Aim | None = None
    # Chosen from a side's own view: if an unseen token turns out to be the cover, the shot is held and reveals it.
    from_side_view: bool = False
    thing: Thing | None = None
    bare: Bare | None = None  # with bare hands, whatever is in hand


class LieDown(Action, frozen=True):
    pass


class StandUp(Action, frozen=True):
    pass


class Draw(Action, frozen=True):
    weapon: int  # a place in the token's weapons


class Reload(Action, frozen=True):
    pass


class Repair(Action, frozen=True):
    pass


class PickUp(Action, frozen=True):
    dropped: int


class Give(Action, frozen=True):
    to: int
    item: int  # a place among the token's weapons and then its gear


class Take(Action, frozen=True):
    body: int
    item: str  # by name: a side is not given the places of another's things


class Watch(Action, frozen=True):
    pass


class UseSkill(Action, frozen=True):
    skill: str  # "tir", "combat", "habilite", or the name of one of the token's skills


class UseGear(Action, frozen=True):
    """Heal `target` (by default oneself), or switch a carried lamp."""

    gear: int  # a place in the token's gear
    target: int | None = None


class Embark(Action, frozen=True):
    vehicle: int
    seat: int | None = None  # None: the first that is free


class ChangeSeat(Action, frozen=True):
    seat: int


class BailOut(Action, frozen=True):
    to: Hex


class EndTurn(Action, frozen=True):
    pass


class Ruling(BaseCommand, frozen=True):
    """Something that the game master does, above the rules."""


class StartFight(Ruling, frozen=True):
    """Roll initiative for the players' side and the groups that they see or that see them. The others stand by."""

    everyone: bool = False  # for bots and solo play: only `wait` orders stand by, and the fight goes on to its end
    add: frozenset[int] = frozenset()
    leave_out: frozenset[int] = frozenset()
    surprise: str = ""  # the side that has the first round to itself
    together: frozenset[str] = frozenset()  # groups that roll once and play together
    round_limit: int | None = None  # from now on, in place of the map's; 0 lifts it


class SetAlert(Ruling, frozen=True):
    """Alert these tokens and their groups, or stand them down. In a fight they join the order, or leave it."""

    tokens: frozenset[int]
    alerted: bool = True


class StopFight(Ruling, frozen=True):
    """Back to free exploration."""


class PlaceTokens(Ruling, frozen=True):
    places: tuple[tuple[int, Hex], ...]


class EditTokens(Ruling, frozen=True):
    """Each replaces the token that has its id: FV, state, marks, conditions, gear, side, hidden and all."""

    tokens: tuple[Token, ...]


class AddTokens(Ruling, frozen=True):
    """Each gets a new id, a number after its name if that is taken, and the free hex nearest to its own."""

    tokens: tuple[Token, ...]


class RemoveTokens(Ruling, frozen=True):
    tokens: tuple[int, ...]


class Reorder(Ruling, frozen=True):
    token: int
    position: int  # in the initiative order, from 0


class DelayTurn(Ruling, frozen=True):
    """The active token plays after `after` from now on; by default, after the next one."""

    after: int | None = None


class SkipTurn(Ruling, frozen=True):
    """A token loses its turn this round; by default, the active one."""

    token: int | None = None


class GiveTurn(Ruling, frozen=True):
    token: int


class DealDamage(Ruling, frozen=True):
    """With a `source`, the blow can throw its victim away from that hex."""

    token: int
    damage: Amount
    source: Hex | None = None
    knockback: int | None = None
    ignore_armour: bool = False


class SetOffBlast(Ruling, frozen=True):
    at: Hex
    damage: Amount
    radius: int = 1
    knockback: int | None = None


class RollDice(Ruling, frozen=True):
    """Dice that the rules make nothing of."""

    throw: Throw
    name: str = ""
    secret: bool = False


class RollInSecret(Ruling, frozen=True):
    """A token's skill roll that the players are not told of. It spends no action."""

    token: int
    skill: str
    modifiers: tuple[Modifier, ...] = ()


class SetDoor(Ruling, frozen=True):
    """None leaves that part as it is."""

    wall: int
    open: bool | None = None
    locked: bool | None = None
    secret: bool | None = None


class LockLift(Ruling, frozen=True):
    lift: int
    locked: bool


class AddWall(Ruling, frozen=True):
    kind: str
    points: tuple[Point, ...]


class RemoveWall(Ruling, frozen=True):
    wall: int
    segment: int | None = None  # None: all of it
    breach: tuple[Point, Point] | None = None  # only this much of the segment, in the order of its ends


class SetTerrain(Ruling, frozen=True):
    hexes: frozenset[Hex]
    kind: str | None  # None: bare floor


class Mend(Ruling, frozen=True):
    """Make a damaged or broken thing whole, as its `Damage` names it."""

    sort: Sort
    point: Point


class SwitchLamp(Ruling, frozen=True):
    lamp: int
    on: bool


class SetLight(Ruling, frozen=True):
    light: Light
    zone: int | None = None  # None: the map's own light
    deck: int | None = None  # with no zone: this deck's alone


class SetHazard(Ruling, frozen=True):
    hexes: frozenset[Hex]
    kind: str | None  # None clears every kind
    rounds: int | None = None  # None: until cleared


class AddLamp(Ruling, frozen=True):
    at: Hex
    bright: int
    dim: int


class AddZone(Ruling, frozen=True):
    hexes: frozenset[Hex]
    light: Light


class AddLabel(Ruling, frozen=True):
    at: Hex
    text: str
    secret: bool = True


class RemoveFitting(Ruling, frozen=True):
    among: Literal["lamps", "zones", "labels"]
    id: int


class SetRules(Ruling, frozen=True):
    rules: Ruleset


class SetFog(Ruling, frozen=True):
    enabled: bool


class PaintFog(Ruling, frozen=True):
    hexes: frozenset[Hex]
    reveal: bool | None  # True shows them, False covers them, None leaves them to the players' sight


class SetPlayers(Ruling, frozen=True):
    """Choose, or confirm, whose sight the table shows."""

    side: str


AnyAction = (
    Move
    | UseDoor
    | Attack
    | LieDown
    | StandUp
    | Draw
    | Reload
    | Repair
    | PickUp
    | Give
    | Take
    | Watch
    | UseSkill
    | UseGear
    | Embark
    | ChangeSeat
    | BailOut
    | EndTurn
)
Command = (
    AnyAction
    | StartFight
    | StopFight
    | SetAlert
    | PlaceTokens
    | EditTokens
    | AddTokens
    | RemoveTokens
    | Reorder
    | DelayTurn
    | SkipTurn
    | GiveTurn
    | DealDamage
    | SetOffBlast
    | RollDice
    | RollInSecret
    | SetDoor
    | LockLift
    | AddWall
    | RemoveWall
    | SetTerrain
    | Mend
    | SwitchLamp
    | SetLight
    | SetHazard
    | AddLamp
    | AddZone
    | AddLabel
    | RemoveFitting
    | SetRules
    | SetFog
    | PaintFog
    | SetPlayers
)
