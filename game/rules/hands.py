"""Bare hands as weapons, so that a punch and a shove follow the rules of melee."""

from fractions import Fraction
from functools import lru_cache

from game.grid.hexes import Hex
from game.model.dice import Amount
from game.model.event import Bare
from game.model.fight import Fight
from game.model.ruleset import Ruleset
from game.model.token import Token, Weapon
from game.rules.knockback import Knock, throw_cost, throw_path

_BARE = frozenset({"melee", "natural"})
_SHOVE = "shove"  # a trait that no file can give


@lru_cache(maxsize=8)
def bare_weapon(bare: Bare, rules: Ruleset) -> Weapon:
    if bare == "shove":
        return Weapon("bare hands", Amount(), traits=_BARE | {_SHOVE}, knockback=rules.hands.shove_hexes)
    return Weapon("bare hands", rules.hands.unarmed_damage, traits=_BARE)


def weapon_for(attacker: Token, bare: Bare | None, rules: Ruleset) -> Weapon | None:
    return bare_weapon(bare, rules) if bare else attacker.weapon


def shoves(weapon: Weapon) -> bool:
    return _SHOVE in weapon.traits


def can_be_moved(token: Token) -> bool:
    """By hand: shoved or dragged."""
    return token.kind == "character" and not token.large


def forecast_shove(fight: Fight, victim: Token, source: Hex) -> Knock:
    throw = throw_path(fight, victim, source, fight.rules.hands.shove_hexes)
    out = throw_cost(throw, fight.rules) >= victim.force_vitale
    return Knock(victim.id, 0, 0, Fraction(0), Fraction(1), throw, Fraction(out))
