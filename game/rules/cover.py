"""The line of fire between two hexes, and the cover that the target gets."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct

from game.grid.hexes import Grid, Hex, Point
from game.grid.index import Segment
from game.grid.lines import HALF_CORNERS, LEFT, RIGHT, SIDES, outermost, passage
from game.model.ruleset import BLOCKED, Cover
from game.rules.cover_sweep import out_of_reach
from game.rules.hazards import Spread
from game.space.layout import Layout, blocks_sight
from game.space.structure import Crossing, doors_among


class Body(NamedTuple):
    """A token that may be in the way."""

    token: int
    cover: Cover
    steel: bool


class Obstacle(NamedTuple):
    """What blocks a line or gives cover. `kind` names a kind of wall, terrain or hazard; for a token it is empty."""

    what: Literal["corner", "wall", "terrain", "hazard", "token"]
    kind: str
    point: Point
    wall: int | None = None
    at: Hex | None = None
    token: int | None = None


class Trace(Struct, frozen=True, gc=False):
    cover: Cover
    steel: bool = False
    obstacle: Obstacle | None = None
    pierced: bool = False


class _BareTrace(Struct, frozen=True, gc=False):
    """A line with no tokens about: the shooter's choice, and the two sides of the hair rule."""

    best: Trace
    left: Trace
    right: Trace


_CLEAR = Trace(Cover.NONE)
_ALL_CLEAR = _BareTrace(_CLEAR, _CLEAR, _CLEAR)
_NOBODY: Mapping[Hex, Body] = MappingProxyType({})


def trace(
    layout: Layout, a: Hex, b: Hex, bodies: Mapping[Hex, Body] = _NOBODY, piercing: bool = False, haze: Spread = ()
) -> Trace:
    """The shot from a to b. A `piercing` weapon goes through one wall where there is no line of fire."""
    bare: _BareTrace = layout.space.lines.get((a, b), layout.open_doors) or _trace_bare(layout, a, b)
    best = bare.best
    if best.cover is BLOCKED:
        return (_pierce(layout, a, b) or best) if piercing else best
    if not (haze or bodies):
        return best
    left, right = bare.left, bare.right
    if haze:
        left, right = (_hazed(layout.grid, a, b, side, found, haze) for side, found in ((LEFT, left), (RIGHT, right)))
        best = _choose(left, right)
    for cell, sides in far_half(layout.grid, a, b).items():
        if body := bodies.get(cell):
            given = Trace(
                body.cover, body.steel, Obstacle("token", "", layout.grid.centre(cell), None, cell, body.token)
            )
            left = _add(left, given) if sides & LEFT else left
            right = _add(right, given) if sides & RIGHT else right
            best = _choose(left, right)
    return best


@lru_cache(maxsize=4096)
def far_half(grid: Grid, a: Hex, b: Hex) -> Mapping[Hex, int]:
    """The hexes on a line from which something gives cover to its end, each with its sides of the hair rule."""
    return {Hex(a[0] + columns, a[1] + rows): sides for columns, rows, sides in passage(grid, a, b).far_half}


def _hazed(grid: Grid, a: Hex, b: Hex, side: int, found: Trace, haze: Spread) -> Trace:
    """Smoke counts anywhere on the line but the shooter's own hex."""
    crossed = [Hex(a[0] + columns, a[1] + rows) for columns, rows, sides in passage(grid, a, b).hexes if sides & side]
    for kind, hexes in haze if a != b else ():
        if cell := next((cell for cell in (*crossed, b) if cell in hexes), None):
            found = _add(found, Trace(kind.cover, False, Obstacle("hazard", kind.name, grid.centre(cell), None, cell)))
    return found


