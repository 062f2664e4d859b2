"""Lighting a carried lamp when blind, and putting out one that only betrays."""

from game.bots import weights
from game.bots.duels import Duel
from game.bots.outlook import Outlook
from game.bots.plans import Lamps
from game.engine.commands import UseGear
from game.model.board import Light
from game.model.fight import Fight
from game.model.ruleset import Cover
from game.model.token import Gear, Token
from game.rules.light import board_light
from game.rules.movement import move_points


def preparations(fight: Fight, side: str, lamps: Lamps) -> list[UseGear]:
    """A plan's lamps are seen to before initiative is rolled, while actions are free."""
    return [
        UseGear(place, actor=token.id)
        for token in fight.on_board
        for place, gear in enumerate(token.gear)
        if token.side == side and lamps != "judge" and _is_switched(gear) and gear.on != (lamps == "lit")
    ]


def switch_lamp(outlook: Outlook, attack_worth: float) -> UseGear | None:
    """Switching takes the action, so it must be worth more than the attack that is given up."""
    me = outlook.me
    for place, gear in enumerate(me.gear) if outlook.foes and not me.hidden else ():
        if _is_switched(gear):
            gain = _worth_of_light(outlook, gear)
            if weights.LAMP_ROUNDS * (-gain if gear.on else gain) > attack_worth:
                return UseGear(place, actor=me.id)
    return None


def _is_switched(gear: Gear) -> bool:
    return gear.is_lamp and gear.heals is None


def _worth_of_light(outlook: Outlook, lamp: Gear) -> float:
    """For a round: what the lamp adds to the side's attacks, less what it adds to the enemy's.

    Friends' lamps are left out and the sum is shared among their bearers, who all come to the same answer.
    """
    me, grid = outlook.me, outlook.grid
    unlit = board_light(outlook.fight.board, outlook.rules)

    def added(attackers: list[Token], victim: Token, distance: int) -> float:
        before, lit = unlit[grid.index(victim.at)], _light_given(lamp, distance)
        if lit <= before:
            return 0.0
        duels = [Duel(each, each.weapon, victim, outlook.rules) for each in attackers if each.weapon]
        return sum([duel.hit * (duel.chances[lit][Cover.NONE] - duel.chances[before][Cover.NONE]) for duel in duels])

    nearest = outlook.foes[0]
    distance = grid.distance(me.at, nearest.at)
    if nearest.weapon is not None and nearest.weapon.melee:
        distance = max(1, distance - 2 * move_points(nearest, outlook.rules))  # it is on its way
    elif me.weapon is not None and me.weapon.melee:
        distance = 1
    gain = added(outlook.friends, nearest, distance) - added(outlook.foes, me, 0)
    return gain and gain / sum(any(gear.is_lamp for gear in friend.gear) for friend in outlook.friends)


def _light_given(lamp: Gear, distance: int) -> Light:
    if lamp.bright is not None and distance <= lamp.bright:
        return Light.BRIGHT
    return Light.DIM if lamp.dim is not None and distance <= lamp.dim else Light.DARK
