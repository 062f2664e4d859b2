"""Heat maps of where the battles went."""

import numpy as np

from game.lab.battles.battle import EVERY_SIDE, TraceKind
from game.lab.battles.results import Results
from game.lab.heat.bands import ranges
from game.model.heat import BLANK, HeatMap
from game.model.message import Name, msg

# Fixed, so that two maps can be compared; finer at the low end, where most hexes are.
_TOPS = (1, 3, 6, 12, 25, 50, 100)


def trace_map(results: Results, kind: TraceKind, side: str = EVERY_SIDE) -> HeatMap:
    """Each hex has the percentage of battles, rounded up, in which that happened there."""
    grid, battles = results.trial.scenario.board.grid, len(results.as_drawn.battles)
    values = np.full(grid.size, BLANK, np.int64)
    for index, count in results.trace(kind, side).items():
        values[index] = -(-100 * count // battles)
    title = msg(f"lab.{kind}")
    if side != EVERY_SIDE:
        title = msg("report.heat_of", title=title, side=Name(side))
    return HeatMap(title, (msg(f"lab.{kind}_note"),), grid, values, ranges(_TOPS, 1, percent=True))
