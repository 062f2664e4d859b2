"""The ways across a map, each known by what sets it apart from the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from game.grid.arrays import Floats
from game.grid.hexes import Grid, Hex
from game.lab.battles.planning.routes import Path
from game.model.board import Wall
from game.model.fight import Fight
from game.rules.doorways import hexes_by
from game.space.layout import Layout, layout_of

Bearing = Literal["north", "south", "east", "west", "middle"]

_LABEL_REACH = 5  # hexes from a way, and in sight of it, within which a label names its room
_ROOM_SPAN = 12  # hexes within which another way that sees the label shares the room
_LONGEST_NAME = 30  # letters: a longer label is a sentence


class Landmark(NamedTuple):
    kind: Literal["direct", "room", "door"] | Bearing
    name: str = ""  # a room's, or else a hex's


def landmarks(fight: Fight, paths: Sequence[Path]) -> list[Landmark]:
    """For each path, a room or else a door that no other takes, or else its side of the map. No two are alike."""
    if len(paths) < 2:
        return [Landmark("direct") for _ in paths]
    layout = layout_of(fight.board, fight.rules).with_open(frozenset())
    takers = Counter(
        mark for path in paths for mark in {*_rooms(fight, layout, path, _ROOM_SPAN), *_doors(layout, path)}
    )
    chosen: list[Landmark] = []
    for place, path in enumerate(paths):
        own = [
            mark for mark in (*_rooms(fight, layout, path, _LABEL_REACH), *_doors(layout, path)) if takers[mark] == 1
        ]
        choices = own or _bearings(layout.grid, path, [*paths[:place], *paths[place + 1 :]])
        chosen.append(next((mark for mark in choices if mark not in chosen), choices[0]))
    return chosen


def most_apart(grid: Grid, path: Path, others: Sequence[Path]) -> list[Hex]:
    """The path's hexes, the farthest from the other paths first and, among equals, the nearest to its own middle."""
    elsewhere = {cell for other in others for cell in other}

    def rank(place: int) -> tuple[int, int]:
        return -min((grid.distance(path[place], cell) for cell in elsewhere), default=0), abs(2 * place - len(path))

    return [path[place] for place in sorted(range(len(path)), key=rank)]


def _rooms(fight: Fight, layout: Layout, path: Path, reach: int) -> list[Landmark]:
    """The name that holds for the most of the path comes first. A secret label is a note, not a name."""
    lengths: Counter[str] = Counter()
    for label in fight.board.labels:
        if not label.secret and label.at in layout.grid:
            near = (cell for cell in path if layout.grid.distance(cell, label.at) <= reach)
            lengths[label.text] += sum(layout.sees(cell, label.at) for cell in near)
    for zone in fight.board.zones:
        lengths[zone.name] += len(zone.hexes.intersection(path))
    names = (" ".join(name.split()) for name, length in lengths.most_common() if length)
    return [Landmark("room", name) for name in names if 0 < len(name) <= _LONGEST_NAME]


def _doors(layout: Layout, path: Path) -> Iterator[Landmark]:
    for start, end in pairwise(path):
        doors: list[Wall] = [met.wall for met in layout.structure.line(start, end) if met.kind.opens and met.wall]
        for door in doors + [wall for kind, wall in layout.structure.on_centre(end) if kind.opens]:
            yield Landmark("door", (*hexes_by(layout.grid, door), end)[0].name)


def _bearings(grid: Grid, path: Path, others: Sequence[Path]) -> list[Landmark]:
    """By how far it keeps to one hand of the line from start to goal, beside the others."""
    start, end = _spots(grid, (path[0], path[-1]))
    x, y = leftward = np.array([end[1] - start[1], start[0] - end[0]])
    own, *theirs = (float(_spots(grid, each).mean(axis=0) @ leftward) for each in (path, *others))
    if own < max(theirs):
        x, y = -x, -y
    bearing: Bearing = ("east" if x > 0 else "west") if abs(x) > abs(y) else ("south" if y > 0 else "north")
    if min(theirs) < own < max(theirs):
        bearing = "middle"
    return [Landmark(bearing, cell.name) for cell in most_apart(grid, path, others)]


def _spots(grid: Grid, cells: Sequence[Hex]) -> Floats:
    spots: Floats = np.array([grid.centre(cell) for cell in cells]) * grid.stretch
    return spots
