"""When an ambush springs."""

from msgspec.structs import replace

from game.bots.attacks import GOOD_CHANCE, is_ready
from game.bots.duels import Duel
from game.bots.outlook import Outlook
from game.bots.threats import within_lunge
from game.model.duty import Duty, duty_of
from game.model.ruleset import Cover
from game.model.token import Token
from game.rules.light import light_at

_PATIENCE = 2  # turns for which a good attack is held back, for the rest of the group to have one too
_READY = 0.7  # of the group
_POINT_BLANK = 2  # hexes: an enemy this near is about to walk into the ambush anyway


def lie_in_wait(outlook: Outlook, duty: Duty) -> Duty:
    """The duty, sprung if the token's ambush springs now. Its group springs as one."""
    fight, me = outlook.fight, outlook.me
    if fight.surprise and fight.round == 1 and outlook.enemies:
        return replace(duty, sprung=True)  # the game master has given it this round for that
    if duty.sprung or not fight.alerted:
        return duty
    group = [each for each in fight.tokens if _lies_with(outlook, me, each)]
    if any(duty_of(each, fight.duties).sprung or _is_found(outlook, each) for each in group):
        return replace(duty, sprung=True)
    # An enemy's step into an area is seen to by the engine, as it may happen out of sight.
    waiting = [each for each in group if not each.out and not (each.orders == "ambush" and each.area)]
    ready = sum(any(_has_good_attack(outlook, each, enemy) for enemy in outlook.enemies) for each in waiting)
    if not ready:
        return duty
    # Orders say when to spring. A token that chose the ambush lets the enemy come deeper in.
    if me.orders or ready >= _READY * len(waiting) or duty.waited >= _PATIENCE:
        return replace(duty, sprung=True)
    return replace(duty, waited=duty.waited + 1)


def _lies_with(outlook: Outlook, me: Token, other: Token) -> bool:
    """Tokens that chose an ambush for themselves, and have no group, make one of all who have been alerted."""
    if other is me:
        return True
    if other.side != me.side or other.group != me.group:
        return False
    return bool(me.group) or (not (me.orders or other.orders) and {me.id, other.id} <= outlook.fight.alerted)


def _is_found(outlook: Outlook, token: Token) -> bool:
    if token.id not in outlook.fight.alerted or (token.hidden and not token.out):
        return False
    view = outlook.layout.visible_bits(token.at)
    seen = any(view & enemy.bits(outlook.grid) for enemy in outlook.enemies)
    return seen or token.force_vitale < token.full_force_vitale


def _has_good_attack(outlook: Outlook, token: Token, enemy: Token) -> bool:
    weapon, distance = token.weapon, outlook.grid.distance(token.at, enemy.at)
    if token.id not in outlook.fight.alerted:
        return False
    if weapon is not None and weapon.melee:
        return bool(within_lunge(outlook, token, weapon, enemy) & outlook.bits((enemy.at,)))
    cover = outlook.cover(token, token.at, enemy.at)
    if cover == Cover.BLOCKED or distance <= _POINT_BLANK or weapon is None or not is_ready(weapon):
        return cover != Cover.BLOCKED and distance <= _POINT_BLANK
    duel = Duel(token, weapon, enemy, outlook.rules)
    chances = duel.chances[light_at(outlook.fight, enemy.at)]
    return distance <= duel.reach and chances[cover] >= min(GOOD_CHANCE, chances[Cover.NONE]) > 0
