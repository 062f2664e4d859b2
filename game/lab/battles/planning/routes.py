"""The ways from one side's start to its goal that really differ: a wall lies between any two."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from game.bots.navigation import Network, network_of
from game.grid.arrays import centres
from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet, bits_of, hexes_in
from game.model.fight import Fight
from game.rules.decks import is_ride
from game.space.layout import layout_of

Path = tuple[Hex, ...]

_MOST_ROUTES = 3
_TRIES = 5
_TOLL = 4  # steps more for each hex beside a way already tried
_APART = 3  # steps from the other routes at which one counts as elsewhere
_PAST_FORK = 3  # steps
_STRAY = 2  # steps by which a walk between two waypoints may leave the route


def distinct_paths(fight: Fight, start: Hex, goal: HexSet) -> list[Path]:
    """The shortest first. None is more than about twice as long."""
    network = network_of(fight.board, fight.rules)
    shortest = _path(network, start, goal.bits)
    if len(shortest) < 2:
        return []
    paths, tried = [shortest], bits_of(network.grid, shortest)
    for _ in range(_TRIES):
        path = _path(network, start, goal.bits, network.within(tried, _APART - 1))
        tried |= bits_of(network.grid, path)
        if len(path) <= 2 * len(shortest) + 10 and all(_is_elsewhere(fight, network, path, each) for each in paths):
            paths.append(path)
    return sorted(paths[:_MOST_ROUTES], key=len)


def waypoints(fight: Fight, path: Path, others: Sequence[Path] = ()) -> Path:
    """As few of its hexes as will keep a walker to it. The start is left out.

    One lies just past each fork with the other paths, or a token that starts a little aside would take one of those.
    """
    network = network_of(fight.board, fight.rules)
    corridor = network.within(bits_of(network.grid, path), _STRAY)
    nears = [HexSet(network.grid, network.within(bits_of(network.grid, other), _PAST_FORK)) for other in others]
    forks = {next((place for place, cell in enumerate(path) if cell not in near), 0) for near in nears}
    points, start = [], 0
    while start < len(path) - 1:
        # From a little behind the waypoint, as a token need only come near it.
        behind = max(0, start - _STRAY)
        rings = list(islice(network.rings(bits_of(network.grid, (path[behind],))), len(path) - behind))
        ahead = range(min((fork for fork in forks if fork > start), default=len(path) - 1), start, -1)
        start = next(end for end in ahead if end == start + 1 or _has_way(network, rings, path[end], corridor))
        points.append(path[start])
    return tuple(points)


def path_by(fight: Fight, start: Hex, route: Path) -> Path:
    """The hexes that a walker would take from waypoint to waypoint, with nobody in the way."""
    network = network_of(fight.board, fight.rules)
    whole: Path = (start,)
    for waypoint in route:
        whole += _path(network, whole[-1], bits_of(network.grid, (waypoint,)))[1:]
    return whole


def go_round_something(fight: Fight, path: Path, other: Path) -> bool:
    """Whether a wall or an obstacle lies between two paths. If not, they are one way across the same floor."""
    layout = layout_of(fight.board, fight.rules)
    if _rides(layout.grid, path) != _rides(layout.grid, other):
        return True
    walls = (wall for wall in fight.board.walls if fight.rules.wall_kind(wall.kind).blocks_walking)
    corners = np.array([point for wall in walls for point in wall.points]).reshape(-1, 2)
    xs, ys = np.concatenate((np.stack(centres(layout.grid), axis=1)[~layout.floor], corners)).T
    inside = np.zeros(len(xs), bool)
    for (ax, ay), (bx, by) in pairwise(map(layout.grid.centre, (*path, *other[::-1], path[0]))):
        if ay != by:
            inside ^= ((ay > ys) != (by > ys)) & (xs < ax + (ys - ay) * (bx - ax) / (by - ay))
    return bool(inside.any())


def _rides(grid: Grid, path: Path) -> set[tuple[Hex, Hex]]:
    return {step for step in pairwise(path) if is_ride(grid, *step)}


def _has_way(network: Network, rings: list[int], end: Hex, corridor: int) -> bool:
    """Whether every shortest way to `end` passes the walls on the same side as the corridor does.

    A way that leaves the corridor over open floor still touches one within it at every step.
    """
    cells = bits_of(network.grid, (end,))
    steps = next((number for number, ring in enumerate(rings) if ring & cells), 0)
    for ring in reversed(rings[:steps]):
        cells = network.beside(cells) & ring
        joined = cells & corridor
        while (wider := joined | network.beside(joined) & cells) != joined:
            joined = wider
        if joined != cells:
            return False
    return True


def _path(network: Network, start: Hex, goal: int, costly: int = 0) -> Path:
    """Down the rings, keeping as straight as the way allows."""
    grid, own = network.grid, bits_of(network.grid, (start,))
    spread, steps = network.spread_past(goal & network.region(start), own, costly, _TOLL if costly else 0)
    path = [start]
    while steps:
        around = network.beside(bits_of(grid, path[-1:]))
        steps = next(number for number in range(steps) if spread[number] & around)
        end = min(hexes_in(grid, spread[0]), key=lambda cell: grid.distance(path[-1], cell))
        path.append(min(hexes_in(grid, spread[steps] & around), key=lambda cell: _away(network, cell, end)))
    return tuple(path)


def _away(network: Network, cell: Hex, end: Hex) -> float:
    grid = network.grid
    return sum(
        ((a - b) * stretch) ** 2
        for a, b, stretch in zip(grid.centre(cell), grid.centre(end), grid.stretch, strict=True)
    )


def _is_elsewhere(fight: Fight, network: Network, path: Path, other: Path) -> bool:
    """Whether some hex of it is well away from the other path, and walled off from the part that is nearest."""
    layout, grid = layout_of(fight.board, fight.rules).with_open(frozenset()), network.grid
    if _rides(grid, path) != _rides(grid, other):
        return True
    near = HexSet(grid, network.within(bits_of(grid, other), _APART - 1))
    for cell in path:
        if cell not in near:
            least = min(grid.distance(cell, each) for each in other)
            if not all(layout.sees(cell, each) for each in other if grid.distance(cell, each) <= least + 1):
                return go_round_something(fight, path, other)
    return False
