"""Characters and vehicles, with what they carry."""

from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet, bits_about
from game.model.dice import Amount
from game.model.message import Name
from game.model.picture import Picture

TokenKind = Literal["character", "vehicle"]
Mark = Literal["arm", "leg"]
Orders = Literal["advance", "hold", "ambush", "patrol", "wait"]

WEAPON_TRAITS = ("single-shot", "melee", "antique", "vehicle", "thrown", "devastating", "natural")
SIGHT_TRAITS = ("night-sight", "thermal")
GEAR_TRAITS = (*SIGHT_TRAITS, "sealed")
# The emblem on a token that has no portrait.
ICONS = ("soldier", "heavy", "scout", "medic", "officer", "raider", "drone", "crawler", "brute", "vehicle")


class Weapon(Struct, frozen=True, cache_hash=True, dict=True, tag="weapon", forbid_unknown_fields=True):
    name: str
    damage: Amount
    range: int = 1
    traits: frozenset[str] = frozenset()
    knockback: int | None = None  # None: the ruleset's default
    blast: int | None = None
    magazine: int | None = None
    fired: int = 0  # shots since the magazine was full
    jammed_rounds: int = 0
    leaves: str = ""  # the kind of hazard that its blast lays

    @cached_property  # asked thousands of times a battle
    def melee(self) -> bool:
        return "melee" in self.traits

    @cached_property
    def skill(self) -> str:
        return "combat" if self.melee else "tir"

    @cached_property
    def explosive(self) -> bool:
        return self.blast is not None and not self.melee

    @cached_property
    def direct(self) -> bool:
        """Whether it makes a plain shot: neither a blow nor an explosive."""
        return self.blast is None and not self.melee

    @cached_property
    def harmless(self) -> bool:
        """Whether its blast only lays a hazard, as a smoke grenade's does."""
        return bool(self.leaves) and not self.damage.dice and self.damage.bonus <= 0

    @property
    def empty(self) -> bool:
        return self.magazine is not None and self.fired >= self.magazine

    @cached_property
    def ready(self) -> bool:
        """Whether it could do harm now."""
        return not (self.jammed_rounds or self.empty or self.harmless)


class Gear(Struct, frozen=True, cache_hash=True, tag="gear", forbid_unknown_fields=True):
    """Gear that `heals` is used up; gear with a `bright` or `dim` radius is a carried lamp."""

    name: str
    traits: frozenset[str] = frozenset()
    heals: Amount | None = None
    bright: int | None = None
    dim: int | None = None
    on: bool = True

    @property
    def is_lamp(self) -> bool:
        return self.bright is not None or self.dim is not None


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """A modifier to all of a token's rolls, for that many more of its turns, or until cleared if None."""

    name: str
    modifier: int = 0
    rounds: int | None = None
    damage: int = 0  # FV lost as each of those turns ends


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    level: int


class Token(Struct, frozen=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
    id: int
    name: str
    side: str
    at: Hex
    habilite: int
    tir: int
    combat: int
    force_vitale: int
    full_force_vitale: int
    armour: int = 0
    move: int | None = None  # None: the ruleset's default
    kind: TokenKind = "character"
    large: bool = False
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    in_hand: int | None = 0  # a place in `weapons`; None for empty hands
    gear: tuple[Gear, ...] = ()
    prone: bool = False
    hidden: bool = False
    marks: frozenset[Mark] = frozenset()
    conditions: tuple[Condition, ...] = ()
    spotted_by: frozenset[str] = frozenset()  # sides that know of it out of their sight, until it moves
    icon: str = ""
    portrait: Picture | None = None
    group: str = ""  # those of one side who share it are alerted as one
    orders: Orders | None = None  # they bind a bot, never a person; without any, a bot chooses
    area: frozenset[Hex] = frozenset()  # to hold, or to ambush
    route: tuple[Hex, ...] = ()  # the waypoints to advance by, or to patrol
    seats: int = 0  # a vehicle with some needs a crew; one with none acts by itself
    aboard: int | None = None  # the vehicle that it rides in, whose hex is then its `at`
    seat: int = 0  # from 1, which is the driver's; 0 on foot
    unseen_crew: bool = False  # only in another side's copy of a vehicle: somebody is inside
    watching: bool = False  # until its next turn

    @property
    def out(self) -> bool:
        return self.force_vitale <= 0

    @property
    def on_board(self) -> bool:
        """Whether it fills its hex: it is neither out nor inside a vehicle."""
        return self.force_vitale > 0 and not self.seat

    @property
    def fights(self) -> bool:
        """Whether it takes turns and keeps its side standing. A vehicle with seats leaves that to its riders."""
        return self.force_vitale > 0 and not self.seats

    @property
    def weapon(self) -> Weapon | None:
        return self.weapons[self.in_hand] if self.weapons and self.in_hand is not None else None

    @property
    def sees_in_the_dark(self) -> bool:
        return bool(self.gear) and any(not gear.traits.isdisjoint(SIGHT_TRAITS) for gear in self.gear)

    def has_gear(self, trait: str) -> bool:
        return any(trait in gear.traits for gear in self.gear)

    @property
    def mention(self) -> Name:
        return Name(self.name, self.id)

    def hexes(self, grid: Grid, at: Hex | None = None) -> tuple[Hex, ...]:
        """The hexes that it fills, or would fill at `at`, its centre first."""
        centre = self.at if at is None else at
        return (centre, *grid.around(centre)) if self.large else (centre,)

    def is_in(self, cells: HexSet, at: Hex | None = None) -> bool:
        """Whether it fills one of these hexes, or would at `at`."""
        if self.large:
            return cells.bits & bits_about(cells.grid, at or self.at) != 0
        return (at or self.at) in cells

    def bits(self, grid: Grid) -> int:
        """`hexes`, as the raw bits of a `HexSet`."""
        return bits_about(grid, self.at) if self.large else 1 << grid.index(self.at)


class Cast(Struct, frozen=True):
    """A library to take from by name. A character's id, side and hex mean nothing until it is placed."""

    weapons: tuple[Weapon, ...] = ()
    gear: tuple[Gear, ...] = ()
    characters: tuple[Token, ...] = ()


def with_orders_of(token: Token, other: Token) -> Token:
    return replace(token, group=other.group, orders=other.orders, area=other.area, route=other.route)


def standing_sides(tokens: tuple[Token, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(token.side for token in tokens if token.fights))
