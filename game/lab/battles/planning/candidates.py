"""The plans that are worth trying on a map. A side's own judgement always comes first."""

from game.bots.navigation import network_of
from game.bots.plans import OWN_JUDGEMENT, Plan
from game.grid.hexes import Hex
from game.grid.hexset import HexSet
from game.lab.battles.planning.routes import distinct_paths, waypoints
from game.model.board import Light
from game.model.fight import Fight
from game.model.token import Token
from game.rules.light import board_light

REFUGE = Plan("stand")


def attack_plans(fight: Fight, side: str) -> list[Plan]:
    grid, objective = fight.board.grid, fight.objective
    enemies = [token for token in fight.manned if token.side != side]
    free, movers = planners(fight, {side}), route_takers(fight, side)
    if not movers:
        return [OWN_JUDGEMENT]
    start = middle_of(fight, movers)
    goal = objective.hexes if objective.kind != "eliminate" else [middle_of(fight, enemies)] if enemies else []
    paths = distinct_paths(fight, start, HexSet.of(grid, goal))
    plans = [OWN_JUDGEMENT]
    # With one way to an objective, there is nothing that its own judgement would not do.
    if len(paths) > 1 or objective.kind == "eliminate":
        plans += [Plan("advance", waypoints(fight, path, paths)) for path in paths]
    if free and objective.kind != "eliminate":
        plans.append(Plan("rush"))
    return [*plans, REFUGE] if free and enemies and _is_out_of_reach(fight, free, enemies) else plans


def defence_plans(fight: Fight, sides: set[str]) -> list[Plan]:
    free = planners(fight, sides)
    if not free:
        return [OWN_JUDGEMENT]
    hidden, zone = any(token.hidden for token in free), fight.objective.kind != "eliminate"
    plans = [OWN_JUDGEMENT]
    if any(token.move != 0 for token in free):
        plans += [Plan("stand"), Plan("advance")]
    if hidden or zone:
        plans.append(Plan("defend"))
    return [*plans, Plan("guard")] if hidden and zone else plans


def with_lamps(fight: Fight, sides: set[str], plan: Plan) -> list[Plan]:
    """The same plan with every lamp lit, and with every lamp out, where that could matter."""
    lamps = any(gear.is_lamp for token in fight.manned if token.side in sides for gear in token.gear)
    if not lamps or min(board_light(fight.board, fight.rules)) == Light.BRIGHT:
        return []
    return [Plan(plan.stance, plan.route, "lit"), Plan(plan.stance, plan.route, "out")]


def middle_of(fight: Fight, tokens: list[Token]) -> Hex:
    """The hex of the one that is nearest to all the others."""
    distance = fight.board.grid.distance
    return min(tokens, key=lambda token: sum(distance(token.at, other.at) for other in tokens)).at


def planners(fight: Fight, sides: set[str]) -> list[Token]:
    """Those that follow the whole of a plan: without orders, or with orders that end at the alert."""
    return [token for token in fight.manned if token.side in sides and token.orders in (None, "patrol", "wait")]


def route_takers(fight: Fight, side: str) -> list[Token]:
    """Orders to advance leave the way open too, unless the enemy has the same: a route would then favour one side."""
    if all(token.orders == "advance" for token in fight.manned if token.side != side):
        return planners(fight, {side})
    told = [token for token in fight.manned if token.side == side and token.orders == "advance" and not token.route]
    return [*planners(fight, {side}), *told]


def _is_out_of_reach(fight: Fight, ours: list[Token], enemies: list[Token]) -> bool:
    """Whether every enemy must come next to us to do any harm, and is too large to."""
    if not all(enemy.large and all(weapon.melee for weapon in enemy.weapons) for enemy in enemies):
        return False
    small, large = (network_of(fight.board, fight.rules, size) for size in (False, True))
    start = HexSet.of(fight.board.grid, (token.at for token in ours))
    return not any(small.within(large.region(enemy.at), 2) & start.bits for enemy in enemies)
