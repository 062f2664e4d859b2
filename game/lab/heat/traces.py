"""Heat maps of where the battles went."""

import numpy as np

from game.lab.battles.battle import TraceKind
from game.lab.battles.results import Results
from game.lab.heat.bands import ranges
from game.model.heat import BLANK, HeatMap
from game.model.message import msg

# Fixed, so that two maps can be compared; finer at the low end, where most hexes are.
_TOPS = (1, 3, 6, 12, 25, 50, 100)


def trace_map(results: Results, kind: TraceKind) -> HeatMap:
    """Each hex has the percentage of battles, rounded up, in which that happened there."""
    grid, battles = results.trial.scenario.board.grid, len(results.as_drawn.battles)
    values = np.full(grid.size, BLANK, np.int64)
    for index, count in results.traces[kind].items():
        values[index] = -(-100 * count // battles)
    return HeatMap(msg(f"lab.{kind}"), (msg(f"lab.{kind}_note"),), grid, values, ranges(_TOPS, 1, percent=True))
