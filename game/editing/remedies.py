"""What can be done about a finding: ignoring it, heeding it again, or mending it where there is one obvious way."""

from itertools import product

from msgspec.structs import replace

from game.editing.things import with_thing
from game.editing.walls import with_points_moved
from game.engine.start import new_fight
from game.grid.hexes import Point, reading_order
from game.grid.lines import crossing, on_segment
from game.model.problem import Problem, Waiver
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.placing import nearest_free
from game.space.geometry import segments_near
from game.space.layout import layout_of

_ROUNDING = 0.02  # in hexes: how far off a slanted wall a point on it may fall


def ignoring(scenario: Scenario, problem: Problem) -> Scenario:
    waiver = Waiver(problem.kind, frozenset(problem.hexes))
    return scenario if scenario.ignores(problem) else replace(scenario, waivers=(*scenario.waivers, waiver))


def heeding(scenario: Scenario, problem: Problem) -> Scenario:
    return replace(scenario, waivers=tuple(waiver for waiver in scenario.waivers if not waiver.covers(problem)))


def has_fix(problem: Problem) -> bool:
    misplaced = problem.kind in ("token-in-wall", "token-overlap", "lamp-in-wall") and bool(problem.hexes)
    return misplaced or problem.gap is not None


def fixed(scenario: Scenario, rules: Ruleset, problem: Problem) -> Scenario | None:
    """The map with the gap shut, or the token or lamp on the nearest hex that will do. None if there is no such hex."""
    if problem.gap is not None:
        return _gap_shut(scenario, *problem.gap)
    return (_lamp_moved if problem.kind == "lamp-in-wall" else _token_moved)(scenario, rules, problem)


def _gap_shut(scenario: Scenario, end: Point, across: Point) -> Scenario:
    board = scenario.board
    met = [segment for _, segment in segments_near(board.grid, board.walls, across, _ROUNDING)]
    # A slanted wall may have no whole point there, and stopping a hair short would leave the gap.
    tips = ((across[0] + dx, across[1] + dy) for dx, dy in product((0, -1, 1), repeat=2))
    shutting = (tip for tip in tips if any(on_segment(tip, *wall) or crossing(end, tip, *wall) for wall in met))
    return replace(scenario, board=with_points_moved(board, {end: next(shutting, across)}))


def _token_moved(scenario: Scenario, rules: Ruleset, problem: Problem) -> Scenario | None:
    """Of two that overlap, the one placed later gives way."""
    cell, grid = problem.hexes[0], scenario.board.grid
    if problem.kind == "token-overlap":
        there = [token for token in scenario.tokens if token.on_board and cell in token.hexes(grid)]
    else:
        there = [token for token in scenario.tokens if token.at == cell and not token.seat]
    at = nearest_free(new_fight(scenario, rules, fog=False, lenient=True), there[-1], there[-1].at) if there else None
    return None if at is None else with_thing(scenario, replace(there[-1], at=at))


def _lamp_moved(scenario: Scenario, rules: Ruleset, problem: Problem) -> Scenario | None:
    board, cell = scenario.board, problem.hexes[0]
    layout, lamps = layout_of(board, rules), {lamp.at: lamp for lamp in board.lamps}
    free = [other for other in board.grid.neighbours(cell) if layout.standable(other) and other not in lamps]
    return (
        with_thing(scenario, replace(lamps[cell], at=min(free, key=reading_order))) if free and cell in lamps else None
    )
