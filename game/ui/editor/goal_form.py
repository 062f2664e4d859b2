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
    winner = scenario.round_limit_winner
    if limited:
        row = ui.form_row(area, tr("orders.goal_limit"), label_width)
        limit = ui.stepper("goal.limit", row, limit or _FIRST_LIMIT, limits.ROUNDS.least, limits.ROUNDS.most)
        options = [("", tr("orders.goal_draw")), *side_options(sides_of(scenario), winner)]
        winner = ui.dropdown("goal.winner", ui.form_row(area, tr("orders.goal_winner"), label_width), winner, options)
    elif limit:
        limit, winner = None, ""
    return replace(scenario, objective=objective, round_limit=limit, round_limit_winner=winner)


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
    count = _count(ui, area, scenario, goal, label_width) if kind == "reach" else goal.count
    return replace(goal, side=side, rounds=rounds, count=count)


def _count(ui: Ui, area: Rect, scenario: Scenario, goal: Objective, label_width: float) -> int | Literal["all"]:
    text, tip = tr("orders.goal_everyone"), tr("orders.goal_everyone_tip")
    if ui.toggle("goal.everyone", ui.cut_top(area, theme.ROW), text, goal.count == "all", tip=tip):
        return "all"
    row, count = ui.form_row(area, tr("orders.goal_count"), label_width), 1 if goal.count == "all" else goal.count
    count = ui.stepper("goal.count", row, count, 1, limits.TOKENS, tip=tr("orders.goal_count_tip"))
    members = sum(token.side == goal.side for token in scenario.tokens)
    if count > members > 0:
        ui.cut_paragraph(area, tr("orders.goal_too_many", count=members), theme.SMALL, theme.WARNING)
    return count
