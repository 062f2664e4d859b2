"""A quick estimate, for many hexes at once, of where the active token could attack from and what it would risk."""

from functools import lru_cache

import numpy as np

from game.bots.attacks import is_ready
from game.bots.outlook import Outlook
from game.bots.worth import chances, hit_worth
from game.grid.arrays import distances_from, to_bits
from game.grid.hexes import Grid, Hex
from game.grid.memo import Memo
from game.model.board import Light
from game.model.ruleset import Cover, Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import cover_modifier
from game.rules.cover_sweep import cover_from
from game.rules.light import board_light
from game.rules.modifiers import target_number
from game.rules.movement import move_points
from game.rules.odds import Stakes
from game.space.layout import Layout

# Sets of hexes, as bits, each with the score that all its hexes share.
Scores = list[tuple[float, int]]

_COVERS = (Cover.NONE, Cover.PARTIAL, Cover.HINDERING)
_NEAREST = 3  # enemies weighed
_BITS_KEPT = 200_000_000
_covers: Memo[tuple[Layout, Hex], list[tuple[Cover, int]]] = Memo(_BITS_KEPT)
_tables: Memo[tuple[object, ...], list[list[float]]] = Memo(1000)
_discs: Memo[tuple[Grid, Hex, int], int] = Memo(_BITS_KEPT)


class Duel:
    """One token's attack on another: it is worth `hit` times `chances[light][cover]`."""

    def __init__(self, attacker: Token, weapon: Weapon, victim: Token, rules: Ruleset) -> None:
        melee = weapon.melee
        self.reach = (1 if melee else weapon.range) + attacker.large + victim.large
        self.heeds_cover = not melee and weapon.blast is None
        self.hit = hit_worth(weapon, victim, rules)
        self.chances = _chances(attacker, weapon.skill, self.heeds_cover, rules)


def _chances(attacker: Token, skill: str, heeds_cover: bool, rules: Ruleset) -> list[list[float]]:
    # All of a token that its target number depends on; its hex and its FV change too often to be in the key.
    state = attacker.tir, attacker.combat, attacker.prone, attacker.marks, attacker.conditions, attacker.gear
    key = state, skill, heeds_cover, rules
    if (table := _tables.get(key)) is None:
        numbers = [target_number(attacker, skill, light, rules).total for light in Light]
        covers = [cover_modifier(cover, rules) * heeds_cover for cover in _COVERS]
        table = _tables.keep(key, [[chances(Stakes(n + cover), rules)[0] for cover in covers] for n in numbers])
    return table


def nearest_enemies(outlook: Outlook) -> list[Token]:
    if len(outlook.enemies) <= _NEAREST:
        return outlook.enemies
    distance, here = outlook.grid.distance, outlook.me.at
    return sorted(outlook.enemies, key=lambda enemy: distance(here, enemy.at) + outlook.whim(enemy.at))[:_NEAREST]


def in_line(outlook: Outlook, enemy: Token, reach: int) -> int:
    """The hexes that see the enemy from near enough."""
    key = grid, centre, _ = outlook.grid, enemy.at, reach
    disc = _discs.get(key) or _discs.keep(key, to_bits(distances_from(grid, centre) <= reach), grid.size + 2000)
    return disc & outlook.layout.visible_bits(enemy.at)


def add_scores(scores: Scores, more: Scores) -> Scores:
    """`more` need not cover every hex, but must not hold one twice."""
    added = []
    for score, cells in scores:
        for extra, others in more:
            if both := cells & others:
                added.append((score + extra, both))
                cells ^= both
        if cells:
            added.append((score, cells))
    return added


def add_dangers(outlook: Outlook, scores: Scores, weight: float) -> Scores:
    """Add the worth of the attacks that the enemy could make on each hex."""
    cells = sum(bits for _, bits in scores)
    lights = _by_light(board_light(outlook.truth.board, outlook.rules))
    for enemy in nearest_enemies(outlook):
        weapon = enemy.weapon
        if weapon is None or not is_ready(weapon):
            continue
        duel = Duel(enemy, weapon, outlook.me, outlook.rules)
        lunge = (1 if enemy.prone else move_points(enemy, outlook.rules)) if weapon.melee else 0
        if not (exposed := cells & in_line(outlook, enemy, duel.reach + lunge)):
            continue
        covers = _by_cover(outlook.layout, enemy.at) if duel.heeds_cover else [(Cover.NONE, exposed)]
        dangers = [
            (weight * duel.hit * duel.chances[light][cover], both)
            for cover, covered in covers
            for light, lit in lights
            if (both := exposed & covered & lit)
        ]
        scores = add_scores(scores, dangers)
    return scores


@lru_cache(maxsize=8)
def _by_light(light: bytes) -> list[tuple[Light, int]]:
    levels = np.frombuffer(light, np.uint8)
    return [(level, bits) for level in Light if (bits := to_bits(levels == level))]


def _by_cover(layout: Layout, source: Hex) -> list[tuple[Cover, int]]:
    """With every door open, so that it is worked out once for a hex, whatever the doors do."""
    key = layout.with_open(layout.door_ids), source
    if (parts := _covers.get(key)) is None:
        cover = cover_from(*key)
        parts = [(each, to_bits(cover == each)) for each in _COVERS]
        _covers.keep(key, parts, 3 * layout.grid.size + 4000)
    return parts
