"""Words for a token's group and orders."""

from game.model.duty import AREA_ORDERS
from game.model.token import Orders, Token
from game.words import named, tr


def orders_name(orders: Orders | None) -> str:
    return tr(f"orders.name_{orders or 'none'}")


def orders_summary(token: Token) -> str:
    """Empty if it has neither a group nor orders."""
    return " · ".join(filter(None, (named(token.group), token.orders and orders_name(token.orders))))


def orders_meaning(token: Token) -> str:
    """What a bot does with these orders."""
    has_ground = token.area if token.orders in AREA_ORDERS else token.route
    if token.orders in (None, "wait"):
        return tr(f"orders.does_{token.orders or 'none'}")
    return tr(f"orders.does_{token.orders}" if has_ground else f"orders.default_{token.orders}")
