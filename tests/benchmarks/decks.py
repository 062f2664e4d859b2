"""Seeded maps to measure on: two decks of rooms and corridors, and open ground with scattered cover."""

from itertools import pairwise, product
from random import Random

from game.grid.hexes import Grid, Hex
from game.model.board import Board, Lamp, Light, Terrain, Wall, Zone
from game.model.dice import Amount
from game.model.scenario import Scenario
from game.model.token import Gear, Token, Weapon

RIFLE = Weapon("rifle", Amount(4), 20, frozenset({"single-shot"}), magazine=6)
SHOTGUN = Weapon("shotgun", Amount(2, dice=1), 8, knockback=2)
GRENADE = Weapon("grenade", Amount(6), 8, frozenset({"thrown"}), blast=1)
TORCH = Gear("torch", bright=1, dim=3)


def small_deck(seed=0):
    """60 x 40 hexes, about 500 segments, five against five."""
    return deck(60, 40, seed)


def large_deck(seed=0):
    """200 x 120 hexes, about 5,000 segments, five against five."""
    return deck(200, 120, seed)


def deck(columns, rows, seed=0):
    """Rooms of 7 or 8 hexes by 6 or 7, all joined. Walls run between the lines of hex centres, so no hex is lost."""
    rng, grid = Random(seed), Grid(columns, rows)
    across, down = _cuts(columns, 7.5), _cuts(rows, 6.6)
    xs, ys = [200 * column - 50 for column in across], [300 * row - 150 for row in down]
    hull = (xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1]), (xs[0], ys[0])
    lines = [("steel", hull)]
    for x, (top, bottom) in product(xs[1:-1], pairwise(ys)):
        lines += _bulkhead(rng, (x, top), (x, bottom), 300)
    for y, (left, right) in product(ys[1:-1], pairwise(xs)):
        lines += _bulkhead(rng, (left, y), (right, y), 200)
    rooms = [(range(*wide), range(*tall)) for tall in pairwise(down) for wide in pairwise(across)]
    terrain, zones, lamps = {"crate": set(), "machinery": set(), "rubble": set()}, [], []
    for wide, tall in rooms:
        inner = rng.sample([Hex(column, row) for row in tall[1:-1] for column in wide[1:-1]], 6)
        for cell in inner[:3]:
            terrain[rng.choice(["crate", "crate", "machinery", "rubble"])].add(cell)
        lines += _furniture(rng, grid, inner[3], inner[4])
        if rng.random() < 0.4:
            cells = frozenset(Hex(column, row) for row in tall for column in wide)
            zones.append(Zone(len(zones) + 1, rng.choice([Light.DIM, Light.DARK]), cells))
            if rng.random() < 0.6:
                lamps.append(Lamp(len(lamps) + 1, inner[5], 1, 3))
    board = _board(grid, lines, terrain, zones=tuple(zones), lamps=tuple(lamps))
    middle = (len(down) - 1) // 2 * (len(across) - 1)
    (west, tall), (east, _) = rooms[middle], rooms[middle + len(across) - 2]
    return Scenario(f"Deck {columns}x{rows}", board, _squads(west[0], east[-2], tall[:5], terrain), "crew")


def open_ground(seed=0):
    """60 x 40 hexes with no rooms: short walls, low walls, rocks and crates here and there. Five against five."""
    rng, grid = Random(seed), Grid(60, 40)
    cells = rng.sample([cell for cell in grid.hexes() if 2 < cell.column < 57], 190)
    lines = []
    for cell in cells[:70]:
        x, y = grid.centre(cell)
        dx, dy = rng.choice([(400, 0), (600, 0), (0, 300), (0, 600)])
        kind = rng.choice(["steel", "steel", "barricade", "railing"])
        lines.append((kind, ((x + 50, y + 150), (x + 50 + dx, y + 150 + dy))))
    terrain = {"solid": set(cells[70:85]), "crate": set(cells[85:150]), "machinery": set(cells[150:170])}
    terrain["rubble"] = set(cells[170:])
    return Scenario("Open ground", _board(grid, lines, terrain), _squads(0, 59, range(18, 23), terrain), "crew")


def segment_count(board):
    solid = sum(len(patch.hexes) for patch in board.terrain if patch.kind == "solid")
    return sum(len(wall.points) - 1 for wall in board.walls) + 6 * solid


def _cuts(length, step):
    count = max(2, round(length / step))
    return [round(length * number / count) for number in range(count + 1)]


def _bulkhead(rng, start, end, pitch):
    """A wall between two rooms: a door or a doorway near one end, and often a window near the other."""
    if rng.random() < 0.5:
        start, end = end, start
    hexes = (abs(end[0] - start[0]) + abs(end[1] - start[1])) // pitch
    width = 1 if pitch == 300 else 2

    def at(count):
        return tuple(a + (b - a) * count // hexes for a, b in zip(start, end, strict=True))

    lines = [("steel", (start, at(1)))]
    if rng.random() < 0.7:
        lines.append(("door", (at(1), at(1 + width))))
    if rng.random() < 0.3:
        lines.append(("window", (at(hexes - 2), at(hexes - 1))))
        return [*lines, ("steel", (at(1 + width), at(hexes - 2))), ("steel", (at(hexes - 1), end))]
    return [*lines, ("steel", (at(1 + width), end))]


def _furniture(rng, grid, pillar, low_wall):
    """A square pillar between the centres, and perhaps a low wall."""
    x, y = grid.centre(pillar)
    lines = [("steel", tuple((x + dx, y + dy) for dx, dy in ((50, 80), (150, 80), (150, 220), (50, 220), (50, 80))))]
    if rng.random() < 0.5:
        x, y = grid.centre(low_wall)
        lines.append((rng.choice(["railing", "barricade"]), ((x - 150, y - 150), (x + 150, y - 150))))
    return lines


def _board(grid, lines, terrain, **more):
    walls = tuple(Wall(number, kind, points) for number, (kind, points) in enumerate(lines, 1))
    patches = tuple(Terrain(kind, frozenset(cells)) for kind, cells in terrain.items())
    return Board(grid, walls=walls, terrain=patches, **more)


def _squads(west, east, rows, terrain):
    """Two equal squads, each in a column, on hexes that are clear of terrain."""
    kits = [(RIFLE,), (RIFLE, GRENADE), (SHOTGUN,), (RIFLE,), (RIFLE,)]
    tokens = []
    for side, column in (("crew", west), ("raiders", east)):
        for number, (row, weapons) in enumerate(zip(rows, kits, strict=True), 1):
            at = Hex(column, row)
            while any(at in cells for cells in terrain.values()):
                at = Hex(at.column + 1, row)
            name, gear = f"{side.title()} {number}", (TORCH,) if number == 1 else ()
            tokens.append(Token(len(tokens) + 1, name, side, at, 3, 4, 3, 12, 12, 1, weapons=weapons, gear=gear))
    return tuple(tokens)