def _trace_bare(layout: Layout, a: Hex, b: Hex) -> _BareTrace:
    every = layout.structure.line(a, b)
    crossings = layout.closed(every)
    # Where fixed walls block the line, only the doors on it can change anything: which obstacle is named.
    walled = blocks_sight(tuple([met for met in every if not met.kind.opens]))
    near = set() if walled else layout.structure.index.along(a, b)
    door_of = layout.structure.door_segments
    doors = doors_among(every) if walled else frozenset([door_of[n] for _, _, n in near if n in door_of])
    if blocks_sight(crossings):
        blocked = Trace(Cover.BLOCKED, False, _obstacle(layout, _stopper(crossings)))
        bare = _BareTrace(blocked, blocked, blocked)
    else:
        corner = _corner(layout, a, b, near)
        left, right = (_side(layout, a, b, side, crossings, corner) for side in SIDES)
        bare = _ALL_CLEAR if left is right is _CLEAR else _BareTrace(_choose(left, right), left, right)
    layout.space.lines.keep((a, b), layout.open_doors, doors, bare)
    return bare


def _side(layout: Layout, a: Hex, b: Hex, side: int, crossings: Iterable[Crossing], found: Trace) -> Trace:
    for met in crossings:
        if met.sides & side:
            if met.kind.blocks_sight:
                return Trace(Cover.BLOCKED, False, _obstacle(layout, met))
            if 2 * met.part >= met.whole:
                found = _add(found, Trace(met.kind.cover, met.kind.steel, _obstacle(layout, met)))
    for cell, sides in far_half(layout.grid, a, b).items():
        if sides & side and (terrain := layout.terrain_at(cell)):
            obstacle = Obstacle("terrain", terrain.name, layout.grid.centre(cell), None, cell)
            found = _add(found, Trace(terrain.cover, terrain.steel, obstacle))
    return found


def _corner(layout: Layout, a: Hex, b: Hex, near: set[Segment]) -> Trace:
    if not near or a == b:
        return _CLEAR
    origin = layout.grid.centre(a)
    hiding = []
    for shoulder in outermost(origin, layout.grid.centre(b), HALF_CORNERS[layout.grid.orientation]):
        crossings = layout.closed(layout.structure.crossings(origin, shoulder, near))
        if blocks_sight(crossings) and not out_of_reach(layout, b, shoulder):
            hiding.append([met for met in crossings if met.kind.blocks_sight])
    if not hiding:
        return _CLEAR
    steel = any(met.kind.steel for walls in hiding for met in walls)
    return Trace(Cover(len(hiding)), steel, _obstacle(layout, hiding[0][-1])._replace(what="corner"))


def _pierce(layout: Layout, a: Hex, b: Hex) -> Trace | None:
    for side in layout.walls_crossed(a, b):
        first, *_ = walls = [met for met in side if met.kind.blocks_sight]
        points = (Fraction(met.part, met.whole) for met in walls)  # walls met at one point count as one
        if all(met.wall for met in walls) and len(set(points)) <= layout.rules.attacks.pierced_walls:
            return Trace(Cover.HINDERING, any(met.kind.steel for met in walls), _obstacle(layout, first), True)
    return None


def _stopper(crossings: tuple[Crossing, ...]) -> Crossing:
    """The first wall by which a line is blocked on both sides of the hair rule."""
    return next(met for count, met in enumerate(crossings, 1) if blocks_sight(crossings[:count]))


def _obstacle(layout: Layout, met: Crossing) -> Obstacle:
    if met.at is not None and (terrain := layout.terrain_at(met.at)):
        return Obstacle("terrain", terrain.name, met.point, None, met.at)
    return Obstacle("wall", met.kind.name, met.point, met.wall.id if met.wall else None)


def _add(found: Trace, given: Trace) -> Trace:
    """Cover does not add up: the best counts, and the target is behind steel if any is steel."""
    if not given.cover or found.cover is BLOCKED:
        return found
    best = given if given.cover > found.cover else found
    return Trace(best.cover, found.steel or given.steel, best.obstacle)


def _choose(left: Trace, right: Trace) -> Trace:
    return left if (left.cover, left.steel) <= (right.cover, right.steel) else right
