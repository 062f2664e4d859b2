"""What an attack is worth to a bot, in points of Force Vitale. The chances and the damage come from the rules."""

from functools import lru_cache

from game.bots import weights
from game.bots.outlook import Outlook
from game.model.dice import Amount
from game.model.ruleset import Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import AttackPlan
from game.rules.blast import blast_victims_by_distance
from game.rules.knockback import blow_of
from game.rules.odds import Stakes, odds_of, spread_of

_KILL = 8.0  # putting a token out, over and above the damage
_FLOORED = 1.0
_MARK = 1.5
_DISARMED = 3.0
_USUAL_HARM = 3.3  # FV a round, before Armure
_MOST_STANDING = 2.0
NEAR_MISS = 2  # hexes
_FRIEND = 1.5  # a friend's FV against an enemy's


@lru_cache(maxsize=4096)
def chances(stakes: Stakes, rules: Ruleset) -> tuple[float, float]:
    """Of hitting the target, and of hitting an ally."""
    odds = odds_of(stakes, rules)
    return float(odds["hit"]), float(odds["ally_hit"])


@lru_cache(maxsize=8192)
def _wound_worth(amount: Amount, change: int, force_vitale: int, floors_at: int) -> float:
    worth = 0.0
    for rolled, chance in spread_of(amount).items():
        damage = min(force_vitale, max(0, rolled + change))
        floored = _FLOORED if 100 * damage >= floors_at * force_vitale else 0
        worth += chance * (damage + _KILL * damage / force_vitale + floored)
    return worth


def hit_worth(weapon: Weapon, victim: Token, rules: Ruleset, change: int = 0) -> float:
    """`change` is added to the damage, beside the victim's own Armure."""
    return _wound_worth(weapon.damage, change - victim.armour, victim.force_vitale, rules.knockback.prone_percent)


@lru_cache(maxsize=256)
def blow_worth(damage: Amount, victim: Token, rules: Ruleset) -> float:
    """A plain hit's, by the victim's `standing`."""
    return _wound_worth(damage, -victim.armour, victim.force_vitale, rules.knockback.prone_percent) * standing(victim)


def usual_harm(token: Token, armour: int = 0) -> float:
    """The FV that it takes in a round, by its skill alone."""
    weapon = token.weapon
    return _harm(weapon.damage, token.combat if weapon.melee else token.tir, armour) if weapon else 0.0


@lru_cache(maxsize=1024)
def _harm(damage: Amount, skill: int, armour: int) -> float:
    return max(0, damage.mean - armour) * max(0, min(6, skill)) / 6


@lru_cache(maxsize=64)
def standing(token: Token) -> float:
    """What a token's FV count for, beside an ordinary soldier's: the more harm it can do, the more."""
    return 1 - weights.MENACE + weights.MENACE * min(_MOST_STANDING, usual_harm(token) / _USUAL_HARM)


def healing_worth(amount: Amount, patient: Token) -> float:
    gain = min(amount.mean, patient.full_force_vitale - patient.force_vitale)
    return weights.HEALING * gain * (1 + _KILL / (patient.force_vitale + gain)) * standing(patient)


def attack_worth(outlook: Outlook, plan: AttackPlan) -> tuple[float, float]:
    """With its chance to hit."""
    rules, weapon = outlook.rules, plan.weapon
    hit, ally_hit = chances(plan.stakes, rules)
    if weapon.explosive:
        return _blast_worth(outlook, plan, hit), hit
    assert plan.target is not None
    if plan.aim and plan.disarms:
        worth = _DISARMED if plan.aim == "weapon" else 0.0
    else:
        worth = hit_worth(weapon, plan.target, rules, plan.bonus - plan.steel_armour)
        if worth and plan.aim in ("arm", "leg") and plan.aim not in plan.target.marks:
            worth += _MARK
    worth *= standing(plan.target)
    mishap = _FRIEND * hit_worth(weapon, ally, rules) * standing(ally) if plan.allies and (ally := plan.ally) else 0
    return hit * worth - ally_hit * mishap, hit


def _blast_worth(outlook: Outlook, plan: AttackPlan, hit: float) -> float:
    """A miss is taken to land a hex or two off, where it still catches about a third of those nearby."""
    if plan.weapon.harmless:
        return 0.0
    radius = plan.weapon.blast or 0
    thrown = blow_of(plan.weapon, None, 0, outlook.rules).knockback // 2
    fight, within, nearby = outlook.with_me_at(plan.attacker.at), 0.0, 0.0
    for distance, victim in blast_victims_by_distance(fight, plan.aimed_at, radius + NEAR_MISS):
        toll = hit_worth(plan.weapon, victim, outlook.rules, thrown) * standing(victim)
        toll *= -_FRIEND if victim.side == plan.attacker.side else 1
        within, nearby = within + toll * (distance <= radius), nearby + toll
    return hit * within + (1 - hit) * nearby / 3
