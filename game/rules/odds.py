"""How dice are read. The odds are a walk over the very function that reads a real roll."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple, get_args

from msgspec import Struct

from game.model.dice import Amount
from game.model.event import Outcome
from game.model.ruleset import Ruleset

SIDES = 6
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Stakes(Struct, frozen=True):
    """All that decides what the dice mean."""

    target_number: int
    shot: bool = False
    can_jam: bool = False
    antique: bool = False
    ally_at_risk: bool = False


class Reading(NamedTuple):
    outcome: Outcome
    dice: tuple[int, ...]
    face: int  # the die that counts


def read_roll(stakes: Stakes, rules: Ruleset, first: int, second_die: Callable[[], int]) -> Reading:
    """What a roll comes to. `second_die` is called only if one is due."""
    replaces = rules.switches.second_die_replaces
    antique = stakes.antique and stakes.can_jam
    if antique and rules.switches.antique_on_first_die:
        return Reading(_old_weapon(first, rules) or _compare(first, stakes, rules), (first,), first)
    can_be_saved = stakes.target_number >= (1 if replaces else SIDES)
    if first < SIDES or not (stakes.shot or can_be_saved):
        return Reading(_compare(first, stakes, rules), (first,), first)
    second = second_die()
    dice = (first, second)
    if antique and (mishap := _old_weapon(second, rules)):
        return Reading(mishap, dice, first)
    if second == SIDES:
        return Reading("jam" if stakes.can_jam else "miss", dice, first)
    face = second if replaces else first
    return Reading(_compare(face, stakes, rules), dice, face)


def _compare(face: int, stakes: Stakes, rules: Ruleset) -> Outcome:
    if stakes.ally_at_risk and face == rules.rolls.ally_hit_face:
        return "ally_hit"
    return "hit" if face <= stakes.target_number else "miss"


def _old_weapon(face: int, rules: Ruleset) -> Outcome | None:
    if face in rules.attacks.antique_explode_faces:
        return "explode"
    return "jam" if face in rules.attacks.antique_jam_faces else None


@lru_cache(maxsize=1024)
def odds_of(stakes: Stakes, rules: Ruleset) -> Mapping[Outcome, Fraction]:
    counts = dict.fromkeys(OUTCOMES, 0)
    for first, second in product(range(1, SIDES + 1), repeat=2):
        counts[read_roll(stakes, rules, first, iter([second]).__next__).outcome] += 1
    return {outcome: Fraction(count, SIDES**2) for outcome, count in counts.items()}


def skill_odds(total: int, rules: Ruleset) -> Fraction:
    return odds_of(Stakes(total), rules)["hit"]


@lru_cache(maxsize=256)
def spread_of(amount: Amount) -> Mapping[int, Fraction]:
    """The chance of each total."""
    ways = [1]
    for _ in range(amount.dice):
        running, widened = 0, []
        for total in range(len(ways) + amount.sides - 1):
            running += (ways[total] if total < len(ways) else 0) - (
                ways[total - amount.sides] if total >= amount.sides else 0
            )
            widened.append(running)
        ways = widened
    return {amount.least + above: Fraction(count, amount.sides**amount.dice) for above, count in enumerate(ways)}
