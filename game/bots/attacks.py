"""The best attack that the active token can make from one hex."""

from typing import NamedTuple

from game.bots.outlook import Outlook
from game.bots.worth import attack_worth
from game.engine.commands import Attack
from game.grid.hexes import Hex
from game.model.event import Aim
from game.model.token import Token, Weapon
from game.rules.attack import aims_for, plan_attack

# Past the −2 of the easiest aimed shot, a lower target number leaves too little to be worth working out.
_LEAST_TO_AIM = 3


class Choice(NamedTuple):
    worth: float
    attack: Attack | None = None


NO_ATTACK = Choice(0.0)


def is_ready(weapon: Weapon | None) -> bool:
    return weapon is not None and not weapon.jammed_rounds and not weapon.empty


def best_attack(outlook: Outlook, weapon: Weapon, at: Hex, may_aim: bool = False) -> Choice:
    fight = outlook.with_me_at(at)
    me = fight.token(outlook.me.id)
    best = NO_ATTACK
    for target in _targets(outlook, weapon, at):
        plan = plan_attack(fight, me, weapon, target)
        if plan.line.bar is not None:
            continue
        options: list[tuple[float, Aim | None]] = [(attack_worth(outlook, plan), None)]
        if may_aim and isinstance(target, Token) and plan.roll.total >= _LEAST_TO_AIM:
            aims = _promising_aims(outlook, weapon, target, plan.roll.total)
            options += [(attack_worth(outlook, plan_attack(fight, me, weapon, target, aim)), aim) for aim in aims]
        worth, aim = max(options, key=lambda option: option[0])
        if worth > 0 and (worth := worth + outlook.whim(plan.aimed_at)) > best.worth:
            token, spot = (target.id, None) if isinstance(target, Token) else (None, target)
            best = Choice(worth, Attack(token, spot, aim, from_side_view=True, actor=me.id))
    return best


def _promising_aims(outlook: Outlook, weapon: Weapon, target: Token, number: int) -> list[Aim]:
    """The head whenever it can be hit; anything else only for a marksman with a number to spare."""
    modifiers = outlook.rules.modifiers
    aims = aims_for(weapon, target)
    return [aim for aim in aims if number + getattr(modifiers, f"aim_{aim}") >= (1 if aim == "head" else 4)]


def _targets(outlook: Outlook, weapon: Weapon, at: Hex) -> list[Token | Hex]:
    grid, me = outlook.grid, outlook.me
    near = [
        enemy
        for enemy in outlook.enemies
        if grid.distance(at, enemy.at) <= (1 if weapon.melee else weapon.range) + me.large + enemy.large
    ]
    if weapon.explosive:
        # Beside an enemy may catch two, or spare a friend.
        spots = dict.fromkeys(cell for enemy in near for cell in (enemy.at, *grid.neighbours(enemy.at)))
        return [cell for cell in spots if outlook.layout.holds_blast(cell)]
    if me.large or weapon.melee or "vehicle" in weapon.traits:
        return list(near)
    sight = outlook.layout.visible_bits(at)
    return [enemy for enemy in near if enemy.large or sight >> grid.index(enemy.at) & 1]
