"""The numbers, tables and switches of the rules. Their values are in assets/rules.toml.

A default here serves only a save that lacks the field.
"""

from enum import IntEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import fields

from game.model.dice import Amount


class Cover(IntEnum):
    NONE = 0
    PARTIAL = 1
    HINDERING = 2
    BLOCKED = 3

    @property
    def word(self) -> str:
        return self.name.lower()


NO_COVER, BLOCKED = Cover.NONE, Cover.BLOCKED  # for hot code: a member is slow to get from its class


class Switches(Struct, frozen=True, forbid_unknown_fields=True):
    second_die_replaces: bool
    steel_armour_for_all: bool
    ally_hit_in_darkness: bool
    antique_on_first_die: bool
    knockdown_only_devastating: bool


class Rolls(Struct, frozen=True, forbid_unknown_fields=True):
    initiative_every_round: bool
    ally_hit_face: int


class Modifiers(Struct, frozen=True, forbid_unknown_fields=True):
    partial_cover: int
    hindering_cover: int
    dim_light: int
    darkness: int
    prone_tir: int
    prone_combat: int
    prone_target: int
    aim_arm: int
    aim_leg: int
    aim_head: int
    aim_weapon: int
    aim_object: int
    wounded_arm: int


class Movement(Struct, frozen=True, forbid_unknown_fields=True):
    points: int
    run_factor: int
    step_cost: int
    door_cost: int
    crawl_hexes: int
    wounded_leg_divisor: int
    lift_cost: int = 2


# "free": once a turn it leaves the action too. An action that is only a `bool` can never be free.
Allowance = bool | Literal["free"]


class WithMove(Struct, frozen=True, forbid_unknown_fields=True):
    """Whether each action leaves a token its move."""

    shot: bool = True
    melee: bool = True
    skill: Allowance = True
    equipment: Allowance = True
    aimed_shot: bool = False
    lie_down: Allowance = False
    stand_up: Allowance = False
    draw: Allowance = False
    reload: Allowance = False
    repair: bool = False
    pick_up: Allowance = False
    give: Allowance = False
    take: Allowance = False
    watch: bool = True
    embark: bool = False
    change_seat: bool = False
    bail_out: bool = False


MAY_BE_FREE = frozenset(field.name for field in fields(WithMove) if field.type == Allowance)


class Attacks(Struct, frozen=True, forbid_unknown_fields=True):
    head_damage: int
    steel_armour: int
    repair_rounds: int
    antique_jam_faces: tuple[int, ...]
    antique_explode_faces: tuple[int, ...]
    antique_damage: int
    antique_knockback: int
    least_drift: int
    pierced_walls: int = 1


class Knockback(Struct, frozen=True, forbid_unknown_fields=True):
    prone_percent: int
    thrown_percent: int
    hexes: int
    explosive_hexes: int
    cost_per_hex: int
    edge_collision: int


class Bodies(Struct, frozen=True, forbid_unknown_fields=True):
    character_cover: Cover
    prone_cover: Cover
    vehicle_cover: Cover
    vehicle_is_steel: bool
    character_collision: int
    vehicle_collision: int


class Hands(Struct, frozen=True, forbid_unknown_fields=True):
    unarmed_damage: Amount = Amount(0, 1, 3)
    shove_hexes: int = 1
    drag_divisor: int = 2


class OptionalRules(Struct, frozen=True, forbid_unknown_fields=True):
    """Rules that the house rules have nothing like."""

    watching: bool = False


class Alerts(Struct, frozen=True, forbid_unknown_fields=True):
    noise_steps: int = 8


class Eyesight(Struct, frozen=True, forbid_unknown_fields=True):
    in_darkness: int = 2


class Battles(Struct, frozen=True, forbid_unknown_fields=True):
    round_limit: int


class DifficultyScale(Struct, frozen=True, forbid_unknown_fields=True):
    """The least that the players win, in percent, at each difficulty; and the band of an even fight."""

    easy: int = 97
    standard: int = 90
    hard: int = 75
    deadly: int = 50
    even_least: int = 40
    even_most: int = 70


class WallKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    blocks_sight: bool
    blocks_walking: bool
    step_cost: int
    cover: Cover
    steel: bool
    collision: int
    opens: bool
    force_vitale: int | None = None  # ask `full_force_vitale`
    armour: int = 0
    leaves: str = ""  # the kind of wall that it becomes when it breaks; "" is a gap


class TerrainKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    standable: bool
    step_cost: int
    cover: Cover
    steel: bool
    collision: int
    edges: str  # the kind of wall that its six edges are, or ""
    force_vitale: int | None = None  # ask `full_force_vitale`
    armour: int = 0
    leaves: str = "rubble"  # the kind of terrain that it becomes when it breaks; "" is bare floor


_IN_OLDER_SAVES = {"window": 3, "railing": 4, "barricade": 10, "door": 12, "crate": 6, "machinery": 12}


def full_force_vitale(kind: WallKind | TerrainKind) -> int:
    """0 for a kind that yields only to the game master, as a user's own does unless it says otherwise."""
    return _IN_OLDER_SAVES.get(kind.name, 0) if kind.force_vitale is None else kind.force_vitale


Look = Literal["smoke", "fire", "vacuum", "gas"]


class HazardKind(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: str
    cover: Cover = Cover.NONE
    damage: int = 0  # to a token that ends its turn in it
    on_entry: bool = False  # entering it does the damage too, once a turn in all
    breathed: bool = False  # it spares vehicles, and those with `sealed` gear
    glows: bool = False
    rounds: int = 0  # how long it lasts when a weapon leaves it; 0 is until cleared
    look: Look = "gas"


_USUAL_HAZARDS = (
    HazardKind("smoke", cover=Cover.HINDERING, rounds=3, look="smoke"),
    HazardKind("fire", damage=2, on_entry=True, glows=True, rounds=3, look="fire"),
    HazardKind("vacuum", damage=1, breathed=True, look="vacuum"),
)


class Ruleset(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    switches: Switches
    rolls: Rolls
    modifiers: Modifiers
    movement: Movement
    attacks: Attacks
    knockback: Knockback
    bodies: Bodies
    battles: Battles
    walls: tuple[WallKind, ...]
    terrain: tuple[TerrainKind, ...]
    with_move: WithMove = WithMove()
    hands: Hands = Hands()
    optional: OptionalRules = OptionalRules()
    alerts: Alerts = Alerts()
    sight: Eyesight = Eyesight()
    difficulty: DifficultyScale = DifficultyScale()
    hazards: tuple[HazardKind, ...] = _USUAL_HAZARDS

    def wall_kind(self, name: str) -> WallKind:
        return next(kind for kind in self.walls if kind.name == name)

    def terrain_kind(self, name: str) -> TerrainKind:
        return next(kind for kind in self.terrain if kind.name == name)

    def hazard_kind(self, name: str) -> HazardKind | None:
        """None for a kind that these rules lack: a weapon of the cast, or the players' memory, may name one."""
        return next((kind for kind in self.hazards if kind.name == name), None)
