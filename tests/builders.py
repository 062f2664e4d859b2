"""Small boards, tokens and fights, built in code."""

from itertools import count

from msgspec.structs import replace

from game.files.formats.rulesets import default_rules
from game.grid.hexes import Grid, Hex, parse_hex
from game.model.board import Board, Deck, Hazard, Lamp, Lift, Light, Terrain, Wall, Zone
from game.model.dice import Dice, parse_amount
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.scenario import Scenario
from game.model.token import Token, Weapon

RULES = default_rules()
DECK_NAMES = "Command", "Berths", "Stores", "Engines", "Bilge"


def H(name):
    return parse_hex(name)


def hexes(*names):
    """Hexes by name; `C1:C4` is a block."""
    cells = set()
    for name in names:
        first, _, last = name.partition(":")
        a, b = H(first), H(last or first)
        cells |= {Hex(c, r) for c in range(a.column, b.column + 1) for r in range(a.row, b.row + 1)}
    return frozenset(cells)


def wall(kind, *points, **more):
    """Points are in grid units, as in a map file."""
    return Wall(0, kind, tuple((round(x * 100), round(y * 100)) for x, y in points), **more)


def terrain(kind, *names):
    return Terrain(kind, hexes(*names))


def hazard(kind, *names, rounds=None):
    return Hazard(kind, hexes(*names), rounds)


def zone(light, *names):
    return Zone(0, Light[light.upper()], hexes(*names))


def lamp(at, bright=1, dim=3):
    return Lamp(0, H(at), bright, dim)


def lift(*names, **more):
    return Lift(0, tuple(map(H, names)), **more)


def ship(*things, columns=8, rows=4, lights=("bright", "bright"), **more):
    """Decks of that many rows, from rows 1, 11, 21 and so on."""
    bands = tuple((10 * deck, 10 * deck + rows) for deck in range(len(lights)))
    plain = board(columns, bands[-1][1], *things, **more)
    decks = tuple(Deck(name, Light[light.upper()]) for name, light in zip(DECK_NAMES, lights, strict=False))
    return replace(plain, grid=replace(plain.grid, decks=bands), decks=decks)


def board(columns=12, rows=7, *things, orientation="pointy", light="bright", open_doors=()):
    """Walls, zones and lamps are each numbered from 1, in the order given."""

    def numbered(kind):
        return tuple(replace(t, id=n) for n, t in enumerate((t for t in things if isinstance(t, kind)), 1))

    return Board(
        Grid(columns, rows, orientation),
        Light[light.upper()],
        walls=numbered(Wall),
        open_doors=frozenset(open_doors),
        terrain=tuple(thing for thing in things if isinstance(thing, Terrain)),
        zones=numbered(Zone),
        lamps=numbered(Lamp),
        lifts=numbered(Lift),
        hazards=tuple(thing for thing in things if isinstance(thing, Hazard)),
    )


def weapon(name="rifle", damage=4, range=20, traits=("single-shot",), **more):
    return Weapon(name, parse_amount(str(damage)), range, frozenset(traits), **more)


def token(name, side, at, force_vitale=12, **more):
    fields = {"habilite": 3, "tir": 4, "combat": 3, "full_force_vitale": force_vitale, "weapons": (weapon(),)}
    return Token(0, name, side, H(at) if isinstance(at, str) else at, force_vitale=force_vitale, **fields | more)


def fight(on, *tokens, rules=RULES, seed=0, fog=False, **more):
    """A fight in free exploration. Tokens are numbered from 1, and the first one's side is the players'."""
    sides = tuple(dict.fromkeys(each.side for each in tokens))
    tokens = tuple(replace(each, id=number) for number, each in enumerate(tokens, 1))
    players = sides[0] if sides else ""
    return Fight("Test", on, rules, tokens, players, Dice(seed), sides=sides, fog=Fog(enabled=fog), **more)


WATCHING = replace(RULES, optional=replace(RULES.optional, watching=True))


def switched(**switches):
    return replace(RULES, switches=replace(RULES.switches, **switches))


def random_board(rng, columns=10, rows=8, walls=8):
    """Many wall ends fall on whole units, so that lines often graze them."""
    grid = Grid(columns, rows, rng.choice(["pointy", "flat"]))
    left, top, right, bottom = (edge // 100 for edge in grid.bounds())
    cells = list(grid.hexes())

    def point():
        return rng.randint(left, right) + rng.choice([0, 0, 0.5]), rng.randint(top, bottom) + rng.choice([0, 0, 0.5])

    things = []
    for _ in range(walls):
        x, y = point()
        end = x + rng.randint(-6, 6), y + rng.choice([-6, -3, -1, 1, 3, 6])
        things.append(wall(rng.choice(["steel", *(kind.name for kind in RULES.walls)]), (x, y), end))
    things += [Terrain(kind.name, frozenset(rng.sample(cells, len(cells) // 40))) for kind in RULES.terrain]
    things += [Zone(0, light, frozenset(rng.sample(cells, len(cells) // 3))) for light in (Light.DARK, Light.DIM)]
    doors = [n for n, thing in zip(count(1), things[:walls]) if thing.kind == "door" and rng.random() < 0.5]
    return board(columns, rows, *things, orientation=grid.orientation, open_doors=doors)


def with_random_decks(rng, on):
    """A bare deck is added underneath, and three lifts between any hexes."""
    first = on.grid.rows + 2 + on.grid.rows % 2
    grid = replace(on.grid, rows=first + 4, decks=((0, on.grid.rows), (first, first + 4)))
    above, below = ([cell for cell in grid.hexes() if cell in grid and grid.deck_of(cell) == n] for n in (0, 1))
    lifts = (Lift(n, (*rng.sample(above, 1 + n // 3), rng.choice(below)), locked=rng.random() < 0.2) for n in (1, 2, 3))
    decks = Deck("Command", on.light), Deck("Berths", rng.choice(list(Light)))
    return replace(on, grid=grid, decks=decks, lifts=tuple(lifts))


def with_random_hazards(rng, on):
    cells = [cell for cell in on.grid.hexes() if cell in on.grid]
    laid = (
        Hazard(kind.name, frozenset(rng.sample(cells, len(cells) // 10)), rng.choice([None, 2]))
        for kind in RULES.hazards
    )
    return replace(on, hazards=tuple(laid))


def scenario_of(state):
    return Scenario(state.name, state.board, state.tokens, state.players, "", state.objective, state.round_limit)


def renumbered(scenario):
    """The map as it reads back. Files hold no ids: things are numbered from 1 in the order listed."""
    old = scenario.board
    new = replace(
        old,
        walls=tuple(replace(wall, id=n) for n, wall in enumerate(old.walls, 1)),
        lifts=tuple(replace(each, id=n) for n, each in enumerate(old.lifts, 1)),
        open_doors=frozenset(n for n, wall in enumerate(old.walls, 1) if wall.id in old.open_doors),
        zones=tuple(replace(zone, id=n) for n, zone in enumerate(old.zones, 1)),
        lamps=tuple(replace(lamp, id=n) for n, lamp in enumerate(old.lamps, 1)),
        labels=tuple(replace(label, id=n) for n, label in enumerate(old.labels, 1)),
    )
    ids = {token.id: n for n, token in enumerate(scenario.tokens, 1)}
    tokens = tuple(replace(each, id=n, aboard=ids.get(each.aboard)) for n, each in enumerate(scenario.tokens, 1))
    return replace(scenario, board=new, tokens=tokens)
