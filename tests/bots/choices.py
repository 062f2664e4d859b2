"""Seeded pairs of maps: on the second, one side's good choice is made for it. Left to choose, it must do as well.

Nobody starts in a line of fire that the second map closes, or it would differ by more than the choice.
"""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.lab.battles.trial import Trial
from game.model.board import Board, Light, Terrain, Wall, Zone
from game.model.scenario import Objective, Scenario
from game.model.token import Gear
from tests.builders import RULES, token, weapon
from tests.playing import NIGHT_SIGHT

RIFLE, SHOTGUN = weapon("rifle", "1d6+2", 20, magazine=8), weapon("shotgun", "2d6", 5, (), magazine=2)
CLAWS, TAIL = weapon("claws", "1d3+3", 1, ("melee", "natural")), weapon("tail", "1d6+8", 1, ("melee", "natural"))


class Choice(NamedTuple):
    free: Scenario
    made: Scenario
    side: str
    draw_serves: bool

    def trials(self):
        return Trial(self.free, RULES), Trial(self.made, RULES)

    def score(self, results):
        return results.wins(self.side).value + self.draw_serves * results.draws.value


def block(columns, rows):
    return frozenset(Hex(column, row) for column in columns for row in rows)


def across(grid, kind, column, first, last):
    """A wall just east of a column, from one row to another."""
    pitch, step = (200, 300) if grid.orientation == "pointy" else (300, 200)
    x = pitch * column + 150
    return Wall(0, kind, ((x, step * first - 50), (x, step * last + step - 50)))


def squad(side, column, first_row, count, **more):
    more = {"weapons": (RIFLE,), "armour": 1, **more}
    return [token(f"{side} {n}", side, Hex(column, first_row + n), **more) for n in range(count)]


def scenario(grid, things, tokens, light=Light.BRIGHT, **more):
    def of(kind):
        return [thing for thing in things if isinstance(thing, kind)]

    walls = tuple(replace(wall, id=n) for n, wall in enumerate(of(Wall), 1))
    board = Board(grid, light, walls, terrain=tuple(of(Terrain)), zones=tuple(of(Zone)))
    return Scenario("Choice", board, tuple(replace(each, id=n) for n, each in enumerate(tokens, 1)), "crew", **more)


def changed(free, side, **changes):
    return replace(free, tokens=tuple(replace(each, **changes) if each.side == side else each for each in free.tokens))


def bulkhead(grid, column, door):
    last = grid.rows + 1
    parts = ("steel", -2, door - 1), ("door", door, door), ("steel", door + 1, last)
    return [across(grid, kind, column, first, end) for kind, first, end in parts]


def barricade(rng, orientation):
    grid, door = Grid(rng.randint(20, 26), 11, orientation), rng.randint(3, 7)
    line = grid.columns - 4
    things = [*bulkhead(grid, rng.randint(6, 9), door), across(grid, "barricade", line, 1, 9)]
    free = scenario(grid, things, [*squad("crew", 1, 2, 4), *squad("foe", line + 1, 4, rng.randint(3, 4))])
    return Choice(free, changed(free, "foe", move=0), "foe", True)


def ambush(rng, orientation):
    grid, wall = Grid(rng.randint(20, 24), 11, orientation), rng.randint(8, 12)
    things = [
        *bulkhead(grid, wall, rng.randint(4, 6)),
        Zone(1, Light.DARK, block(range(wall + 2, grid.columns), range(11))),
    ]
    foes = squad("foe", wall + rng.randint(5, 7), rng.randint(1, 7), 2, hidden=True, gear=(NIGHT_SIGHT,))
    free = scenario(grid, things, [*squad("crew", 1, 3, rng.randint(3, 5)), *foes])
    return Choice(free, changed(free, "foe", move=0), "foe", True)


