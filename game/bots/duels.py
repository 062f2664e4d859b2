"""A quick estimate of one token's attack on another, for weighing many hexes at once."""

from functools import lru_cache

from msgspec.structs import replace

from game.bots.worth import chances, hit_worth, standing
from game.grid.hexes import Hex
from game.model.board import Light
from game.model.ruleset import Cover, Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import cover_modifier
from game.rules.modifiers import target_number
from game.rules.odds import Stakes

COVERS = (Cover.NONE, Cover.PARTIAL, Cover.HINDERING)
_NOWHERE = Hex(0, 0)


class Duel:
    """The attack is worth `hit` times `chances[light][cover]`, from up to `reach` hexes between centres."""

    def __init__(self, attacker: Token, weapon: Weapon, victim: Token, rules: Ruleset) -> None:
        melee = weapon.melee
        self.reach = (1 if melee else weapon.range) + attacker.large + victim.large
        self.heeds_cover = not melee and weapon.blast is None
        self.hit = hit_worth(weapon, victim, rules) * standing(victim)
        # The whole token is the key, but for what changes at every step or blow and is no modifier.
        settled = replace(attacker, at=_NOWHERE, force_vitale=1, weapons=())
        self.chances = _chances(settled, weapon.skill, self.heeds_cover, rules)


@lru_cache(maxsize=1024)
def _chances(attacker: Token, skill: str, heeds_cover: bool, rules: Ruleset) -> list[list[float]]:
    numbers = [target_number(attacker, skill, light, rules).total for light in Light]
    covers = [cover_modifier(cover, rules) * heeds_cover for cover in COVERS]
    return [[chances(Stakes(number + cover), rules)[0] for cover in covers] for number in numbers]
