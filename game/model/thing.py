"""What can be attacked besides tokens, and what attacks have done to it."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex, Point
from game.model.board import Lamp
from game.model.token import Gear, Weapon

Sort = Literal["wall", "terrain", "lamp", "lock", "item"]


class Thing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Named by its place, since a side's view of the board has other ids for walls and lamps."""

    sort: Sort
    point: Point  # on the wall or the door; for anything else, its hex's centre
    at: Hex  # the hex that is shot at: its own, or one before it
    item: int | None = None  # the id of a dropped item


class Damage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A damaged or broken thing, with all that is needed to mend it."""

    sort: Literal["wall", "terrain", "lamp", "item"]
    kind: str  # of wall or terrain, or an item's name
    point: Point
    hexes: tuple[Hex, ...]  # its own, or those before it
    ends: tuple[Point, Point] | None = None  # of a stretch of wall
    lost: int = 0  # FV
    broken: bool = False
    locked: bool = False
    lamp: Lamp | None = None
    item: Weapon | Gear | None = None
