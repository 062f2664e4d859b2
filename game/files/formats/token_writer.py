"""Weapons, gear and characters as keys and values: in full, so that no file depends on someone's library."""

from game.files.formats.toml.layout import Pairs
from game.files.formats.writing import Draft
from game.model.dice import Amount
from game.model.token import GEAR_TRAITS, Condition, Gear, Token, Weapon


def _amount(amount: Amount) -> int | str:
    return str(amount) if amount.dice else amount.bonus


def weapon_pairs(weapon: Weapon) -> Pairs:
    return {
        "name": weapon.name,
        "damage": _amount(weapon.damage),
        "range": None if weapon.melee and weapon.range == 1 else weapon.range,
        "traits": sorted(weapon.traits) or None,
        "knockback": weapon.knockback,
        "blast": weapon.blast,
        "leaves": weapon.leaves or None,
        "magazine": weapon.magazine,
        "fired": weapon.fired or None,
        "jammed_rounds": weapon.jammed_rounds or None,
    }


def gear_pairs(gear: Gear) -> Pairs:
    return {
        "name": gear.name,
        "traits": sorted(gear.traits) or None,
        "heals": _amount(gear.heals) if gear.heals else None,
        "bright": gear.bright,
        "dim": gear.dim,
        "on": None if gear.on else False,
    }


def _carried(gear: Gear) -> Pairs | str:
    plain = gear.name in GEAR_TRAITS and gear == Gear(gear.name, frozenset({gear.name}))
    return gear.name if plain else gear_pairs(gear)


def _condition_pairs(condition: Condition) -> Pairs:
    return {
        "name": condition.name,
        "modifier": condition.modifier or None,
        "damage": condition.damage or None,
        "rounds": condition.rounds,
    }


def character_pairs(token: Token, draft: Draft, placed: bool = False) -> Pairs:
    full = max(token.full_force_vitale, token.force_vitale)
    return {
        "name": token.name,
        "side": token.side or None,
        "at": token.at.name if placed else None,
        "kind": None if token.kind == "character" else token.kind,
        "large": token.large or None,
        "seats": token.seats or None,
        "habilite": token.habilite,
        "tir": token.tir,
        "combat": token.combat,
        "force_vitale": full,
        "wounds": full - max(token.force_vitale, 0) or None,
        "armour": token.armour or None,
        "move": token.move,
        "skills": {skill.name: skill.level for skill in token.skills} or None,
        "weapons": [weapon_pairs(weapon) for weapon in token.weapons] or None,
        "in_hand": 0 if token.in_hand is None else token.in_hand + 1 if token.in_hand and token.weapons else None,
        "gear": [_carried(gear) for gear in token.gear] or None,
        "prone": token.prone or None,
        "hidden": token.hidden or None,
        "watching": token.watching or None,
        "marks": sorted(token.marks) or None,
        "conditions": [_condition_pairs(condition) for condition in token.conditions] or None,
        "spotted_by": sorted(token.spotted_by) or None,
        "icon": token.icon or None,
        "portrait": draft.picture_name(token.portrait) if token.portrait else None,
    }
