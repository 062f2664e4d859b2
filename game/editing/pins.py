"""The hexes that a pin must cover to hold a thing or a wall."""

from collections.abc import Iterable

from game.editing.selection import Selection
from game.editing.things import hexes_under
from game.grid.hexes import Grid, Hex
from game.model.scenario import Scenario
from game.space.geometry import Segment, along, gap


def hexes_to_pin(scenario: Scenario, selection: Selection) -> frozenset[Hex]:
    grid = scenario.board.grid
    cells = hexes_under(grid, selection.things_in(scenario)) | selection.hexes
    # A box already says which hexes are meant, and its walls would add those beyond them.
    cells.update(() if selection.hexes else hexes_along(grid, selection.segments))
    return frozenset(cell for cell in cells if cell in grid)


def hexes_along(grid: Grid, segments: Iterable[Segment]) -> list[Hex]:
    """The map's hexes that these segments run through or between, in order."""
    cells = []
    for segment in segments:
        count = int(2 * gap(grid, *segment)) + 1
        for x, y in (along(segment, (step + 0.5) / count) for step in range(count)):
            cells += grid.holding(round(x), round(y))
    return [cell for cell in dict.fromkeys(cells) if cell in grid]
