"""A placed token's group and orders, as a map writes them."""

from typing import get_args

from msgspec.structs import replace

from game.files.formats.places import HexReader, block_names, hexes_in
from game.files.formats.toml.layout import Pairs
from game.files.formats.toml.values import Table
from game.model import limits
from game.model.token import Orders, Token

ORDER_KEYS = ("group", "orders", "area", "route")


def with_orders(token: Token, table: Table, hexes: HexReader) -> Token:
    return replace(
        token,
        group=table["group"].name(may_be_empty=True) if "group" in table else "",
        orders=table["orders"].word(get_args(Orders)) if "orders" in table else None,
        area=hexes_in(hexes.blocks(table["area"])) if "area" in table else frozenset(),
        route=tuple(map(hexes.one, table.items("route", limits.WAYPOINTS))),
    )


def order_pairs(token: Token) -> Pairs:
    return {
        "group": token.group or None,
        "orders": token.orders,
        "area": block_names(token.area) or None,
        "route": [cell.name for cell in token.route] or None,
    }
