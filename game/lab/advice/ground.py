"""Whether the battles use the map and, if they do not, why."""

from typing import NamedTuple

from game.bots.navigation import Network, network_of
from game.grid.hexes import Hex
from game.grid.hexset import HexSet, bits_of
from game.knowledge.briefing import attacking_side
from game.lab.advice.figures import percent
from game.lab.advice.plans import way_name
from game.lab.advice.remark import Remark, sentences
from game.lab.battles.planning.candidates import middle_of
from game.lab.battles.planning.routes import Path, distinct_paths, go_round_something
from game.lab.battles.results import Results
from game.lab.battles.tactics import Tactics, Way
from game.lab.battles.ways import landmarks
from game.lab.floor import regions_holding, regions_of
from game.model.fight import Fight
from game.model.message import Message, msg
from game.rules.doorways import with_usable_doors_open

_USED = 0.02  # of the battles, for a hex to count as used
_LITTLE_FLOOR = 0.25
_SHUNNED = 0.15  # of a way's hexes, when they lie off the ground that is used


class WaysAcross(NamedTuple):
    paths: list[Path]  # from the attacker's start to its goal
    choke: Hex | None  # a narrow place that there is no way round


def ground(results: Results, tactics: Tactics, fight: Fight) -> Remark:
    regions = regions_of(with_usable_doors_open(fight.board, fight.rules))
    started = regions_holding(regions, (token.at for token in results.tokens))
    floor = sum(region in started for region in regions.values())
    used = {index for index, count in results.trace("walked").items() if count >= _USED * len(results.battles)}
    share = min(1.0, len(used) / floor)
    figures = msg("pace.ground_text", share=percent(share))
    if share >= _LITTLE_FLOOR:
        return Remark("good", msg("pace.roomy"), figures)
    return Remark("warning", msg("pace.narrow"), sentences(figures, _why_unused(tactics, fight, used)))


def ways_across(fight: Fight) -> WaysAcross:
    side, grid = attacking_side(fight), fight.board.grid
    ours = [token for token in fight.manned if token.side == side]
    enemies = [token for token in fight.manned if token.side != side]
    if not ours or (not enemies and fight.objective.kind == "eliminate"):
        return WaysAcross([], None)
    goal = HexSet.of(
        grid, [middle_of(fight, enemies)] if fight.objective.kind == "eliminate" else fight.objective.hexes
    )
    paths = distinct_paths(fight, middle_of(fight, ours), goal)
    network = network_of(fight.board, fight.rules)
    return WaysAcross(paths, _choke(network, paths[0], goal.bits) if paths else None)


def _choke(network: Network, path: Path, goal: int) -> Hex | None:
    """The first hex of the path that, with its neighbours, parts the start from the goal."""
    start = bits_of(network.grid, path[:1])
    for cell in path[3:-2]:
        barred = network.within(bits_of(network.grid, (cell,)), 1)
        ring = seen = start
        while ring and not ring & goal:
            ring = network.beside(ring) & ~(seen | barred)
            seen |= ring
        if not ring:
            return cell
    return None


def _why_unused(tactics: Tactics, fight: Fight, used: set[int]) -> Message:
    attacker, (paths, choke) = tactics.attacker, ways_across(fight)
    if attacker.follows == "orders":
        return msg("pace.kept_by_orders")
    network, grid = network_of(fight.board, fight.rules), fight.board.grid
    trodden = HexSet(grid, network.within(bits_of(grid, map(grid.at_index, used)), 1))
    # The tournament's own names where it has them, so that a way has one name throughout.
    ways = list(tactics.ways.values()) or list(map(Way, paths, landmarks(fight, paths)))
    unused = {way.path: sum(cell not in trodden for cell in way.path) / len(way.path) for way in ways}
    taken = min(unused, key=unused.__getitem__, default=())
    left = [way_name(mark) for path, mark in ways if unused[path] > _SHUNNED and go_round_something(fight, path, taken)]
    if left:
        return msg("pace.way_shunned" if attacker.follows == "plan" else "pace.way_untried", ways=tuple(left))
    if choke and choke in trodden:
        barred = any(wall.locked or wall.secret for wall in fight.board.walls)
        return msg("pace.one_way_or_door" if barred else "pace.one_way", hex=choke.name)
    return msg("pace.crop" if fight.objective.kind == "eliminate" else "pace.crop_or_move")
