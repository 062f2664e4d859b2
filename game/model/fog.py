"""What the players have seen of the board, for the table."""

from msgspec import Struct

from game.grid.hexes import Hex


class Fog(Struct, frozen=True):
    enabled: bool = True
    revealed: frozenset[Hex] = frozenset()  # by the game master's brush
    covered: frozenset[Hex] = frozenset()
