"""One deck of a map, in the terms that the exports share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from game.draw.looks import terrain_look
from game.grid.hexes import Grid, Hex, Point
from game.model.board import Wall
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.words import named

Segment = tuple[Point, Point]


def edges_of(grid: Grid, hexes: Iterable[Hex]) -> Counter[Segment]:
    """Each edge, with how many of these hexes share it."""
    rings = (grid.corners(cell) for cell in sorted(hexes))
    return Counter((min(a, b), max(a, b)) for ring in rings for a, b in pairwise((*ring, ring[0])))


def outline_of(grid: Grid, hexes: Iterable[Hex]) -> list[Segment]:
    return [edge for edge, count in edges_of(grid, hexes).items() if count == 1]


class Floor:
    """A map without decks is its own deck 0."""

    def __init__(self, scenario: Scenario, rules: Ruleset, deck: int) -> None:
        self.scenario, self.rules, self.deck = scenario, rules, deck
        self.board, self.grid = scenario.board, scenario.board.grid
        self.name = named(self.board.decks[deck].name) if self.board.decks else ""
        self.title = " · ".join(filter(None, (named(scenario.name), self.name)))

    def __contains__(self, cell: Hex) -> bool:
        return cell in self.grid and self.grid.deck_of(cell) == self.deck

    @cached_property
    def terrain(self) -> dict[str, set[Hex]]:
        kinds = {cell: area.kind for area in self.board.terrain for cell in area.hexes if cell in self}
        hexes = defaultdict(set)
        for cell, kind in kinds.items():
            hexes[kind].add(cell)
        return {kind.name: hexes[kind.name] for kind in self.rules.terrain if kind.name in hexes}

    @cached_property
    def hexes(self) -> set[Hex]:
        """All but the void."""
        rows = range(*self.grid.band(self.deck))
        every = {Hex(column, row) for row in rows for column in range(self.grid.columns)}
        voids = (kind.name for kind in self.rules.terrain if terrain_look(kind, self.rules).form == "void")
        return every.difference(*(self.terrain.get(kind, ()) for kind in voids)) or every

    @cached_property
    def extent(self) -> set[Hex]:
        """Its hexes, and those of the void that hold words or a token."""
        places = (*(label.at for label in self.board.labels), *(token.at for token in self.scenario.tokens))
        return self.hexes | {cell for cell in places if cell in self}

    def segments(self) -> Iterator[tuple[Wall, Segment]]:
        """Those of its walls, then the outlines of terrain that is walled round."""
        for wall in self.board.walls:
            for a, b in pairwise(wall.points):
                if a != b and self.grid.deck_at((0, (a[1] + b[1]) / 2)) == self.deck:
                    yield wall, (a, b)
        for kind, hexes in self.terrain.items():
            if edges := self.rules.terrain_kind(kind).edges:
                yield from ((Wall(0, edges, ends), ends) for ends in outline_of(self.grid, hexes))
