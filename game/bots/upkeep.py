"""The actions that are not attacks: standing up, seeing to a weapon, healing."""

from game.bots import weights
from game.bots.attacks import best_attack, is_ready
from game.bots.outlook import Outlook
from game.bots.travel import advance
from game.bots.worth import hit_worth
from game.engine.commands import Command, Draw, PickUp, Reload, Repair
from game.engine.resolve import check
from game.model.token import Weapon


def rearm(outlook: Outlook, may_leave: bool = True) -> Command | None:
    """For a token whose weapon cannot fire: the quickest way to one that can."""
    me = outlook.me
    weapon = None if me.weapon and me.weapon.harmless else me.weapon
    spares = [(place, each) for place, each in enumerate(me.weapons) if each is not weapon and is_ready(each)]
    if weapon is not None and weapon.jammed_rounds <= 1:
        return Repair(actor=me.id) if weapon.jammed_rounds else Reload(actor=me.id)
    if spares and (weapon is None or outlook.enemies):
        place, spare = max(spares, key=lambda spare: _usefulness(spare[1]))
        if weapon is None or (not _outclasses(outlook, weapon, spare) and best_attack(outlook, spare, me.at).attack):
            return Draw(place, actor=me.id)
    if weapon is not None:
        return Repair(actor=me.id)
    mendable = (Draw(place, actor=me.id) for place, each in enumerate(me.weapons) if not each.harmless)
    return _retrieve(outlook, may_leave) or next(mendable, None)


def _usefulness(weapon: Weapon) -> tuple[bool, bool, float]:
    return "thrown" not in weapon.traits, not weapon.melee, weapon.damage.mean


def _outclasses(outlook: Outlook, weapon: Weapon, other: Weapon) -> bool:
    """Whether it does so much more to the enemies in sight that it is worth repairing or reloading under fire."""
    ours, theirs = (sum(hit_worth(each, enemy, outlook.rules) for enemy in outlook.enemies) for each in (weapon, other))
    return ours > weights.DRAWING * theirs


def _retrieve(outlook: Outlook, may_leave: bool) -> Command | None:
    lying = [each for each in outlook.fight.ground if isinstance(each.item, Weapon) and not each.item.harmless]
    for dropped in lying:
        if check(outlook.fight, command := PickUp(dropped.id, actor=outlook.me.id)) is None:
            return command
    slope = outlook.slope_to(outlook.bits([each.at for each in lying]))
    return advance(outlook, slope, run=True) if may_leave and slope.length > 1 else None


def better_weapon(outlook: Outlook, present_worth: float) -> Draw | None:
    """A weapon that would do so much more, from where the token stands, that it pays to lose a turn."""
    me, rules = outlook.me, outlook.rules
    best, choice = 0.0, None
    for place, weapon in enumerate(me.weapons):
        if place == me.in_hand:
            continue
        if not is_ready(weapon) and present_worth and not (me.weapon and _outclasses(outlook, weapon, me.weapon)):
            continue  # not worth mending
        needed = max(best, _worth_needed(outlook, weapon, present_worth))
        hits = [hit_worth(weapon, enemy, rules) for enemy in outlook.enemies]
        if (sum(hits) if weapon.explosive else max(hits)) <= needed:
            continue
        if (worth := best_attack(outlook, weapon, me.at).worth) > needed:
            best, choice = worth, Draw(place, actor=me.id)
    return choice


def _worth_needed(outlook: Outlook, weapon: Weapon, present_worth: float) -> float:
    in_hand = outlook.me.weapon
    can_hurt = in_hand is not None and any(hit_worth(in_hand, enemy, outlook.rules) for enemy in outlook.enemies)
    if "thrown" in weapon.traits and can_hurt:
        return max(weights.LEAST_THROW, present_worth * weights.THROWING)
    return present_worth * weights.DRAWING


def at_leisure(outlook: Outlook) -> Command | None:
    """With no enemy in sight: take the best weapon in hand, and fill it if it is running low."""
    me, weapon = outlook.me, outlook.me.weapon
    if weapon is None:
        return None
    if weapon.magazine is not None and 2 * weapon.fired > weapon.magazine:
        return Reload(actor=me.id)
    if "thrown" in weapon.traits and not outlook.memory.last_seen:
        place, best = max(enumerate(me.weapons), key=lambda spare: _usefulness(spare[1]))
        return None if "thrown" in best.traits else Draw(place, actor=me.id)
    return None