def plug(rng, orientation):
    grid, row = Grid(rng.randint(18, 24), 9, orientation), rng.randint(2, 6)
    end = grid.columns - 1
    rock = Terrain("solid", block(range(end - 4, end + 1), set(range(9)) - {row}))
    foes = [token(f"foe {n}", "foe", Hex(end - 4 + n, row), 13, armour=1, weapons=(SHOTGUN,)) for n in range(3)]
    way_out = Objective("reach", "crew", frozenset({Hex(end, row)}))
    free = scenario(grid, [rock], [*squad("crew", 1, 3, 3), *foes], objective=way_out, round_limit=rng.randint(5, 7))
    return Choice(free, changed(free, "foe", move=0), "foe", True)


def flank(rng, orientation):
    grid = Grid(rng.randint(22, 28), 11, orientation)
    line = grid.columns - 6
    things = [Terrain("solid", block(range(4, line + 2), range(2, 5))), across(grid, "barricade", line, 5, 12)]
    tokens = [*squad("crew", 1, rng.randint(0, 1), 4), *squad("foe", line + 1, 6, rng.randint(3, 4), move=0)]
    sealed = Terrain("solid", block([4], range(5, 11)))
    return Choice(scenario(grid, things, tokens), scenario(grid, [*things, sealed], tokens), "crew", False)


def sniper(rng, orientation):
    grid = Grid(rng.randint(28, 36), 7, orientation)
    end = grid.columns - 2
    things = [Terrain("solid", block(range(3, end - 2), range(2, 4)))]
    marksman = squad("foe", end, 5, 1, tir=5, move=0, weapons=(weapon("long rifle", "1d6+4", 40),))
    tokens = [*squad("crew", 1, rng.randint(1, 2), 2, weapons=(SHOTGUN,)), *marksman]
    sealed = Terrain("solid", block([3], range(4, 7)))
    return Choice(scenario(grid, things, tokens), scenario(grid, [*things, sealed], tokens), "crew", False)


def _dark_hall(rng, orientation, crew, foes):
    grid = Grid(rng.randint(16, 20), 11, orientation)
    crates = Terrain("crate", frozenset(rng.sample(sorted(block(range(4, 12), range(11))), 5)))
    return scenario(
        grid, [crates], [*squad("crew", 1, 3, 3, **crew), *squad("foe", grid.columns - 2, 4, 3, **foes)], Light.DARK
    )


def torch(rng, orientation):
    lamp = Gear("lamp", bright=3, dim=6, on=False)
    crawlers = {"force_vitale": 6, "combat": 4, "move": rng.randint(4, 6), "weapons": (CLAWS,), "gear": (NIGHT_SIGHT,)}
    free = _dark_hall(rng, orientation, {"tir": 3, "gear": (lamp,)}, crawlers)
    return Choice(free, changed(free, "crew", gear=(replace(lamp, on=True),)), "crew", False)


def beacon(rng, orientation):
    free = _dark_hall(rng, orientation, {"gear": (Gear("lamp", bright=2, dim=4),)}, {})
    return Choice(free, changed(free, "crew", gear=()), "crew", False)


def niche(rng, orientation):
    grid, row = Grid(rng.randint(20, 24), 11, orientation), rng.randint(3, 7)
    rock = Terrain("solid", block(range(4, 12), set(range(11)) - {row}))
    medic = token("Medic", "crew", Hex(6, row), 10, tir=3, weapons=(weapon("pistol", 4, 10),))
    at = Hex(rng.randint(14, 18), rng.choice([1, 2, 8, 9]))
    monster = token("Monster", "foe", at, 28, armour=2, combat=4, large=True, move=rng.randint(3, 6), weapons=(TAIL,))
    free = scenario(grid, [rock], [medic, monster])
    return Choice(free, changed(free, "crew", move=0), "crew", True)


KINDS = {kind.__name__: kind for kind in (barricade, ambush, plug, flank, sniper, torch, beacon, niche)}


def choice(kind, orientation, seed=0):
    return KINDS[kind](Random(f"{kind} {orientation} {seed}"), orientation)
