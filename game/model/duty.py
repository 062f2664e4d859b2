"""What a bot notes down about one token. It is kept in the fight, so that undo and saves carry it."""

from msgspec import Struct

from game.grid.hexes import Hex


class Duty(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    errand: str  # what it is trying to do: a key of assets/words/errand.toml
    post: Hex  # where it stood when it took up its orders
    orders_digest: int = 0  # tells when the game master has given it others
    leg: int = 0  # how many waypoints it has passed
    sprung: bool = False  # its ambush
