"""The settings' table of what each action takes of a turn."""

from msgspec.structs import asdict, replace
from pygame import Rect

from game.files.formats.rulesets import default_rules
from game.model.ruleset import MAY_BE_FREE, Allowance, WithMove
from game.ui.kit import Ui, theme
from game.words import tr

_COSTS: dict[str, Allowance] = {"turn": False, "action": True, "free": "free"}


def draw_action_table(ui: Ui, rect: Rect, table: WithMove) -> WithMove:
    """Returns the table as the user has left it."""
    for cost, cell in zip(_COSTS, ui.columns(ui.cut_top(rect, 58, 8), len(_COSTS)), strict=True):
        ui.label(ui.cut_top(cell, 20, 2), tr(f"settings.cost_{cost}"), 13, theme.ACCENT, True)
        ui.paragraph(cell, tr(f"settings.cost_{cost}_help"), 12, theme.MUTED)
    with ui.scroll("settings.actions", rect) as area:
        cells: list[Rect] = []
        for name, allowance in asdict(table).items():
            cells = cells or ui.columns(ui.cut_top(area, 34, 4), 2)
            if (chosen := _row(ui, cells.pop(0), name, allowance)) != allowance:
                table = replace(table, **{name: chosen})
    return table


def _row(ui: Ui, row: Rect, name: str, allowance: Allowance) -> Allowance:
    ui.box(row, theme.mix(theme.PANEL, theme.RAISED, 0.5), theme.BORDER, 6)
    row = ui.inset(row, 4, 3)
    costs = [cost for cost in _COSTS if cost != "free" or name in MAY_BE_FREE]
    place = ui.cut_right(row, 186, 4)
    place.w = place.w * len(costs) // len(_COSTS)
    changed = allowance != getattr(default_rules().with_move, name)
    ui.label(ui.inset(row, 4, 0), tr(f"with_move.{name}"), 13, theme.ACCENT if changed else theme.TEXT)
    now = next(cost for cost, each in _COSTS.items() if each == allowance)
    options = [(cost, tr(f"settings.cost_{cost}")) for cost in costs]
    return _COSTS[ui.segmented(f"settings.cost.{name}", place, now, options)]
