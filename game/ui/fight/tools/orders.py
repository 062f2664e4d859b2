"""The game master's orders and alerts in a fight."""

from collections.abc import Iterable, Sequence
from functools import partial

from pygame import Rect

from game.draw.palette import SECRET
from game.engine.commands import EditTokens, SetAlert
from game.model.token import Token
from game.ui.fight.desk import Desk
from game.ui.fight.tools.base import ruling_item
from game.ui.kit import MenuItem, Ui, theme
from game.ui.orders.tool import OrdersTool
from game.words import tr

_WIDTH, _PADDING = 268, 10


class FightOrders(OrdersTool):
    """Its form is a column beside the map, as one that floated would cover the ground to draw on."""

    hides_log = True

    def __init__(self, desk: Desk, ids: Iterable[int]) -> None:
        super().__init__(desk, lambda tokens: desk.play.submit(EditTokens(tokens)))
        self.desk = desk
        self.select(ids)

    def options(self, ui: Ui, area: Rect) -> None:
        """Nothing floats over the map: see `draw_column`."""

    def draw_column(self, ui: Ui, beside_map: Rect) -> None:
        column = ui.cut_right(beside_map, _WIDTH, 0)
        ui.panel(column, theme.PANEL, None, 0)
        area = ui.inset(column, _PADDING)
        ui.label(ui.cut_top(area, 26), self.name(), theme.HEADING, SECRET, True)
        with ui.scroll("orders.form", area) as form:
            super().options(ui, form)
            if any(token.side not in self.desk.play.session.seating.bots for token in self.tokens):
                ui.cut_paragraph(form, tr("orders.no_bot"), theme.SMALL, theme.WARNING)


def orders_items(desk: Desk, tokens: Sequence[Token]) -> list[MenuItem]:
    fight, ids = desk.fight, frozenset(token.id for token in tokens)
    in_order = ids - fight.standing_by if fight.phase == "fighting" else frozenset()
    items = [MenuItem("gm.orders", tr("orders.give"), partial(desk.use, FightOrders(desk, ids)), "route")]
    if ids - fight.alerted:
        items.append(ruling_item(desk.play, "gm.alert", tr("orders.alert"), SetAlert(ids), "warning"))
    if in_order or ids & fight.alerted:
        items.append(ruling_item(desk.play, "gm.stand_down", tr("orders.stand_down"), SetAlert(ids, False), "pause"))
    return items
