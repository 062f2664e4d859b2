"""The fields for the group and the orders of some tokens."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.editing.orders import with_orders
from game.model import limits
from game.model.token import Orders, Token
from game.ui.cast.sides import side_named
from game.ui.kit import Ui, theme
from game.ui.mapview.host import MapHost
from game.ui.mapview.widgets import remark
from game.ui.orders.phrases import orders_meaning, orders_name
from game.words import named, tr

Edit = Callable[[Token], Token]

_LABELS = 58
_SEVERAL = " "  # no group has this name, as names are tidied


def group_named(typed: str, tokens: Sequence[Token]) -> str:
    """The group that goes by that name however it is spelt, or else a new one."""
    return side_named(typed[: limits.NAME_LENGTH], [token.group for token in tokens if token.group])


def group_field(host: MapHost, ui: Ui, area: Rect, tokens: Sequence[Token], apply: Callable[[Edit], object]) -> None:
    def join(typed: str) -> None:
        apply(partial(replace, group=group_named(typed, host.fight.tokens)))

    row = ui.form_row(area, tr("orders.group"), _LABELS)
    if ui.button("orders.group.new", ui.cut_right(row, theme.ROW, 4), icon="add", tip=tr("orders.new_group")):
        host.app.ask_text(tr("orders.new_group"), tr("orders.group_name"), "", join)
    sides = {token.side for token in tokens}
    groups = dict.fromkeys(token.group for token in host.fight.tokens if token.group and token.side in sides)
    options = [("", tr("orders.no_group")), *((group, named(group)) for group in groups)]
    group = tokens[0].group
    if any(token.group != group for token in tokens):
        group, options = _SEVERAL, [(_SEVERAL, tr("orders.several")), *options]
    if (chosen := ui.dropdown("orders.group", row, group, options, tip=tr("orders.group_tip"))) != group:
        apply(partial(replace, group=chosen))


def orders_field(ui: Ui, area: Rect, tokens: Sequence[Token], apply: Callable[[Edit], object]) -> bool:
    """True when orders have just been chosen."""
    choices: tuple[Orders | None, ...] = (None, *get_args(Orders))
    given, chosen = {token.orders for token in tokens}, False
    for pair in (choices[:2], choices[2:4], choices[4:]):
        for orders, place in zip(pair, ui.columns(ui.cut_top(area, 30, 4), 2, 4), strict=True):
            id, tip = f"orders.give.{orders or 'none'}", orders_meaning(with_orders(tokens[0], orders))
            if ui.button(id, place, orders_name(orders), selected=given == {orders}, tip=tip):
                apply(partial(with_orders, orders=orders))
                chosen = True
    remark(ui, area, orders_meaning(tokens[0]) if len(given) == 1 else tr("orders.differ"))
    return chosen
