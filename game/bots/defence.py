"""A defender's judgement: where to bar the way, and when waiting is no use."""

from itertools import islice

from game.bots.outlook import Outlook
from game.bots.threats import Threats, in_line, within_lunge
from game.rules.movement import move_points

_DEPTH = 10  # steps from the objective within which a narrow place is looked for


def plug_of(outlook: Outlook, zone: int) -> int:
    """Every way to the zone crosses each ring of hexes round it, so a ring that the side can fill bars them all."""
    rings = []
    for ring in islice(outlook.network().rings(zone), _DEPTH):
        if ring & outlook.last_seen:
            break
        rings.append(ring)
    narrowest = min((ring.bit_count() for ring in rings), default=0)
    if not 0 < narrowest <= len(outlook.friends):
        return 0
    plugs = [ring for ring in rings if ring.bit_count() == narrowest]
    # One token fills a corridor anywhere along it; a wider place must be filled by all in the same ring.
    return sum(plugs) if narrowest == 1 else plugs[0]


def must_come_out(threats: Threats) -> str:
    """The errand that takes it to the enemy, if any does: it cannot attack from near its post, and cannot just wait."""
    outlook = threats.outlook
    me, targets = outlook.me, outlook.bits([enemy.at for enemy in outlook.enemies])
    if me.weapon is None or not targets or within_lunge(outlook, me, me.weapon, outlook.enemies[0]) & targets:
        return ""
    if _friends_fight(outlook, targets):
        return "help"
    if me.hidden or not threats.under_fire & outlook.here:
        return ""
    a_run = move_points(me, outlook.rules) * outlook.rules.movement.run_factor
    return "" if outlook.network(me.large).within(outlook.here, a_run) & ~threats.under_fire else "advance"


def _friends_fight(outlook: Outlook, targets: int) -> bool:
    """A shooter leaves out the friends at its side: they share a position, and the enemy is coming to it."""
    me = outlook.me
    brawler, beside = me.weapon is not None and me.weapon.melee, move_points(me, outlook.rules)
    for friend in outlook.friends:
        weapon = friend.weapon
        if friend is me or friend.hidden or weapon is None:
            continue
        if weapon.melee and within_lunge(outlook, friend, weapon, outlook.enemies[0]) & targets:
            return True
        apart = brawler or outlook.grid.distance(me.at, friend.at) > beside
        if apart and not weapon.melee and in_line(outlook, friend.at, weapon.range) & targets:
            return True
    return False
