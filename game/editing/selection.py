"""Choosing part of a map, and copying, deleting, moving and pasting it. A copied piece is a small `Scenario`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from game.editing.joints import without_stretches
from game.editing.lifts import with_landings
from game.editing.painting import centred_in, with_light
from game.editing.things import Thing, added, hexes_under, things_at, things_of, with_only, with_thing
from game.editing.transform import Box, Motion, box_around, cropped, mapped
from game.editing.walls import only_segments, without_segments
from game.grid.hexes import Hex, Point
from game.grid.lines import on_segment
from game.model.board import Board, Wall
from game.model.ids import next_id
from game.model.scenario import Scenario
from game.rules.board_edits import with_terrain
from game.rules.decks import without_backdrops
from game.rules.hazards import kept_to, merged, painted
from game.space.geometry import Segment, Spot, along, gap, hex_at, segments_near, segments_of

Key = tuple[type, int]

_MIDDLE = 0.36  # in hexes: a click this near a centre means what stands there, even beside a wall


class Selection(Struct, frozen=True):
    segments: frozenset[Segment] = frozenset()
    things: frozenset[Key] = frozenset()
    hexes: frozenset[Hex] = frozenset()  # their terrain, hazards, light and landings

    def __bool__(self) -> bool:
        return bool(self.segments or self.things or self.hexes)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(self.segments | other.segments, self.things | other.things, self.hexes | other.hexes)

    def __sub__(self, other: "Selection") -> "Selection":
        return Selection(self.segments - other.segments, self.things - other.things, self.hexes - other.hexes)

    def holds(self, other: "Selection") -> bool:
        return bool(other) and not other - self

    def things_in(self, scenario: Scenario) -> list[Thing]:
        return [thing for thing in things_of(scenario) if _key(thing) in self.things]


def of_things(things: Iterable[Thing]) -> Selection:
    return Selection(things=frozenset(map(_key, things)))


def pick(scenario: Scenario, spot: Spot, reach: float, after: Selection | None = None) -> Selection:
    """What a click means: a thing, a segment or a hex of terrain. Of several things, the next one `after` these."""
    board = scenario.board
    cell = hex_at(board.grid, spot)
    things = [of_things([thing]) for thing in things_at(scenario, cell)]
    near = segments_near(board.grid, board.walls, spot, reach)
    if things and (not near or gap(board.grid, spot, board.grid.centre(cell)) <= _MIDDLE):
        return things[(things.index(after) + 1) % len(things)] if after is not None and after in things else things[0]
    if near:
        return Selection(segments=frozenset({near[0][1]}))
    laid = any(cell in patch.hexes for patches in (board.terrain, board.hazards) for patch in patches)
    laid = laid or board.lift_at(cell) is not None
    return Selection(hexes=frozenset({cell} if laid else ()))


def boxed(scenario: Scenario, corner: Spot, opposite: Spot) -> Selection:
    """The stretches of wall that lie in a box, and the hexes whose centres do, with all that is on them."""
    grid = scenario.board.grid
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))

    def inside(point: Spot) -> bool:
        return left <= point[0] <= right and top <= point[1] <= bottom

    hexes = centred_in(grid, corner, opposite)
    walls = scenario.board.walls
    segments = frozenset(_between_joints(walls, {point for wall in walls for point in wall.points if inside(point)}))
    return Selection(segments, of_things(t for t in things_of(scenario) if t.at in hexes).things, hexes)


def _between_joints(walls: Iterable[Wall], joints: set[Point]) -> Iterator[Segment]:
    """Each segment cut down to the part between these joints, such as a room's share of a corridor's wall."""
    by_x, by_y = sorted(joints), sorted((y, x) for x, y in joints)
    for a, b in segments_of(walls):
        if a in joints and b in joints:
            yield a, b
            continue
        if abs(a[0] - b[0]) <= abs(a[1] - b[1]):
            near = by_x[bisect_left(by_x, min(a, b)) : bisect_right(by_x, max(a, b))]
        else:
            low, high = sorted((a[::-1], b[::-1]))
            near = [(x, y) for y, x in by_y[bisect_left(by_y, low) : bisect_right(by_y, high)]]
        met = sorted((joint for joint in near if on_segment(joint, a, b)), reverse=a > b)
        if len(met) > 1:
            yield met[0], met[-1]


def everything(scenario: Scenario, deck: int = 0) -> Selection:
    grid = scenario.board.grid
    walls = frozenset(ends for ends in segments_of(scenario.board.walls) if grid.deck_at(along(ends, 0.5)) == deck)
    hexes = frozenset(cell for cell in grid.hexes() if cell in grid and grid.deck_of(cell) == deck)
    return Selection(walls, of_things(t for t in things_of(scenario) if grid.deck_of(t.at) == deck).things, hexes)


def painted_and_placed(piece: Scenario) -> Selection:
    """All that a piece holds, without the bare floor around it."""
    board = piece.board
    hexes = frozenset[Hex]().union(
        *(patch.hexes for layer in (board.terrain, board.zones, board.hazards) for patch in layer)
    )
    return Selection(frozenset(segments_of(board.walls)), of_things(things_of(piece)).things, hexes)


def box_of(scenario: Scenario, selection: Selection) -> Box:
    hexes = (*selection.hexes, *(thing.at for thing in selection.things_in(scenario)))
    ends = (end for segment in selection.segments for end in segment)
    return box_around((*map(scenario.board.grid.centre, hexes), *ends))


def copied(scenario: Scenario, selection: Selection) -> Scenario:
    board = only_segments(scenario.board, selection.segments)
    board = replace(
        board,
        terrain=tuple(
            replace(patch, hexes=hexes) for patch in board.terrain if (hexes := patch.hexes & selection.hexes)
        ),
        zones=tuple(replace(zone, hexes=hexes) for zone in board.zones if (hexes := zone.hexes & selection.hexes)),
        hazards=kept_to(board.hazards, selection.hexes),
        lifts=(),
    )
    return with_only(Scenario("", without_backdrops(board)), selection.things_in(scenario))


def deleted(scenario: Scenario, selection: Selection) -> Scenario:
    board = without_segments(scenario.board, selection.segments)
    if selection.hexes:
        board = with_light(with_terrain(board, selection.hexes, None), selection.hexes, None)
        board = painted(board, selection.hexes, None)
        board = with_landings(board, lambda cell: None if cell in selection.hexes else cell)
    kept = [thing for thing in things_of(scenario) if _key(thing) not in selection.things]
    return with_only(replace(scenario, board=board), kept)


def moved(scenario: Scenario, selection: Selection, motion: Motion) -> tuple[Scenario, Selection] | None:
    """The map with the selection lifted and put down elsewhere; None if a thing would leave the map."""
    grid = scenario.board.grid
    piece = mapped(copied(scenario, selection), motion)
    deck = grid.deck_at(box_of(scenario, selection)[:2]) if grid.decks and selection else 0

    def carry(cell: Hex) -> Hex:
        return hex_at(grid, motion(grid.centre(cell)))

    def is_on(cell: Hex) -> bool:
        return cell in grid and grid.deck_of(cell) == deck

    landings = {cell: carry(cell) for lift in scenario.board.lifts for cell in selection.hexes.intersection(lift.hexes)}
    if not all(map(is_on, (*landings.values(), *(thing.at for thing in things_of(piece))))):
        return None
    things, piece = things_of(cropped(piece)), cropped(piece, deck)
    rest = deleted(scenario, replace(selection, things=frozenset()))
    lifts = with_landings(scenario.board, lambda cell: landings.get(cell, cell)).lifts
    result = replace(rest, board=replace(_overlaid(rest.board, piece.board), lifts=lifts))
    for thing in things:
        result = with_thing(result, thing)

    def carried(cells: frozenset[Hex]) -> frozenset[Hex]:
        return frozenset(filter(is_on, map(carry, cells)))

    pins = scenario.pinned & (selection.hexes | hexes_under(grid, selection.things_in(scenario)))
    result = replace(result, pinned=scenario.pinned - pins | carried(pins))
    return result, replace(painted_and_placed(piece), hexes=carried(selection.hexes))


def pasted(
    scenario: Scenario, piece: Scenario, plain_wall: str = "steel", deck: int | None = None
) -> tuple[Scenario, Selection]:
    """The map with a piece laid on it. Where two walls would run together, a door or window wins over a plain wall."""
    piece = cropped(replace(piece, board=replace(piece.board, grid=scenario.board.grid)), deck)
    board = without_stretches(scenario.board, segments_of(w for w in piece.board.walls if w.kind != plain_wall))
    piece = replace(piece, board=without_stretches(piece.board, segments_of(board.walls)))
    result = replace(scenario, board=_overlaid(board, piece.board))
    things = []
    for thing in things_of(piece):
        result, new = added(result, thing)
        things.append(new)
    return result, painted_and_placed(with_only(piece, things))


def _overlaid(board: Board, piece: Board) -> Board:
    for patch in piece.terrain:
        board = with_terrain(board, patch.hexes, patch.kind)
    for hazard in merged(piece.hazards):
        board = painted(board, hazard.hexes, hazard.kind, hazard.rounds)
    for zone in piece.zones:
        board = with_light(board, zone.hexes, None)
        board = replace(board, zones=(*board.zones, replace(zone, id=next_id(board.zones))))
    ids = dict(zip((wall.id for wall in piece.walls), count(next_id(board.walls))))
    return replace(
        board,
        walls=(*board.walls, *(replace(wall, id=ids[wall.id]) for wall in piece.walls)),
        open_doors=board.open_doors | {ids[door] for door in piece.open_doors},
    )


def _key(thing: Thing) -> Key:
    return type(thing), thing.id
