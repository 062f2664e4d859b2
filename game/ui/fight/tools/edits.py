"""The changes that the game master makes to one token."""

from typing import Any

from msgspec.structs import replace

from game.model import limits
from game.model.ruleset import Ruleset
from game.model.token import Condition, Gear, Mark, Token, Weapon
from game.rules.attack import repair_rounds


def with_vitality(token: Token, change: int) -> Token:
    return replace(token, force_vitale=max(0, min(token.full_force_vitale, token.force_vitale + change)))


def as_character(token: Token) -> Token:
    """Its sheet for the cast: all that it is and carries, without what this fight did to it."""
    return replace(
        token,
        side="",
        force_vitale=token.full_force_vitale,
        weapons=tuple(replace(weapon, fired=0, jammed_rounds=0) for weapon in token.weapons),
        prone=False,
        hidden=False,
        watching=False,
        marks=frozenset(),
        conditions=(),
        spotted_by=frozenset(),
        aboard=None,
        seat=0,
        group="",
        orders=None,
        area=frozenset(),
        route=(),
    )


def with_mark(token: Token, mark: Mark, marked: bool) -> Token:
    return replace(token, marks=token.marks | {mark} if marked else token.marks - {mark})


def with_weapon_state(token: Token, **state: Any) -> Token:
    """The token with the state of its weapon in hand changed, if it holds one."""
    weapons = (replace(each, **state) if place == token.in_hand else each for place, each in enumerate(token.weapons))
    return replace(token, weapons=tuple(weapons))


def with_jam(token: Token, rules: Ruleset, jammed: bool) -> Token:
    """The token with its weapon jammed for at least a round, or a good shot's could not be jammed at all."""
    return with_weapon_state(token, jammed_rounds=max(1, repair_rounds(token, rules)) if jammed else 0)


def without_condition(token: Token, name: str) -> Token:
    return replace(token, conditions=tuple(each for each in token.conditions if each.name != name))


def with_condition(token: Token, condition: Condition) -> Token:
    """The token with this condition, in place of any of the same name."""
    others = without_condition(token, condition.name).conditions
    return replace(token, conditions=(*others, condition)) if len(others) < limits.ITEMS else token


def with_item(token: Token, item: Weapon | Gear) -> Token:
    if isinstance(item, Gear):
        return replace(token, gear=(*token.gear, item)[: limits.ITEMS])
    weapons = (*token.weapons, item)[: limits.ITEMS]
    return replace(token, weapons=weapons, in_hand=token.in_hand if token.weapon else len(weapons) - 1)


def without_item(token: Token, item: Weapon | Gear) -> Token:
    if item not in token.gear and item not in token.weapons:
        return token
    if isinstance(item, Gear):
        place = token.gear.index(item)
        return replace(token, gear=token.gear[:place] + token.gear[place + 1 :])
    # Of two that are alike, the one in hand is kept.
    place = max((place for place, each in enumerate(token.weapons) if each == item), key=lambda at: at != token.in_hand)
    held = None if token.in_hand in (None, place) else token.in_hand
    in_hand = held - 1 if held is not None and held > place else held
    return replace(token, weapons=token.weapons[:place] + token.weapons[place + 1 :], in_hand=in_hand)
