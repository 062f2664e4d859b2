"""The bot: it picks the active token's next command, as a person would, from what its side knows."""

from game.bots.attacks import NO_ATTACK, Choice, best_attack, is_ready
from game.bots.ground import dangers, prospects
from game.bots.outlook import Outlook
from game.bots.travel import advance
from game.bots.upkeep import at_leisure, better_weapon, heal, rearm
from game.engine.commands import Command, EndTurn, Move, StandUp
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.model.token import Weapon
from game.rules.movement import reach

_CAUTION = 0.4  # a point of danger against a point of harm done: the enemy has other targets too
_FEAR_IN_STEPS = 0.5  # how many steps of progress a point of danger outweighs
_PULL = 0.5  # the worth of a step toward the objective
_SHORTLIST = 2  # hexes from which the attack is worked out in full
_WORTH_STAYING_DOWN = 2.0
_CLOSE = 10  # steps from the enemy within which it walks, so as to keep its action


def choose(fight: Fight) -> Command:
    outlook = Outlook(fight)
    command = _win_now(outlook) or (_after_acting(outlook) if outlook.turn.acted else _act(outlook))
    return command or EndTurn(actor=outlook.me.id)


def _win_now(outlook: Outlook) -> Command | None:
    if not outlook.has_objective or outlook.truth.objective.kind != "reach":
        return None
    zone, me = outlook.truth.objective.hexes, outlook.me
    run = not (outlook.turn.acted or me.prone)
    costs = reach(outlook.truth, me, run).costs
    goal = min(zone.intersection(costs), key=lambda cell: (costs[cell], outlook.whim(cell)), default=None)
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
    here = best_attack(outlook, weapon, me.at, may_aim=fresh)
    there, cell = _better_ground(outlook, weapon, here)
    worth = max(here.worth, there.worth)
    if fresh and me.prone and worth < _WORTH_STAYING_DOWN:
        return StandUp(actor=me.id)
    if fresh and len(me.weapons) > 1 and (draw := better_weapon(outlook, worth)):
        return draw
    if cell is not None:
        return Move(cell, actor=me.id)
    return here.attack or heal(outlook) or _travel(outlook)


def _better_ground(outlook: Outlook, weapon: Weapon, here: Choice) -> tuple[Choice, Hex | None]:
    """A hex to attack from, if going there beats attacking from here and then taking cover."""
    me, fresh = outlook.me, not outlook.turn.points
    if here.attack and not fresh and outlook.turn.steps:
        return NO_ATTACK, None
    costs = reach(outlook.truth, me).costs
    hopes = prospects(outlook, weapon, list(costs))
    if not hopes or (fresh and here.attack and here.attack.aim is None and max(hopes.values()) <= here.worth):
        return NO_ATTACK, None
    risks = _risks(outlook, [me.at, *(costs if here.attack else hopes)])
    scoots = fresh and here.attack is not None and here.attack.aim is None
    to_beat = here.worth - (min(risks.values()) if scoots else risks[me.at]) if here.attack else -float("inf")
    best: tuple[Choice, Hex | None] = NO_ATTACK, None
    for cell in sorted(hopes, key=lambda cell: risks[cell] - hopes[cell] + outlook.whim(cell))[:_SHORTLIST]:
        if hopes[cell] - risks[cell] > to_beat or weapon.explosive:
            choice = best_attack(outlook, weapon, cell)
            if choice.attack and choice.worth - risks[cell] > to_beat:
                best, to_beat = (choice, cell), choice.worth - risks[cell]
    return best


def _risks(outlook: Outlook, cells: list[Hex]) -> dict[Hex, float]:
    """What it costs to end the turn on each hex: the danger there, and the way still to go to the objective."""
    risks = {cell: _CAUTION * danger for cell, danger in dangers(outlook, cells).items()}
    if outlook.has_objective:
        for cell in cells:
            risks[cell] += _PULL * outlook.route.steps_from(cell)
    return risks


def _after_acting(outlook: Outlook) -> Command | None:
    me = outlook.me
    if outlook.turn.running or not outlook.enemies:
        return _travel(outlook)
    if outlook.turn.points:
        return None
    if me.weapon is not None and me.weapon.melee:
        return _travel(outlook) if outlook.route.length > 1 else None
    risks = _risks(outlook, [me.at, *reach(outlook.truth, me).costs])
    safest = min(risks, key=lambda cell: risks[cell] + outlook.grid.distance(me.at, cell) / 100 + outlook.whim(cell))
    return None if safest == me.at else Move(safest, actor=me.id)


def _travel(outlook: Outlook) -> Command | None:
    def dread(cells: list[Hex]) -> dict[Hex, float]:
        return {cell: _FEAR_IN_STEPS * danger for cell, danger in dangers(outlook, cells).items()}

    me, route = outlook.me, outlook.route
    if me.prone and not outlook.turn.points and not outlook.turn.acted:
        return StandUp(actor=me.id)
    shooter = me.weapon is not None and not me.weapon.melee
    wary = shooter and bool(outlook.memory.last_seen) and route.length <= _CLOSE
    return advance(outlook, route, run=not wary, dread=dread if outlook.enemies and shooter else None)
