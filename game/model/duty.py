"""What a bot notes down about one token. It is kept in the fight, so that undo and saves carry it."""

import zlib
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.token import Orders, Token

AREA_ORDERS: tuple[Orders, ...] = ("hold", "ambush")
ROUTE_ORDERS: tuple[Orders, ...] = ("advance", "patrol")


class Duty(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    errand: str  # what it is trying to do: a key of assets/words/errand.toml
    post: Hex  # where it stood when it took up its orders
    orders_digest: int = 0  # tells when the game master has given it others
    leg: int = 0  # how many waypoints it has passed
    waited: int = 0  # turns for which it has held back an attack from ambush
    sprung: bool = False  # its ambush


def duty_of(token: Token, duties: Mapping[int, Duty]) -> Duty:
    """A fresh one if there is none yet, or if the token's orders have changed since."""
    digest = _digest(token.orders, token.area, token.route) if token.orders else 0
    duty = duties.get(token.id)
    return duty if duty is not None and duty.orders_digest == digest else Duty("", token.at, digest)


@lru_cache(maxsize=256)
def _digest(orders: Orders, area: frozenset[Hex], route: tuple[Hex, ...]) -> int:
    return zlib.crc32(f"{orders} {sorted(map(tuple, area))} {list(map(tuple, route))}".encode()) >> 1
