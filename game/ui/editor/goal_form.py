"""The fields for a map's objective and round limit."""

from typing import Literal

from msgspec.structs import replace
from pygame import Rect

from game.editing.things import sides_of
from game.model import limits
from game.model.scenario import Objective, Scenario
from game.ui.kit import Ui, theme
from game.ui.mapview.widgets import side_options
from game.words import tr

_FIRST_LIMIT, _FIRST_HOLD = 20, 3


def goal_form(ui: Ui, area: Rect, scenario: Scenario, label_width: float) -> Scenario:
    objective = _objective(ui, area, scenario, label_width)
    limit = scenario.round_limit
    limited = ui.toggle(
        "goal.limited", ui.cut_top(area, theme.ROW), tr("editor.round_limit"), bool(limit), tip=tr("editor.limit_tip")
    )
    if limited:
        row = ui.form_row(area, tr("editor.draw_after"), label_width)
        limit = ui.stepper("goal.limit", row, limit or _FIRST_LIMIT, limits.ROUNDS.least, limits.ROUNDS.most)
    return replace(scenario, objective=objective, round_limit=limit if limited else None)


def _objective(ui: Ui, area: Rect, scenario: Scenario, label_width: float) -> Objective:
    goal, sides = scenario.objective, sides_of(scenario)
    kinds: list[tuple[Literal["eliminate", "reach", "hold"], str]] = [
        ("eliminate", tr("editor.goal_eliminate")),
        ("reach", tr("editor.goal_reach")),
        ("hold", tr("editor.goal_hold")),
    ]
    kind = ui.dropdown("goal.kind", ui.cut_top(area, theme.ROW), goal.kind, kinds)
    if kind == "eliminate":
        return goal if kind == goal.kind else Objective()
    if kind != goal.kind:
        side = goal.side or scenario.players or next(iter(sides), "")
        goal = Objective(kind, side, goal.hexes, _FIRST_HOLD if kind == "hold" else 1)
    row, options = ui.form_row(area, tr("editor.goal_side"), label_width), side_options(sides, goal.side)
    side = ui.dropdown("goal.side", row, goal.side, options, why_not="" if options else tr("editor.no_sides"))
    rounds = goal.rounds
    if kind == "hold":
        row = ui.form_row(area, tr("editor.goal_rounds"), label_width)
        rounds = ui.stepper("goal.rounds", row, rounds, limits.ROUNDS.least, limits.ROUNDS.most)
    return replace(goal, side=side, rounds=rounds)
