"""Maps from a seed, of several kinds, to try balancing on. They are small, as each takes some 7,000 battles."""

from random import Random

from msgspec.structs import replace

from game.editing.transform import reoriented
from game.files.formats.casts import bundled_cast
from game.grid.hexes import Hex
from game.model.board import Lamp, Terrain
from game.model.scenario import Objective, Scenario
from game.rules.numbering import numbered
from tests.builders import board, wall

KINDS = ("open ground", "two rooms", "dark hold", "way out", "held post")

_HEROES = ("Marine", "Marine", "Sergeant", "Scout", "Medic", "Engineer")
_FOES = (("Raider", "Enforcer"), ("Raider", "Corsair"), ("Crawler", "Spitter"), ("Drone", "Raider"))


def skirmish(seed):
    """The kinds and the two orientations take turns. Nothing is tuned: the players may win any share."""
    random, kind = Random(seed), KINDS[seed % len(KINDS)]
    columns, rows = random.randint(12, 14), 7
    west, middle, east = (
        random.sample(cells := [Hex(column, row) for column in part for row in range(rows)], len(cells))
        for part in (range(2), range(3, columns - 4), range(columns - 3, columns - 1))
    )
    heroes, (common, rare) = random.sample(_HEROES, random.randint(2, 3)), random.choice(_FOES)
    foes = [common] * random.randint(len(heroes) - 1, len(heroes)) + [rare] * random.randint(0, 1)
    orders = {"group": "post", "orders": "hold", "area": frozenset(east)} if kind == "held post" else {}
    things = _bulkhead(random, columns, rows) if kind in ("two rooms", "way out") else []
    clear = [cell for cell in middle if not things or abs(cell.column - columns // 2) > 1]
    things += [Terrain("crate", frozenset(clear[:5])), Terrain("machinery", frozenset(clear[5:7]))]
    things += [Lamp(0, cell, 1, 3) for cell in clear[7:9] if kind == "dark hold"]
    light = "dark" if kind == "dark hold" else random.choice(("bright", "dim"))
    exit_hexes = frozenset(Hex(columns - 1, row) for row in range(rows // 2 - 1, rows // 2 + 2))
    scenario = Scenario(
        f"{kind} {seed}",
        board(columns, rows, *things, light=light),
        _placed([("crew", heroes, west, {}), ("foes", foes, east, orders)]),
        "crew",
        objective=Objective("reach", "crew", exit_hexes, count="all") if kind == "way out" else Objective(),
    )
    return reoriented(scenario, "flat") if seed % 2 else scenario


def _bulkhead(random, columns, rows):
    """Across the map, with two doors."""
    x, half = 2 * (columns // 2) + 0.5, rows // 2
    north, south = 3 * random.randrange(half) - 1.5, 3 * random.randrange(half + 1, rows) - 1.5
    ys = -4, north, north + 3, south, south + 3, 3 * rows + 1
    return [wall(("steel", "door")[place % 2], (x, ys[place]), (x, ys[place + 1])) for place in range(5)]


def _placed(sides):
    cast, tokens = {each.name: each for each in bundled_cast().characters}, []
    for side, names, cells, orders in sides:
        for name, at in zip(names, cells, strict=False):
            unique = numbered(name, (token.name for token in tokens))
            tokens.append(replace(cast[name], id=len(tokens) + 1, name=unique, side=side, at=at, **orders))
    return tuple(tokens)
