"""Choke points: the hexes that most shortest ways pass through, and those that there is no way round."""

from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from game.lab.floor import floor_hexes
from game.lab.heat.bands import ranges
from game.lab.progress import Progress, part_of
from game.model.heat import BLANK, HeatMap
from game.model.message import msg
from game.space.layout import Layout

Network = list[list[tuple[int, int]]]  # for each hex of floor, numbered in order: its neighbours, and what they cost

SMALLEST_AREA = 6  # a hex that cuts off fewer than this guards a nook, not a way
_STARTS = range(24, 161)
_HEXES_VISITED = 300_000  # in all, if the least number of starts allows


def chokes(layout: Layout, progress: Progress) -> HeatMap:
    cells = list(floor_hexes(layout))
    numbers = {cell: number for number, cell in enumerate(cells)}
    network: Network = []
    for done, cell in enumerate(cells):
        part_of(progress, 0, 4)(done / len(cells))
        network.append([(numbers[other], max(1, cost)) for other, cost in layout.steps(cell)])
    traffic, ways = np.zeros(len(cells)), 0
    starts = _spread(len(cells))
    for done, start in enumerate(starts):
        progress((1 + 3 * done / len(starts)) / 4)
        through, reached = _traffic_from(network, start)
        traffic += through
        ways += reached
    values = np.full(layout.grid.size, BLANK)
    values[layout.floor] = np.rint(100 * traffic / max(1, ways))
    only_ways = frozenset(cells[number] for number in _only_ways(network))
    bands = ranges((1, 3, 6, 10, 15, 20, 100), percent=True)
    notes = (msg("heat.chokes_note"),)
    return HeatMap(msg("heat.chokes"), notes, layout.grid, values, bands, None, only_ways, msg("heat.only_way"))


def _spread(hexes: int) -> list[int]:
    """Starting hexes from all over the floor. Steps of the golden ratio never fall in line with the map's columns."""
    count = min(max(_HEXES_VISITED // max(1, hexes), _STARTS[0]), _STARTS[-1])
    if hexes <= count:
        return list(range(hexes))
    return [int((number + number * 0.6180339887 % 1) * hexes / count) for number in range(count)]


def _traffic_from(network: Network, start: int) -> tuple[list[float], int]:
    """How many shortest ways from the start pass through each hex, and how many hexes it reaches.

    Brandes' method: where ways tie, each takes its share. Their number can outgrow a float, so it is kept whole.
    """
    costs, counts = [-1] * len(network), [0] * len(network)
    costs[start], counts[start] = 0, 1
    waiting, order = [(0, start)], []
    while waiting:
        cost, here = heappop(waiting)
        if cost == costs[here]:
            order.append(here)
            for there, price in network[here]:
                if cost + price == costs[there]:
                    counts[there] += counts[here]
                elif not 0 <= costs[there] < cost + price:
                    costs[there], counts[there] = cost + price, counts[here]
                    heappush(waiting, (cost + price, there))
    through = [0.0] * len(network)
    for here in reversed(order[1:]):
        for there, price in network[here]:
            if costs[here] + price == costs[there]:
                through[here] += counts[here] / counts[there] * (1 + through[there])
    return through, len(order) - 1


def _only_ways(network: Network) -> Iterator[int]:
    """The hexes without which two areas would be cut off from each other: Tarjan's articulation points."""
    depth, highest, size = [-1] * len(network), [0] * len(network), [1] * len(network)
    for root in range(len(network)):
        if depth[root] >= 0:
            continue
        depth[root], path, cuts = 0, [(root, iter(network[root]))], []
        while path:
            here, steps = path[-1]
            for there, _ in steps:
                if depth[there] < 0:
                    depth[there] = highest[there] = len(path)
                    path.append((there, iter(network[there])))
                    break
                highest[here] = min(highest[here], depth[there])
            else:
                path.pop()
                if path:
                    above = path[-1][0]
                    size[above] += size[here]
                    highest[above] = min(highest[above], highest[here])
                    if highest[here] >= depth[above]:
                        cuts.append((above, size[here]))
        yield from (cut for cut, area in cuts if min(area, size[root] - 1 - area) >= SMALLEST_AREA)
