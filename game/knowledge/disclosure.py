"""How much of a token, and of what it carries, a side is given.

A side's copy starts blank and takes only the fields listed here, so a new field is secret until it has its line.
"""

from enum import IntEnum
from functools import cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.model.dice import Amount
from game.model.token import Condition, Gear, Skill, Token, Weapon

Part = TypeVar("Part", bound=Struct)

# A shape's name, and its side's.
UNKNOWN = "?"


class Clearance(IntEnum):
    """How well a token is known. Each level has all that the lower ones have."""

    SHAPE = 0
    IN_SIGHT = 1
    OWN_SIDE = 2
    GAME_MASTER = 3


SHAPE, IN_SIGHT, OWN_SIDE, GAME_MASTER = Clearance

# The least clearance that is given each field.
FIELDS: dict[type[Struct], dict[str, Clearance]] = {
    Token: {
        "id": SHAPE,
        "at": SHAPE,
        "large": SHAPE,
        "prone": SHAPE,
        "name": IN_SIGHT,
        "side": IN_SIGHT,
        "kind": IN_SIGHT,
        "marks": IN_SIGHT,
        "watching": IN_SIGHT,
        "conditions": IN_SIGHT,
        "icon": IN_SIGHT,
        "portrait": IN_SIGHT,
        "seats": IN_SIGHT,
        "unseen_crew": IN_SIGHT,
        "aboard": OWN_SIDE,
        "seat": OWN_SIDE,
        "habilite": OWN_SIDE,
        "tir": OWN_SIDE,
        "combat": OWN_SIDE,
        "force_vitale": OWN_SIDE,  # others see only whether it is out
        "full_force_vitale": OWN_SIDE,
        "armour": OWN_SIDE,
        "move": OWN_SIDE,
        "skills": OWN_SIDE,
        "weapons": OWN_SIDE,  # others see the one in hand
        "in_hand": OWN_SIDE,
        "gear": OWN_SIDE,  # others see a lamp that is lit
        "hidden": OWN_SIDE,
        "spotted_by": GAME_MASTER,
        "group": GAME_MASTER,
        "orders": GAME_MASTER,
        "area": GAME_MASTER,
        "route": GAME_MASTER,
    },
    Weapon: {
        "name": IN_SIGHT,
        "damage": OWN_SIDE,
        "range": OWN_SIDE,
        "traits": OWN_SIDE,  # others see those in `_PLAIN_TRAITS`
        "knockback": OWN_SIDE,
        "blast": OWN_SIDE,
        "leaves": OWN_SIDE,
        "magazine": OWN_SIDE,
        "fired": OWN_SIDE,
        "jammed_rounds": OWN_SIDE,  # others see only that it is jammed: the repair's length gives away Tir
    },
    Gear: {
        "name": IN_SIGHT,
        "bright": IN_SIGHT,
        "dim": IN_SIGHT,
        "on": IN_SIGHT,
        "traits": OWN_SIDE,
        "heals": OWN_SIDE,
    },
    Condition: {
        "name": IN_SIGHT,
        "modifier": OWN_SIDE,
        "rounds": OWN_SIDE,
        "damage": OWN_SIDE,
    },
    Skill: {
        "name": OWN_SIDE,
        "level": OWN_SIDE,
    },
}

# Anybody can tell a blade from a gun, and claws from something that can be shot out of a hand.
_PLAIN_TRAITS = frozenset({"melee", "natural"})

_NOBODY = Token(0, UNKNOWN, UNKNOWN, Hex(0, 0), 0, 0, 0, 1, 1, in_hand=None)
_NO_WEAPON, _NO_GEAR, _NO_CONDITION, _NO_SKILL = Weapon("", Amount()), Gear(""), Condition(""), Skill("", 0)


def clearance_of(token: Token, side: str, is_shape: bool) -> Clearance:
    return OWN_SIDE if token.side == side else SHAPE if is_shape else IN_SIGHT


@cache
def fields_for(kind: type[Struct], clearance: Clearance) -> tuple[str, ...]:
    """In the order in which the class declares them."""
    return tuple(name for name in kind.__struct_fields__ if FIELDS[kind].get(name, GAME_MASTER) <= clearance)


def _copied(part: Part, blank: Part, clearance: Clearance) -> Part:
    return replace(blank, **{name: getattr(part, name) for name in fields_for(type(part), clearance)})


def disclosed(token: Token, clearance: Clearance) -> Token:
    """Still a whole token, so that the rules can be asked about it: what is not given is blank."""
    known = _copied(token, _NOBODY, clearance)
    known = replace(known, conditions=tuple(_copied(each, _NO_CONDITION, clearance) for each in known.conditions))
    if clearance >= OWN_SIDE:
        return replace(
            known,
            weapons=tuple(_copied(each, _NO_WEAPON, clearance) for each in known.weapons),
            gear=tuple(_copied(each, _NO_GEAR, clearance) for each in known.gear),
            skills=tuple(_copied(each, _NO_SKILL, clearance) for each in known.skills),
        )
    known = replace(known, force_vitale=int(not token.out))
    if clearance == SHAPE:
        return known
    held = (_weapon_in_sight(token.weapon),) if token.weapon else ()
    lamps = tuple(_copied(each, _NO_GEAR, IN_SIGHT) for each in token.gear if each.is_lamp and each.on)
    return replace(known, weapons=held, in_hand=0 if held else None, gear=lamps)


def searched(known: Token, body: Token) -> Token:
    """A body within a side's reach shows all that it carries."""
    weapons = tuple(map(_weapon_in_sight, body.weapons))
    gear = tuple(_copied(each, _NO_GEAR, IN_SIGHT) for each in body.gear)
    return replace(known, weapons=weapons, in_hand=body.in_hand, gear=gear)


def item_in_sight(item: Weapon | Gear) -> Weapon | Gear:
    """Something on the ground, whose figures are known only once it is picked up."""
    return _weapon_in_sight(item) if isinstance(item, Weapon) else _copied(item, _NO_GEAR, IN_SIGHT)


def _weapon_in_sight(weapon: Weapon) -> Weapon:
    known = _copied(weapon, _NO_WEAPON, IN_SIGHT)
    return replace(known, traits=weapon.traits & _PLAIN_TRAITS, jammed_rounds=min(1, weapon.jammed_rounds))
