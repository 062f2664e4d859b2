"""The bot: it picks the active token's next command, as a person would, from what its side knows."""

from game.bots.attacks import best_attack, is_ready
from game.bots.outlook import Outlook
from game.bots.position import better_ground, lookout, safest_hex
from game.bots.travel import advance
from game.bots.upkeep import at_leisure, better_weapon, heal, rearm
from game.engine.commands import Command, EndTurn, Move, StandUp
from game.grid.hexset import bits_of
from game.knowledge.reach import reach
from game.model.fight import Fight
from game.model.token import Weapon
from game.rules.attack import attack_allows_move

_FEAR_IN_STEPS = 0.5  # how many steps of progress a point of danger outweighs
_WORTH_STAYING_DOWN = 2.0
_PATIENCE = 20  # rounds, after which it closes in rather than trade poor shots for ever
_CLOSE = 10  # steps from the enemy within which it walks, so as to keep its action


def choose(fight: Fight) -> Command:
    outlook = Outlook(fight)
    command = _win_now(outlook) or (_after_acting(outlook) if outlook.turn.acted else _act(outlook))
    return command or EndTurn(actor=outlook.me.id)


def _win_now(outlook: Outlook) -> Command | None:
    if not outlook.wants_zone or outlook.truth.objective.kind != "reach":
        return None
    zone, me = outlook.truth.objective.hexes, outlook.me
    run = not (outlook.turn.acted or me.prone)
    ways = reach(outlook.truth, me, run)
    goal = next(outlook.nearest(ways, ways.stops.bits & bits_of(outlook.grid, zone)), None)
    return None if goal is None else Move(goal, run, actor=me.id)


def _act(outlook: Outlook) -> Command | None:
    me, fresh = outlook.me, not outlook.turn.points
    if me.weapon is None or not is_ready(me.weapon):
        return (rearm(outlook) if fresh else None) or _travel(outlook)
    if outlook.enemies:
        return _engage(outlook, me.weapon, fresh)
    if fresh and (command := StandUp(actor=me.id) if me.prone else at_leisure(outlook)):
        return command
    return heal(outlook) or _travel(outlook)


def _engage(outlook: Outlook, weapon: Weapon, fresh: bool) -> Command | None:
    me = outlook.me
    if not fresh and not attack_allows_move(weapon, None, outlook.rules):
        return None
    here = best_attack(outlook, weapon, me.at, may_aim=fresh)
    if here.attack and outlook.turn.steps:
        return here.attack
    there, cell = better_ground(outlook, weapon, here)
    worth = max(here.worth, there.worth)
    if fresh and me.prone and worth < _WORTH_STAYING_DOWN:
        return StandUp(actor=me.id)
    if fresh and len(me.weapons) > 1 and (draw := better_weapon(outlook, worth)):
        return draw
    if cell is not None:
        return Move(cell, actor=me.id)
    return here.attack or heal(outlook) or _travel(outlook) or (_take_cover(outlook) if fresh else None)


def _after_acting(outlook: Outlook) -> Command | None:
    me = outlook.me
    if outlook.turn.running or not outlook.memory.last_seen:
        return _travel(outlook)
    if outlook.turn.points:
        return None
    if not outlook.enemies:
        return _travel(outlook) if outlook.wants_zone else None
    if outlook.truth.round > _PATIENCE or (me.weapon is not None and me.weapon.melee):
        return _travel(outlook) if outlook.route.length > 1 else None
    return _take_cover(outlook)


def _take_cover(outlook: Outlook) -> Move | None:
    me = outlook.me
    safest = safest_hex(outlook)
    return None if safest == me.at else Move(safest, actor=me.id)


def _travel(outlook: Outlook) -> Command | None:
    me, route = outlook.me, outlook.route
    if me.prone and not outlook.turn.points and not outlook.turn.acted:
        return StandUp(actor=me.id)
    shooter = me.weapon is not None and not me.weapon.melee
    wary = shooter and outlook.expects_contact and route.length <= _CLOSE
    if wary and not (outlook.enemies or outlook.wants_zone or outlook.turn.acted) and (cell := lookout(outlook)):
        return Move(cell, actor=me.id)
    return advance(outlook, route, run=not wary, fear=_FEAR_IN_STEPS if outlook.enemies and shooter else 0)
