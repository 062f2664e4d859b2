"""The ways from one side's start to its goal that really differ: a wall lies between any two."""

from itertools import islice

from game.bots.navigation import Network, network_of
from game.grid.hexes import Hex
from game.grid.hexset import HexSet, bits_of, hexes_in
from game.model.fight import Fight
from game.space.layout import layout_of

Path = tuple[Hex, ...]

_MOST_ROUTES = 3
_TRIES = 5
_TOLL = 4  # steps more for each hex beside a way already tried
_APART = 3  # steps from the other routes at which one counts as elsewhere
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


def waypoints(fight: Fight, path: Path) -> Path:
    """As few of its hexes as will keep a walker to it. The start is left out."""
    network = network_of(fight.board, fight.rules)
    corridor = network.within(bits_of(network.grid, path), _STRAY)
    points, start = [], 0
    while start < len(path) - 1:
        rings = list(islice(network.rings(bits_of(network.grid, path[start : start + 1])), len(path) - start))
        ahead = range(len(path) - 1, start, -1)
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
    rings, steps = network.rings_past(goal & network.region(start), own, costly, _TOLL if costly else 0)
    path = [start]
    while steps:
        around = network.beside(bits_of(grid, path[-1:]))
        steps = next(number for number in range(steps) if rings[number] & around)
        end = min(hexes_in(grid, rings[0]), key=lambda cell: grid.distance(path[-1], cell))
        path.append(min(hexes_in(grid, rings[steps] & around), key=lambda cell: _away(network, cell, end)))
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
    near = HexSet(grid, network.within(bits_of(grid, other), _APART - 1))
    for cell in path:
        if cell not in near:
            least = min(grid.distance(cell, each) for each in other)
            if not all(layout.sees(cell, each) for each in other if grid.distance(cell, each) <= least + 1):
                return True
    return False
