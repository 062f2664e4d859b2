"""The orders on a screen's map: faint for all, and strong for the tokens in question."""

from collections.abc import Iterable

from game.draw.orders import draw_orders
from game.engine.alerts import with_groups
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.ui.mapview.marks import Marks
from game.ui.mapview.tool import Tool
from game.ui.orders.tool import OrdersTool


def paint_orders(marks: Marks, fight: Fight, tool: Tool | None, selected: Iterable[int], hovered: Hex | None) -> None:
    """`fight` is the one of the view being shown, so the players' has nothing to paint."""
    if not any(token.orders for token in fight.tokens):
        return
    strong = set(tool.ids if isinstance(tool, OrdersTool) else selected)
    if under := hovered and fight.token_at(hovered):
        strong |= with_groups(fight, {under.id})
    draw_orders(marks.surface, fight, marks.labels, strong)
