"""The two stages that every imported wall goes through: mending, then laying on a grid."""

from collections.abc import Sequence

from game.files.importers.bounds import budget
from game.files.importers.result import Report
from game.files.importers.walls.centres import off_centres, to_point
from game.files.importers.walls.crowding import check_crowding
from game.files.importers.walls.doorways import Doorways
from game.files.importers.walls.lines import Line, between, drawn
from game.files.importers.walls.overlaps import cut_for_doors, without_doubled_doors
from game.files.importers.walls.tidying import Box, chained, clipped, reaching_edges, simplified
from game.files.importers.walls.welding import welded
from game.grid.hexes import Grid
from game.model import limits
from game.model.board import Wall
from game.model.message import msg

NEARLY = 0.15  # a smaller gap, in squares or in Tiled's hexes, was not meant
_LEAF = 0.8  # narrower doors that meet are the leaves of one

STEEL = Line("steel", ())


def mended(lines: Sequence[Line], box: Box, scale: float, report: Report) -> list[Line]:
    """Clipped to the box, with a gap under each door and none elsewhere. `scale` is the source's unit, in hexes."""
    tolerance = NEARLY * scale
    lines = drawn(lines)
    inside = [clipped(line, box) for line in lines]
    report.dropped("import.walls_outside", sum(not parts for parts in inside))
    lines = [part for parts in inside for part in parts]
    # Clipped ends lie a hair outside the box.
    check_crowding([line.points for line in lines], (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1))
    doors = [line for line in lines if line.door]
    walls = drawn(simplified(line, tolerance / 8) for line in chained([line for line in lines if not line.door]))
    single = without_doubled_doors(doors, tolerance)
    report.dropped("import.doubled_doors", len(doors) - len(single))
    lines = cut_for_doors([*walls, *single], tolerance)
    barriers, gaps = welded([line for line in lines if line.barrier], tolerance, STEEL)
    report.changed("import.welded", gaps)
    leaves: list[Line] = []
    others: list[Line] = []
    for line in reaching_edges(barriers, box, tolerance):
        (leaves if line.door and line.length < _LEAF * scale else others).append(line)
    return [*others, *chained(leaves), *(line for line in lines if not line.barrier)]


def walls_on(grid: Grid, lines: Sequence[Line], report: Report) -> tuple[tuple[Wall, ...], frozenset[int]]:
    """The map's walls, and the ids of its open doors. The lines' origin is the centre of A1."""
    lines = off_centres(grid, lines)
    barriers = [line for line in lines if line.barrier]
    doorways = Doorways(grid, barriers)
    doors = [line for line in barriers if line.door]
    report.changed("import.widened", sum(not doorways.walkable(door) and doorways.widen(door) for door in doors))
    middles = [between(door.points[0], door.points[1], 0.5) for door in doors if not doorways.walkable(door)]
    # A door that leads off the picture has no hex on its far side: no step could cross it, however wide.
    cells = [grid.holding(*to_point(grid, spot))[0] for spot in middles]
    if stuck := tuple(cell.name for cell in cells if len(grid.neighbours(cell)) == 6):
        report.advice.append(msg("import.stuck_doors", count=len(stuck), hexes=stuck[:20]))
    lines = off_centres(grid, [*doorways.lines(), *(line for line in lines if not line.barrier)])
    budget(limits.SEGMENTS, "import.segments").spend(sum(len(line.points) - 1 for line in lines))
    walls = tuple(
        Wall(number, line.kind, tuple(to_point(grid, spot) for spot in line.points), line.locked, line.secret)
        for number, line in enumerate(lines, 1)
    )
    return walls, frozenset(number for number, line in enumerate(lines, 1) if line.open)
