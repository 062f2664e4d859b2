"""Changing a token's orders, and the area or the route that goes with them."""

from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.duty import AREA_ORDERS, ROUTE_ORDERS
from game.model.token import Orders, Token


def with_orders(token: Token, orders: Orders | None) -> Token:
    """An area or a route that the new orders have no use for is dropped."""
    area = token.area if orders in AREA_ORDERS else frozenset()
    return replace(token, orders=orders, area=area, route=token.route if orders in ROUTE_ORDERS else ())


def with_route(token: Token, waypoints: Iterable[Hex]) -> Token:
    """A waypoint given twice in a row counts once."""
    return replace(token, route=tuple(cell for cell, _ in groupby(waypoints))[: limits.WAYPOINTS])


def with_ground_moved(token: Token, move: Callable[[Hex], Hex]) -> Token:
    return replace(token, area=frozenset(map(move, token.area)), route=tuple(map(move, token.route)))


def with_ground_trimmed(token: Token, grid: Grid) -> Token:
    """Less the hexes of its area and the waypoints that are off the map."""
    area = frozenset(cell for cell in token.area if cell in grid)
    return replace(token, area=area, route=tuple(cell for cell in token.route if cell in grid))
