"""How many rounds each side needs to walk anywhere, and where the sides meet."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

import numpy as np

from game.grid.arrays import Ints
from game.grid.hexes import Hex
from game.lab.heat.bands import even_ranges
from game.lab.progress import Progress, part_of
from game.model.fight import Fight
from game.model.heat import BLANK, HeatMap
from game.model.message import HexfireError, Name, msg
from game.model.token import Token, standing_sides
from game.rules.doorways import with_usable_doors_open
from game.rules.movement import move_points
from game.space.layout import layout_of
from game.space.room import fits

_NEVER = 1 << 40


def walking(fight: Fight, side: str, progress: Progress) -> HeatMap:
    rounds = _side_rounds(fight, side, progress)
    values = np.where(rounds < _NEVER, rounds, BLANK)
    notes = msg("heat.walking_note", side=Name(side)), msg("heat.walking_how")
    return HeatMap(msg("heat.walking"), notes, fight.board.grid, values, even_ranges(values))


def meeting(fight: Fight, progress: Progress) -> HeatMap:
    sides = standing_sides(fight.tokens)
    if len(sides) < 2:
        raise HexfireError(msg("heat.one_side"))
    grid = fight.board.grid
    first, second = np.full((2, grid.size), _NEVER)
    leader = np.zeros(grid.size, np.int64)
    for number, side in enumerate(sides):
        rounds = _side_rounds(fight, side, part_of(progress, number, len(sides)))
        leader[rounds < first] = number
        first, second = np.minimum(first, rounds), np.minimum(second, np.maximum(first, rounds))
    values = np.where(second < _NEVER, second, BLANK)
    notes = msg("heat.meeting_note"), msg("heat.walking_how")
    front = _front(fight, first, second, leader)
    return HeatMap(msg("heat.meeting"), notes, grid, values, even_ranges(values), None, front, msg("heat.front"))


def _front(fight: Fight, first: Ints, second: Ints, leader: Ints) -> frozenset[Hex]:
    """Where two sides arrive in the same round or, failing that, where their grounds touch."""
    layout = with_usable_doors_open(fight.board, fight.rules)
    grid = layout.grid
    tied = (first == second) & (second < _NEVER)
    front = set(map(grid.at_index, tied.nonzero()[0].tolist()))
    for index in np.flatnonzero((second - first == 1) & (second < _NEVER)).tolist():
        around = [grid.index(other) for other, _ in layout.steps(grid.at_index(index))]
        if any(leader[other] != leader[index] and not tied[other] for other in around):
            front.add(grid.at_index(index))
    return frozenset(front)


def _side_rounds(fight: Fight, side: str, progress: Progress) -> Ints:
    """When the side's first token could be on each hex."""
    alike: dict[tuple[int, bool], list[Token]] = {}
    for token in fight.tokens:
        if token.side == side and token.fights:
            alike.setdefault((move_points(token, fight.rules), token.large), []).append(token)
    grid = fight.board.grid
    rounds = np.full(grid.size, _NEVER)
    for done, ((points, _), tokens) in enumerate(alike.items()):
        for count, (cell, round_) in enumerate(_arrivals(fight, tokens, points)):
            progress((done + count / grid.size) / len(alike))
            rounds[grid.index(cell)] = min(rounds[grid.index(cell)], round_)
    return rounds


def _arrivals(fight: Fight, tokens: list[Token], points: int) -> Iterator[tuple[Hex, int]]:
    """When a token can be on each hex, as (round, points spent in it). What is left of a round's move is lost."""
    as_it_stands, layout = layout_of(fight.board, fight.rules), with_usable_doors_open(fight.board, fight.rules)
    has_room = cache(lambda cell: fits(layout, tokens[0], cell))
    best = {token.at: (0, points) for token in tokens if layout.standable(token.at)}
    waiting = sorted((time, cell) for cell, time in best.items())
    while waiting:
        time, cell = heappop(waiting)
        if time > best[cell]:
            continue
        yield cell, time[0]
        unhindered = as_it_stands.steps(cell)
        for step in layout.steps(cell):
            other, cost = step
            round_, spent = time
            for price in (cost,) if step in unhindered else (fight.rules.movement.door_cost, cost):
                if price > points:
                    round_ = _NEVER
                round_, spent = (round_, spent + price) if spent + price <= points else (round_ + 1, price)
            if (round_, spent) < best.get(other, (_NEVER, 0)) and (not tokens[0].large or has_room(other)):
                best[other] = round_, spent
                heappush(waiting, ((round_, spent), other))
