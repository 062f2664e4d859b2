"""What the players have seen of the board, for the table."""

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.board import Hazard, Label, Lamp, Lift, Wall
from game.model.thing import Damage
from game.model.token import Gear, Weapon

# In a side's view, the kind of terrain that fills the hexes of which it knows nothing.
UNEXPLORED = "unexplored"


class Seen(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """The players' memory of the board, as last seen. It holds no secret, and changes only with something new.

    The bytes are lists of whole numbers, packed by `game.knowledge.fog.packing`.
    """

    area: bytes = b""  # the floor seen, as runs of samples
    light: bytes = b""  # for each hex: 0 if unknown, or 1 + its light
    terrain: bytes = b""  # for each hex: 0 if unknown, or 1 + a place in `terrain_kinds`
    terrain_kinds: tuple[str, ...] = ()  # "" is bare floor
    walls: bytes = b""  # six lists, end to end: place in `wall_kinds`, dx, dy, offset, start, end
    wall_kinds: tuple[str, ...] = ()
    doors: tuple[Wall, ...] = ()
    open_doors: frozenset[int] = frozenset()
    lamps: tuple[Lamp, ...] = ()
    labels: tuple[Label, ...] = ()
    ground: tuple[tuple[int, Hex, Weapon | Gear], ...] = ()
    sides: tuple[str, ...] = ()  # in the order met, which gives each its colour on the table
    met: tuple[tuple[int, str], ...] = ()  # other sides' tokens, in the order made out: id, and name without number
    hazards: tuple[Hazard, ...] = ()
    damage: tuple[Damage, ...] = ()
    lifts: tuple[Lift, ...] = ()


class Fog(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = True
    revealed: frozenset[Hex] = frozenset()  # by the game master's brush
    covered: frozenset[Hex] = frozenset()
    seen: Seen = Seen()
