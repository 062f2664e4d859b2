"""A quick estimate, for many hexes, of what the active token could do from each and what it would risk there."""

from collections.abc import Iterable

from game.bots.attacks import is_ready
from game.bots.outlook import Outlook
from game.bots.worth import chances, hit_worth
from game.grid.hexes import Hex
from game.model.board import Light
from game.model.ruleset import Cover, Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import cover_modifier
from game.rules.cover import trace
from game.rules.modifiers import light_modifier, target_number
from game.rules.movement import move_points
from game.rules.odds import Stakes

_NEAREST = 3  # enemies weighed


class Duel:
    """One token's attack on another, for any cover and light."""

    def __init__(self, attacker: Token, weapon: Weapon, victim: Token, rules: Ruleset) -> None:
        self.attacker, self.weapon, self.rules = attacker, weapon, rules
        self.reach = (1 if weapon.melee else weapon.range) + attacker.large + victim.large
        self.heeds_cover = not (weapon.melee or weapon.explosive)
        self._number = target_number(attacker, weapon.skill, Light.BRIGHT, rules).total
        self._hit = hit_worth(weapon, victim, rules)
        self._worths: dict[tuple[Cover, int], float] = {}

    def worth(self, cover: Cover, light: int) -> float:
        worth = self._worths.get((cover, light))
        if worth is None:
            number = self._number + light_modifier(self.attacker, Light(light), self.rules)
            number += cover_modifier(cover, self.rules) if self.heeds_cover else 0
            worth = self._worths[cover, light] = self._hit * chances(Stakes(number), self.rules)[0]
        return worth


def _nearest_enemies(outlook: Outlook) -> list[Token]:
    distance, here = outlook.grid.distance, outlook.me.at
    return sorted(outlook.enemies, key=lambda enemy: distance(here, enemy.at) + outlook.whim(enemy.at))[:_NEAREST]


def _in_line(outlook: Outlook, enemy: Token, cells: Iterable[Hex], reach: int) -> list[Hex]:
    """Those of the hexes that see the enemy from near enough."""
    sight, columns, distance = outlook.layout.visible_bits(enemy.at), outlook.grid.columns, outlook.grid.distance
    seen = [cell for cell in cells if sight >> cell[1] * columns + cell[0] & 1]
    return [cell for cell in seen if distance(cell, enemy.at) <= reach]


def prospects(outlook: Outlook, weapon: Weapon, cells: list[Hex]) -> dict[Hex, float]:
    """The worth of the best attack from each hex that has one, other tokens left out."""
    best: dict[Hex, float] = {}
    layout = outlook.layout
    for enemy in _nearest_enemies(outlook):
        duel = Duel(outlook.me, weapon, enemy, outlook.rules)
        light = outlook.light[outlook.grid.index(enemy.at)]
        for cell in _in_line(outlook, enemy, cells, duel.reach):
            worth = duel.worth(trace(layout, cell, enemy.at).cover if duel.heeds_cover else Cover.NONE, light)
            if worth > best.get(cell, 0):
                best[cell] = worth
    return best


def dangers(outlook: Outlook, cells: list[Hex]) -> dict[Hex, float]:
    """The worth of the attacks that the enemy could make on each hex."""
    danger = dict.fromkeys(cells, 0.0)
    layout, grid, light = outlook.layout, outlook.grid, outlook.light
    for enemy in _nearest_enemies(outlook):
        if enemy.weapon is None or not is_ready(enemy.weapon):
            continue
        duel = Duel(enemy, enemy.weapon, outlook.me, outlook.rules)
        lunge = (1 if enemy.prone else move_points(enemy, outlook.rules)) if enemy.weapon.melee else 0
        for cell in _in_line(outlook, enemy, cells, duel.reach + lunge):
            cover = trace(layout, enemy.at, cell).cover if duel.heeds_cover else Cover.NONE
            danger[cell] += duel.worth(cover, light[cell[1] * grid.columns + cell[0]])
    return danger
