"""Something wrong, or doubtful, with a map."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.message import Message


class Problem(Struct, frozen=True):
    """An error makes the map unplayable or unwinnable; the message also says what to do about it."""

    kind: str
    severity: Literal["error", "warning"]
    message: Message
    hexes: tuple[Hex, ...] = ()
