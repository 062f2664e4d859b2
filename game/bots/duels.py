"""A quick estimate of one token's attack on another, for weighing many hexes at once."""

from functools import lru_cache

from msgspec.structs import replace

from game.bots.lines import COVERS
from game.bots.worth import blow_worth, chances
from game.grid.hexes import Hex
from game.model.board import Light
from game.model.ruleset import Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import cover_modifier
from game.rules.modifiers import target_number
from game.rules.odds import Stakes

_NOWHERE = Hex(0, 0)


class Duel:
    """The attack is worth `hit` times `chances[light][cover]`, from up to `reach` hexes between centres."""

    def __init__(self, attacker: Token, weapon: Weapon, victim: Token, rules: Ruleset) -> None:
        self.hit = blow_worth(weapon.damage, victim, rules)
        reach, self.heeds_cover, self.chances = _attack_by(attacker, weapon, rules)
        self.reach = reach + victim.large


@lru_cache(maxsize=64)
def _attack_by(attacker: Token, weapon: Weapon, rules: Ruleset) -> tuple[int, bool, list[list[float]]]:
    """The part of a duel that is the same whoever the victim."""
    # The whole token is the key, but for what changes at every step or blow and is no modifier.
    settled = replace(attacker, at=_NOWHERE, force_vitale=1, weapons=())
    reach = (1 if weapon.melee else weapon.range) + attacker.large
    return reach, weapon.direct, _chances(settled, weapon.skill, weapon.direct, rules)


@lru_cache(maxsize=1024)
def _chances(attacker: Token, skill: str, heeds_cover: bool, rules: Ruleset) -> list[list[float]]:
    numbers = [target_number(attacker, skill, light, rules).total for light in Light]
    covers = [cover_modifier(cover, rules) * heeds_cover for cover in COVERS]
    return [[chances(Stakes(number + cover), rules)[0] for cover in covers] for number in numbers]
