"""When an ambush springs."""

from game.bots.attacks import GOOD_CHANCE, is_ready
from game.bots.duels import Duel
from game.bots.outlook import Outlook
from game.bots.threats import within_lunge
from game.model.duty import duty_of
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.cover import trace
from game.rules.light import light_at

_POINT_BLANK = 2  # hexes: an enemy this near is about to walk into the ambush anyway


def springs(outlook: Outlook) -> bool:
    """Whether the token's ambush springs now. Its group springs as one."""
    fight, me = outlook.fight, outlook.me
    if not (outlook.memory.last_seen or fight.alerted):
        return False
    return any(_has_sprung(outlook, each) for each in fight.tokens if _lies_with(outlook, me, each))


def _lies_with(outlook: Outlook, me: Token, other: Token) -> bool:
    """Tokens that chose an ambush for themselves make one group of all who have been alerted."""
    if other is me:
        return True
    if other.side != me.side or other.group != me.group:
        return False
    return bool(me.group) or (not (me.orders or other.orders) and me.id in outlook.fight.alerted)


def _has_sprung(outlook: Outlook, token: Token) -> bool:
    fight = outlook.fight
    if duty_of(token, fight.duties).sprung:
        return True
    if token.id not in fight.alerted:
        return False
    if token.out:
        return True
    view = outlook.layout.visible_bits(token.at)
    facing = [enemy for enemy in outlook.enemies if view & outlook.bits(enemy.hexes(outlook.grid))]
    if not token.hidden and (facing or token.force_vitale < token.full_force_vitale):
        return True  # it has been found
    # An enemy's step into an area is seen to by the engine, as it may happen out of sight.
    waits_for_a_step = token.orders == "ambush" and token.area
    return not waits_for_a_step and any(_has_good_attack(outlook, token, enemy) for enemy in facing)


def _has_good_attack(outlook: Outlook, token: Token, enemy: Token) -> bool:
    weapon, distance = token.weapon, outlook.grid.distance(token.at, enemy.at)
    if weapon is None or not is_ready(weapon) or distance <= _POINT_BLANK:
        return distance <= _POINT_BLANK
    if weapon.melee:
        return bool(within_lunge(outlook, token, weapon, enemy) >> outlook.grid.index(enemy.at) & 1)
    duel = Duel(token, weapon, enemy, outlook.rules)
    cover = trace(outlook.layout, token.at, enemy.at).cover
    if distance > duel.reach or cover == Cover.BLOCKED:
        return False
    chances = duel.chances[light_at(outlook.fight, enemy.at)]
    return chances[cover] >= min(GOOD_CHANCE, chances[Cover.NONE]) > 0
