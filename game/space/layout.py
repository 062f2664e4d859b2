"""The board as the rules ask about it: where one can stand, step and see, with its doors as they are now."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from game.grid.arrays import Bytes, Floats, Ints, Mask, centres, on_decks, read_only, to_bits
from game.grid.hexes import Hex
from game.grid.hexset import HexSet, bytes_of_set
from game.grid.lines import BOTH, LEFT, RIGHT, SIDES
from game.grid.memo import Memo
from game.grid.runs import straight_runs
from game.grid.splices import splices_between
from game.grid.sweep import Fan, in_reach, rays_to, rays_to_all
from game.model import limits
from game.model.board import Board, Wall
from game.model.ruleset import Ruleset, WallKind
from game.model.token import Token
from game.space.change import Change
from game.space.door_memo import DoorMemo
from game.space.plain_steps import BARRED, CLEAR, UNSURE, PlainSteps
from game.space.shadows import ShadowCaster, Shadows, owes_nothing_to
from game.space.structure import Crossing, Structure, doors_among

T = TypeVar("T")

Steps = tuple[tuple[Hex, int], ...]
Shine = tuple[NDArray[np.int32], Bytes]  # the hexes that a lamp reaches, and the light that it gives each

_BOARDS_KEPT = 6  # the fight's, the players' view of it, and a few steps of undo
_BYTES_OF_LAYOUTS = 16_000_000
_BYTES_A_LAYOUT = 2_000  # before its arrays, of which one has a byte a hex
_BYTES_A_SEGMENT = 72  # in a layout's other arrays: two copies of four 8-byte coordinates, and a few flags
_BYTES_OF_SIGHT = 24_000_000
_MOST_BYTES_A_SIGHT = 100_000
# Past this many hexes times door segments, a shadow for each door would cost more than it saves.
_MOST_DOOR_SHADOWS = 50_000_000


@runtime_checkable
class Heritable(Protocol):
    """A part of a space that can pass on what still holds of it when the board changes a little."""

    def passed_on(self, space: "Space", change: Change) -> object: ...


class Space:
    """One board's walls and terrain, and the owner of every cache derived from them, whichever doors stand open.

    Threads share it. A cache here holds only finished answers, which are never changed, so that a race can cost no
    more than working one out twice. A part that learns step by step has a lock.
    """

    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        size = structure.grid.size
        self._layout_bytes = _BYTES_A_LAYOUT + size + _BYTES_A_SEGMENT * len(structure.kind_codes)
        self.layouts: Memo[frozenset[int], Layout] = Memo(max(_BYTES_OF_LAYOUTS, 4 * self._layout_bytes))
        # There must be room for the sight of every token at once, or each action would sweep again for them all.
        bytes_of_sight = max(_BYTES_OF_SIGHT, limits.TOKENS * min(4 * size, _MOST_BYTES_A_SIGHT))
        self.shadows: Memo[Hex, Shadows] = Memo(bytes_of_sight)
        self.sights: DoorMemo[int] = DoorMemo(bytes_of_sight)
        # The other budgets count answers, weighted by their length. Each holds what a battle on a large map asks.
        self.latest_sights: Memo[tuple[frozenset[int], Hex], int] = Memo(2 * limits.TOKENS)
        self.centres: DoorMemo[tuple[WallKind, ...]] = DoorMemo(100_000)
        self.steps: DoorMemo[Steps] = DoorMemo(50_000)
        self.lines: DoorMemo[Any] = DoorMemo(100_000)
        self.shoulders: DoorMemo[bool] = DoorMemo(50_000)
        self.glows: DoorMemo[Shine] = DoorMemo(3_000_000)
        self.polygons: Memo[tuple[Hex, frozenset[int]], Floats] = Memo(200_000)
        self.room_for_large: Memo[tuple[Hex, frozenset[int]], bool] = Memo(8192)
        self.doors_at_hand: Memo[tuple[Hex, frozenset[int]], list[Wall]] = Memo(4096)
        self._parts: dict[object, Any] = {}
        self.founder: Space | None = None  # the first of the boards that it comes from

    def heir(self, board: Board, rules: Ruleset) -> "Space | None":
        """The space of a board that differs from this one in a few walls and hexes. None if it differs in more."""
        older = self.structure
        if (splices := splices_between(walls := older.walls, board.walls)) is None:
            return None
        drawn = older.drawn.spliced(splices, board.walls, rules)
        ground = older.ground if older.terrain == board.terrain else None
        newer = Structure(board.grid, board.walls, board.terrain, rules, board.lifts, drawn, ground)
        gone = [wall for splice in splices for wall in walls[splice.old]]
        change = Change(older, newer, gone, [wall for splice in splices for wall in board.walls[splice.new]])
        space = Space(newer)
        if change.is_small:
            space._take_over(self, change)
        return space

    def _take_over(self, older: "Space", change: Change) -> None:
        """A cache that the change cannot touch is shared. From the others, answers are taken as they are asked for."""
        anything, walls, opaque, structure = change.anything, change.walls, change.opaque, self.structure
        self.founder = older.founder or older
        self.steps = older.steps.heir(anything.is_far_from)
        self.lines = older.lines.heir(lambda ends: change.spares_line(*ends))
        self.room_for_large = older.room_for_large.heir(lambda key: anything.is_far_from(key[0]))
        if walls:
            structure.lines = older.structure.lines.heir(lambda ends: walls.is_far_from(*ends))
            self.centres = older.centres.heir(walls.is_far_from)
        else:
            structure.lines, structure.index = older.structure.lines, older.structure.index
            self.centres, self.doors_at_hand = older.centres, older.doors_at_hand
        if opaque:
            if change.broken_doors is None:
                self.shadows = older.shadows.heir(opaque.is_hidden_from)
            else:
                self.shadows = older.shadows.heir(partial(owes_nothing_to, change.broken_doors, older.shadows))
            self.sights = older.sights.heir(opaque.is_hidden_from)
            self.polygons = older.polygons.heir(lambda key: opaque.is_hidden_from(key[0]))
            self.shoulders = older.shoulders.heir(lambda key: opaque.is_far_from(key[0]))
            self.glows = older.glows.heir(
                lambda lamp: opaque.is_far_from(lamp.at, radius=max(0, lamp.bright, lamp.dim))
            )
        else:
            self.shadows, self.sights, self.latest_sights = older.shadows, older.sights, older.latest_sights
            self.polygons, self.shoulders, self.glows = older.polygons, older.shoulders, older.glows
        if "caster" in vars(older) and np.array_equal(structure.fixed_ends, older.structure.fixed_ends):
            self.caster = ShadowCaster(structure, older.caster)
        if "plain_steps" in vars(older):
            self.plain_steps.take_over(older.plain_steps, walls)
        for make, part in tuple(older._parts.items()):
            if isinstance(part, Heritable):
                self._parts[make] = part.passed_on(self, change)

    def part(self, make: Callable[["Space"], T]) -> T:
        """The one `make(self)` of this board. A higher layer keeps its caches in one, and they go with the board."""
        part: T = self._parts[make] if make in self._parts else self._parts.setdefault(make, make(self))
        return part

    @cached_property
    def caster(self) -> ShadowCaster:
        return ShadowCaster(self.structure)

    @cached_property
    def plain_steps(self) -> PlainSteps:
        return PlainSteps(self.structure)

    @cached_property
    def _lasting(self) -> dict[frozenset[int], "Layout"]:
        """The layouts with every door shut and every door open, which are asked most and so are never dropped."""
        return {doors: Layout(self, doors) for doors in (frozenset(), self.structure.door_ids)}

    def layout(self, open_doors: frozenset[int]) -> "Layout":
        return self.layouts.get(open_doors) or self.layouts.keep(
            open_doors, self._lasting.get(open_doors) or Layout(self, open_doors), self._layout_bytes
        )


class Layout:
    """A board with some doors open and the others shut."""

    def __init__(self, space: Space, open_doors: frozenset[int]) -> None:
        self.space = space
        self.structure = space.structure
        self.grid = self.structure.grid
        self.rules = self.structure.rules
        self.door_ids = self.structure.door_ids
        self.open_doors = open_doors
        self.terrain_at = self.structure.terrain_at

    def with_open(self, doors: frozenset[int]) -> "Layout":
        return self.space.layout(doors)

    def walls_on_centre(self, cell: Hex) -> tuple[WallKind, ...]:
        kinds = self.space.centres.get(cell, self.open_doors)
        if kinds is None:
            if not (walls := self.structure.on_centre(cell)):
                return self.space.centres.keep(cell, self.open_doors, frozenset(), ())
            kinds = tuple([kind for kind, wall in walls if not (kind.opens and wall.id in self.open_doors)])
            doors = frozenset([wall.id for kind, wall in walls if kind.opens])
            self.space.centres.keep(cell, self.open_doors, doors, kinds)
        return kinds

    def standable(self, cell: Hex) -> bool:
        terrain = self.terrain_at(cell)
        return (terrain.standable if terrain else cell in self.grid) and not self.walls_on_centre(cell)

    def holds_blast(self, cell: Hex) -> bool:
        return cell in self.grid and not self.is_solid(cell) and not self.walls_on_centre(cell)

    def is_solid(self, cell: Hex) -> bool:
        return cell in self.grid and bool(self.structure.sealed[self.grid.index(cell)])

    @cached_property
    def floor(self) -> Mask:
        """`standable` for every hex. A wall on a centre touches all six steps, so only such hexes are asked."""
        plain = self.space.plain_steps
        floor = plain.standable.copy()
        hemmed_in = floor & (plain.meets(np.arange(self.grid.size)) != CLEAR).all(axis=1)
        floor[hemmed_in] = [self.standable(self.grid.at_index(index)) for index in np.flatnonzero(hemmed_in).tolist()]
        return read_only(floor)

    def closed(self, crossings: tuple[Crossing, ...]) -> tuple[Crossing, ...]:
        """These crossings, less the doors that are open."""
        if not crossings or not self.open_doors:
            return crossings
        return tuple([met for met in crossings if not (met.kind.opens and met.door in self.open_doors)])

    def crossings(self, a: Hex, b: Hex) -> tuple[Crossing, ...]:
        return self.closed(self.structure.line(a, b))

    def walls_crossed(self, a: Hex, b: Hex) -> tuple[tuple[Crossing, ...], tuple[Crossing, ...]]:
        """What the line crosses a hair to its left, and a hair to its right, nearest first."""
        crossings = self.crossings(a, b)
        if not crossings:
            return (), ()
        return tuple(met for met in crossings if met.sides & LEFT), tuple(met for met in crossings if met.sides & RIGHT)

    def doors_crossed(self, a: Hex, b: Hex) -> frozenset[int]:
        return doors_among(self.structure.line(a, b))

    def steps(self, cell: Hex) -> Steps:
        """The neighbours and the landings that can be walked to, each with the whole cost of the step."""
        steps = self.space.steps.get(cell, self.open_doors)
        if steps is None:
            found = [(other, self.step_cost(cell, other)) for other in self.grid.around(cell)]
            steps = tuple([(other, cost) for other, cost in found if cost is not None])
            near, door_of = self.structure.index.near(cell), self.structure.door_segments
            for landing in self.structure.rides.get(cell, ()):
                near += self.structure.index.near(landing)
                if self.standable(landing):
                    steps += ((landing, self.rules.movement.lift_cost),)
            doors = frozenset([door_of[number] for _, _, number in near if number in door_of])
            self.space.steps.keep(cell, self.open_doors, doors, steps)
        return steps

    @cached_property
    def rides(self) -> Ints:
        """The steps by lift from floor to floor: a row of the hexes where each starts, and one of where it ends."""
        pairs = [(cell, other) for cell, others in self.structure.rides.items() for other in others]
        usable = [[*map(self.grid.index, pair)] for pair in pairs if all(map(self.standable, pair))]
        return np.array(usable, np.int64).reshape(-1, 2).T

    def step_costs(self, wanted: Mask | bool = True) -> Ints:
        """`step_cost` for every hex and direction, BARRED for None and for a step that is not `wanted`."""
        grid = self.grid
        costs = np.where(wanted, self.space.plain_steps.costs(np.arange(grid.size)), BARRED)
        for index, direction in np.argwhere(costs == UNSURE).tolist():
            cell = grid.at_index(index)
            cost = self.step_cost(cell, grid.step(cell, direction))
            costs[index, direction] = BARRED if cost is None else cost
        return costs

    def step_cost(self, cell: Hex, neighbour: Hex) -> int | None:
        """The points that a step costs, or None if it cannot be taken."""
        if not self.standable(neighbour):
            return None
        terrain = self.terrain_at(neighbour)
        cost = self.rules.movement.step_cost + (terrain.step_cost if terrain else 0)
        if not (near := self.structure.index.near(cell)):
            return cost
        climb = _climb(self.closed(self.structure.crossings(self.grid.centre(cell), self.grid.centre(neighbour), near)))
        return None if climb is None else cost + climb

    def sees(self, a: Hex, b: Hex) -> bool:
        return not blocks_sight(self.crossings(a, b))

    def visible_from(self, source: Hex) -> HexSet:
        return HexSet(self.grid, self.visible_bits(source))

    def visible_to(self, tokens: Iterable[Token]) -> HexSet:
        """The hexes in line of sight of any of these tokens."""
        grid, latest, doors, bits = self.grid, self.space.latest_sights, self.open_doors, 0
        for token in tokens:
            for cell in token.hexes(grid) if token.large else (token.at,):
                bits |= latest.get((doors, cell)) or self.visible_bits(cell)
        return HexSet(grid, bits)

    def visible_bits(self, source: Hex) -> int:
        """`visible_from(source).bits`, for hot loops. A hex off the map sees nothing."""
        latest, key = self.space.latest_sights, (self.open_doors, source)
        return latest.get(key) or latest.keep(key, self._look_from(source) if source in self.grid else 0)

    def _look_from(self, source: Hex) -> int:
        space = self.space
        shadows = space.shadows.get(source) or space.shadows.inherit(source)
        if shadows is None:
            size = bytes_of_set(self.grid)
            if self.is_solid(source) or self.grid.size * len(self.structure.door_segments) > _MOST_DOOR_SHADOWS:
                return space.sights.get(source, self.open_doors) or space.sights.keep(
                    source, self.open_doors, self.door_ids, to_bits(self.sweep(source)), size
                )
            shadows = space.caster.cast(source)
            space.shadows.keep(source, shadows, 2 * size * (1 + len(shadows.doors)))
        return shadows.visible(self.open_doors)

    def sweep(self, source: Hex) -> Mask:
        """`visible_from`, keeping nothing: for going over many sources once."""
        if self.is_solid(source):
            return self.sees_each(source, np.arange(self.grid.size))
        seen = Fan(self.grid.centre(source), self.opaque_runs).clear(rays_to_all(self.grid, source))
        return seen & on_decks(self.grid, self.grid.deck_of(source)) if self.grid.decks else seen

    def sees_each(self, source: Hex, cells: Ints) -> Mask:
        """`sweep` for these indices alone, at a cost that does not grow with the rest of the map."""
        if self.is_solid(source):
            alone: Mask = cells == self.grid.index(source)
            return alone
        origin = self.grid.centre(source)
        xs, ys = (values[cells] for values in centres(self.grid))
        near = self.opaque_ends.take(in_reach(self.opaque_ends, origin, xs, ys), axis=1)
        seen = Fan(origin, near).clear(rays_to(xs - origin[0], ys - origin[1]))
        return seen & on_decks(self.grid, self.grid.deck_of(source))[cells] if self.grid.decks else seen

    @cached_property
    def present(self) -> Mask:
        """For each segment, whether it is there. Only open doors are not."""
        return self.structure.present(self.open_doors)

    @cached_property
    def opaque_ends(self) -> Ints:
        return self.structure.ends.compress(self.structure.opaque & self.present, axis=1)

    @cached_property
    def opaque_runs(self) -> Ints:
        """`opaque_ends` in fewer pieces: joining them pays only for sweeps of the whole map."""
        return straight_runs(self.opaque_ends)

    @cached_property
    def low_walls(self) -> tuple[Ints, Bytes]:
        """The segments that give cover without blocking sight, and the cover of each."""
        given = np.array([0 if kind.blocks_sight else kind.cover for kind in self.rules.walls], np.uint8)
        covers = given[self.structure.kind_codes] * self.present
        low = covers.nonzero()[0]
        return self.structure.ends.take(low, axis=1), covers[low]


def blocks_sight(crossings: tuple[Crossing, ...]) -> bool:
    sides = 0
    for met in crossings:
        if met.kind.blocks_sight:
            sides |= met.sides
    return sides == BOTH


def _climb(crossings: tuple[Crossing, ...]) -> int | None:
    """What it adds to a step to cross these, on the better side; None if both are barred."""
    if not crossings:
        return 0
    sides = ([met.kind for met in crossings if met.sides & side] for side in SIDES)
    passable = (kinds for kinds in sides if not any(kind.blocks_walking for kind in kinds))
    return min((max((kind.step_cost for kind in kinds), default=0) for kinds in passable), default=None)


class _Spaces:
    """The spaces of the boards asked about last. Each field is replaced whole, so threads need no lock."""

    def __init__(self) -> None:
        self.recent: tuple[Space, ...] = ()
        self.room = _BOARDS_KEPT
        self.last: tuple[Board, Ruleset, Layout] | None = None

    def layout_of(self, board: Board, rules: Ruleset) -> Layout:
        last = self.last
        if last is None or last[0] is not board or last[1] is not rules:
            last = self.last = board, rules, self._space_of(board, rules).layout(board.open_doors)
        return last[2]

    def _space_of(self, board: Board, rules: Ruleset) -> Space:
        for space in self.recent:
            made = space.structure
            same = made.walls is board.walls and made.terrain is board.terrain and made.rules is rules
            if same and made.grid == board.grid and made.lifts == board.lifts:
                return self._used(space)
        content = board.grid, board.walls, board.terrain, rules, board.lifts
        for space in self.recent:
            made = space.structure
            if (made.grid, made.walls, made.terrain, made.rules, made.lifts) == content:
                # Keep these equal objects, so that the next call finds them by identity.
                made.walls, made.terrain, made.rules, made.lifts = content[1:]
                break
        else:
            space = self._inherited(board, rules) or Space(Structure(*content))
        return self._used(space)

    def _used(self, space: Space) -> Space:
        # The founder stays, as the next battle starts from it however much this one has broken.
        if not self.recent or self.recent[0] is not space:
            self.recent = tuple(dict.fromkeys((space, space.founder or space, *self.recent)))[: self.room]
        return space

    def _inherited(self, board: Board, rules: Ruleset) -> Space | None:
        latest = (last[2].space,) if (last := self.last) else ()
        kin = (space for space in dict.fromkeys((*latest, *self.recent)) if space.structure.grid == board.grid)
        return next(filter(None, (space.heir(board, rules) for space in kin if space.structure.rules == rules)), None)


_spaces = _Spaces()
layout_of = _spaces.layout_of


def keep_more_boards(count: int) -> None:
    """For a process that comes back to the same few boards again and again."""
    _spaces.room = max(_BOARDS_KEPT, count)
