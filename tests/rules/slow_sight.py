"""The rules of sight and cover, done the slow and obvious way: every line really is moved by a hair, in fractions.

Nothing here comes from the game's geometry but the centres, corners and distances of hexes.
"""

from fractions import Fraction
from itertools import pairwise

from game.model.ruleset import Cover

SCALE = 10**12  # points are blown up by this much, so that a hair is a whole number


def hairs(a, b):
    """The line moved a hair to its left, then a hair to its right."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    for way in (1, -1):
        yield tuple((x * SCALE + way * dy, y * SCALE - way * dx) for x, y in (a, b))


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cuts(hair, p, q):
    a, b = hair
    p, q = ((x * SCALE, y * SCALE) for x, y in (p, q))
    return turn(a, b, p) * turn(a, b, q) < 0 and turn(p, q, a) * turn(p, q, b) < 0


def outline(grid, cell):
    corners = grid.corners(cell)
    return list(pairwise((*corners, corners[0])))


class SlowBoard:
    def __init__(self, board, rules):
        self.grid = board.grid
        self.terrain = {cell: rules.terrain_kind(patch.kind) for patch in board.terrain for cell in patch.hexes}
        self.walls = [
            (p, q, rules.wall_kind(wall.kind), False)
            for wall in board.walls
            if wall.id not in board.open_doors
            for p, q in pairwise(wall.points)
        ]
        for cell, kind in self.terrain.items():
            if kind.edges:
                self.walls += [(p, q, rules.wall_kind(kind.edges), True) for p, q in outline(self.grid, cell)]

    def crossed(self, a, b):
        """For each hair: (how far along, kind, whether it is a hex's edge) of every wall crossed."""
        ahead = [wall for wall in self.walls if turn(*wall[:2], a) * turn(*wall[:2], b) < 0]
        return [
            [
                (Fraction(turn(p, q, a), turn(p, q, a) - turn(p, q, b)), kind, edge)
                for p, q, kind, edge in ahead
                if cuts(hair, p, q)
            ]
            for hair in hairs(a, b)
        ]

    def blocked(self, a, b):
        return all(any(kind.blocks_sight for _, kind, _ in side) for side in self.crossed(a, b))

    def sees(self, a, b):
        return not self.blocked(self.grid.centre(a), self.grid.centre(b))

    def passed(self, a, b, cells):
        """For each hair, those of these hexes that it passes through."""
        return [
            {
                cell
                for cell in cells
                if cell not in (a, b) and any(cuts(hair, *edge) for edge in outline(self.grid, cell))
            }
            for hair in hairs(self.grid.centre(a), self.grid.centre(b))
        ]

    def hidden_shoulders(self, a, b):
        eye, (x, y) = self.grid.centre(a), self.grid.centre(b)
        points = [((x + cx) // 2, (y + cy) // 2) for cx, cy in self.grid.corners(b)]
        shoulders = [p for p in points if len({turn(eye, p, q) > 0 for q in points if q != p}) == 1]
        assert len(shoulders) == 2
        return sum(self.blocked(eye, point) and not self.blocked((x, y), point) for point in shoulders)

    def shot(self, a, b, bodies=None, piercing=False):
        """The target's cover, and whether it is behind steel."""
        if a == b:
            return Cover.NONE, False
        crossed = self.crossed(self.grid.centre(a), self.grid.centre(b))
        blockers = [[(at, edge) for at, kind, edge in side if kind.blocks_sight] for side in crossed]
        if all(blockers):
            thin = any(len({at for at, _ in side}) == 1 and not any(edge for _, edge in side) for side in blockers)
            return (Cover.HINDERING, True) if piercing and thin else (Cover.BLOCKED, False)
        things = [*self.terrain.items(), *(bodies or {}).items()]
        things = [(cell, thing) for cell, thing in things if self.grid.distance(cell, b) <= self.grid.distance(cell, a)]
        passed = self.passed(a, b, [cell for cell, _ in things])
        corner = Cover(self.hidden_shoulders(a, b)), True
        choices = []
        for side in (0, 1):
            if not blockers[side]:
                covers = [corner, *((kind.cover, kind.steel) for at, kind, _ in crossed[side] if at >= Fraction(1, 2))]
                covers += [(thing.cover, thing.steel) for cell, thing in things if cell in passed[side]]
                choices.append((max(cover for cover, _ in covers), any(cover and steel for cover, steel in covers)))
        return min(choices)
